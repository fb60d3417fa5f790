"""What a result has to show, in whatever form."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Report:
    """A ranked table with what a reader needs beside it."""

    title: list[str]  # a heading, then any further lines
    method: str  # a paragraph for a paper
    table: pl.DataFrame  # best first; within each group, if there are groups
    shown: list[str]  # the columns to show
    total_rows: int  # of the whole result, of which `table` may be the top
    figure: "Callable[[], Axes] | None" = None
    examples: Callable[[pl.DataFrame], list[pl.DataFrame]] | None = None  # the concordance lines of some rows
    groups: list[str] = field(default_factory=list)  # columns whose values each have a ranking of their own
