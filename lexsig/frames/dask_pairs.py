"""`pairs` on a Dask DataFrame, with margins over all partitions.

The margins have a row per word, so each is gathered on one worker and sent to the rest. The rows are
then dealt out by ranges of the first word, which brings repeats together and sorts the table.
"""

import functools
from typing import Any

import polars as pl

from lexsig.counting.dask_steps import DESTINATION, as_frame, dealt, merged
from lexsig.counting.pairs import Pairing


def count_dask_pairs(frame: Any, pairing: Pairing) -> Any:
    """The table of pairs as a Dask DataFrame. Nothing is computed yet."""
    from dask.delayed import delayed

    roles = ("first", "second", "doc") if pairing.options.dispersion else ("first", "second")
    no_margins = [_partition_margin(frame._meta, pairing, role) for role in roles]  # also names a missing column now
    frame = frame[list(dict.fromkeys(pairing.sources.values()))]
    parts = frame.to_delayed()
    margins = [_margin(parts, pairing, role) for role in roles]
    marked = [delayed(_with_bucket)(part, pairing, margins[0], len(parts)) for part in parts]
    tables = [delayed(_table)(part, pairing, *margins) for part in dealt(marked, frame._meta)]
    return as_frame(tables, _table(frame._meta, pairing, *no_margins))


def _margin(partitions: list[Any], pairing: Pairing, word: str) -> Any:
    from dask.delayed import delayed

    parts = [delayed(_partition_margin)(part, pairing, word) for part in partitions]
    return merged(parts, functools.partial(_merged_margin, pairing=pairing, word=word))


def _partition_margin(partition: Any, pairing: Pairing, word: str) -> pl.DataFrame:
    return pairing.margin(pairing.rows(partition), word).collect()


def _merged_margin(parts: list[pl.DataFrame], pairing: Pairing, word: str) -> pl.DataFrame:
    return pairing.margin(pl.concat(parts, how="vertical_relaxed").lazy(), word).collect()


def _with_bucket(partition: Any, pairing: Pairing, firsts: pl.DataFrame, buckets: int) -> Any:
    keys = [*pairing.groups, "first"]
    ranks = pairing.rows(partition).join(firsts.lazy(), on=keys, how="left", nulls_equal=True, maintain_order="left")
    bucket = ranks.select(pl.col("rank").cast(pl.Int64) * buckets // max(firsts.height, 1)).collect()
    return partition.assign(**{DESTINATION: bucket.to_series().to_numpy()})


def _table(
    partition: Any, pairing: Pairing, firsts: pl.DataFrame, seconds: pl.DataFrame, documents: pl.DataFrame | None = None
) -> Any:
    table = pairing.table(pairing.summed(pairing.rows(partition), documents), firsts.lazy(), seconds.lazy())
    return pairing.to_pandas(table.collect(), partition.dtypes)
