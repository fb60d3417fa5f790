"""Read the cells of larger tables from any kind of frame, and give results back in that kind."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from lexsig.core.kinds import column_names, is_pandas, same_kind
from lexsig.core.notation import find_counts, has_counts
from lexsig.schema import columns
from lexsig.schema.counts import checked_counts, with_roles


def cell_count_column(frame: Any, count: str | None, besides: Sequence[str]) -> str | None:
    """The column that `count=` stands for. Its default, "count", also finds the counts under another usual name."""
    names = column_names(frame)
    if count != "count" or count in names:
        return count
    if has_counts(names):
        return str(find_counts({}, names).sources[0])
    found = columns.frequency_columns(frame, besides)
    if len(found) != 1:
        raise ValueError(
            f"there is no column 'count' or 'f' among {names}; "
            "name it with count=, or pass count=None if each row is one occurrence"
        )
    return found[0]


def read_cells(frame: Any, roles: Mapping[str, str], count: str | None) -> pl.LazyFrame:
    """These columns under their roles, and a checked `count`."""
    count = cell_count_column(frame, count, list(roles.values()))
    if count is None:
        return with_roles(frame, roles).with_columns(count=pl.lit(1, pl.Int64))
    rows = with_roles(frame, {**roles, "count": count})
    return checked_counts(rows, count, lazy=isinstance(frame, pl.LazyFrame))


def keyed_like(frame: Any, keys: pl.DataFrame, names: Sequence[str], values: pl.DataFrame) -> Any:
    """Keys under the user's names, then values, as the kind of frame that was given."""
    for name in names:
        if name in values.columns or names.count(name) > 1:
            raise ValueError(f"the result would have two columns named {name!r}; rename one")
    named_keys = [key.alias(str(name)) for key, name in zip(keys, names, strict=True)]
    table = same_kind(pl.DataFrame([*named_keys, *values]), frame)
    if not is_pandas(frame) or not names:
        return table
    table.columns = [*names, *values.columns]
    return table.astype({name: frame.dtypes[name] for name in names})
