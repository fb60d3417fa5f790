import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig.schema import columns
from lexsig.schema.kinds import table_kind
from lexsig.schema.word_lists import word_list

PROSE = ["We must cut red tape now.", "I like strong tea a lot."]


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ({"author": ["a", "b"], "review": PROSE}, "texts"),
        ({"Text": ["tea", "tax"]}, "texts"),
        ({"type": ["a", "b"], "count": [1, 2], "body": PROSE}, "texts"),
        ({"正文": ["这是一个没有空格的很长的句子。", "这是另一个没有空格的句子。"]}, "texts"),
        ({"words": [["red", "tape"], ["tea"]]}, "texts"),
        ({"token": ["red", "tape"], "pos": ["JJ", "NN"]}, "tokens"),
        ({"doc_id": [1, 1], "sentence_id": [1, 1], "sentence": PROSE, "token": ["we", "i"]}, "tokens"),
        ({"text": ["red", "tape"], "pos": ["JJ", "NN"]}, "tokens"),
        ({"doc": [1, 1, 1], "token": ["a", "b", "a"], "count": [7, 7, 7]}, "tokens"),
        ({"doc": [1, 1, 2], "token": ["a", "b", "a"], "count": [7, 2, 1]}, "counts"),
        ({"Word": ["a", "b"], "hits": [7, 2]}, "counts"),
        ({"word": ["a", "b"], "pattern": ["x", "y"]}, "counts"),
        ({"w1": ["a", "b"], "w2": ["x", "y"], "example": PROSE}, "counts"),
        ({"verb": ["pay", "cut"], "noun": ["tax", "cost"]}, "counts"),
    ],
)
def test_what_a_table_holds(table, kind):
    for frame in (pl.DataFrame(table), pl.LazyFrame(table), pd.DataFrame(table)):
        assert table_kind(frame) == kind


def test_two_readings_are_both_named():
    with pytest.raises(ValueError, match=r"'word' or the texts in 'gloss'; give text='gloss'"):
        table_kind(pl.DataFrame({"word": ["tape", "tea"], "gloss": PROSE}))
    with pytest.raises(ValueError, match="both 'title' and 'body' hold texts"):
        columns.text_column(pl.DataFrame({"title": PROSE, "body": PROSE}))
    same_in_each = pl.DataFrame({"doc": [0] * 30 + [1] * 30, "token": [*map(str, range(60))], "count": 5})
    with pytest.raises(ValueError, match="could count the words or describe the documents"):
        table_kind(same_in_each)
    assert table_kind(same_in_each, count="count") == "counts"


@pytest.mark.parametrize(
    ("names", "count"),
    [
        (["word", "Frequency", "Relative frequency"], "Frequency"),
        (["word", "raw_freq", "freq_per_million", "doc_freq"], "raw_freq"),
        (["word", "count", "N"], "count"),
        (["word", "n"], "n"),
        (["word", "Unnamed: 0"], None),
    ],
)
def test_the_column_of_counts(names, count):
    frame = pl.DataFrame({name: ["a", "b"] if name == "word" else [0, 1] for name in names})
    assert columns.count_column(frame, besides=["word"]) == count


@pytest.mark.parametrize(
    ("more", "size"),
    [
        ({}, 100),
        ({"N": 5000}, 5000),
        ({"per million": [14_000.0, 6_000.0]}, 5000),
        ({"Relative frequency": [14_000.0, 6_000.0]}, 5000),
        ({"rel_freq": [0.014, 0.006]}, 5000),
        ({"%": [1.4, 0.6]}, 5000),
        ({"percent": [70.01, 30.0]}, 100),
    ],
)
def test_a_lists_size(more, size):
    listed = word_list(pl.DataFrame({"word": ["a", "b"], "freq": [70, 30], **more}))
    assert (listed.size, listed.is_cut) == (size, size > 100)


def test_a_size_below_the_sum_is_refused():
    with pytest.raises(lexsig.CountError, match="sums to 100"):
        word_list(pl.DataFrame({"word": ["a", "b"], "freq": [70, 30]}), size=99)
