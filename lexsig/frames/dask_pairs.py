"""`pairs` on a Dask DataFrame, with margins over all partitions.

The margins have a row per word, so each is gathered on one worker and sent to the rest. The rows are
then dealt out by ranges of the first word, which brings repeats together and sorts the table.
"""

from typing import Any

import polars as pl

from lexsig.corpus.pairs import Pairing

_FAN_IN = 8
_BUCKET = "__lexsig_bucket"


def count_dask_pairs(frame: Any, pairing: Pairing) -> Any:
    """The table of pairs as a Dask DataFrame. Nothing is computed yet."""
    pairing.rows(frame._meta.iloc[:0])  # names a missing column now
    frame = frame[list(dict.fromkeys(pairing.sources.values()))]
    firsts, seconds = (_margin(frame, pairing, word) for word in ("first", "second"))
    buckets = frame.npartitions
    dealt = frame.map_partitions(
        _with_bucket, pairing, firsts, buckets, meta=frame._meta.assign(**{_BUCKET: 0})
    ).set_index(_BUCKET, divisions=list(range(buckets + 1)))
    no_rows = pairing.summed(pairing.rows(frame._meta))
    no_margins = (pairing.margin(no_rows, word).collect() for word in ("first", "second"))
    meta = _table(frame._meta, pairing, *no_margins)
    return dealt.map_partitions(_table, pairing, firsts, seconds, meta=meta, clear_divisions=True)


def _margin(frame: Any, pairing: Pairing, word: str) -> Any:
    from dask.delayed import delayed

    parts = [delayed(_partition_margin)(part, pairing, word) for part in frame.to_delayed()]
    while len(parts) > 1:
        starts = range(0, len(parts), _FAN_IN)
        parts = [delayed(_merged_margin)(parts[i : i + _FAN_IN], pairing, word) for i in starts]
    return parts[0]


def _partition_margin(partition: Any, pairing: Pairing, word: str) -> pl.DataFrame:
    return pairing.margin(pairing.rows(partition), word).collect()


def _merged_margin(parts: list[pl.DataFrame], pairing: Pairing, word: str) -> pl.DataFrame:
    return pairing.margin(pl.concat(parts, how="vertical_relaxed").lazy(), word).collect()


def _with_bucket(partition: Any, pairing: Pairing, firsts: pl.DataFrame, buckets: int) -> Any:
    keys = [*pairing.groups, "first"]
    ranks = pairing.rows(partition).join(
        firsts.lazy(), on=keys, how="left", nulls_equal=True, maintain_order="left"
    )
    bucket = ranks.select(pl.col("rank").cast(pl.Int64) * buckets // max(firsts.height, 1)).collect()
    return partition.assign(**{_BUCKET: bucket.to_series().to_numpy()})


def _table(partition: Any, pairing: Pairing, firsts: pl.DataFrame, seconds: pl.DataFrame) -> Any:
    table = pairing.table(pairing.summed(pairing.rows(partition)), firsts.lazy(), seconds.lazy())
    return pairing.to_pandas(table.collect(), partition.dtypes)
