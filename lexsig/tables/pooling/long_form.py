"""Pool a frame with a row for each stratum: its keys, checked cells, and a `family`."""

import math
from collections.abc import Sequence

import numpy as np
import polars as pl

from lexsig.core.columns import LIMIT
from lexsig.core.errors import CountError
from lexsig.core.notation import CELLS, SIGNATURE
from lexsig.tables.pooling.groups import pool_groups
from lexsig.tables.statistic import Floats, Integers

_F, _TOTAL = pl.col("n11"), pl.sum_horizontal(CELLS.arguments, ignore_nulls=False)


def pooled_by_group(
    rows: pl.DataFrame, by: Sequence[str], alpha: float, alternative: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each group's keys, sorted, and its result. Without keys there is one group."""
    keys, order, starts = _groups(rows, by)
    cells = np.take(rows.select(CELLS.arguments).to_numpy(order="c"), order, axis=0)
    _require_exact_sums(cells, starts)
    if len(cells):
        families = np.maximum.reduceat(rows["family"].to_numpy()[order], starts[:-1])
    else:
        families = np.ones(len(starts) - 1)
    pooled = pool_groups(cells, starts, alpha, families, alternative)._asdict()
    log_p = pooled.pop("log_p")
    test = {"pool_p": np.exp(log_p), "pool_log10p": log_p / math.log(10.0)}
    return keys, pl.DataFrame({**pooled, **test, "n_strata": np.diff(starts), "family": families}, nan_to_null=True)


def _groups(rows: pl.DataFrame, by: Sequence[str]) -> tuple[pl.DataFrame, Integers, Integers]:
    """The keys, the rows' numbers by group, and where each group starts among those."""
    if not by:
        return pl.DataFrame(), np.arange(len(rows)), np.array([0, len(rows)], np.int64)
    groups = rows.select(by).with_row_index("row").group_by(by).agg("row").sort(by, nulls_last=True)
    starts = np.zeros(len(groups) + 1, np.int64)
    np.cumsum(groups["row"].list.len().to_numpy(), out=starts[1:])
    order = groups["row"].explode().drop_nulls().to_numpy()
    return groups.select(by), order, starts


def _require_exact_sums(cells: Floats, starts: Integers) -> None:
    if cells.sum() < LIMIT or not len(cells):
        return
    totals = np.add.reduceat(cells.sum(axis=1), starts[:-1])
    if (totals > LIMIT).any():
        raise CountError(f"the counts of a group sum to {np.nanmax(totals):.17g}; totals are exact only up to 2^53")


def with_absent_pairs(rows: pl.DataFrame, first: str, second: str, stratum: Sequence[str]) -> pl.DataFrame:
    """Add a row with n11 = 0 wherever a stratum holds both words of a pair, but not the pair."""
    signature = rows.with_columns(f=_F, f1=_F + pl.col("n12"), f2=_F + pl.col("n21"), N=_TOTAL)
    _require_whole_strata(signature, first, second, stratum)
    firsts = signature.select(*stratum, first, "f1", "N").unique([*stratum, first], maintain_order=True)
    seconds = signature.select(*stratum, second, "f2").unique([*stratum, second])
    pairs = signature.group_by(first, second).agg(pl.col("family").max())
    possible = pairs.join(firsts, on=first, nulls_equal=True).join(seconds, on=[*stratum, second], nulls_equal=True)
    cell = [*stratum, first, second]
    counted = possible.join(signature.select(*cell, "f"), on=cell, how="left", nulls_equal=True)
    counts = SIGNATURE.to_cells(pl.col("f").fill_null(0.0), pl.col("f1"), pl.col("f2"), pl.col("N"))
    # Sorted, so that the strata are always added in one order.
    return counted.sort(stratum).select(first, second, "family", **dict(zip(CELLS.arguments, counts, strict=True)))


def _require_whole_strata(signature: pl.DataFrame, first: str, second: str, stratum: Sequence[str]) -> None:
    sums_to_total = (pl.col("f").sum() == pl.col("N")).fill_null(False).all()
    is_whole = sums_to_total & ~pl.struct(first, second).is_duplicated().any()
    if not signature.group_by(stratum).agg(whole=is_whole)["whole"].all():
        raise CountError(
            "a pair that a stratum lacks counts as 0 there, so each stratum must hold each of its pairs once, with "
            "counts that sum to N; build the table without min_count or min_docs and filter after pooling, or give "
            "strata=[] to pool only these rows, which overstates the association"
        )
