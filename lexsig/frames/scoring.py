"""Add measures' columns to any kind of frame."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.kinds import column_names, is_dask
from lexsig.core.measure import Measure
from lexsig.core.notation import columns_named
from lexsig.core.options import FAMILY
from lexsig.core.request import make_request
from lexsig.frames.pandas_columns import add_to_pandas, map_partitions
from lexsig.frames.polars_columns import add_to_eager, add_to_lazy


def family_for(frame: Any, alpha: float | None = None, family: str | float | None = None) -> str | float:
    """What divides alpha in a bound on this frame: a column's name, or a number.

    Given neither alpha nor a family, it is the frame's numeric `family` column, which every table builder adds, so
    that the bounds hold for all rows at once. A stated alpha stays exactly that alpha.
    """
    if family is not None:
        return family
    named = columns_named(FAMILY.name, column_names(frame)) if alpha is None else []
    numeric = [name for name in named if _holds_numbers(frame, name)]
    if len(numeric) > 1:
        raise CountError(f"any of the columns {numeric} could be the family; say which, as in family={numeric[0]!r}")
    return numeric[0] if numeric else 1


def _holds_numbers(frame: Any, column: str) -> bool:
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.collect_schema()[column].is_numeric()
    types = sys.modules["pandas"].api.types
    values = (frame._meta if is_dask(frame) else frame)[column]
    return types.infer_dtype(values) in ("integer", "floating", "mixed-integer-float", "decimal")


def is_array(source: Any) -> bool:
    """Whether an argument holds values of its own for the rows, and is neither a column's name nor a number."""
    return isinstance(source, pl.Expr) or np.ndim(source) > 0


def add_measures(
    frame: Any, measures: Sequence[Measure], positional: Sequence[Any], keywords: Mapping[str, Any], name: str | None
) -> Any:
    if not (name is None or isinstance(name, str)):
        raise TypeError(f"name must be a string, not {name!r}")
    columns = column_names(frame)
    if any(map(is_array, (*positional, *keywords.values()))):
        raise TypeError(
            f"give column names or numbers; arrays, Series and expressions go to lexsig.{measures[0].name}(...)"
        )
    if any(measure.tails for measure in measures):
        keywords = {**keywords, "family": family_for(frame, keywords.get("alpha"), keywords.get("family"))}
    request = make_request(measures, positional, keywords, columns, column_of=lambda source: source)
    for argument, source in request.sources.items():
        if isinstance(source, str) and source not in columns:
            raise CountError(f"{argument}={source!r} is not a column; the columns are {columns}")
    names = [column for measure in measures for column in measure.columns(name)]
    if isinstance(frame, pl.DataFrame):
        return add_to_eager(frame, request, names)
    if isinstance(frame, pl.LazyFrame):
        return add_to_lazy(frame, request, names)
    add = partial(add_to_pandas, request=request, names=names)
    return map_partitions(frame, add) if is_dask(frame) else add(frame)
