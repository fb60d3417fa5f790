"""A bound's shift as a series in 1/σ, for large counts.

It is an expansion of the Cornish-Fisher kind, to eighth order, and serves the binomial and the odds ratio
alike. Each term is a product of shape variables times a polynomial in the normal quantile z.
tools/derive_series.py derives series.json.
"""

import json
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexsig.numerics.cut import Cut, precision
from lexsig.numerics.jit import fma, inline, scalar, stack_floats
from lexsig.numerics.level import Level
from lexsig.numerics.normal import normal_quantile

_TERMS = json.loads(Path(__file__).with_suffix(".json").read_text())
_COUNT = len(_TERMS)
_ORDER = _TERMS[-1]["order"]
_VARIABLES = _ORDER + 1
_POLYNOMIALS = np.array([[0.0] * (_ORDER - term["order"]) + term["z"] for term in _TERMS])
# Each product is an earlier one times one more variable.
_POSITIONS = {tuple(term["factors"]): position for position, term in enumerate(_TERMS)}
_EARLIER = np.array([_POSITIONS[factors[:-1]] for factors in _POSITIONS], dtype=np.uint8)
_LAST_FACTOR = np.array([factors[-1] if factors else 0 for factors in _POSITIONS], dtype=np.uint8)


def empty_series() -> NDArray[np.float64]:
    """Room for each term's polynomial at one level, followed by that level."""
    series = np.empty(_COUNT + 1)
    series[_COUNT] = math.nan
    return series


@inline
def smallness(cut: Cut, level: Level) -> float:
    """About (z/σ)², by which the terms shrink over two orders."""
    return precision(cut) * (4.0 - level.log_odds)


EXACT_BELOW = 0.02
"""The smallness under which the series is as good as solving the equation."""


@scalar
def _evaluate_polynomials(level: Level) -> None:
    z = normal_quantile(level.log_odds)
    for term in range(_COUNT):
        value = 0.0
        for power in range(_ORDER + 2):
            value = fma(value, z, _POLYNOMIALS[term, power])
        level.series[term] = value
    level.series[_COUNT] = level.log_odds


@scalar
def series_shift(cut: Cut, level: Level) -> float:
    """The shift at which the weight above the cut has the level's share. The cells need not be whole."""
    if level.series[_COUNT] != level.log_odds:
        _evaluate_polynomials(level)
    variables = stack_floats(_VARIABLES)
    variables[0] = precision(cut)
    sigma = 1.0 / math.sqrt(variables[0])
    a, b, c, d = sigma / cut.a, -sigma / cut.b, -sigma / cut.c, sigma / cut.d
    a_power, b_power, c_power, d_power = sigma * a, -sigma * b, -sigma * c, sigma * d
    for r in range(1, _VARIABLES):
        a_power, b_power, c_power, d_power = a_power * a, b_power * b, c_power * c, d_power * d
        variables[r] = a_power + b_power + (c_power + d_power)

    products = stack_floats(_COUNT)
    products[0], total = 1.0, 0.0
    for term in range(1, _COUNT):
        products[term] = products[_EARLIER[term]] * variables[_LAST_FACTOR[term]]
        total += products[term] * level.series[term]
    return float(level.series[0] + total) / sigma
