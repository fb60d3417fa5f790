"""Pool a frame with a row for each stratum: the codes of its keys, checked cells, and a `family`."""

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
    order, starts = _groups(rows, by)
    cells = [rows[name].to_numpy() for name in CELLS.arguments]
    _require_exact_sums(cells, order, starts)
    families = rows["family"].to_numpy()
    if len(rows) and families.min() != families.max():
        families = np.maximum.reduceat(families.take(order), starts[:-1])
    else:
        families = np.full(len(starts) - 1, families[0] if len(rows) else 1.0)
    pooled = pool_groups(cells, order, starts, alpha, families, alternative)._asdict()
    keys = rows.select(by)[order.take(starts[:-1])] if by else pl.DataFrame()
    log_p = pooled.pop("log_p")
    test = {"pool_p": np.exp(log_p), "pool_log10p": log_p / math.log(10.0)}
    return keys, pl.DataFrame({**pooled, **test, "n_strata": np.diff(starts), "family": families}, nan_to_null=True)


def _groups(rows: pl.DataFrame, by: Sequence[str]) -> tuple[Integers, Integers]:
    """The rows' numbers by group, and where each group starts among those."""
    if not by or rows.is_empty():
        return np.arange(len(rows)), np.array([0] if by else [0, len(rows)], np.int64)
    row_bits, keys = len(rows).bit_length(), rows[by[0]].to_numpy().astype(np.int64)
    for name in by[1:]:
        codes = rows[name].to_numpy()
        keys = keys * (int(codes.max()) + 1) + codes
        if name != by[-1] or keys.max() >> (63 - row_bits):  # make room for what follows
            keys = np.unique(keys, return_inverse=True)[1]
    keys <<= row_bits  # with key and row in one integer, the sort is several times quicker
    keys |= np.arange(len(rows))
    keys.sort()
    order = keys & (2**row_bits - 1)
    keys >>= row_bits
    return order, np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1], [True]]))


def _require_exact_sums(cells: Sequence[Floats], order: Integers, starts: Integers) -> None:
    if sum(column.sum() for column in cells) < LIMIT:
        return
    totals = np.add.reduceat(np.sum(cells, axis=0).take(order), starts[:-1])
    if (totals > LIMIT).any():
        raise CountError(f"the counts of a group sum to {np.nanmax(totals):.17g}; totals are exact only up to 2^53")


def pair_key(first: str, second: str) -> pl.Expr:
    """Two columns of codes as one."""
    return pl.col(first).cast(pl.UInt64) * 2**32 + pl.col(second)


def with_absent_pairs(rows: pl.DataFrame, first: str, second: str, stratum: Sequence[str]) -> pl.DataFrame:
    """Add a row with n11 = 0 wherever a stratum holds both words of a pair, but not the pair."""
    signature = rows.with_columns(f=_F, f1=_F + pl.col("n12"), f2=_F + pl.col("n21"), N=_TOTAL)
    _require_whole_strata(signature, first, second, stratum)
    pairs = signature.group_by(first, second).agg(pl.col("family").max())
    firsts = signature.select(*stratum, first, "f1", "N").unique([*stratum, first])
    seconds = signature.select(*stratum, second, "f2").unique([*stratum, second])
    possible = pairs.join(firsts, on=first).join(seconds, on=[*stratum, second])
    cell = [*stratum, first, second]
    counted = possible.join(signature.select(*cell, "f"), on=cell, how="left")
    counts = SIGNATURE.to_cells(pl.col("f").fill_null(0.0), pl.col("f1"), pl.col("f2"), pl.col("N"))
    # Sorted, so that the strata are always added in one order.
    return counted.sort(stratum).select(first, second, "family", **dict(zip(CELLS.arguments, counts, strict=True)))


def _require_whole_strata(signature: pl.DataFrame, first: str, second: str, stratum: Sequence[str]) -> None:
    sums_to_total = (pl.col("f").sum() == pl.col("N")).fill_null(False).all()
    is_whole = sums_to_total & ~pair_key(first, second).is_duplicated().any()
    if not signature.group_by(stratum).agg(whole=is_whole)["whole"].all():
        raise CountError(
            "a pair that a stratum lacks counts as 0 there, so each stratum must hold each of its pairs once, with "
            "counts that sum to N; build the table without min_count or min_docs and filter after pooling, or give "
            "strata=[] to pool only these rows, which overstates the association"
        )
