"""Add measures' columns to any kind of frame."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.kinds import column_names, is_dask
from lexsig.core.measure import Measure
from lexsig.core.request import make_request
from lexsig.frames.pandas_columns import add_to_pandas, map_partitions
from lexsig.frames.polars_columns import add_to_eager, add_to_lazy


def add_measures(
    frame: Any, measures: Sequence[Measure], positional: Sequence[Any], keywords: Mapping[str, Any], name: str | None
) -> Any:
    if not (name is None or isinstance(name, str)):
        raise TypeError(f"name must be a string, not {name!r}")
    columns = column_names(frame)
    if any(isinstance(source, pl.Expr) or np.ndim(source) for source in (*positional, *keywords.values())):
        raise TypeError(
            f"give column names or numbers; arrays, Series and expressions go to lexsig.{measures[0].name}(...)"
        )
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
