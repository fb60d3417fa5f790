"""What a column holds, for any kind of frame."""

import re
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import column_names, is_dask, is_pandas

_SAMPLE_ROWS = 1000
_LISTS = (list, tuple, np.ndarray)
# Names, titles and labels stay below both of these, on average. The second serves scripts with no spaces.
_WORDS_IN_PROSE = 4
_CHARACTERS_IN_UNSPACED_PROSE = 10
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]")  # Thai, Lao, kana, Han
_UNNAMED = re.compile(r"|column_1|unnamed: 0|\.\.\.1|x|index|__index_level_0__", re.IGNORECASE)


def first_rows(frame: Any, rows: int) -> Any:
    """Up to so many rows. Those of a Dask frame come from its first partition, in pandas."""
    if is_dask(frame):
        return frame.partitions[0].map_partitions(lambda part: part.head(rows)).compute()
    return frame.head(rows)


def first_values(frame: Any, name: str) -> list[Any]:
    """The values in a column's first rows, less the missing ones."""
    position = column_names(frame).index(name)
    if is_pandas(frame) or is_dask(frame):
        return list(first_rows(frame, _SAMPLE_ROWS).iloc[:, position].dropna())
    # By position, since polars reads a name such as "^a$" as a pattern.
    rows = frame.head(_SAMPLE_ROWS).lazy().select(pl.nth(position).alias("value"))
    return list(rows.collect().to_series().drop_nulls().to_list())


def string_columns(frame: Any) -> list[str]:
    """The columns of strings or categories."""
    if is_pandas(frame) or is_dask(frame):
        return [name for name, dtype in frame.dtypes.items() if dtype.kind in "OU"]
    return [name for name, dtype in frame.collect_schema().items() if dtype in (pl.String, pl.Categorical, pl.Enum)]


def number_columns(frame: Any) -> list[str]:
    """The columns of numbers."""
    if is_pandas(frame) or is_dask(frame):
        return [name for name, dtype in frame.dtypes.items() if dtype.kind in "iuf"]
    return [name for name, dtype in frame.collect_schema().items() if dtype.is_numeric()]


def holds_prose(frame: Any, name: str) -> bool:
    """Whether a column holds running text or lists of tokens, and not single words or labels."""
    values = first_values(frame, name)
    lists = [value for value in values if isinstance(value, _LISTS)]
    if lists:
        return any(isinstance(token, str) for tokens in lists for token in tokens[:1])
    starts = [value[:200] for value in values if isinstance(value, str)]
    if not starts:
        return False
    text = " ".join(starts)
    words, unspaced = len(text.split()), len(_UNSPACED.findall(text))
    return words >= _WORDS_IN_PROSE * len(starts) or unspaced >= _CHARACTERS_IN_UNSPACED_PROSE * len(starts)


def holds_row_numbers(frame: Any, name: str) -> bool:
    """Whether this is the index that pandas or R wrote: a column of distinct whole numbers with no name of its own."""
    if not _UNNAMED.fullmatch(str(name)):
        return False
    values = [str(value) for value in first_values(frame, name)]
    return all(value.isdecimal() for value in values) and len(set(values)) == len(values)
