"""Tables of texts, token lists, token tables and spaCy's documents."""

from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig.corpus import as_corpus, from_tables

CASES = Path(__file__).parent.parent / "cases"
TEXTS = ["We must cut red tape", "Red tape is very bad"]
LISTS = [text.split() for text in TEXTS]
TABLE = pl.DataFrame({"label": ["a", "b"], "review": TEXTS})


def pairs(source, **options):
    table = lexsig.count_bigrams(as_corpus(source, **options))
    return {f"{first} {second}": f for first, second, f, *_ in table.rows()}


@pytest.mark.parametrize(
    "make",
    [
        lambda: TEXTS,
        lambda: iter(TEXTS),
        lambda: dict(enumerate(TEXTS)),
        lambda: {"a": TEXTS[:1], "b": TEXTS[1:]},
        lambda: pl.Series(TEXTS),
        lambda: pd.Series(TEXTS, dtype="category"),
        lambda: TABLE,
        TABLE.lazy,
        TABLE.to_pandas,
        lambda: LISTS,
        lambda: map(tuple, LISTS),
        lambda: [np.array(tokens) for tokens in LISTS],
        lambda: pd.Series(LISTS),
        lambda: pd.DataFrame({"words": LISTS}),
        lambda: pl.DataFrame({"token": LISTS}),
    ],
)
def test_every_source_gives_the_same_tokens(make):
    assert lexsig.load_corpus(make()).tokens().equals(lexsig.tokenize(TEXTS))


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
@pytest.mark.parametrize("most_bytes", [0, 2**20])
def test_table_files(tmp_path, monkeypatch, suffix, most_bytes):
    file = tmp_path / f"reviews.{suffix}"
    writers = {"csv": TABLE.write_csv, "jsonl": TABLE.write_ndjson, "parquet": TABLE.write_parquet}
    writers |= {"xlsx": TABLE.write_excel, "tsv": lambda file: TABLE.write_csv(file, separator="\t")}
    writers[suffix](file)
    monkeypatch.setattr(from_tables, "MOST_BYTES_READ_WHOLE", most_bytes)
    corpus = lexsig.load_corpus(file)
    assert corpus.tokens().equals(lexsig.tokenize(TEXTS))
    assert corpus.documents.rows() == [(0, "a"), (1, "b")]
    assert corpus.reading.startswith("2 texts from column `review`, 10 words")


def test_files_that_were_taken_for_prose():
    assert lexsig.load_corpus(CASES / "reviews.csv").documents.columns == ["doc", "author"]
    assert "café crème" in pairs(CASES / "texts.jsonl")


def test_missing_and_empty_texts_are_documents():
    for source in (["a b", None, "", "c d"], [["a", "b"], None, [], ["c", "d"]]):
        for given in (source, pl.DataFrame({"text": source}), pd.DataFrame({"text": source})):
            assert lexsig.load_corpus(given).document_starts.tolist() == [0, 2, 2, 2, 4]


@pytest.mark.parametrize("name", ["text", "token"])
@pytest.mark.parametrize("dtype", [pl.String, pl.List(pl.String)])
def test_empty_tables(name, dtype):
    assert pairs(pl.DataFrame(schema={name: dtype})) == {}
    assert pairs([[], []]) == {}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["my texts/one.txt", "my texts/two.txt"], "no file or folder"),
        (pl.DataFrame({"title": TEXTS, "body": TEXTS}), "choose one with text="),
        (pl.DataFrame({"w1": ["a"], "w2": ["b"], "f": [1]}), "table of counts"),
        (pl.DataFrame({"text": list(map(str, LISTS))}), "printed as text"),
        (pd.DataFrame([[1, 2, "a b"]], columns=["x", "x", "text"]), "2 columns are named 'x'"),
        ([[("red", "JJ")]], "must hold tokens"),
        (7, "expected paths"),
    ],
)
def test_refusals(source, message):
    with pytest.raises((ValueError, TypeError, FileNotFoundError), match=message):
        lexsig.load_corpus(source)


def test_a_missing_layer_is_named():
    with pytest.raises(ValueError, match="no column 'lemma'; the tokens have token"):
        lexsig.load_corpus(TEXTS).layer("lemma")


def test_any_pandas_column_can_be_metadata():
    frame = pd.DataFrame({"text": TEXTS, "mixed": [1, "x"], "month": pd.period_range("2020-01", periods=2, freq="M")})
    frame["age"], frame[7] = pd.cut([5, 50], [0, 9, 99]), [1.5, None]
    assert lexsig.load_corpus(frame).documents.rows() == [
        (0, "1", "2020-01", "(0, 9]", 1.5),
        (1, "x", "2020-02", "(9, 99]", None),
    ]


def test_texts_that_share_a_document():
    texts = pl.DataFrame({"author": [*"aba"], "born": [1, 2, 1], "stars": [5, 4, 3], "text": ["p q", "r", "s"]})
    for corpus in (lexsig.load_corpus(texts, doc="author"), as_corpus(lexsig.load_corpus(texts), doc="author")):
        assert corpus.documents.rows() == [("a", "a", 1), ("b", "b", 2)]
        assert corpus.tokens().rows() == [("a", 0, "p", 5), ("a", 0, "q", 5), ("a", 1, "s", 3), ("b", 2, "r", 4)]


def test_the_columns_of_a_token_table():
    table = {"doc_id": [7, 7, 8], "word": ["A", None, "B"], "upos": [*"xxy"], "count": [9, 9, 4], "size": [1, 2, 3]}
    for frame in (pl.DataFrame(table), pd.DataFrame(table)):
        corpus = lexsig.load_corpus(frame, token="word")
        assert corpus.documents.rows() == [(7, 7, 9), (8, 8, 4)]
        layers = [corpus.layer(name).column().to_list() for name in ("token", "word", "pos", "size")]
        assert layers == [table["word"], table["word"], table["upos"], table["size"]]
    assert lexsig.load_corpus(frame, token="word", lowercase=True).layer("word").values.to_list() == ["a", "b"]
    assert not lexsig.load_corpus(pl.Series([10, 9])).has_documents


@pytest.mark.parametrize(
    ("table", "documents"),
    [
        (pl.DataFrame({"doc_id": [1] * 4, "sentence_id": [1, 1, 2, 2], "token": [*"abcd"]}), 1),
        (pd.DataFrame({"token": [["a", "b"], [], ["c", "d"]]}).explode("token"), 3),
        (pd.Series([["a", "b"], ["c", "d"]]).explode(), 2),
        (pl.DataFrame({"doc": [1, 2, 1, 2], "token": [*"acbd"]}), 2),
        (pl.DataFrame({"doc": [1, 2, 1, 2], "sentence": [0] * 4, "token": [*"acbd"]}), 2),
        (pl.concat([lexsig.tokenize(["a b", "x"]), lexsig.tokenize(["c d", "y"])]), 4),
        (pl.concat([lexsig.tokenize("a b. x"), lexsig.tokenize("c d")]), 2),
        (pl.DataFrame({"doc": [*"ppqqpp"], "token": [*"ab..cd"]}), 2),
    ],
)
def test_boundaries_are_kept(table, documents):
    assert pairs(table) == {"a b": 1, "c d": 1}
    assert lexsig.load_corpus(table).documents.height == documents


TREES = {
    "doc": [0] * 6 + [1] * 2,
    "sentence": [0, 0, 0, 1, 1, 1, 2, 2],
    "token": ["we", "pay", "tax", "cut", "red", "tape", "pay", "tax"],
    "dep": ["nsubj", "ROOT", "dobj", "ROOT", "amod", "dobj", "ROOT", "dobj"],
}
OFFSETS = [1, 0, -1, 0, 1, -2, 0, -1]


@pytest.mark.parametrize(
    "columns",
    [
        {"head": [2, 0, 2, 0, 3, 1, 0, 1]},
        {"head": [2, 2, 2, 1, 3, 1, 1, 1]},
        {"head": [1, 1, 1, 0, 2, 0, 0, 0]},
        {"head": [1, 1, 1, 3, 5, 3, 0, 0]},
        {"head": [1, 1, 1, 3, 5, 3, 6, 6], "id": [5] * 8},
        {"head": [*"11135300"], "i": [0, 1, 2, 3, 4, 5, 0, 1]},
        {"head_token_id": [4.0, None, 4.0, None, 9.0, 1.0, None, 1.0], "token_id": [1, 4, 5, 1, 2, 9, 1, 2]},
    ],
)
def test_heads_however_they_are_numbered(columns):
    assert lexsig.load_corpus(pd.DataFrame(TREES | columns)).dependency_heads().tolist() == OFFSETS


@pytest.mark.parametrize(
    "table",
    [
        pl.DataFrame(TREES | {"head": [9, 0, 2, 0, 3, 1, 0, 1]}),
        pl.DataFrame(TREES | {"head": TREES["token"]}),
        pl.DataFrame(TREES | {"head": [2, 0, 2, 0, 3, 1, 0, 1]}).drop("sentence"),
    ],
)
def test_heads_that_fit_no_numbering(table):
    assert pairs(table)["pay tax"] == 2
    with pytest.raises(ValueError, match="needs a column `sentence`, and a column `id`"):
        lexsig.load_corpus(table).dependency_heads()


def test_spacy_docs():
    tokens, vocab = pytest.importorskip("spacy.tokens"), pytest.importorskip("spacy.vocab").Vocab()
    parsed = tokens.Doc(
        vocab,
        words=["We", "paid", "\n", "taxes", "Go", "!"],
        spaces=[True, False, False, True, False, False],
        lemmas=["we", "pay", "\n", "tax", "go", "!"],
        pos=["PRON", "VERB", "SPACE", "NOUN", "VERB", "PUNCT"],
        heads=[1, 1, 1, 1, 4, 4],
        deps=["nsubj", "ROOT", "dep", "dobj", "ROOT", "punct"],
    )
    docs = [parsed, tokens.Doc(vocab), tokens.Doc(type(vocab)(), words=["Bare"]), parsed[4:]]
    for source in (docs, iter(docs), pd.Series(docs, dtype=object)):
        assert lexsig.load_corpus(source).tokens().drop("id").rows() == [
            (0, 0, "we", "we", "PRON", 2, "nsubj"),
            (0, 0, "paid", "pay", "VERB", 0, "ROOT"),
            (0, 0, "taxes", "tax", "NOUN", 2, "dobj"),
            (0, 1, "go", "go", "VERB", 0, "ROOT"),
            (0, 1, "!", "!", "PUNCT", 1, "punct"),
            (2, 2, "bare", None, None, None, None),
            (3, 3, "go", "go", "VERB", 0, "ROOT"),
            (3, 3, "!", "!", "PUNCT", 1, "punct"),
        ]
    assert lexsig.count_dependencies(parsed, "dobj").row(0)[:2] == ("pay", "tax")


def test_nan_is_a_missing_text_and_a_set_is_a_basket():
    assert lexsig.load_corpus(["a b", float("nan"), "c d"]).document_starts.tolist() == [0, 2, 2, 4]
    assert lexsig.load_corpus([{"b", "a"}, float("nan"), {"c"}]).tokens()["token"].to_list() == [*"abc"]


@pytest.mark.parametrize("read", [lexsig.tokenize, lexsig.load_corpus, lexsig.collocations])
def test_half_a_character_is_explained(read):
    texts = ["the tea was very good indeed", "this one was cut short \ud83d"]
    for source in (texts, pd.DataFrame({"text": pd.Series(texts, dtype=object)})):
        with pytest.raises(ValueError, match=r"half a character.*cut short \\ud83d'; mend"):
            read(source)
