"""A table's margins, in one order whatever the order of its rows and columns."""

from typing import NamedTuple

from lexsig.numerics.jit import inline, scalar
from lexsig.tables.statistic import Floats


class Margins(NamedTuple):
    """Both ascend, and there are no more rows than columns. They fix the null distribution."""

    rows: Floats
    columns: Floats
    total: float


@scalar
def needs_turning(rows: Floats, columns: Floats) -> bool:
    """Whether these ascending totals must change places to make `Margins`."""
    if len(rows) != len(columns):
        return len(rows) > len(columns)
    for i in range(len(rows) - 1, -1, -1):
        if rows[i] != columns[i]:
            return bool(rows[i] < columns[i])
    return False


@inline
def count_singles(columns: Floats) -> int:
    """How many columns have a total of 1. Only their sum by row matters, so they are pooled in one block."""
    singles = 0
    while singles < len(columns) and columns[singles] == 1.0:
        singles += 1
    return singles


@inline
def count_blocks(columns: Floats, singles: int) -> int:
    """The blocks are the columns with totals above 1, then the pool, if any."""
    return len(columns) - singles + min(singles, 1)


@inline
def block(columns: Floats, singles: int, position: int) -> tuple[float, bool]:
    """A block's total, and whether it is the pool."""
    pooled = singles + position == len(columns)
    return float(singles) if pooled else columns[singles + position], pooled
