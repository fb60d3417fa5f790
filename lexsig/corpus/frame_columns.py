"""Take the columns of any kind of frame as polars Series, one at a time."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import polars as pl

from lexsig.core.kinds import column_names, is_dask, is_pandas, to_lazy


class FrameColumns:
    """A frame whose columns are converted only when they are wanted. A lazy or Dask frame is computed."""

    def __init__(self, frame: Any) -> None:
        if isinstance(frame, pl.LazyFrame):
            frame = frame.collect()
        elif is_dask(frame):
            frame = frame.compute()
        elif is_pandas(frame):
            frame = frame.copy(deep=False)
        else:
            to_lazy(frame, [])  # refuses what is no frame
        self.source = frame
        self.names = [str(name) for name in column_names(frame)]
        for name, times in Counter(self.names).items():
            if times > 1:
                raise ValueError(f"{times} columns are named {name!r}; rename or drop all but one")

    def __len__(self) -> int:
        return len(self.source)

    def column(self, name: str, rows: int | None = None) -> pl.Series:
        """A column, or its first rows."""
        place = self.names.index(str(name))
        if is_pandas(self.source):
            return _from_pandas(self.source.iloc[:rows, place]).alias(str(name))
        column: pl.Series = self.source.to_series(place)[:rows]
        return _as_strings(column.to_list()).alias(name) if column.dtype == pl.Object else column

    def frame(self) -> pl.DataFrame:
        """All the columns."""
        return pl.DataFrame([self.column(name) for name in self.names])


def _from_pandas(column: Any) -> pl.Series:
    """Intervals, periods and mixtures of types become strings, as they print."""
    import pandas as pd
    import pyarrow as pa

    if isinstance(column.dtype, pd.CategoricalDtype):
        labels, codes = _from_pandas(column.cat.categories.to_series()), pl.Series(column.cat.codes.to_numpy("int64"))
        if labels.dtype == pl.String and column.cat.ordered:
            labels = labels.cast(pl.Enum(labels.unique(maintain_order=True)))
        return labels.gather(codes.set(codes < 0, None))
    if not isinstance(column.dtype, pd.PeriodDtype | pd.IntervalDtype):
        try:
            array = pa.array(column, from_pandas=True)
        except (pa.ArrowException, OverflowError):
            pass
        else:
            return pl.Series(array)
    return _as_strings(column.astype(object).where(column.notna(), None))


def _as_strings(values: Iterable[object]) -> pl.Series:
    return pl.Series([None if value is None else str(value) for value in values], dtype=pl.String)
