"""Score pandas frames, and the partitions of Dask frames."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from lexsig.core.columns import as_columns
from lexsig.core.evaluate import evaluate
from lexsig.core.request import Request


def as_series(name: str, values: Any, index: Any) -> Any:
    """A result column. It shares the index object, so that duplicate labels cannot misalign it."""
    return sys.modules["pandas"].Series(values, index=index, name=name, copy=False)


def with_columns(frame: Any, names: Sequence[str], results: Iterable[Any]) -> Any:
    extended = frame.assign()  # a copy, which is lazy from pandas 3 on
    for name, values in zip(names, results, strict=True):
        extended[name] = as_series(name, values, extended.index)
    return extended


def row_locator(index: Any) -> Callable[[int], str]:
    return lambda row: f" in row {index[row : row + 1].tolist()[0]!r}"


def add_to_pandas(frame: Any, request: Request, names: Sequence[str]) -> Any:
    inputs = as_columns(frame, request.sources)
    return with_columns(frame, names, evaluate(request, inputs, len(frame), row_locator(frame.index)))


def map_partitions(frame: Any, add: Callable[[Any], Any]) -> Any:
    """Apply a module-level function to a Dask frame; fresh workers have no accessor to call."""
    return frame.map_partitions(add, meta=add(frame._meta))
