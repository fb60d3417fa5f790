"""The 2 x 2 table as a formula sees it."""

from typing import NamedTuple

from lexsig.numerics.jit import inline
from lexsig.numerics.saddle_point import determinant


class Table(NamedTuple):
    """Cells and margins. The compiler drops whatever a formula does not read."""

    n11: float
    n12: float
    n21: float
    n22: float
    r1: float  # row totals
    r2: float
    c1: float  # column totals
    c2: float
    total: float
    expected: float  # E, the n11 of independence
    excess: float  # n11 - E, without cancellation
    determinant: float  # n11·n22 - n12·n21, likewise


@inline
def make_table(n11: float, n12: float, n21: float, n22: float) -> Table:
    r1, r2, c1, c2 = n11 + n12, n21 + n22, n11 + n21, n12 + n22
    total, cross = r1 + r2, determinant(n11, n12, n21, n22)
    return Table(n11, n12, n21, n22, r1, r2, c1, c2, total, r1 * c1 / total, cross / total, cross)


@inline
def has_empty_margin(t: Table) -> bool:
    """Whether this is the only table with its margins."""
    return min(min(t.r1, t.r2), min(t.c1, t.c2)) == 0.0


@inline
def with_sign(t: Table, value: float) -> float:
    """The value, made negative where the pair is rarer than expected."""
    return -value if t.determinant < 0.0 else value
