"""Matches and windows against their definitions, written out in plain Python."""

from fnmatch import fnmatchcase

import polars as pl
import pytest

import lexsig
from lexsig.search.matching import find, find_each
from lexsig.search.queries import Verbatim
from lexsig.search.windows import Window, tokens_of, windows_around

QUERIES = ["a", "a a", "a b", "c a a", "a*", "*b c", "a * c", "absent", "a absent"]


def sentences(tokens, skip):
    """Each sentence as its (position, token) pairs."""
    for sentence in tokens.with_row_index().partition_by("sentence"):
        yield [(i, word) for i, word in sentence["index", "token"].rows() if not (skip and word in (",", "*"))]


def naive_matches(tokens, query, punctuation):
    patterns = query.split()
    for sentence in sentences(tokens, punctuation == "skip"):
        for start in range(len(sentence) - len(patterns) + 1):
            run = sentence[start : start + len(patterns)]
            words = [word or "" for _, word in run]
            if all(word.isalpha() for word in words) and all(map(fnmatchcase, words, patterns)):
                yield run[0][0], run[-1][0] + 1


def spans(matches):
    return list(zip(matches.starts.tolist(), matches.stops.tolist(), strict=True))


@pytest.mark.parametrize("punctuation", ["break", "skip"])
def test_matches_are_the_runs_of_words_that_fit(tokens, punctuation):
    found = find_each(lexsig.load_corpus(tokens), QUERIES, punctuation=punctuation)
    for query, matches in zip(QUERIES, found, strict=True):
        assert spans(matches) == list(naive_matches(tokens, query, punctuation)), query


@pytest.mark.parametrize("punctuation", ["skip", "keep"])
@pytest.mark.parametrize(("left", "right"), [(2, 2), (0, 3), (1, 0), (10**30, 10**30)])
def test_windows_are_the_union_less_the_node(tokens, punctuation, left, right):
    corpus, window = lexsig.load_corpus(tokens), Window.checked(left, right, punctuation)
    for query in QUERIES:
        matches = find(corpus, query)
        own = {position for start, stop in spans(matches) for position in range(start, stop)}
        near = set()
        for sentence in sentences(tokens, punctuation == "skip"):
            for start, stop in spans(matches):
                if start in dict(sentence):
                    before = [token for token in sentence if token[0] < start][::-1][:left]
                    after = [token for token in sentence if token[0] >= stop][:right]
                    near |= {position for position, word in before + after if word is not None}
        assert windows_around(corpus, matches, window).positions.tolist() == sorted(near - own), query
        assert tokens_of(corpus, matches, window).tolist() == sorted(own)


def test_a_token_in_the_vocabulary_is_found_as_it_is():
    corpus = lexsig.load_corpus(pl.DataFrame({"token": ["new york", "new", "york", "*", "f*", "fog", "a.b", "axb"]}))
    assert spans(find(corpus, "new york")) == [(0, 1)]
    assert spans(find(corpus, Verbatim(["new", "york"]))) == [(1, 3)]
    assert spans(find(corpus, "*")) == [(3, 4)]
    assert spans(find(corpus, "f*")) == [(4, 5)]
    assert spans(find(corpus, "a.*")) == [(6, 7)]
    assert spans(find(corpus, "york *", punctuation="keep")) == [(2, 4)]
    assert spans(find(corpus, "")) == []


def test_words_of_every_plane_are_looked_up():
    words = ["z", "é", "\uffee", "𐐨", "a\x00b", "a", "abcdefghi", "abcdefgh", "Z", "中"]
    corpus = lexsig.load_corpus(pl.DataFrame({"token": words}))
    assert [find(corpus, word).starts.tolist() for word in words] == [[place] for place in range(len(words))]


def test_numbers_are_words_too():
    corpus = lexsig.load_corpus(pl.DataFrame({"token": [10, 2, 10, 3]}))
    assert spans(find(corpus, 10)) == spans(find(corpus, "10")) == [(0, 1), (2, 3)]
    assert spans(find(corpus, "10 3")) == [(2, 4)]
    assert spans(find(corpus, 2.5)) == spans(find(corpus, "ten")) == spans(find(corpus, None)) == []


def test_a_query_is_spelt_and_split_as_the_text_was():
    corpus = lexsig.load_corpus(pl.DataFrame({"text": ["Don't cut RED tape, 中国 said"]}))
    assert spans(find(corpus, "DON’T")) == [(0, 1)]
    assert spans(find(corpus, " Red  Ta* ")) == [(2, 4)]
    assert spans(find(corpus, "tape, 中国")) == [(3, 7)]
    assert spans(find(corpus, "tape 中国")) == []


def test_tags_choose_among_matches():
    table = pl.DataFrame({"token": ["red", "tape", "red", "tape"], "pos": ["JJ", "NN", "NN", "NNS"]})
    corpus = lexsig.load_corpus(table)
    assert spans(find(corpus, "red tape", pos=("JJ", None))) == [(0, 2)]
    assert spans(find(corpus, "red tape", pos="nn*")) == [(2, 4)]
    assert spans(find(corpus, "tape", pos=["JJ", "NNS"])) == [(3, 4)]
    with pytest.raises(ValueError, match="the corpus has NN, JJ, NNS"):
        find(corpus, "red", pos="ADJ")
    with pytest.raises(ValueError, match="each of the 2 words"):
        find(corpus, "red tape", pos=["JJ", "NN", "NN"])
