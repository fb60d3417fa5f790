import itertools
import math

import numpy as np
import polars as pl
import pytest
from scipy.stats import false_discovery_control, hypergeom

import lexsig
from lexsig import datasets
from lexsig.documents.chernoff import log_tail_limits
from lexsig.documents.reassigning import Reassignments
from lexsig.documents.residuals import Residuals, weight


def random_counts(seed, lengths, words):
    """Words × documents: Zipfian, bursty, and the same in every document but for its length."""
    rng = np.random.default_rng(seed)
    rates = 1 / np.arange(5, words + 5)
    return rng.poisson(np.outer(rates / rates.sum(), lengths) * rng.gamma(0.7, 1 / 0.7, (words, len(lengths))))


def long_form(counts, chosen):
    words, docs = counts.nonzero()
    return pl.DataFrame({"token": words, "doc": docs, "count": counts[words, docs], "group": docs < chosen})


def p_values(table, **options):
    return lexsig.document_test(table, "group", True, **options)["document_test_p"].to_numpy()


def discoveries(p):
    return (false_discovery_control(p) <= 0.05).sum()


@pytest.mark.parametrize(("documents", "chosen"), [(12, 5), (14, 11), (9, 1)])
def test_against_every_reassignment(documents, chosen):
    counts = random_counts(documents, np.geomspace(300, 9000, documents), 150)
    counts[:20, :chosen] *= 9
    counts = counts[counts.any(axis=1)]
    scores = Residuals(*counts.nonzero(), counts[counts > 0].astype(float))
    dense = weight(scores.class_lengths[scores.classes], scores.bursts[:, None])
    dense = dense * (counts - np.outer(scores.rates, counts.sum(axis=0)))
    dense -= dense.mean(axis=1, keepdims=True)
    subsets = np.array(list(itertools.combinations(range(documents), chosen)))
    null = dense[:, subsets].sum(axis=2)
    observed = null[:, 0]
    tails = (null * np.sign(observed)[:, None] >= np.abs(observed)[:, None] * (1 - 1e-12)).mean(axis=1)

    sums, words = scores.sums(np.arange(documents) < chosen), np.arange(len(counts))
    assert sums / scores.deviations(chosen) == pytest.approx(observed / null.std(axis=1))
    every = Reassignments(scores, sums, chosen, enough=10**9)
    every.enumerate()
    assert every.hits / every.draws == pytest.approx(tails)
    sampled = Reassignments(scores, sums, chosen, enough=10**9)
    sampled.sample(words, 40_000, seed=1)
    assert (np.abs(sampled.hits / 40_000 - tails) <= 4.5 * np.sqrt(tails * (1 - tails) / 40_000)).all()
    excess = np.exp(log_tail_limits(scores, sums, chosen, words)) / tails
    assert excess.min() >= 1 - 1e-9
    assert excess[tails < 0.01].max(initial=1) < 20


@pytest.mark.parametrize(("ours", "theirs"), [(100, 0), (40, 0), (60, 10), (30, 14), (0, 25)])
def test_documents_of_one_length_give_fishers_tail(ours, theirs):
    counts = np.zeros((2, 200), int)
    counts[0, :ours] = counts[0, 100 : 100 + theirs] = 1
    counts[1] = 50 - counts[0]
    exact = 2 * hypergeom.sf(max(ours, theirs) - 1, 200, 100, ours + theirs)
    p = p_values(long_form(counts, 100))[0]
    assert p == pytest.approx(exact, rel=0.35) if exact > 1e-4 else exact * (1 - 1e-9) <= p < 10 * exact


def test_null_words_stop_early():
    counts = random_counts(0, [2000] * 40, 300)
    scores = Residuals(*counts.nonzero(), counts[counts > 0].astype(float))
    sampled = Reassignments(scores, scores.sums(np.arange(40) < 20), 20, enough=100)
    sampled.sample(np.arange(300), 100_000, seed=0)
    assert np.median(sampled.draws) < 1000


@pytest.mark.parametrize("seed", range(3))
def test_calibrated_when_lengths_differ_a_thousandfold(seed):
    lengths = np.random.default_rng(seed).permutation(np.geomspace(50, 50_000, 80))
    p = p_values(long_form(random_counts(seed, lengths, 4000), 25))
    assert discoveries(p) == 0
    assert 0.025 < (p <= 0.05).mean() < 0.07
    assert (p <= 0.005).mean() < 0.009


@pytest.mark.parametrize(("short", "long"), [(90, 10), (50, 50), (10, 90)])
def test_length_alone_makes_no_keywords(short, long):
    p = p_values(long_form(random_counts(0, [1500] * short + [9000] * long, 12_000), short))
    assert discoveries(p) == 0
    assert (p <= 0.01).mean() < 0.015


def test_state_of_the_union():
    words = datasets.state_of_the_union_words()
    speeches = words["speech"].unique().sort()
    for seed in range(3):
        half = pl.col("speech").is_in(speeches.sample(62, seed=seed).implode())
        assert discoveries(p_values(words.with_columns(group=half), doc="speech")) <= 2
    eras = lexsig.document_test(words, "year", range(1961, 2100), doc="speech")
    found = eras.assoc.adjust("document_test").filter(pl.col("document_test_adjusted_p") <= 0.05)
    assert found.height > 1000
    signs = dict(found.select("token", pl.col("document_test_stat").sign()).rows())
    assert (signs["tonight"], signs["upon"]) == (1, -1)


def test_only_the_seed_changes_the_result(monkeypatch):
    table = long_form(random_counts(0, [900] * 30, 500), 12)
    p = p_values(table)
    monkeypatch.setenv("LEXSIG_THREADS", "1")
    assert (p_values(table.sample(fraction=1, shuffle=True, seed=1).to_pandas()) == p).all()
    assert (p_values(table, seed=1) != p).any()


def test_rows_match_count_keywords():
    table = long_form(random_counts(0, [90] * 8, 200), 4)
    table = table.with_columns(pl.when(pl.int_range(pl.len()) > 0).then(pl.col("count") * (pl.col("token") != 1)))
    for cut in ({"min_count": 0}, {"min_count": 4, "min_docs": 3}):
        result = lexsig.document_test(table, "group", True, **cut)
        assert result[:, :2].equals(lexsig.count_keywords(table, "group", True, **cut)["token", "family"])
    assert lexsig.document_test(table, "group", True, min_count=0)["document_test_p"][:2].to_list() == [None, 1.0]


def test_log10p_outlives_p():
    counts = np.array([[9] * 700 + [1] * 700, [1] * 700 + [9] * 700])
    result = lexsig.document_test(long_form(counts, 700), "group", True)
    assert result["document_test_log10p"][0] == pytest.approx(
        math.log10(2) - math.log10(math.comb(1400, 700)), abs=0.01
    )


def test_mistakes_say_what_is_wrong():
    table = pl.DataFrame({"token": [*"ab"], "group": [True, False], "doc": [7, 7]})
    with pytest.raises(ValueError, match="document 7 is in both groups"):
        p_values(table)
    with pytest.raises(ValueError, match="pass doc="):
        p_values(table.drop("doc"))
