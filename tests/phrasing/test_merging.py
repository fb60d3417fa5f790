"""`merge_phrases` against a merge in plain Python, and on every kind of source."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig import merge_phrases
from tests.phrasing.test_finding import planted


def naive(tokens, phrases):
    pieces, taken = [[token] for token in tokens], set()
    for words in sorted((phrase.split() for phrase in phrases), key=len, reverse=True):
        for start in range(len(tokens)):
            span = range(start, start + len(words))
            is_free = len(words) > 1 and taken.isdisjoint(span) and not any("_" in word for word in words)
            if is_free and tokens[start : span.stop] == words:
                taken.update(span)
                pieces[start : span.stop] = [words, *[[]] * (len(words) - 1)]
    return ["_".join(piece) for piece in pieces if piece]


@pytest.mark.parametrize("seed", range(25))
def test_merging_equals_a_naive_merge_and_loses_nothing(small_jobs, seed):
    random = np.random.default_rng(seed)
    words = ["a", "a", "a", "b", "c", ",", "a_b", "_"][: 2 + seed % 7]
    lists = [random.choice(words, random.integers(30)).tolist() for _ in range(8)]
    phrases = [" ".join(random.choice([*words, "z"], random.integers(1, 6))) for _ in range(seed * 2)]
    merged = merge_phrases(lists, phrases)
    assert merged == [naive(tokens, phrases) for tokens in lists]
    assert ["_".join(tokens) for tokens in merged] == ["_".join(tokens) for tokens in lists]
    unheld = merge_phrases(lists, phrases, separator="++")
    assert [[word for token in tokens for word in token.split("++")] for tokens in unheld] == lists


def test_longer_first_then_better_then_from_the_left():
    assert merge_phrases([list("abcd")], ["a b", "b c d"]) == [["a", "b_c_d"]]
    assert merge_phrases([list("abc")], ["b c", "a b"]) == [["a", "b_c"]]
    assert merge_phrases([list("aaaaa")], ["a a"]) == [["a_a", "a_a", "a"]]


def test_spelling_is_kept_and_boundaries_hold():
    lists = [["NEW", "York", "new"], ["york"], [], ["new", None, "york"]]
    expected = [["NEW_York", "new"], *lists[1:]]
    assert merge_phrases(lists, ["New York"]) == merge_phrases(map(tuple, lists), [("new", "york")]) == expected
    assert merge_phrases(lists, ["New York"], lowercase=False) == lists
    assert merge_phrases([], ["new york"]) == []


@pytest.mark.parametrize("suffix", [".parquet", ".csv", ".tsv", ".xlsx"])
def test_a_ranking_its_table_and_its_file_merge_other_text_alike(tmp_path, suffix):
    found = lexsig.phrases(planted({"red tape": 1, "house of representatives": 1}))
    weak = found.table.filter(~pl.col("significant"))["phrase"][0]
    lists = [["House", "of", "Representatives", "red", "tape", "unseen"], weak.split()]
    found.write(tmp_path / f"found{suffix}")
    for form in (found, found.table, found.table.to_pandas(), tmp_path / f"found{suffix}"):
        assert merge_phrases(lists, form) == [["House_of_Representatives", "red_tape", "unseen"], weak.split()]
    assert merge_phrases(lists, found.table["phrase"])[1] == [weak.replace(" ", "_")]


TOKENS = {
    "doc": [1, 2, 1, 2, 1, 1, 1],
    "sentence": [0, 0, 0, 0, 0, 0, 1],
    "token": ["cut", "red", "red", "tape", "tapes", "red", "tape"],
    "lemma": ["cut", "red", "red", "tape", "tape", "red", "tape"],
    "pos": ["VERB", "X", "ADJ", "X", "NOUN", "ADJ", "NOUN"],
    "genre": ["a", "b", "a", "b", "a", "a", "a"],
    "offset": [0, 1, 2, 3, 4, 5, 6],
}


def test_a_token_table_keeps_its_kind_columns_and_order(backend):
    merged = backend.read(merge_phrases(backend.make(TOKENS), ["red tape"], token="lemma"))
    assert merged.rows() == [
        (1, 0, "cut", "cut", "VERB", "a", 0),
        (2, 0, "red_tape", "red_tape", "X_X", "b", 1),
        (1, 0, "red_tapes", "red_tape", "ADJ_NOUN", "a", 2),
        (1, 0, "red", "red", "ADJ", "a", 5),
        (1, 1, "tape", "tape", "NOUN", "a", 6),
    ]


def test_a_pandas_table_keeps_its_index_and_is_not_changed():
    tokens = pd.DataFrame(TOKENS, index=list("ppqqrrs")).astype({"token": "category"})
    before = tokens.copy()
    merged = merge_phrases(tokens, ["red tape"])
    assert list(merged.index) == list("ppqrrs") and merged["token"].dtype == "category"
    assert merged["token"].tolist()[:3] == ["cut", "red_tape", "red"]
    pd.testing.assert_frame_equal(tokens, before)


def test_a_corpus_gives_a_corpus_that_can_be_counted():
    texts = pl.DataFrame({"text": ["Cut the Red Tape, red. Tape it", "", "red tape now"], "year": [1, 2, 3]})
    corpus = lexsig.load_corpus(texts)
    merged = merge_phrases(corpus, ["red tape"])
    assert " ".join(merged.tokens()["token"]) == "cut the red_tape , red . tape it red_tape now"
    assert merged.documents.equals(corpus.documents) and merged.words == corpus.words - 2
    assert lexsig.concordance(merged, "red_tape", left=1, right=1).rows() == [
        (0, "the", "Red_Tape", ", red"),
        (2, "", "red_tape", "now"),
    ]


def test_a_phrase_takes_the_place_of_its_head_in_a_parse():
    parse = {"token": ["red", "tape", "slows", "small", "firms"], "sentence": 0, "id": [1, 2, 3, 4, 5]}
    parse |= {"head": [2, 3, 0, 5, 3], "relation": ["amod", "nsubj", "root", "amod", "obj"]}
    merged = merge_phrases(lexsig.load_corpus(pl.DataFrame(parse)), ["red tape", "small firms"])
    assert lexsig.count_dependencies(merged, "obj").row(0)[:3] == ("slows", "small_firms", 1)
    assert lexsig.count_dependencies(merged, "nsubj").row(0)[:3] == ("slows", "red_tape", 1)


def test_texts_keep_their_layout(backend):
    texts = ["  “Red  Tape,”\tred\ntape;\r\n\r\nred\n\ntape é red tape", None, "", "no phrase here"]
    merged = backend.read(
        merge_phrases(backend.make({"review": texts, "stars": range(4)}), ["red tape"], text="review")
    )
    assert merged["review"].to_list() == ["  “Red_Tape,”\tred_tape;\r\n\r\nred\n\ntape é red_tape", *texts[1:]]
    assert merged["stars"].to_list() == [0, 1, 2, 3]


@pytest.mark.parametrize("series", [pl.Series, lambda values: pd.Series(values, name=7)])
def test_a_column_gives_a_column(series):
    def merged(values):
        column = series(values)
        result = merge_phrases(column, ["red tape"])
        assert type(result) is type(column) and result.name == column.name
        return result.to_list()

    assert merged(["Cut the red tape.", "It is red tape"]) == ["Cut the red_tape.", "It is red_tape"]
    assert merged([["red", "tape"], None, [], ["red"]]) == [["red_tape"], None, [], ["red"]]
    assert merged(["cut", "red", "tape"]) == ["cut", "red_tape"]


@pytest.mark.parametrize(
    ("found", "separator", "message"),
    [
        (["a b"], "", "string between them"),
        ("a b", "_", r"give a list: \['a b'\]"),
        (None, "_", "must be a ranking"),
        ([1], "_", "a phrase is a string"),
        (pl.DataFrame({"x": ["a b"], "y": [1]}), "_", "needs a column 'phrase'"),
    ],
)
def test_bad_arguments_say_what_to_give(found, separator, message):
    with pytest.raises((ValueError, TypeError, FileNotFoundError), match=message):
        merge_phrases([["a", "b"]], found, separator)


def test_a_list_of_texts_gives_texts_and_paths_give_a_corpus(tmp_path):
    assert merge_phrases(["Cut red tape.", "No tape"], ["red tape"]) == ["Cut red_tape.", "No tape"]
    (tmp_path / "a.txt").write_text("Cut red tape.")
    merged = merge_phrases([str(tmp_path / "a.txt")], ["red tape"])
    assert merged.tokens()["token"].to_list() == ["cut", "red_tape", "."]
    assert merge_phrases(lexsig.scan_corpus(tmp_path), ["red tape"]).tokens().equals(merged.tokens())


def test_letter_case_is_treated_as_it_was_for_the_ranking():
    lists, tokens = planted({"Red Tape": 1}), pl.DataFrame({"token": ["RED", "tape"]})
    assert merge_phrases(tokens, lexsig.phrases(lists))["token"].to_list() == ["RED_tape"]
    as_spelt = lexsig.phrases(lists, lowercase=False)
    assert merge_phrases([["red", "tape", "Red", "Tape"]], as_spelt) == [["red", "tape", "Red_Tape"]]


def test_no_text_is_lost_around_invisible_characters():
    texts = ["co\u00adop red tape, coop cafe\u0301 noir \x07 caf\u00e9 noir"]
    assert merge_phrases(texts, ["red tape", "café noir"]) == ["coop red_tape, coop café_noir \x07 café_noir"]


def test_null_annotations_are_left_out_of_a_phrase():
    tokens = pl.DataFrame({"token": ["red", "tape"] * 3, "lemma": [None, "tape", None, None, "red", "tape"]})
    assert merge_phrases(tokens, ["red tape"])["lemma"].to_list() == ["tape", None, "red_tape"]
