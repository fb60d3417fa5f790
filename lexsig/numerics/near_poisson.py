"""The binomial bound where successes are a small share of the trials, as a series about its Poisson limit.

With y = -log(1 - θ) and M = n - (k - 1)/2, the beta density is y^(k-1)·exp(-M·y)·(sinh(y/2)/(y/2))^(k-1): a gamma
density times a factor near 1. Matching quantiles order by order gives M·y = μ + c1/M² + c2/M⁴ + c3/M⁶, where μ is the
Poisson bound. The coefficients depend on k alone, and are 0 for k = 1. What is left out is under (k/M)⁸/2304 of y.
"""

import math
from typing import Any

from lexsig.numerics.bounds import poisson_shift
from lexsig.numerics.cut import is_whole
from lexsig.numerics.jit import fma, inline, scalar, stack_floats
from lexsig.numerics.level import Level
from lexsig.numerics.logarithms import small_expm1

_COUNTS = 256
_TRIALS_PER_SUCCESS = 20.0  # from here on the series is within 2e-14

# The table has a line for each of these, with a place for each count. Place 0 stands for the counts that have none.
_MEAN, _FIRST, _SECOND, _THIRD, _TABLE_FLOATS = range(0, 5 * _COUNTS, _COUNTS)


@inline
def _place(count: float) -> int:
    return int(count if count < _COUNTS else 0.0)


@scalar
def _tabulate(table: Any, place: int, level: Level) -> None:
    k = float(place)
    mean = math.log1p(math.exp(level.log_odds)) if place == 1 else k * math.exp(poisson_shift(k, True, level))
    kk = k * k
    second = ((-2 * mean + 18 * k - 26) * mean + 33 * kk - 57) * mean + (k + 1) * (23 * kk - 47)
    third = (16 * mean - 236 * k + 332) * mean + 604 * kk - 2628 * k + 2504
    third = third * mean + 8 * ((268 * k - 389) * kk - 634 * k + 995)
    third = third * mean + (2459 * kk - 10750) * kk + 14051
    third = third * mean + (k + 1) * ((1493 * kk - 7810) * kk + 12077)
    table[place + _MEAN] = mean
    table[place + _FIRST] = mean * (k - 1) * (mean + k + 1) / 24
    table[place + _SECOND] = mean * (k - 1) * second / 5760
    table[place + _THIRD] = mean * (k - 1) * third / 2903040


@scalar
def near_poisson_odds(successes: Any, failures: Any, level: Level, out: Any) -> None:
    """Fill `out` with the lower bound on the odds of success where the series is exact, and else with NaN."""
    table = stack_floats(_TABLE_FLOATS)
    for place in range(_COUNTS):
        table[place + _MEAN] = 0.0
    table[_MEAN] = table[_FIRST] = table[_SECOND] = table[_THIRD] = math.nan
    for row in range(len(out)):
        k = successes[row]
        place = _place(k)
        if table[place + _MEAN] == 0.0:
            _tabulate(table, place, level)
        middle = failures[row] + 0.5 * (k + 1.0)
        u = 1.0 / (middle * middle)
        series = fma(fma(table[place + _THIRD], u, table[place + _SECOND]), u, table[place + _FIRST])
        out[row] = fma(series, u, table[place + _MEAN])
    for row in range(len(out)):
        k = successes[row]
        middle = failures[row] + 0.5 * (k + 1.0)
        is_exact = (k == 1.0) | (is_whole(k) & (middle >= _TRIALS_PER_SUCCESS * k))
        out[row] = small_expm1(out[row] / middle) if is_exact else math.nan
