"""The binomial bound where successes are a small share of the trials, as a series about its Poisson limit.

With y = -log(1 - θ) and M = n - (k - 1)/2, the beta density is y^(k-1)·exp(-M·y)·(sinh(y/2)/(y/2))^(k-1): a gamma
density times a factor near 1. Matching quantiles order by order gives M·y = μ + c1/M² + c2/M⁴ + c3/M⁶, where μ is the
Poisson bound. The coefficients depend on k alone, and are 0 for k = 1. What is left out is under (k/M)⁸/2304 of y.
"""

import math
from typing import Any

from lexsig.numerics.bounds import poisson_shift
from lexsig.numerics.cut import is_whole
from lexsig.numerics.gamma_quantile import OCTAVES, gamma_quantile
from lexsig.numerics.jit import fma, inline, scalar, stack_floats
from lexsig.numerics.level import Level
from lexsig.numerics.logarithms import small_expm1

_COUNTS = 2**OCTAVES
_TRIALS_PER_SUCCESS = 20.0  # from here on the series is within 2e-14

Terms = tuple[float, float, float, float]
# The table has a line for each term, with a place for each whole count. Place 0 stands for the counts that have none.
_MEAN, _FIRST, _SECOND, _THIRD, _TABLE_FLOATS = range(0, 5 * _COUNTS, _COUNTS)


@scalar
def _terms(k: float, mean: float) -> Terms:
    """μ, c1, c2 and c3."""
    kk, common = k * k, mean * (k - 1)
    second = ((-2 * mean + 18 * k - 26) * mean + 33 * kk - 57) * mean + (k + 1) * (23 * kk - 47)
    third = (16 * mean - 236 * k + 332) * mean + 604 * kk - 2628 * k + 2504
    third = third * mean + 8 * ((268 * k - 389) * kk - 634 * k + 995)
    third = third * mean + (2459 * kk - 10750) * kk + 14051
    third = third * mean + (k + 1) * ((1493 * kk - 7810) * kk + 12077)
    return mean, common * (mean + k + 1) / 24, common * second / 5760, common * third / 2903040


@inline
def _middle(k: float, failures: float) -> float:
    return failures + 0.5 * (k + 1.0)


@inline
def _series(terms: Terms, middle: float) -> float:
    """M·y."""
    u = 1.0 / (middle * middle)
    return fma(fma(fma(terms[3], u, terms[2]), u, terms[1]), u, terms[0])


@scalar
def _tabulate(table: Any, place: int, level: Level) -> None:
    k = float(place)
    mean = math.log1p(math.exp(level.log_odds)) if place == 1 else k * math.exp(poisson_shift(k, True, level))
    table[place + _MEAN], table[place + _FIRST], table[place + _SECOND], table[place + _THIRD] = _terms(k, mean)


@scalar
def odds_of_whole_counts(successes: Any, failures: Any, level: Level, out: Any) -> None:
    """Fill `out` with the lower bound on the odds of success where the series is exact, and else with NaN."""
    table = stack_floats(_TABLE_FLOATS)
    for place in range(_COUNTS):
        table[place + _MEAN] = 0.0
    table[_MEAN] = table[_FIRST] = table[_SECOND] = table[_THIRD] = math.nan
    for row in range(len(out)):
        k = successes[row]
        place = int(k if k < _COUNTS else 0.0)
        if table[place + _MEAN] == 0.0:
            _tabulate(table, place, level)
        terms = table[place + _MEAN], table[place + _FIRST], table[place + _SECOND], table[place + _THIRD]
        out[row] = _series(terms, _middle(k, failures[row]))
    for row in range(len(out)):  # a loop of its own, which vectorises
        k = successes[row]
        middle = _middle(k, failures[row])
        is_exact = (k == 1.0) | (is_whole(k) & (middle >= _TRIALS_PER_SUCCESS * k))
        out[row] = small_expm1(out[row] / middle) if is_exact else math.nan


@inline
def odds_of_fraction(k: float, failures: float, curve: Any, level: Level) -> float:
    """The same for one count that is not whole. `curve` is `gamma_quantile`'s."""
    middle = _middle(k, failures)
    if not (1.0 < k < _COUNTS and middle >= _TRIALS_PER_SUCCESS * k):
        return math.nan
    return small_expm1(_series(_terms(k, gamma_quantile(k, curve, level)), middle) / middle)
