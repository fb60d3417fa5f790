"""`count_ngrams` against a count in plain Python."""

from collections import Counter, defaultdict

import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig.phrasing import stream


def windows(tokens, n, punctuation="break", by=()):
    """Every n successive rows that no boundary parts."""
    rows = tokens.with_columns(stretch=pl.struct("doc", "sentence", *by).rle_id()).to_dicts()
    rows = [row for row in rows if not (punctuation == "skip" and row["token"] == ",")]
    barred = [None] if punctuation == "keep" else [None, ","]
    for window in zip(*(rows[offset:] for offset in range(n)), strict=False):
        if window[0]["stretch"] == window[-1]["stretch"] and not any(row["token"] in barred for row in window):
            yield window


def naive(tokens, lengths, min_count=2, min_docs=0, punctuation="break", by=(), fits=lambda window: True):
    docs = defaultdict(list)
    for n in lengths:
        for window in filter(fits, windows(tokens, n, punctuation, by)):
            group = tuple(window[0][name] for name in by)
            docs[group, n, tuple(row["token"] for row in window)].append(window[0]["doc"])
    return [
        (*group, " ".join(words), n, len(held), len(set(held)))
        for (group, n, words), held in sorted(docs.items())
        if len(held) >= min_count and len(set(held)) >= min_docs
    ]


@pytest.mark.parametrize("punctuation", ["break", "skip", "keep"])
@pytest.mark.parametrize("seed", range(12))
def test_counts_equal_a_naive_count(random_tokens, small_jobs, seed, punctuation):
    tokens = random_tokens(seed, size=[1, 2, 40, 500][seed % 4])
    by = [(), ("genre",), ("speaker",), ("genre", "speaker")][seed // 3]
    options = {"min_count": 1 + seed % 3, "min_docs": seed % 2 * 2, "punctuation": punctuation, "by": by}
    assert lexsig.count_ngrams(tokens, n=(1, 6), **options).rows() == naive(tokens, range(1, 7), **options)


@pytest.mark.parametrize("punctuation", ["break", "skip"])
def test_tags_and_stop_words_make_no_new_neighbours(random_tokens, punctuation):
    tokens = random_tokens(1, size=900).rename({"tag": "pos"})

    def check(lengths, fits, **options):
        expected = naive(tokens, lengths, punctuation=punctuation, fits=fits)
        assert expected
        assert lexsig.count_ngrams(tokens, punctuation=punctuation, **options).rows() == expected

    check(range(2, 6), lambda window: all(row["pos"] == "A" for row in window), pos="A")
    check([3], lambda window: (window[0]["pos"], window[2]["pos"]) == ("B", "A"), pos=("B", None, "A"))
    for stopwords in (["OF", "the"], "english"):
        check(range(2, 6), lambda window: not {"of", "the"} & {row["token"] for row in window}, stopwords=stopwords)


@pytest.mark.parametrize("by", [None, "genre", "speaker"])
def test_pairs_have_the_dispersion_that_count_bigrams_gives(random_tokens, small_jobs, by):
    tokens = random_tokens(2)
    ngrams = lexsig.count_ngrams(tokens, n=2, min_count=1, by=by, dispersion=True)
    pairs = lexsig.count_bigrams(tokens, by=by, dispersion=True)
    for column in ("f", "docs", "design_effect", "dp"):
        assert ngrams[column].to_list() == pytest.approx(pairs[column].to_list())


def test_dp_of_longer_ngrams_follows_its_definition(random_tokens):
    tokens = random_tokens(3)
    trigrams = [(" ".join(row["token"] for row in window), window[0]["doc"]) for window in windows(tokens, 3)]
    sizes, counts = Counter(doc for _, doc in trigrams), Counter(trigrams)
    for ngram, f, dp in lexsig.count_ngrams(tokens, n=3, dispersion=True).select("ngram", "f", "dp").rows():
        assert dp == pytest.approx(sum(abs(counts[ngram, doc] / f - sizes[doc] / len(trigrams)) for doc in sizes) / 2)


def test_the_kind_of_frame_is_kept(backend):
    tokens = backend.make({"doc": [1] * 6, "token": ["red", "tape", "red", "tape", "red", "wine"]})
    expected = [("red tape", 2, 2, 1), ("tape red", 2, 2, 1), ("red tape red", 3, 2, 1)]
    assert sorted(backend.read(lexsig.count_ngrams(tokens)).rows()) == sorted(expected)


def test_numbers_as_tokens_and_no_documents():
    table = lexsig.count_ngrams(pd.DataFrame({"token": [10, 9, 10, 9, 10]}), n=2)
    assert table.to_dict("list") == {"ngram": ["9 10", "10 9"], "n": [2, 2], "f": [2, 2]}


def test_nothing_to_count_gives_an_empty_table(random_tokens):
    for tokens in (random_tokens(0).clear(), random_tokens(0).with_columns(token=pl.lit("."))):
        table = lexsig.count_ngrams(tokens, n=(3, 10**9), by="genre")
        assert table.columns == ["genre", "ngram", "n", "f", "docs"] and table.is_empty()


@pytest.mark.parametrize("n", [0, (3, 2), (1, 2, 3), 2.5, "2", True, None])
def test_a_bad_length_says_what_to_type(n):
    with pytest.raises(ValueError, match=r"as in n=\(1, 5\)"):
        lexsig.count_ngrams([["a", "b"]], n=n)


def test_too_many_tokens_are_refused(monkeypatch):
    monkeypatch.setattr(stream, "MOST_PLACES", 4)
    with pytest.raises(ValueError, match="up to 4 tokens"):
        lexsig.count_ngrams([["a", "b", "c", "d"]])


def test_partitions_do_not_change_the_counts(random_tokens):
    tokens = random_tokens(4)
    frame = pytest.importorskip("dask.dataframe").from_pandas(tokens.to_pandas(), npartitions=4)
    table = lexsig.count_ngrams(frame, min_count=3, min_docs=2, by="genre")
    assert table.npartitions > 1
    expected = naive(tokens, range(2, 6), min_count=3, min_docs=2, by=["genre"])
    assert sorted(pl.from_pandas(table.compute()).rows()) == sorted(expected)
