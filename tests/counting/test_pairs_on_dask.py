import numpy as np
import pandas as pd
import pytest

import lexsig

dd = pytest.importorskip("dask.dataframe")
distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(processes=True, **options) as workers, distributed.Client(workers):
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


@pytest.mark.parametrize("partitions", [1, 3, 11])
@pytest.mark.parametrize("options", [{}, {"by": "genre", "doc": "text", "count": None, "min_count": 2}])
def test_any_partitioning_gives_the_same_table(cluster, counts, partitions, options):
    assert_same(dd.from_pandas(counts, npartitions=partitions), counts, **options)


def test_empty_partitions_and_object_columns(cluster, counts):
    import dask

    counts = counts.astype({"verb": object, "object": object}).sort_values("verb", ignore_index=True)
    counts = counts.where(counts.notna(), None)
    with dask.config.set({"dataframe.convert-string": False}):
        frame = dd.from_pandas(counts, npartitions=20)
        assert_same(frame[frame["count"] < 2**27], counts[counts["count"] < 2**27])


def test_nothing_is_computed_until_asked(cluster, counts):
    table = dd.from_pandas(counts.assign(count=-1), npartitions=2).assoc.pairs("verb", "object")
    with pytest.raises(lexsig.CountError, match="-1"):
        table.compute()
