import math
import sys
import warnings

import numpy as np
import polars as pl
import pytest
from scipy.stats import false_discovery_control, hypergeom

import lexsig
from lexsig import datasets
from lexsig.documents.chernoff import log_tail_limits
from lexsig.documents.entries import summed_entries
from lexsig.documents.reassigning import Reassignments
from lexsig.documents.residuals import observe, scores_of
from tests.documents import oracle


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


def scored(counts):
    entries = summed_entries(*counts.nonzero(), counts[counts > 0], len(counts))
    return scores_of(entries, counts.sum(axis=0).astype(float))


def planted(documents, chosen, shuffled):
    lengths = np.geomspace(300, 9000, documents)
    counts = random_counts(documents, np.random.default_rng(0).permutation(lengths) if shuffled else lengths, 150)
    counts[:20, :chosen] *= 9
    counts[20:40] //= 20
    return counts[counts.any(axis=1)]


@pytest.mark.filterwarnings("ignore:The document test cannot")
@pytest.mark.parametrize("shuffled", [False, True], ids=["lengths go with the group", "lengths do not"])
@pytest.mark.parametrize(("documents", "chosen"), [(12, 5), (14, 11), (9, 1)])
def test_against_the_manual(documents, chosen, shuffled):
    counts = planted(documents, chosen, shuffled)
    expected = [oracle.document_test(row, counts.sum(axis=0).tolist(), chosen) for row in counts.tolist()]
    result = lexsig.document_test(long_form(counts, chosen), "group", True)
    assert result["document_test_stat"].to_list() == pytest.approx([word.z for word in expected], rel=1e-8)
    assert result["document_test_p"].to_list() == pytest.approx([word.p for word in expected], rel=1e-8)
    assert not result["document_test_is_limit"].any()


def test_the_weights_depend_on_burstiness():
    lengths = [400] * 10 + [400] * 9 + [40_000]
    uses = [3] * 10 + [0] * 9 + [0]
    uses[9] = 30
    counts = np.array([uses, np.subtract(lengths, uses)])
    with_and_without = [oracle.scores(uses, lengths), oracle.scores(uses, lengths, burst=0.0)]
    z_scores = [oracle.z_score(scores, 10) for scores in with_and_without]
    assert abs(z_scores[0] - z_scores[1]) > 0.1
    assert lexsig.document_test(long_form(counts, 10), "group", True)["document_test_stat"][0] == pytest.approx(
        z_scores[0]
    )


@pytest.mark.parametrize(("documents", "chosen"), [(12, 5), (14, 11)])
def test_draws_and_limits_against_every_reassignment(documents, chosen):
    counts = planted(documents, chosen, shuffled=False)
    tails = np.array([oracle.tail(oracle.scores(row, counts.sum(axis=0).tolist()), chosen) for row in counts.tolist()])
    scores, words = scored(counts), np.arange(len(counts), dtype=np.int64)
    sums = observe(scores, np.arange(documents) < chosen).sums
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
    p, is_limit = lexsig.document_test(long_form(counts, 100), "group", True)[0, [3, 5]].row(0)
    assert is_limit == (exact < 1e-6)
    assert p == pytest.approx(exact, rel=0.35) if exact > 1e-4 else exact * (1 - 1e-9) <= p < 10 * exact


def test_null_words_stop_early():
    counts = random_counts(0, [2000] * 40, 300)
    scores = scored(counts)
    sampled = Reassignments(scores, observe(scores, np.arange(40) < 20).sums, 20, enough=100)
    sampled.sample(np.arange(300, dtype=np.int64), 100_000, seed=0)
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


@pytest.mark.filterwarnings("ignore:The document test cannot")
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


def test_groups_too_small_to_succeed_are_named():
    with pytest.warns(UserWarning, match="4 against 4 allow no p below 0.029, and one word among 200"):
        p_values(long_form(random_counts(0, [9000] * 8, 200), 4))
    with warnings.catch_warnings(action="error"):
        p_values(long_form(random_counts(0, [9000] * 24, 200), 12))


def test_an_author_can_be_the_unit():
    table = long_form(random_counts(0, [900] * 48, 100), 24).with_columns(author=pl.col("doc") // 2)
    summed = table.group_by("token", "group", doc="author").agg(pl.sum("count"))
    by_year = table.with_columns(year=pl.col("doc"))
    assert lexsig.document_test(by_year, "year", range(24), doc="author").equals(
        lexsig.document_test(summed, "group", True)
    )


@pytest.mark.parametrize("documents", [12, 40])
@pytest.mark.filterwarnings("ignore:The document test cannot")
def test_with_a_default_integer_of_32_bits(documents, monkeypatch):
    """As numpy 1.26 has on Windows."""
    table = long_form(random_counts(0, [900] * documents, 100), 6)
    expected = p_values(table)

    def narrowed(function):
        def call(*arguments, **options):
            result = function(*arguments, **options)
            is_typed = "dtype" in options or any(isinstance(value, type | np.ndarray) for value in arguments)
            from_lexsig = sys._getframe(1).f_globals["__name__"].startswith("lexsig")
            return result.astype(np.int32) if from_lexsig and not is_typed and result.dtype == np.int64 else result

        return call

    for name in ("arange", "array", "full"):
        monkeypatch.setattr(np, name, narrowed(getattr(np, name)))
    assert (p_values(table) == expected).all()
