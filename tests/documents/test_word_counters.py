"""Each counter against a count in plain Python."""

import random
from collections import Counter, defaultdict

import polars as pl
import pytest

import lexsig

seeds = pytest.mark.parametrize("seed", range(12))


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
