"""Design effects against their definitions, and the bounds that they give against known rates and random splits."""

import math

import numpy as np
import polars as pl
import pytest

import lexsig
from benchmarks import bursty, quality
from lexsig.counting.samples import each_group
from lexsig.counting.word_sources import WordChoice, word_counts
from tests.documents import oracle


def bursty_table(seed, documents=14, words=60):
    rng = np.random.default_rng(seed)
    means = np.outer(300 / np.arange(1, words + 1) ** 2, rng.lognormal(0, 1, documents))
    counts = rng.poisson(means * rng.gamma(0.5, 2, means.shape))
    counts[0] += 1
    counts = counts[counts.any(axis=1)]
    rows, docs = counts.nonzero()
    return counts.tolist(), pl.DataFrame({"token": rows, "doc": docs, "count": counts[rows, docs]})


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("chosen", [2, 7, 11])
def test_keywords_against_the_manual(seed, chosen):
    counts, table = bursty_table(seed)
    lengths = np.sum(counts, axis=0).tolist()
    found = lexsig.count_keywords(table, "doc", range(chosen), dispersion=True)
    assert found["design_effect"].to_list() == pytest.approx(oracle.contrast_effects(counts, lengths, chosen))
    assert found["dp"].to_list() == pytest.approx([oracle.dp(row[:chosen], lengths[:chosen]) for row in counts])
    mirrored = lexsig.count_keywords(table, "doc", range(chosen, 14), dispersion=True)
    assert mirrored["design_effect"].to_list() == pytest.approx(found["design_effect"].to_list())


@pytest.mark.parametrize("seed", range(4))
def test_words_and_pairs_against_the_manual(seed):
    counts, table = bursty_table(seed)
    lengths = np.sum(counts, axis=0).tolist()
    found = lexsig.count_words(table, dispersion=True).sort("token")
    assert found["design_effect"].to_list() == pytest.approx(oracle.rate_effects(counts, lengths))
    assert found["dp"].to_list() == pytest.approx([oracle.dp(row, lengths) for row in counts])
    pairs = table.with_columns(second=0).assoc.pairs("token", "second", doc="doc", dispersion=True)
    assert pairs["design_effect"].to_list() == pytest.approx([oracle.pair_effect(row, lengths) for row in counts])


def test_a_word_of_one_text_counts_once():
    texts = pl.DataFrame(
        {"text": ["good " * 3 + "film " * 97] * 30 + ["film " * 100] * 30, "is_good": [True] * 30 + [False] * 30}
    )
    texts[0, "text"] += "mulan " * 90
    assert lexsig.count_words(texts, dispersion=True).filter(token="mulan")["design_effect"].item() == pytest.approx(
        90, 0.1
    )
    table = lexsig.count_keywords(texts, "is_good", True, dispersion=True).filter(pl.col("token") != "film")
    assert (table.assoc.log_ratio_lower()["log_ratio_lower"] > 0).to_list() == [True, True]
    assert (table.assoc.log_ratio_lower(design_effect="design_effect")["log_ratio_lower"] > 0).to_list() == [
        True,
        False,
    ]


@pytest.mark.parametrize("counts", [[5, 7], [5, 0], [2**50, 2**51]])
def test_a_single_document_shows_no_variance(counts):
    table = pl.DataFrame({"token": ["a", "a", "b", "b"], "doc": [1, 2, 1, 2], "count": [*counts, 9, 1]})
    assert lexsig.count_keywords(table, "doc", 1, dispersion=True)["design_effect"].to_list() == [1.0, 1.0]
    assert set(lexsig.count_words(table, by="doc", dispersion=True)["design_effect"]) == {1.0}


def test_nothing_to_disperse():
    texts = pl.DataFrame({"text": ["the", "the", ""], "side": [1, 2, 2]})
    assert lexsig.count_words(texts[2:], dispersion=True).shape == (0, 5)
    assert lexsig.count_keywords(texts, "side", 1, dispersion=True, stopwords=["the"]).shape == (0, 11)
    assert lexsig.count_keywords(texts, "side", dispersion=True, stopwords=["the"]).shape == (0, 12)
    assert lexsig.document_test(texts, "side", 1, stopwords=["the"]).shape == (0, 6)


def most_missed(trials):
    """The stated level, and three standard errors."""
    return bursty.ALPHA + 3 * math.sqrt(bursty.ALPHA * (1 - bursty.ALPHA) / trials)


@pytest.mark.parametrize("model", bursty.MODELS.values(), ids=bursty.MODELS)
@pytest.mark.parametrize("sizes", [(5, 5), (60, 10)], ids=str)
def test_keyword_bounds_cover(model, sizes):
    found = bursty.keyword_coverage(np.random.default_rng(0), model, sizes, corpora=5, words=100)
    assert found.missed <= most_missed(500)
    assert model is not bursty.even or found.width < 1.25


@pytest.mark.parametrize("model", bursty.MODELS.values(), ids=bursty.MODELS)
@pytest.mark.parametrize(("documents", "widest"), [(5, 1.35), (50, 1.1)])
def test_pair_bounds_cover(model, documents, widest):
    found = bursty.pair_coverage(np.random.default_rng(0), model, documents, corpora=5, pairs=200)
    assert found.missed <= most_missed(1_000)
    assert model is not bursty.even or found.width < widest


@pytest.fixture(scope="module")
def addresses():
    return word_counts(lexsig.datasets.state_of_the_union_words(), WordChoice(), ["year"], doc="speech")


@pytest.mark.parametrize("split", ["5 v 5", "10 v the rest", "halves"])
def test_random_splits_have_no_keywords(addresses, split):
    by_document, by_token = quality.false_keywords(np.random.default_rng(0), addresses, split, trials=10)
    assert by_document <= 0.1
    assert by_token >= 0.8


def test_eras_have_keywords():
    assert quality.later_era_keywords() >= 200


def test_small_groups_can_take_tokens_as_the_unit(addresses):
    eras = addresses.documents.select(group=(pl.col("year") > 1903).cast(int) + (pl.col("year") > 1960).cast(int))
    effects = (
        each_group(addresses, eras, dispersion=True, least_documents=5).group_by("group").agg(pl.max("design_effect"))
    )
    assert dict(effects.with_columns(pl.col("design_effect") > 1).rows()) == {0: False, 1: True, 2: True}
