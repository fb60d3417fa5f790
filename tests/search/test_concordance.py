"""A concordance has exactly as many lines as the count says."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig.search.examples import examples
from lexsig.search.occurrences import Search
from lexsig.search.windows import Window

TEXTS = pl.DataFrame(
    {
        "text": ["We’ll cut Red Tape (and “red  tape”) now. Tape it!", "", "No red, tape or naïve red tape"],
        "year": [1990, 1995, 2000],
    }
)


def assert_counts(corpus, table, query_of, by=None, **options):
    """Checks the most frequent rows and the rarest."""
    assert table.height
    rows = table.sort("f", maintain_order=True).rows(named=True)
    for row in rows[:3] + rows[-5:]:
        group = row[by] if by else None
        lines = lexsig.concordance(corpus, **query_of(row), by=by, group=group, **options)
        assert (lines.height, lines["doc"].n_unique()) == (row["f"], row["docs"]), row


@pytest.mark.parametrize("by", [None, "side", "pos"])
@pytest.mark.parametrize(
    "options", [{}, {"punctuation": "skip", "pos": ("NN*", None)}, {"punctuation": "keep"}, {"token": "pos"}]
)
def test_bigrams(tokens, by, options):
    corpus = lexsig.load_corpus(tokens)
    table = lexsig.count_bigrams(corpus, by=by, **options)
    assert_counts(corpus, table, lambda row: {"query": f"{row['w1']} {row['w2']}"}, by, **options)


@pytest.mark.parametrize("by", [None, "side", "pos"])
@pytest.mark.parametrize(
    "options", [{}, {"left": 0, "right": 2, "punctuation": "keep"}, {"left": 2, "pos": "NN*", "collocate_pos": "NN"}]
)
@pytest.mark.filterwarnings("ignore:not in the corpus")
def test_windows(tokens, by, options):
    corpus = lexsig.load_corpus(tokens)
    table = lexsig.count_windows(corpus, ["a", "a*", "a a", "c b"], by=by, **options)
    assert_counts(corpus, table, lambda row: {"query": row["node"], "collocate": row["collocate"]}, by, **options)


@pytest.mark.parametrize("by", [None, "relation"])
@pytest.mark.parametrize("options", [{}, {"token": "token", "pos": "NN*"}, {"pos": "NN*", "collocate_pos": "JJ"}])
def test_dependencies(tokens, by, options):
    random = np.random.default_rng(0)
    place = pl.int_range(1, pl.len() + 1).over("sentence")
    trees = tokens.with_columns(
        head=(pl.Series(random.random(tokens.height)) * place).cast(pl.Int64),
        relation=random.choice(["obj", "obj:lvc", "object"], tokens.height),
        lemma=pl.Series(random.choice(["a", "x", ""], tokens.height)).replace("", None),
    )
    corpus, options = lexsig.load_corpus(trees), {"relation": "obj", **options}
    table = lexsig.count_dependencies(corpus, by=by, **options)
    assert_counts(corpus, table, lambda row: {"query": row["head"], "collocate": row["dependent"]}, by, **options)
    assert lexsig.concordance(corpus, "x", **options).height == table.filter(head="x")["f"].sum()


@pytest.mark.parametrize("options", [{}, {"punctuation": "skip"}, {"pos": "NN*"}])
def test_ngrams(tokens, options):
    corpus = lexsig.load_corpus(tokens)
    table = lexsig.count_ngrams(corpus, n=(3, 4), min_count=1, by="side", **options)
    assert_counts(corpus, table, lambda row: {"query": row["ngram"]}, "side", **options)


@pytest.mark.parametrize("by", [None, "pos"])
@pytest.mark.parametrize(
    "options",
    [{"window": 2}, {"window": 3, "punctuation": "keep"}, {"window": 4, "pos": ("NN*", None)}, {"within": "sentence"}],
)
def test_cooccurrences(tokens, by, options):
    corpus = lexsig.load_corpus(tokens)
    table = lexsig.count_cooccurrences(corpus, by=by, **options)
    assert_counts(corpus, table, lambda row: {"query": row["w1"], "collocate": row["w2"]}, by, **options)


def test_words(tokens):
    for word, count in lexsig.count_words(tokens)["token", "count"].rows():
        assert lexsig.concordance(tokens, word).height == count


def test_lines_are_spelt_as_in_the_text_and_stay_in_their_document():
    assert lexsig.concordance(TEXTS, "red tape", 2, 3, by="year").rows() == [
        (0, "We’ll cut", "Red Tape", "(and “red tape", 1990),
        (0, "Tape (and “", "red tape", "”) now. Tape it", 1990),
        (2, "or naïve", "red tape", "", 2000),
    ]


def test_a_pairs_line_reaches_its_collocate():
    lines = lexsig.concordance(TEXTS, "cut", collocate="ta*", context=0)
    assert lines.rows() == [(0, "", "cut", "Red Tape", "Tape"), (0, "", "cut", "Red Tape (and “red tape", "tape")]


def test_several_queries_come_in_running_order():
    assert lexsig.concordance(TEXTS, ["now", "cut", "no", "cut"], top=2)["match"].to_list() == ["cut", "now"]


def test_pandas_gives_pandas_and_no_match_gives_no_lines():
    lines = lexsig.concordance(TEXTS.to_pandas(), "absent")
    assert isinstance(lines, pd.DataFrame) and list(lines) == ["doc", "left", "match", "right"] and lines.empty
    assert lexsig.concordance(TEXTS.clear(), "red tape", collocate="cut").is_empty()


def test_a_run_of_punctuation_gives_short_lines():
    lines = lexsig.concordance(pl.DataFrame({"token": ["!"] * 5000}), "!")
    assert lines.height == 5000 and lines["left"].str.len_bytes().max() < 100


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"left": -1}, "left= must be"),
        ({"by": "year", "group": 1991}, "group= may be 1990, 1995, 2000"),
        ({"group": 1990}, "by="),
        ({"by": "decade"}, "doc, year"),
        ({"pos": "ADJ"}, "parts of speech"),
        ({"relation": "obj"}, "treebank"),
        ({"collocate_pos": "ADJ"}, "needs collocate="),
        ({"window": 2}, "needs collocate="),
        ({"collocate": "tape", "within": "doc"}, "only be 'sentence'"),
        ({"collocate": "tape", "within": "sentence", "window": 2}, "only one of"),
        ({"collocate": "red tape"}, "one word"),
    ],
)
def test_bad_options_say_what_to_type(options, message):
    with pytest.raises(ValueError, match=message):
        lexsig.concordance(TEXTS, "red", **options)


def test_examples_come_from_several_documents_of_the_rows_group():
    texts = pl.DataFrame({"text": ["Strong black tea. " * 9] * 8, "side": ["a"] * 6 + ["b"] * 2})
    rows = pl.DataFrame({"node": "tea", "collocate": ["strong", "strong", "weak"], "side": ["a", "b", "a"]})
    search = Search(window=Window.checked(2, 0, "skip"))
    many, few, none = examples(lexsig.load_corpus(texts), rows, ["node", "collocate"], search, ["side"])
    assert many["match"].to_list() == ["Strong black tea"] * 5 and many["doc"].n_unique() == 5 and many["doc"].max() < 6
    assert few.height == 5 and set(few["doc"]) == {6, 7} and none.is_empty()
