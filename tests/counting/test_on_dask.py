import functools

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import lexsig
from lexsig.counting.partitions import partitions_of, summed
from tests.counting import naive

dask = pytest.importorskip("dask")
dd = pytest.importorskip("dask.dataframe")
distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.filterwarnings("ignore:Running on a single-machine scheduler")


@pytest.fixture(scope="module")
def cluster():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(processes=True, **options) as workers, distributed.Client(workers):
        yield


@pytest.fixture
def in_this_process():
    """For the many small cases, on which workers would spend their time sending messages."""
    with dask.config.set(scheduler="synchronous", **{"dataframe.shuffle.method": "tasks"}):
        yield


@pytest.fixture(scope="module")
def counts():
    random = np.random.default_rng(0)
    words = [None, *"abcdefghé"]
    return pd.DataFrame(
        {
            "genre": pd.Categorical(random.choice(["news", "fiction"], 400)),
            "verb": pd.array(random.choice(words, 400), "string"),
            "object": pd.array(random.choice(words, 400), "string"),
            "text": random.integers(0, 5, 400),
            "count": random.integers(0, 2**31 - 1, 400).astype("int32"),
        }
    )


def assert_same(frame, counts, **options):
    table = frame.assoc.pairs("verb", "object", **options)
    assert isinstance(table, dd.DataFrame)
    expected = counts.assoc.pairs("verb", "object", **options)
    pd.testing.assert_frame_equal(table.compute().reset_index(drop=True), expected, check_dtype=False)


@pytest.mark.parametrize(
    ("partitions", "options"),
    [(1, {}), (11, {}), (3, {"by": "genre", "doc": "text", "count": None, "min_count": 2, "dispersion": True})],
)
def test_any_partitioning_gives_the_same_table(cluster, counts, partitions, options):
    assert_same(dd.from_pandas(counts, npartitions=partitions), counts, **options)


def test_empty_partitions_and_object_columns(in_this_process, counts):
    counts = counts.astype({"verb": object, "object": object}).sort_values("verb", ignore_index=True)
    counts = counts.where(counts.notna(), None)
    with dask.config.set({"dataframe.convert-string": False}):
        frame = dd.from_pandas(counts, npartitions=20)
        assert_same(frame[frame["count"] < 2**27], counts[counts["count"] < 2**27])


def test_nothing_is_computed_until_asked(cluster, counts):
    table = dd.from_pandas(counts.assign(count=-1), npartitions=2).assoc.pairs("verb", "object")
    with pytest.raises(lexsig.CountError, match="-1"):
        table.compute()


COUNTERS = {
    "bigrams": functools.partial(lexsig.count_bigrams, punctuation="skip", pos=("ADJ", None)),
    "windows": functools.partial(lexsig.count_windows, nodes=["the", "b*", "the a"], left=2),
    "dependencies": functools.partial(lexsig.count_dependencies, head_pos="VERB"),
    "window": functools.partial(lexsig.count_cooccurrences, window=3, stopwords=["the"]),
    "sentence": functools.partial(lexsig.count_cooccurrences, within="sentence", min_count=2),
    "doc": functools.partial(lexsig.count_cooccurrences, within="doc"),
}


def assert_same_counts(count, rows, partitions, **options):
    table = count(dd.from_pandas(rows, npartitions=partitions), **options)
    assert isinstance(table, dd.DataFrame)
    expected = count(rows, **options)
    assert len(expected)
    assert_frame_equal(pl.from_pandas(table.compute()), pl.from_pandas(expected), check_exact=True)


@pytest.mark.parametrize(("name", "by"), [("bigrams", None), ("windows", "genre")])
def test_counters_on_worker_processes(cluster, name, by):
    tokens = naive.token_table(naive.random_tokens(3)).to_pandas()
    assert_same_counts(COUNTERS[name], tokens, 5, by=by, dispersion=True)


@pytest.mark.parametrize(
    ("name", "partitions", "by"),
    [*((name, 3, ["speaker", "genre"]) for name in COUNTERS), ("bigrams", 1, None), ("windows", 10, None)],
)
def test_documents_may_straddle_partitions(in_this_process, name, partitions, by):
    tokens = naive.token_table(naive.random_tokens(partitions)).to_pandas()
    assert_same_counts(COUNTERS[name], tokens, partitions, by=by, dispersion=True)


@pytest.mark.parametrize("columns", [["sentence", "token"], ["token"]])
def test_sentences_may_straddle_many_partitions(in_this_process, columns):
    tokens = naive.token_table(naive.random_tokens(0)[:60]).to_pandas()
    tokens["sentence"] %= 2
    assert_same_counts(lexsig.count_cooccurrences, tokens[columns], 12)


@pytest.mark.parametrize("layout", ["stacked", "stretches", "interleaved", "exploded"])
def test_documents_are_told_apart_as_on_one_machine(in_this_process, layout):
    texts = ["Red tape and red wine. Cut the red tape now", "No tape, no red wine at all"]
    tokens = lexsig.tokenize(pd.DataFrame({"text": texts}))
    tokens = {
        "stacked": pd.concat([tokens, tokens[:9], tokens], ignore_index=True),
        "stretches": tokens[["token"]].assign(doc=np.arange(len(tokens)) // 5 % 2),
        "interleaved": tokens[["token"]].assign(doc=np.arange(len(tokens)) % 3),
        "exploded": pd.DataFrame({"token": [text.split() for text in texts * 2]}).explode("token"),
    }[layout]
    pieces = [dask.delayed(tokens.iloc[start : start + 7]) for start in range(0, len(tokens), 7)]
    table = lexsig.count_bigrams(dd.from_delayed(pieces, meta=tokens[:0]), by="doc").compute()
    assert table.to_numpy().tolist() == lexsig.count_bigrams(tokens, by="doc").to_numpy().tolist()


def test_texts(in_this_process):
    texts = pd.DataFrame({"text": ["Red tape, red wine.", "", "Cut red tape!", "No tape"] * 3, "year": [1, 2, 2] * 4})
    assert_same_counts(lexsig.count_bigrams, texts, 5, by="year", dispersion=True)
    assert_same_counts(lexsig.count_bigrams, texts, 3, by="doc")


def test_a_tag_must_be_in_some_partition(in_this_process):
    tokens = pd.DataFrame({"doc": np.repeat(range(4), 2), "token": [*"abcdefgh"], "pos": [*"NNNNNNAN"]})
    assert_same_counts(lexsig.count_bigrams, tokens, 4, pos=("A", "N"))
    with pytest.raises(ValueError, match="no word has the tag 'V'"):
        lexsig.count_bigrams(dd.from_pandas(tokens, npartitions=4), pos="V").compute()


def test_sums_over_partitions(in_this_process):
    def count(corpus):
        return lexsig.count_bigrams(corpus).select("w1", "w2", "f", "docs")

    tokens = naive.token_table(naive.random_tokens(0)).to_pandas()
    table = summed(partitions_of(dd.from_pandas(tokens, npartitions=4)), count, ["w1", "w2"]).compute()
    assert sorted(table.itertuples(index=False, name=None)) == count(lexsig.load_corpus(tokens)).rows()
