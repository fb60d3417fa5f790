"""What a figure reads from any kind of frame: its rows' words, groups and frequencies."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from lexsig.core.kinds import as_list, column_names, to_lazy
from lexsig.plot.canvas import label_text
from lexsig.schema.columns import word_columns

Names = str | Sequence[str] | None

_WINDOW = ["node", "collocate"]
_FREQUENCIES = (("f", "docs"), ("k1", "k2"), ("k", "n"), ("n11",))


def check_frame(frame: Any) -> None:
    """Refuse what is no table, such as the ranking that holds one."""
    if not isinstance(frame, pl.LazyFrame) and not hasattr(frame, "columns"):
        raise TypeError(f"a figure takes a DataFrame, such as ranking.table, not {type(frame).__name__}")


def column(frame: Any, name: str) -> pl.Series:
    """One column, as polars holds it."""
    return to_lazy(frame, [name]).collect().to_series()


def is_ranked(frame: Any) -> bool:
    """Whether this is a workflow's table, whose order is to be kept."""
    return "significant" in column_names(frame)


def row_labels(frame: Any, labels: Names, by: Names = None) -> pl.Series:
    """Each row's words, joined. A node that all rows share is left out."""
    names = word_columns(frame, besides=as_list(by)) if labels is None else as_list(labels)
    if not names:
        return pl.Series("label", [str(item) for item in getattr(frame, "index", range(_height(frame)))], pl.String)
    is_window = names == _WINDOW
    if is_window and describe_rows(frame):
        names = ["collocate"]
    words = pl.concat_str(pl.all().cast(pl.String), separator=": " if is_window else " ", ignore_nulls=True)
    return to_lazy(frame, names).select(label=words).collect().to_series()


def describe_rows(frame: Any) -> str:
    """What the rows are, if all are collocates of one node; else nothing."""
    if not set(_WINDOW) <= set(column_names(frame)):
        return ""
    nodes = column(frame, "node").unique()
    return f"collocates of {label_text(nodes[0])}" if len(nodes) == 1 else ""


def row_groups(frame: Any, by: Names) -> tuple[pl.Series, list[str]]:
    """Each row's group, as a number, and the groups' names. They are in the order of their values."""
    keys = to_lazy(frame, as_list(by)).collect()
    keys.columns = [f"key{place}" for place in range(keys.width)]
    groups = keys.unique().sort(keys.columns, nulls_last=True)
    numbered = keys.join(groups.with_row_index("group"), keys.columns, "left", nulls_equal=True, maintain_order="left")
    return numbered["group"], [", ".join(map(label_text, values)) for values in groups.rows()]


def frequencies(frame: Any) -> pl.DataFrame:
    """The counts to print beside each row, the row's own frequency first; none if the frame has none."""
    present = column_names(frame)
    names = next((names for names in _FREQUENCIES if names[0] in present), ())
    counts = [column(frame, name) for name in names if name in present]
    return pl.DataFrame([count for count in counts if count.dtype.is_numeric()])


def _height(frame: Any) -> int:
    return int(frame.select(pl.len()).collect().item()) if isinstance(frame, pl.LazyFrame) else len(frame)
