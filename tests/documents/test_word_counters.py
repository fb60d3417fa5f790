"""Each counter against a count in plain Python."""

import random
from collections import Counter, defaultdict

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import lexsig
from lexsig.counting.samples import context_samples

seeds = pytest.mark.parametrize("seed", range(6))


def random_sentences(seed):
    """(doc, words) for each sentence."""
    rng = random.Random(seed)
    words = ["the"] * 4 + ["a", "b", "é", "null", "7", ",", '"']
    return [
        (f"d{doc}", rng.choices(words, k=rng.randint(1, 14)))
        for doc in rng.sample(range(9), rng.randint(2, 6))
        for _ in range(rng.randint(1, 5))
    ]


def token_table(sentences):
    rows = [(doc, number, word) for number, (doc, words) in enumerate(sentences) for word in words]
    return pl.DataFrame(rows, ["doc", "sentence", "token"], orient="row")


@seeds
def test_keywords(seed):
    sentences = random_sentences(seed)
    target, uses = sentences[0][0], defaultdict(list)
    for doc, words in sentences:
        uses[doc == target] += [(doc, word) for word in words if word.isalnum()]
    k1, k2 = (Counter(word for _, word in uses[side]) for side in (True, False))
    d1, d2 = (Counter(word for _, word in set(uses[side])) for side in (True, False))
    expected = [
        (word, k1[word], k1.total(), k2[word], k2.total(), len(k1 | k2), d1[word] + d2[word], d1[word], d2[word])
        for word in sorted(k1 | k2)
    ]
    tokens = token_table(sentences).with_columns(ours=pl.col("doc") == target)
    assert lexsig.count_keywords(tokens, "ours", True).rows() == expected
    assert lexsig.count_keywords(tokens, "doc", [target]).rows() == expected
    by_document = lexsig.count_words(tokens, by=["ours", "doc"]).sample(fraction=1, shuffle=True, seed=0)
    assert lexsig.count_keywords(by_document, "ours", True, min_count=4).rows() == [
        row for row in expected if row[1] + row[3] >= 4
    ]
    lists = (lexsig.count_words(tokens.filter(ours=side)) for side in (True, False))
    assert lexsig.compare_lists(*lists).rows() == [row[:6] for row in expected]


def test_lists_keep_every_entry_and_check_their_counts():
    words = pl.DataFrame(
        {"token": ['"', "a", "a", "b"], "count": pl.Series([1, 2**31 - 1, 2**31 - 1, None], dtype=pl.Int32)}
    )
    assert lexsig.compare_lists(words, words[:1]).select("token", "k1", "k2").rows() == [
        ('"', 1, 1),
        ("a", 2**32 - 2, 0),
        ("b", None, 0),
    ]
    for bad in (-1, 0.5, "2", 2**53):
        with pytest.raises(lexsig.CountError):
            lexsig.compare_lists(words, words.with_columns(count=pl.lit(bad)))
    with pytest.raises(TypeError, match="read_counts"):
        lexsig.compare_lists("a.txt", "b.txt")


def test_groups():
    words = pl.DataFrame({"token": [*"abcd"], "party": ["x", "y", "z", None]})
    assert lexsig.count_keywords(words, "party", "x")["token"].to_list() == [*"abc"]
    assert lexsig.count_keywords(words, "party", "x", reference="z")["token"].to_list() == [*"ac"]
    with pytest.raises(ValueError, match=r"'X'; it holds \['x', 'y', 'z'\]"):
        lexsig.count_keywords(words, "party", "X")
    with pytest.raises(ValueError, match="another value"):
        lexsig.count_keywords(words, "party", [*"xyz"])


COUNTERS = {
    "bigrams": lexsig.count_bigrams,
    "windows": lambda tokens, **options: lexsig.count_windows(tokens, "the", **options),
    "words": lexsig.count_words,
    "keywords": lambda tokens, **options: lexsig.count_keywords(tokens, "sentence", 0, **options),
}


@pytest.mark.parametrize("count", COUNTERS.values(), ids=COUNTERS)
def test_every_kind_of_frame(count):
    tokens = token_table(random_sentences(0))
    expected = count(tokens)
    assert count(tokens.lazy()).collect().equals(expected)
    assert count(tokens.rename({"token": "w", "doc": "text"}), token="w", doc="text").equals(expected)
    for dtype in (object, "category", "string[pyarrow]"):
        given = tokens.to_pandas().astype({"token": dtype, "doc": dtype})
        assert count(given).to_dict("list") == expected.to_dict(as_series=False)


def test_only_tokens_are_needed():
    assert lexsig.count_bigrams(pl.Series([3, 1, None, 3, 1])).rows() == [(3, 1, 2, 2, 2, 2, 1)]
    with pytest.raises(FileNotFoundError, match="tokenize"):
        lexsig.count_bigrams("This is text, not a path.")


@pytest.mark.parametrize("text", ["", "the", "..."])
@pytest.mark.filterwarnings("ignore:not in the corpus")
def test_nothing_to_count(text, tmp_path):
    (tmp_path / "a.txt").write_text(text)
    for tokens in (lexsig.tokenize(text), tmp_path):
        assert lexsig.count_bigrams(tokens).shape == (0, 8)
        assert lexsig.count_windows(tokens, "the").shape == (0, 9)
        assert lexsig.count_words(tokens).height == (text == "the")


def labelled_texts(seed):
    rng = random.Random(seed)
    texts = [" ".join(rng.choices(["the", "The", "a", "b", "c", "d", ","], k=rng.randint(0, 30))) for _ in range(20)]
    return pl.DataFrame({"text": texts, "label": rng.choices(["x", "y", "z", None], k=20), "count": range(20)})


@seeds
def test_every_source_gives_one_table(seed):
    texts = labelled_texts(seed)
    tokens = lexsig.tokenize(texts)
    options = {"group": "label", "target": "x", "dispersion": True}
    expected = lexsig.count_keywords(tokens.drop("count"), **options)
    by_document = lexsig.count_words(tokens, by=["label", "doc"], punctuation="keep")
    for source in (texts, tokens, tokens.drop("sentence"), lexsig.load_corpus(texts), by_document):
        assert_frame_equal(lexsig.count_keywords(source, **options), expected)
    lists = [by_document.filter(pl.col("label").is_in(side), pl.col("token") != ",") for side in (["x"], ["y", "z"])]
    assert_frame_equal(lexsig.compare_lists(*lists, dispersion=True), expected)


@pytest.mark.parametrize("tokenized", [False, True])
def test_on_dask(tokenized):
    dd = pytest.importorskip("dask.dataframe")
    frame = lexsig.tokenize(labelled_texts(0)) if tokenized else labelled_texts(0)
    options = {"group": "label", "dispersion": True, "stopwords": ["a"]}
    found = lexsig.count_keywords(dd.from_pandas(frame.to_pandas(), npartitions=7), **options)
    assert_frame_equal(pl.from_pandas(found.compute()), lexsig.count_keywords(frame, **options))


def test_documents_that_span_blocks(monkeypatch):
    corpus = lexsig.load_corpus(labelled_texts(0))
    expected = lexsig.count_words(corpus, by="doc")
    monkeypatch.setattr("lexsig.counting.word_tally._BLOCK", 7)
    assert lexsig.count_words(corpus, by="doc").equals(expected)


@seeds
def test_every_group_is_as_that_target(seed):
    texts = labelled_texts(seed)
    table = lexsig.count_keywords(texts, "label", dispersion=True)
    labels = table["label"].unique(maintain_order=True).to_list()
    assert labels == sorted(set(texts.filter(pl.col("text").str.contains(r"\w"))["label"]) - {None})
    for label in labels:
        alone = lexsig.count_keywords(texts, "label", label, dispersion=True).filter(pl.col("k1") > 0)
        expected = alone.with_columns(pl.col("family") * len(labels))
        assert_frame_equal(table.filter(label=label).drop("label"), expected)


def test_thousands_of_groups():
    docs = pl.int_range(60_000, eager=True) // 3
    table = lexsig.count_keywords(pl.DataFrame({"token": range(60_000), "doc": docs}), "doc", dispersion=True)
    assert table.select("k1", "n1", "k2", "n2", "family").unique().rows() == [(1, 3, 0, 59_997, 20_000 * 60_000)]


def test_tags_and_stop_words_choose_rows_but_leave_the_sizes():
    tokens = pl.DataFrame(
        {
            "token": ["The", "cut", "cut", ".", "the", "cut", "tax"],
            "pos": ["DET", "NOUN", "VERB", "PUNCT", "DET", "VERB", "NOUN"],
            "doc": [1, 1, 1, 1, 2, 2, 2],
        }
    )
    for source in (tokens, lexsig.count_words(tokens, by=["doc", "pos"])):
        nouns = lexsig.count_keywords(source, "doc", 1, pos="NOUN")
        assert nouns[:, :6].rows() == [("cut", 1, 3, 0, 3, 2), ("tax", 0, 3, 1, 3, 2)]
        content = lexsig.count_keywords(source, "doc", 1, stopwords="english")
        assert content[:, :6].rows() == [("cut", 2, 3, 1, 3, 2), ("tax", 0, 3, 1, 3, 2)]
    by_tag = lexsig.count_words(lexsig.load_corpus(tokens), by="pos")
    assert by_tag.filter(pos="VERB").rows() == [("VERB", "cut", 2, 2)]


def test_a_cut_list_keeps_its_size():
    whole = pl.DataFrame({"token": ["the", "tax", "war"], "count": [60, 39, 1]})
    cut = pl.DataFrame({"token": ["the", "tax"], "count": [600, 10]})
    expected = [("tax", 39, 100, 10, 1000, 3), ("the", 60, 100, 600, 1000, 3), ("war", 1, 100, None, 1000, 3)]
    assert lexsig.compare_lists(whole, cut.with_columns(N=1000)).rows() == expected
    assert lexsig.compare_lists(whole, cut, reference_size=1000).rows() == expected
    assert lexsig.compare_lists(cut, whole, size=1000)["k1"].to_list() == [10, 600, None]


def test_a_missing_count_hides_only_its_own_side():
    rows = pl.DataFrame({"token": [*"aaab"], "count": [2, None, 5, 1], "doc": [1, 1, 2, 3]})
    assert lexsig.count_keywords(rows, "doc", 1)[:, :5].rows() == [("a", None, 2, 5, 6), ("b", 0, 2, 1, 6)]
    assert lexsig.count_keywords(rows, "doc")["k1", "k2"].rows() == [(None, 5), (5, None), (1, 0)]


def test_contexts_of_two_words_in_the_same_documents():
    uses = pl.DataFrame({"word": [*"aaabbc"], "context": [*"xxyxyx"], "doc": [1, 1, 2, 1, 2, 2]})
    table = context_samples(uses, "a", "b")
    assert table[:, :9].rows() == [("x", 2, 3, 1, 2, 2, 2, 1, 1), ("y", 1, 3, 1, 2, 2, 2, 1, 1)]


def test_mistakes_say_what_to_type():
    words = pl.DataFrame({"token": [*"ab"], "party": [*"xy"], "docs": [*"uv"]})
    with pytest.raises(ValueError, match="pass doc="):
        lexsig.count_keywords(words, "party", "x", dispersion=True)
    with pytest.raises(ValueError, match="needs a target="):
        lexsig.count_keywords(words, "party", reference="x")
    with pytest.raises(ValueError, match="two values"):
        lexsig.count_keywords(words[:1], "party")
    with pytest.raises(ValueError, match="rename the column"):
        lexsig.count_keywords(words, "docs", doc="party")
    with pytest.raises(ValueError, match="no column 'era'"):
        lexsig.count_keywords(lexsig.load_corpus(words), "era")


@pytest.mark.parametrize("dtype", [pl.Date, pl.Boolean, pl.Float64])
def test_groups_of_any_type(dtype):
    words = pl.DataFrame({"token": [*"aab"], "doc": [1, 2, 2], "group": pl.Series([0, 1, 1]).cast(dtype)})
    assert lexsig.count_keywords(words, "group", words["group"][0])["k1", "k2"].rows() == [(1, 1), (0, 1)]
