"""Score numbers, arrays, Series and expressions, and answer in the same kind."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import polars as pl

from lexsig.core.columns import Column, as_column
from lexsig.core.errors import CountError
from lexsig.core.evaluate import evaluate
from lexsig.core.kinds import is_pandas
from lexsig.core.measure import TEST_FIELDS, Measure
from lexsig.core.request import Request, make_request
from lexsig.frames import pandas_columns, polars_columns

Values = TypeVar("Values")


class TestResult(NamedTuple, Generic[Values]):
    """A signed statistic, its p-value, and the p-value's log10, which stays finite where p underflows."""

    stat: Values
    p: Values
    log10p: Values


def score_values(measure: Measure, positional: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
    request = make_request([measure], positional, keywords, (), _column_of)
    sources = request.sources
    if set(map(type, sources.values())) <= {int, float}:
        columns = evaluate(request, list(map(Column, sources, sources.values())), 1, lambda row: "")
        results = [column.item() for column in columns]
    elif any(isinstance(source, pl.Expr) for source in sources.values()):
        return _expression(measure, request)
    else:
        results = _score_arrays(measure, request)
    return TestResult(*results) if measure.is_test else results[0]


def _column_of(source: Any) -> object:
    """The column that a source certainly is. A polars Series keeps its name through arithmetic, so is not one."""
    if isinstance(source, pl.Expr):
        return source.meta.output_name() if source.meta.is_column() else None
    return getattr(source, "name", None) if is_pandas(source) else source


def _expression(measure: Measure, request: Request) -> pl.Expr:
    expressions = {
        argument: source
        if isinstance(source, pl.Expr)
        else pl.col(source)
        if isinstance(source, str)
        else pl.lit(pl.Series(source))
        for argument, source in request.sources.items()
        if isinstance(source, pl.Expr | str) or np.ndim(source)
    }
    names = TEST_FIELDS if measure.is_test else [measure.name]
    return polars_columns.scoring_expression(request, expressions, names).alias(measure.name)


def _score_arrays(measure: Measure, request: Request) -> list[Any]:
    sources = request.sources
    series = [source for source in sources.values() if isinstance(source, pl.Series) or is_pandas(source)]
    indexes = [source.index for source in series if is_pandas(source)]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise CountError("the Series have different indexes; align them, or give their .to_numpy() arrays")
    inputs = [
        as_column(argument, source, getattr(source, "name", None) or None) for argument, source in sources.items()
    ]
    shape = _common_shape(inputs)
    if series and shape != (len(series[0]),):
        raise CountError(f"a Series of {len(series[0])} counts does not fit the shape {shape} of the others")
    flat = [
        Column(label, np.broadcast_to(values, shape).reshape(-1) if np.ndim(values) else values)
        for label, values in inputs
    ]
    locate = pandas_columns.row_locator(indexes[0]) if indexes else lambda row: _position(row, shape)
    results = zip(measure.columns(), evaluate(request, flat, math.prod(shape), locate), strict=True)
    if indexes:
        return [pandas_columns.as_series(name, values, indexes[0]) for name, values in results]
    if series:
        return [polars_columns.as_series(name, values) for name, values in results]
    return [values.reshape(shape) if shape else values.item() for _, values in results]


def _common_shape(inputs: Sequence[Column]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*(np.shape(values) for _, values in inputs))
    except ValueError:
        shapes = ", ".join(f"{label} {np.shape(values)}" for label, values in inputs if np.ndim(values))
        raise CountError(f"the counts have shapes that do not broadcast: {shapes}") from None


def _position(row: int, shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f" at {tuple(map(int, np.unravel_index(row, shape)))}"
    return f" in row {row}" if shape else ""
