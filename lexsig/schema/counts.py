"""Take columns from a user's frame; check counts before they are summed, and sums before they are used."""

import functools
from collections.abc import Mapping
from typing import Any

import polars as pl

from lexsig.core.columns import LIMIT
from lexsig.core.errors import CountError
from lexsig.core.kinds import is_pandas, require_columns, to_lazy


def with_roles(frame: Any, columns: Mapping[str, str]) -> pl.LazyFrame:
    """The named columns of any frame, each renamed to its role, so that no names can clash."""
    if is_pandas(frame):
        require_columns(frame, columns.values())
        return pl.LazyFrame({role: _from_pandas(frame[name], role) for role, name in columns.items()})
    names = list(dict.fromkeys(columns.values()))
    return to_lazy(frame, names).select(pl.nth(names.index(name)).alias(role) for role, name in columns.items())


def checked_counts(rows: pl.LazyFrame, name: str, lazy: bool) -> pl.LazyFrame:
    """The rows with `count` as whole numbers or null. The user knows that column as `name`.

    Lazy rows are checked as they stream by, when their position is not known.
    """
    dtype = rows.collect_schema()["count"]
    if lazy:
        _require_numbers(dtype, name)
        check = functools.partial(_whole_numbers, name=name, with_row=False)
        return rows.with_columns(pl.col("count").map_batches(check, pl.Int64, is_elementwise=True))
    table = rows.collect()
    if table["count"].null_count() < table.height:
        _require_numbers(dtype, name)
    return table.with_columns(_whole_numbers(table["count"], name, with_row=True)).lazy()


def exact_sum(counts: pl.Expr) -> pl.Expr:
    """A sum that cannot wrap around."""
    return counts.cast(pl.Int128).sum()


def checked_total(total: pl.Expr) -> pl.Expr:
    """An exact sum as Int64, refused if the measures could not hold it."""
    return total.map_batches(_within_limit, pl.Int64, is_elementwise=True)


def _from_pandas(column: Any, role: str) -> Any:
    try:
        return pl.from_pandas(column)
    except (ValueError, TypeError, OverflowError) as error:
        if role == "count":
            raise CountError(f"column {column.name!r} must hold whole numbers from 0 to 2^53: {error}") from None
        raise ValueError(f"column {column.name!r} must hold one type; try .astype(str): {error}") from None


def _require_numbers(dtype: pl.DataType, name: str) -> None:
    if not (dtype.is_numeric() or dtype == pl.Null):
        raise CountError(f"column {name!r} holds {dtype}, not counts; convert it to numbers")


def _whole_numbers(counts: pl.Series, name: str, with_row: bool) -> pl.Series:
    if counts.dtype.is_float():
        counts = counts.fill_nan(None)
    whole = counts.cast(pl.Int64, strict=False)
    bad = ~whole.is_between(0, LIMIT).fill_null(counts.is_null())
    if counts.dtype.is_float() or counts.dtype.is_decimal():
        bad |= counts != whole
    if bad.any():
        row = bad.arg_true()[0]
        place = f" in row {row}" if with_row else ""
        hint = ". If these are relative frequencies, give the raw ones" if counts[row] % 1 > 0 else ""
        raise CountError(f"column {name!r} holds {counts[row]}{place}; counts are whole numbers from 0 to 2^53{hint}")
    return whole


def _within_limit(totals: pl.Series) -> pl.Series:
    too_large = totals.filter(totals > LIMIT)
    if len(too_large):
        raise CountError(f"the counts sum to {too_large[0]}; totals are exact only up to 2^53")
    return totals.cast(pl.Int64)
