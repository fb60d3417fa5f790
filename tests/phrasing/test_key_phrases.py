"""Words and phrases by document."""

import polars as pl

import lexsig
from lexsig.counting.word_sources import WordChoice
from lexsig.phrasing.key_phrases import words_and_phrases


def entries(counts):
    words = counts.words.gather(counts.entries.words())
    return sorted(zip(words, counts.entries.docs.tolist(), counts.entries.counts.tolist(), strict=True))


def corpus(*texts):
    return lexsig.load_corpus(pl.DataFrame({"text": texts}))


def test_phrases_are_chosen_from_both_sides_and_counted_in_full():
    corpora = [corpus("The red tape. Red tape!", "", "A waste of time"), corpus("The waste of time, the red wine")]
    (first, second), note = words_and_phrases(corpora, (2, 3), WordChoice())
    assert entries(first) == [("red tape", 0, 2), ("waste of time", 2, 1)]
    assert entries(second) == [("waste of time", 0, 1)]
    assert first.lengths.tolist() == [5, 0, 4] and "English stop list" in note


def test_words_stand_beside_phrases():
    (counts,), _ = words_and_phrases([corpus("the red tape", "red tape")], (1, 2), WordChoice(stopwords=["the"]))
    assert entries(counts) == [(word, doc, 1) for word in ("red", "red tape", "tape") for doc in (0, 1)]
