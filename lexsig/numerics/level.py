"""A confidence level, with the work that rows at the same level can share."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexsig.numerics.jit import inline


class Level(NamedTuple):
    """The log odds of one tail's area, and two caches. A cached value is what would be computed afresh."""

    log_odds: float
    memo: NDArray[np.float64]  # a power of two of rows: two counts, the level, and their result
    series: NDArray[np.float64]  # see series.py


def empty_memo(rows: int) -> NDArray[np.float64]:
    """A memo to serve this many rows. The largest still fits a processor's cache."""
    return np.zeros((1 << min(rows.bit_length() + 1, 16), 4))


@inline
def tail_log_odds(alpha: float, divisor: float) -> float:
    """The log odds of alpha / divisor, a quotient that may underflow."""
    return math.log(alpha) - math.log(divisor) - math.log1p(-alpha / divisor)


@inline
def _slot(level: Level, first: float, second: float) -> int:
    mixed = (int(first) * 0x2545F491 + int(second)) * 0x1E3779B97F4A7C15
    return (mixed >> 48) & (len(level.memo) - 1)


@inline
def recall(level: Level, first: float, second: float) -> float:
    """What was last remembered for these two numbers, or NaN. The first is not 0."""
    entry = level.memo[_slot(level, first, second)]
    known = (entry[0] == first) & (entry[1] == second) & (entry[2] == level.log_odds)
    return float(entry[3]) if known else math.nan


@inline
def remember(level: Level, first: float, second: float, value: float) -> float:
    """Store the value, and return it."""
    entry = level.memo[_slot(level, first, second)]
    entry[0], entry[1], entry[2], entry[3] = first, second, level.log_odds, value
    return value
