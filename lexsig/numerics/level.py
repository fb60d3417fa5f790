"""A confidence level, with the work that rows at the same level can share."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexsig.numerics.jit import inline

_SCATTER = 0x1E3779B97F4A7C15


class Level(NamedTuple):
    """The log odds of one tail's area, and two caches. A cached value is what would be computed afresh."""

    log_odds: float
    memo: NDArray[np.int64]  # a power of two of rows: two counts, the level, and their result
    series: NDArray[np.float64]  # one thread's; see series.py


def empty_memo(rows: int) -> NDArray[np.int64]:
    """A memo to serve this many rows. The largest still fits a processor's cache."""
    return np.zeros((1 << min(rows.bit_length() + 1, 16), 4), np.int64)


@inline
def tail_log_odds(alpha: float, divisor: float) -> float:
    """The log odds of alpha / divisor, a quotient that may underflow."""
    return math.log(alpha) - math.log(divisor) - math.log1p(-alpha / divisor)


@inline
def _bits(x: float) -> Any:
    return np.float64(x).view(np.int64)


@inline
def _slot(level: Level, first: float, second: float) -> int:
    mixed = ((_bits(first) >> 32) * 0x2545F491 + (_bits(second) >> 20) + _bits(level.log_odds)) * _SCATTER
    return int(mixed >> 48) & (len(level.memo) - 1)


@inline
def recall(level: Level, first: float, second: float) -> float:
    """What was last remembered for these two numbers, or NaN. The first is not 0."""
    entry = level.memo[_slot(level, first, second)]
    value = entry[3]
    keys = entry[0] ^ _bits(first), entry[1] ^ _bits(second), entry[2] ^ _bits(level.log_odds)
    unknown = (keys[0] ^ value) | (keys[1] ^ value) | (keys[2] ^ value) != 0
    return float(np.int64(value | -unknown).view(np.float64))  # all bits set make a NaN, with no branch


@inline
def remember(level: Level, first: float, second: float, result: float) -> float:
    """Store the result, and return it.

    Threads share the memo without a lock. Each key is stored XORed with the value, so an entry that is read while
    half written matches nothing (Hyatt and Mann 2002).
    """
    entry, value = level.memo[_slot(level, first, second)], _bits(result)
    entry[0], entry[1], entry[2] = _bits(first) ^ value, _bits(second) ^ value, _bits(level.log_odds) ^ value
    entry[3] = value
    return result
