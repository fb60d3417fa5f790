"""What the reader of each format gives back."""

from collections.abc import Callable
from typing import NamedTuple

import polars as pl


class Part(NamedTuple):
    """The rows of one file, and phrases that say how they were read."""

    rows: pl.LazyFrame
    phrases: list[str]
    count_rows: Callable[[], int]
    place_of: Callable[[int], str] = lambda row: f"row {row + 1}"


def counting(rows: pl.LazyFrame) -> Callable[[], int]:
    """Counts the rows, when it is asked to."""
    return lambda: int(rows.select(pl.len()).collect().item())
