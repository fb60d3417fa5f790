"""Tell kinds of frame apart and carry a table to polars and back, without importing pandas or Dask."""

import sys
from collections.abc import Iterable
from typing import Any

import polars as pl


def is_pandas(value: object) -> bool:
    """Whether this is a pandas DataFrame or Series."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame | pandas.Series)


def is_dask(value: object) -> bool:
    """Whether this is a Dask DataFrame."""
    dataframe = sys.modules.get("dask.dataframe")
    return dataframe is not None and isinstance(value, dataframe.DataFrame)


def as_list(names: str | Iterable[str] | None) -> list[str]:
    """One name, several or none."""
    if names is None:
        return []
    return list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]


def column_names(frame: Any) -> list[Any]:
    """The columns of any kind of frame."""
    return frame.collect_schema().names() if isinstance(frame, pl.LazyFrame) else list(frame.columns)


def require_columns(frame: Any, wanted: Iterable[str]) -> None:
    """Name the first wanted column that the frame lacks."""
    present = column_names(frame)
    for name in wanted:
        if name not in present:
            raise ValueError(f"there is no column {name!r}; the columns are {present}")


def to_lazy(frame: Any, columns: Iterable[str]) -> pl.LazyFrame:
    """These columns of any kind of frame. A Dask frame is computed."""
    names = list(dict.fromkeys(columns))
    if not (isinstance(frame, pl.DataFrame | pl.LazyFrame) or is_pandas(frame) or is_dask(frame)):
        raise TypeError(f"expected a pandas or polars DataFrame, not {type(frame).__name__}")
    require_columns(frame, names)
    if is_dask(frame):
        frame = frame[names].compute()
    if is_pandas(frame):
        return pl.DataFrame(pl.from_pandas(frame[names])).lazy()
    # By position, since polars reads a name such as "*" or "^a$" as a pattern.
    lazy: pl.LazyFrame = frame.lazy().select(pl.nth(column_names(frame).index(name)) for name in names)
    return lazy


def same_kind(result: pl.DataFrame | pl.LazyFrame, given: object) -> Any:
    """The result as the kind of frame that was given; a polars DataFrame for anything but a frame."""
    if isinstance(given, pl.LazyFrame):
        return result.lazy()
    table = result.collect() if isinstance(result, pl.LazyFrame) else result
    if is_dask(given):
        return sys.modules["dask.dataframe"].from_pandas(table.to_pandas(), npartitions=1)
    return table.to_pandas() if is_pandas(given) else table
