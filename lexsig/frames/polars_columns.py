"""Score polars frames and expressions."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.columns import as_column, as_columns
from lexsig.core.evaluate import Workspace, evaluate
from lexsig.core.kinds import column_names
from lexsig.core.request import Request

_RESULTS = "lexsig results"
_STREAMED_ROWS = 1 << 17  # polars streams about 100,000 rows at a time, on threads of its own
_STREAMED_MICROSECONDS = 50.0  # for a row
_CHEAP_MICROSECONDS = 5.0
# polars merges filters, and would so score the impossible counts that an earlier one removes, unless it knows that an
# expression can fail. It does not know that of a Python function, but it does of taking an item from a list.
_MAY_FAIL = pl.lit([0], pl.List(pl.Int8)).list.get(0).alias("may fail")


def as_series(name: str, values: Any) -> pl.Series:
    """A result column. Missing values are null, since NaN would sort to the top."""
    return pl.Series(name, values, nan_to_null=bool(np.isnan(values.min(initial=0.0))))  # which makes a copy


def with_series(frame: pl.DataFrame, columns: list[pl.Series]) -> pl.DataFrame:
    """`with_columns`, which for new columns of the frame's own length needs no query."""
    are_new = frame.width and all(column.name not in frame for column in columns)
    return frame.hstack(columns) if are_new else frame.with_columns(columns)


def add_to_eager(frame: pl.DataFrame, request: Request, names: Sequence[str]) -> pl.DataFrame:
    inputs = as_columns(frame, request.sources)
    results = evaluate(request, inputs, frame.height, " in row {}".format)
    return with_series(frame, list(map(as_series, names, results)))


def add_to_lazy(frame: pl.LazyFrame, request: Request, names: Sequence[str]) -> Any:
    present = column_names(frame)
    expressions = {
        argument: pl.nth(present.index(source))
        for argument, source in request.sources.items()
        if isinstance(source, str)
    }
    scores = scoring_expression(request, expressions, names)
    return add_fields(frame, scores) if len(names) > 1 else frame.with_columns(scores.alias(names[0]))


def add_fields(frame: pl.DataFrame | pl.LazyFrame, struct: pl.Expr) -> Any:
    """Add a struct's fields as columns. It is stored first, as polars would compute it once for each field."""
    return frame.with_columns(struct.alias(_RESULTS)).with_columns(pl.col(_RESULTS).struct.unnest()).drop(_RESULTS)


def scoring_expression(request: Request, expressions: Mapping[str, pl.Expr], names: Sequence[str]) -> pl.Expr:
    """A column, or a struct of several. `expressions` stand for those of the request's sources that are not numbers."""
    score = partial(_score_batch, request, names, Workspace(sys.maxsize))
    if not expressions:
        return pl.lit(score(pl.Series([{"": 0}]))).first()
    dtype = pl.Struct(dict.fromkeys(names, pl.Float64)) if len(names) > 1 else pl.Float64
    counts = [expression.alias(argument) for argument, expression in expressions.items()]
    # polars finishes a streamed batch before it heeds Ctrl-C, so long sampling is kept out of the stream. That would
    # turn a group's one score into a list, so it is done only where a whole column shows that there is one a row.
    is_by_row = any(expression.meta.is_column_selection() for expression in expressions.values())
    is_streamed = request.microseconds <= _STREAMED_MICROSECONDS or not is_by_row
    return pl.struct(*counts, _MAY_FAIL).map_batches(score, return_dtype=dtype, is_elementwise=is_streamed)


def _score_batch(request: Request, names: Sequence[str], workspace: Workspace, batch: pl.Series) -> pl.Series:
    fields = {field.name: field for field in batch.struct.unnest().get_columns()}
    inputs = [
        as_column(argument, fields[argument], source if isinstance(source, str) else None)
        if argument in fields
        else as_column(argument, source)
        for argument, source in request.sources.items()
    ]
    # Starting threads for each batch would double the time of a cheap measure.
    is_one_of_many = len(batch) <= _STREAMED_ROWS and request.microseconds <= _CHEAP_MICROSECONDS
    outputs = evaluate(request, inputs, len(batch), lambda row: "", workspace, threads=not is_one_of_many)
    results = list(map(as_series, names, outputs))
    return pl.DataFrame(results).to_struct() if len(names) > 1 else results[0]
