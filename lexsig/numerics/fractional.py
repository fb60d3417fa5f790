"""Bounds from sums over outcomes, on a table that a design effect has divided.

While the lesser of a and d is whole, the outcomes still start from an empty cell, and the other cells may be any
reals: their factorials are gamma functions, and the outcomes end before a cell reaches -1. Between two design
effects that leave it whole, the log of the bound is linear in the design effect. Once that count is below 1, the
bound falls as alpha^(1/count), which is how a beta quantile falls.

Summing from a fractional count would not do. The lowest outcome would have a negative cell, whose weight rules at
a small alpha, so that a count of 1.01 would score as 2 does.
"""

import math
from collections.abc import Callable

from lexsig.numerics.cut import Cut, cut_below, even_odds, is_whole, whole_part
from lexsig.numerics.jit import inline
from lexsig.numerics.level import Level
from lexsig.numerics.normal import log_expit


@inline
def rescaled_cut(a: float, b: float, c: float, d: float, count: float) -> Cut:
    """The cut below the multiple of this table in which the lesser of a and d is exactly `count`. That goes first."""
    scale = count / min(a, d)
    other = max(a, d) * scale
    return cut_below(count, b * scale, c * scale, other if other > count else count)


@inline
def count_below(least: float) -> float:
    """The lower of the two whole counts that the line passes through."""
    return max(whole_part(least), 1.0)


@inline
def share_above(least: float) -> float:
    """How far 1/least lies along the way from 1/count to 1/(count + 1)."""
    count = count_below(least)
    return (least - count) * (count + 1.0) / least


@inline
def log_fall(least: float, log_alpha: float) -> float:
    """The log of the bound at a count below 1, over the bound at 1."""
    return (1.0 - least) / least * log_alpha


def for_any_cells(solve: Callable[[Cut, Level], float]) -> Callable[[float, float, float, float, Level], float]:
    """Extend a solver to tables whose a and d are any positive reals. Its shift is from the cut below the table."""

    @inline
    def shift(a: float, b: float, c: float, d: float, level: Level) -> float:
        cut, least = cut_below(a, b, c, d), min(a, d)
        if is_whole(least):
            return solve(cut, level)
        count = count_below(least)
        below, above = rescaled_cut(a, b, c, d, count), rescaled_cut(a, b, c, d, count + 1.0)
        low = solve(below, level) + math.log(even_odds(below) / even_odds(cut))
        if least < 1.0:
            return low + log_fall(least, log_expit(level.log_odds))
        high = solve(above, level) + math.log(even_odds(above) / even_odds(cut))
        return low + share_above(least) * (high - low)

    return shift
