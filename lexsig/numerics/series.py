"""A bound's shift as a series in 1/σ, for large counts.

It is an expansion of the Cornish-Fisher kind, to eighth order, and serves the binomial and the odds ratio alike.
Each term is a product of shape variables times a polynomial in the normal quantile z.
"""

import math

import numpy as np
from numpy.typing import NDArray

from lexsig.numerics.cut import Cut, precision
from lexsig.numerics.jit import fma, inline, scalar, stack_floats
from lexsig.numerics.level import Level
from lexsig.numerics.normal import normal_quantile
from lexsig.numerics.series_terms import POLYNOMIALS, sum_of_terms

EXACT_BELOW = 0.024
"""The `smallness` under which the series is within 4e-14 of the root."""

_POLYNOMIALS = np.array(POLYNOMIALS)
_COUNT, _POWERS = _POLYNOMIALS.shape
_SHAPES = 11


def empty_series() -> NDArray[np.float64]:
    """Room for each term's polynomial at one level, followed by that level."""
    series = np.empty(_COUNT + 1)
    series[_COUNT] = math.nan
    return series


@inline
def smallness(cut: Cut, level: Level) -> float:
    """About (z/σ)², by which the terms shrink over two orders."""
    return precision(cut) * (3.0 - level.log_odds)


@scalar
def _evaluate_polynomials(level: Level) -> None:
    z = normal_quantile(level.log_odds)
    for term in range(_COUNT):
        value = 0.0
        for power in range(_POWERS):
            value = fma(value, z, _POLYNOMIALS[term, power])
        level.series[term] = value
    level.series[_COUNT] = level.log_odds


@scalar
def series_shift(cut: Cut, level: Level) -> float:
    """The shift at which the weight above the cut has the level's share. The cells need not be whole."""
    if level.series[_COUNT] != level.log_odds:
        _evaluate_polynomials(level)
    step = precision(cut)
    sigma = 1.0 / math.sqrt(step)
    a, b, c, d = sigma / cut.a, -sigma / cut.b, -sigma / cut.c, sigma / cut.d
    a_power, b_power, c_power, d_power = sigma * a, -sigma * b, -sigma * c, sigma * d
    s = stack_floats(_SHAPES)  # s[r] = σ^r · Σ sign^r / cell^(r - 1)
    for r in range(3, _SHAPES):
        a_power, b_power, c_power, d_power = a_power * a, b_power * b, c_power * c, d_power * d
        s[r] = a_power + b_power + (c_power + d_power)
    return sum_of_terms(level.series, step, s[3], s[4], s[5], s[6], s[7], s[8], s[9], s[10]) / sigma
