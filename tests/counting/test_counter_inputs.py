"""The counters of pairs on every kind of source, on almost nothing, and on mistakes."""

import functools
import itertools
import os
import subprocess
import sys
import warnings
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig.corpus import tape
from lexsig.counting import buckets, numbering, sample
from tests.counting import naive

COUNTERS = {
    "bigrams": lexsig.count_bigrams,
    "windows": functools.partial(lexsig.count_windows, nodes=["the", "the *"]),
    "window": lexsig.count_cooccurrences,
    "sentence": functools.partial(lexsig.count_cooccurrences, within="sentence"),
    "doc": functools.partial(lexsig.count_cooccurrences, within="doc"),
}
TEXTS = ["The red tape, the red wine. Cut the tape!", "The end", "No wine. The tape is red, and the wine is red."]
TOKENS = naive.token_table(naive.random_tokens(0))

counters = pytest.mark.parametrize("count", COUNTERS.values(), ids=COUNTERS)


@counters
def test_every_kind_of_frame(count):
    expected = count(TOKENS, by="genre")
    assert count(TOKENS.lazy(), by="genre").collect().equals(expected)
    assert count(TOKENS.rename({"token": "w", "doc": "book"}), token="w", doc="book", by="genre").equals(expected)
    for dtype in (object, "category"):
        given = TOKENS.to_pandas().astype({"token": dtype, "doc": dtype, "genre": dtype})
        assert pl.from_pandas(count(given, by="genre")).rows() == expected.rows()


@counters
def test_texts_and_files_that_stream(count, tmp_path, monkeypatch):
    expected = count(lexsig.tokenize(TEXTS), dispersion=True)
    assert count(pl.DataFrame({"title": "A b c", "body": TEXTS}), text="body", dispersion=True).equals(expected)
    for number, text in enumerate(TEXTS):
        (tmp_path / f"{number}.txt").write_text(text)
    monkeypatch.setattr(tape, "MOST_BYTES_IN_MEMORY", 0)
    monkeypatch.setattr(sample, "BLOCK_PAIRS", 2)
    monkeypatch.setattr(sample, "BLOCK_TOKENS", 4)
    monkeypatch.setattr(buckets, "PASS_ENTRIES", 8)
    for source in (tmp_path, lexsig.scan_corpus(tmp_path), lexsig.load_corpus(tmp_path)):
        assert count(source, dispersion=True).equals(expected)


def test_groups_keep_their_type_and_order():
    era = pd.Categorical(["old", "new", "old"], ["old", "new"], ordered=True)
    texts = pd.DataFrame({"text": TEXTS, "era": era, "day": pd.to_datetime(["2001-01-01"] * 3)})
    table = lexsig.count_bigrams(texts, by=["era", "day"])
    assert table["era"].unique().tolist() == ["old", "new"]
    assert table["day"].dtype == texts["day"].dtype


def test_words_may_be_numbers():
    numbers = pl.Series([3, 1, None, 3, 1])
    assert lexsig.count_bigrams(numbers).rows() == [(3, 1, 2, 2, 2, 2, 1)]
    assert lexsig.count_windows(numbers, 3, left=1, right=2).rows() == [(3, 1, 2, 2, 2, 2, 1, 2)]


def test_a_word_with_no_lemma_stands_for_itself():
    tree = {"token": ["Paid", "taxes"], "lemma": ["pay", None], "head": [0, 1], "relation": ["root", "obj"]}
    assert lexsig.count_dependencies(pl.DataFrame(tree)).row(0)[:2] == ("pay", "taxes")


def test_words_that_were_removed_from_a_treebank_take_only_their_own_pairs():
    tokens = TOKENS.with_columns(id=pl.int_range(1, pl.len() + 1).over("sentence"))
    thinned = lexsig.count_dependencies(tokens.filter(pl.col("token").ne_missing(",")))
    assert thinned.equals(lexsig.count_dependencies(tokens.with_columns(pl.col("token").replace(",", None))))


def test_each_relation_may_have_its_own_table():
    table = lexsig.count_dependencies(TOKENS, ["iobj", "object"], by="relation")
    assert table.filter(relation="iobj").drop("relation").equals(lexsig.count_dependencies(TOKENS, "iobj"))


def test_nodes_are_spelt_as_the_corpus_is():
    table = lexsig.count_windows(TEXTS, ["Red Tape", "red tape"])
    assert table.equals(lexsig.count_windows(TEXTS, "red tape"))
    with pytest.warns(UserWarning, match="not in the corpus: .*'tea'") as caught:
        assert lexsig.count_windows(TEXTS, "tea").is_empty()
    assert caught[0].filename == __file__


def test_a_node_may_need_a_tag():
    adjectives = TOKENS.with_columns(
        pl.when(token="the", pos="ADJ").then(pl.lit("it")).otherwise("token").alias("token")
    )
    columns = ["f", "f1", "f2", "N", "node_f"]
    table = lexsig.count_windows(TOKENS, "the", pos="ADJ")
    assert table[columns].equals(lexsig.count_windows(adjectives, "it")[columns])


def test_stop_words_only_choose_rows():
    whole = lexsig.count_bigrams(TEXTS).drop("family")
    expected = whole.filter(pl.all_horizontal(pl.col("w1", "w2").is_in(["red", "tape", "wine", "cut", "end"])))
    assert lexsig.count_bigrams(TEXTS, stopwords="english").drop("family").equals(expected)
    assert lexsig.count_bigrams(TEXTS, stopwords={"The", "IS", "and", "no"}).drop("family").equals(expected)


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (lexsig.count_dependencies, {"relation": "dobj"}, "iobj, obj, obj:lvc, object"),
        (lexsig.count_dependencies, {"pos": "ADJ", "head_pos": "VERB"}, "not both"),
        (lexsig.count_bigrams, {"pos": ("JJ", "NOUN")}, "'JJ'.* has .*ADJ"),
        (lexsig.count_bigrams, {"pos": ("ADJ", "ADJ", "NOUN")}, "each of the 2 words"),
        (lexsig.count_bigrams, {"by": "year"}, "no column 'year'.*genre"),
        (lexsig.count_bigrams, {"by": ["genre", "genre"]}, "two columns named 'genre'"),
        (lexsig.count_bigrams, {"punctuation": "drop"}, "'break' or 'skip' or 'keep'"),
        (lexsig.count_bigrams, {"stopwords": "the"}, "give the words themselves"),
        (lexsig.count_cooccurrences, {"window": 2, "within": "doc"}, "not both"),
        (lexsig.count_cooccurrences, {"window": 0}, "at least 1"),
        (lexsig.count_cooccurrences, {"within": "page"}, "'sentence' or 'doc'"),
    ],
)
def test_mistakes_say_what_to_type(count, options, message):
    with pytest.raises(ValueError, match=message):
        count(TOKENS, **options)


@pytest.mark.parametrize("options", [{"dispersion": True}, {"min_docs": 2}, {"within": "doc"}])
def test_some_options_need_documents(options):
    with pytest.raises(ValueError, match="doc="):
        lexsig.count_cooccurrences(TOKENS.select("token"), **options)


def count_almost_nothing():
    """Every source of up to two tokens, and one that is large enough to reach every branch of the kernels."""
    warnings.simplefilter("ignore")
    tiny = [list(words) for length in range(3) for words in itertools.product(["the", ",", None], repeat=length)]
    frames = [pl.DataFrame({"token": [[], words, []]}, {"token": pl.List(pl.String)}) for words in tiny]
    for frame in [TOKENS[:0], *frames, TOKENS]:
        corpus = lexsig.load_corpus(frame)
        for count, by in itertools.product(COUNTERS.values(), [None, "doc"]):
            table = count(corpus, by=by, dispersion=True)
            assert "dp" in table.columns
            assert frame is TOKENS or set(table["f"]) <= {1, 2}
    numbering.MOST_IN_A_GRID = 0
    assert lexsig.count_bigrams(TOKENS, by="doc")["f"].sum() == lexsig.count_bigrams(TOKENS)["N"][0]
    assert lexsig.count_dependencies(TOKENS[:0], by="genre", dispersion=True).is_empty()


def test_no_kernel_reads_out_of_bounds():
    script = "from tests.counting.test_counter_inputs import count_almost_nothing; count_almost_nothing()"
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    subprocess.run([sys.executable, "-c", script], check=True, env=environment, cwd=Path(__file__).parents[2])
