"""Turn whatever holds counts into a number or a numpy array, with NaN for a missing count."""

import decimal
import numbers
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.kinds import is_pandas

LIMIT = 2**53
"""The largest total. Up to here a float holds every whole number."""


class Column(NamedTuple):
    label: str  # for messages
    values: Any  # a number, or an array of any numeric type


def as_column(argument: str, source: Any, name: object = None) -> Column:
    """Plain numeric columns are not copied. `name` is the column's own, where it has one."""
    label = argument if name is None or name == argument else f"{argument} ({name!r})"
    if type(source) is int or type(source) is float:
        return Column(label, source)
    if isinstance(source, pl.Series):
        return Column(label, _from_polars(label, source))
    if is_pandas(source):
        return Column(label, _from_pandas(label, source))
    if np.ma.isMaskedArray(source):
        source = source.tolist()
    values = _from_numpy(label, np.asarray(source))
    return Column(label, values if values.ndim else values.item())


def as_columns(frame: Any, sources: Mapping[str, Any]) -> list[Column]:
    """The column of each argument, whose source is the name of one in an eager frame, or else its values."""
    return [
        as_column(argument, frame[source], source) if isinstance(source, str) else as_column(argument, source)
        for argument, source in sources.items()
    ]


def _from_polars(label: str, series: pl.Series) -> Any:
    if series.dtype == pl.Null or series.is_empty():
        return np.full(len(series), np.nan)
    if not series.dtype.is_numeric():
        raise CountError(f"{label} must hold numbers, but is {series.dtype}, such as {series.drop_nulls().first()!r}")
    if series.has_nulls() or series.dtype.is_decimal() or series.dtype.base_type().__name__.endswith("128"):
        return _exactly(label, series.cast(pl.Float64).to_numpy(), series)
    return series.to_numpy()


def _from_pandas(label: str, series: Any) -> Any:
    if series.ndim != 1:
        raise CountError(f"{label} must be one column, but is a table of {series.shape[1]}")
    if isinstance(series.dtype, np.dtype) or series.dtype.kind not in "iuf":
        return _from_numpy(label, series.to_numpy())
    if not series.hasnans:
        return series.to_numpy(series.dtype.numpy_dtype if hasattr(series.dtype, "numpy_dtype") else None)
    return _exactly(label, series.to_numpy(np.float64, na_value=np.nan), series.array)


def _from_numpy(label: str, values: Any) -> Any:
    if values.dtype.kind in "iuf":
        return values
    items = values.ravel().tolist()
    floats = np.array([_as_float(label, item) for item in items], dtype=np.float64)
    return _exactly(label, floats, items).reshape(values.shape)


def _as_float(label: str, item: Any) -> float:
    if item is None or type(item).__name__ == "NAType":
        return np.nan
    if isinstance(item, bool) or not isinstance(item, float | int | numbers.Real | decimal.Decimal):
        raise CountError(f"{label} must hold numbers, not {type(item).__name__} values such as {item!r}")
    return float(min(item, 10**300)) if item == item else np.nan


def _exactly(label: str, floats: Any, originals: Any) -> Any:
    """The floats, unless one is the limit only through rounding."""
    for row in np.flatnonzero(floats == LIMIT).tolist():
        if originals[row] > LIMIT:
            raise CountError(f"{label} is {originals[row]} in row {row}, which is past the limit of 2^53")
    return floats
