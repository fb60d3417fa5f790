import polars as pl
import pytest

import lexsig  # noqa: F401  (registers the accessor)

dask_dataframe = pytest.importorskip("dask.dataframe")
distributed = pytest.importorskip("distributed")


def test_worker_processes_give_the_same_table_as_polars(tables):
    def chain(frame):
        scored = frame.assoc.score("odds_lower", "exact_g2", method="monte_carlo", draws=50)
        return scored.assoc.adjust("exact_g2", family=10**6)

    right = chain(tables.head(5000))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(processes=True, **options) as cluster, distributed.Client(cluster):
        for partitions in (1, 7):
            frame = dask_dataframe.from_pandas(tables.head(5000).to_pandas(), npartitions=partitions)
            assert pl.from_pandas(chain(frame).compute()).equals(right)
