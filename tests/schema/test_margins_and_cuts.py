import polars as pl
import pytest

import lexsig

WORDS = [("strong", "powerful")]


@pytest.fixture(scope="module")
def speeches():
    return lexsig.datasets.state_of_the_union()


@pytest.fixture(scope="module")
def pairs(speeches):
    return speeches.assoc.pairs("w1", "w2")


def in_notation(pairs, notation):
    f, f1, f2, total = map(pl.col, ("f", "f1", "f2", "N"))
    counts = {
        "capitals": {"F": f, "F1": f1, "F2": f2, "n": total},
        "cells": {"O11": f, "O12": f1 - f, "O21": f2 - f, "O22": total - f1 - f2 + f},
        "samples": {"k1": f, "n1": f1, "k2": f2 - f, "n2": total - f1},
    }
    return pairs.select("w1", "w2", **counts[notation])


@pytest.mark.parametrize("notation", ["capitals", "cells", "samples"])
def test_a_cut_is_seen_in_every_notation(pairs, notation):
    assert in_notation(pairs, notation).assoc.contrast(*WORDS[0]).equals(pairs.assoc.contrast(*WORDS[0]))
    with pytest.raises(lexsig.CountError, match="was cut"):
        in_notation(pairs.filter(pl.col("f") > 1), notation).assoc.context_test(WORDS)


@pytest.mark.parametrize(("measure", "least"), [("pmi", 0.0), ("pmi", 6.0), ("g2", 3.84), ("odds_lower", 1e-6)])
def test_a_filter_on_scores_is_a_cut(pairs, measure, least):
    kept = pairs.assoc.score(measure).filter(pl.col(measure) > least)
    with pytest.raises(lexsig.CountError, match="was cut"):
        kept.assoc.context_test(WORDS)
    assert kept.assoc.contrast(*WORDS[0], whole=True)["n1"][0] == 428


def test_a_filter_on_words_is_not(pairs):
    stop = ["the", "a", "and", "of"]
    kept = pairs.filter(~pl.col("w1").is_in(stop), ~pl.col("w2").is_in(stop))
    expected = pairs.assoc.contrast(*WORDS[0]).filter(~pl.col("w1").is_in(stop))
    assert kept.assoc.contrast(*WORDS[0]).drop("family").equals(expected.drop("family"))


def test_each_margin_stays_with_its_word(speeches, pairs):
    renamed = pairs.rename({"w1": "left", "w2": "right"})
    for table in (pairs, speeches.assoc.pairs("w2", "w1"), pairs[:, ::-1], renamed, renamed[:, ::-1]):
        assert table.assoc.contrast("qaida", "hussein").select("n1", "n2").row(0) == (50, 26)


def test_around_a_node_the_node_is_the_word():
    windows = lexsig.count_windows(lexsig.datasets.state_of_the_union_texts(), WORDS[0], left=1, right=1)
    assert windows.assoc.context_test(WORDS).equals(windows.assoc.context_test(WORDS, "node", "collocate"))
