"""Sum the weights above a cut, in a time that does not grow with the counts."""

import math
from typing import NamedTuple

import numpy as np

from lexsig.numerics.cut import (
    Cut,
    even_odds,
    log_weight,
    mirrored,
    mode,
    moved,
    moved_shift,
    smallest_cell,
    weight_ratio,
)
from lexsig.numerics.jit import fma, inline, scalar, stack_floats

# With every cell this large, and neighbouring weights this close, an integral is exact and quicker than a sum.
SMOOTH_CELL = 300.0
_SMOOTH_SHIFT = -0.3
_DEGREE = 16
_POWER_SUMS = _DEGREE + 5
_POINTS = 24
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(_POINTS)
# -B_2k(1/2) / 2k, which multiplies Taylor coefficient 2k - 1 in the midpoint Euler-Maclaurin formula.
_EULER_MACLAURIN = np.array([1 / 24, -7 / 960, 31 / 8064, -127 / 30720, 511 / 67584, -1414477 / 67092480])
_TAYLOR_TERMS = 2 * len(_EULER_MACLAURIN)


class Sums(NamedTuple):
    """Σ weight · u^k for k = 0 to 3. Outcome 0 has weight 1, and u is the distance from the cut."""

    mass: float
    first: float
    second: float
    third: float


@inline
def add_weight(sums: Sums, weight: float, u: float) -> Sums:
    mass, first, second, third = sums
    return Sums(mass + weight, fma(weight, u, first), fma(weight, u * u, second), fma(weight, u * u * u, third))


FIRST_WEIGHT = Sums(1.0, 0.5, 0.25, 0.125)
NEGLIGIBLE = 2e-15


@inline
def walk(cut: Cut, odds: float) -> Sums:
    """Add the weights one by one. Each is a rational multiple of the last, so no gamma function is needed."""
    sums, weight, outcome = FIRST_WEIGHT, 1.0, 0.0
    while weight > NEGLIGIBLE * sums.mass:
        outcome += 1.0
        weight *= odds * weight_ratio(cut, outcome)
        sums = add_weight(sums, weight, outcome + 0.5)
    return sums


@inline
def _expand_log_weight(cut: Cut, shift: float, taylor: list[float]) -> None:
    """Fill in the Taylor coefficients of the log weight about the cut, from Stirling's series."""
    power_sums = stack_floats(_POWER_SUMS)
    a, b, c, d = -1.0 / cut.a, 1.0 / cut.b, 1.0 / cut.c, -1.0 / cut.d
    a_power, b_power, c_power, d_power = -a, b, c, -d
    power_sums[1] = 0.0
    for r in range(2, _POWER_SUMS):
        power_sums[r] = a_power + b_power + (c_power + d_power)
        a_power, b_power, c_power, d_power = a_power * a, b_power * b, c_power * c, d_power * d
    for r in range(1, _DEGREE + 1):
        corrections = power_sums[r + 2] * (1 / 24) - power_sums[r + 4] * ((r + 1) * (r + 2) * (7 / 5760))
        taylor[r] = corrections - power_sums[r] * (1.0 / max(r * (r - 1), 1))
    taylor[1] += shift


@inline
def _log_weight_at(taylor: list[float], u: float) -> float:
    total = 0.0
    for r in range(_DEGREE, 0, -1):
        total = fma(total, u, taylor[r])
    return total * u


@scalar
def _integrate(cut: Cut, shift: float) -> Sums:
    """Gauss-Legendre quadrature of the weights, with the Euler-Maclaurin terms that make it a sum."""
    taylor = stack_floats(_POWER_SUMS)
    _expand_log_weight(cut, shift, taylor)
    half_width = 36.0 / (math.sqrt(shift * shift - 144.0 * taylor[2]) - shift)  # the weight falls to e^-36
    logs, sums = stack_floats(_POINTS), Sums(0.0, 0.0, 0.0, 0.0)
    for node in range(_POINTS):  # a loop of its own, which vectorises
        logs[node] = _log_weight_at(taylor, half_width * (1.0 + _NODES[node]))
    for node in range(_POINTS):
        sums = add_weight(sums, half_width * _WEIGHTS[node] * math.exp(logs[node]), half_width * (1.0 + _NODES[node]))

    series = stack_floats(_TAYLOR_TERMS)  # of the weight itself
    series[0] = 1.0
    for n in range(1, _TAYLOR_TERMS):
        total = 0.0
        for r in range(1, n + 1):
            total = fma(r * taylor[r], series[n - r], total)
        series[n] = total * (1.0 / n)
    mass, first, second, third = sums
    for k in range(len(_EULER_MACLAURIN)):
        mass += _EULER_MACLAURIN[k] * series[2 * k + 1]
        first += _EULER_MACLAURIN[k] * series[2 * k]
        if k > 0:
            second += _EULER_MACLAURIN[k] * series[2 * k - 1]
            third += _EULER_MACLAURIN[k] * series[2 * k - 2]
    unit = math.exp(-_log_weight_at(taylor, 0.5))
    return Sums(mass * unit, first * unit, second * unit, third * unit)


@scalar
def descend(cut: Cut, shift: float) -> Sums:
    """The sums where the weights fall from outcome 0 on."""
    if smallest_cell(cut) >= SMOOTH_CELL and shift > _SMOOTH_SHIFT:
        return _integrate(cut, shift)
    return walk(cut, even_odds(cut) * math.exp(min(shift, 600.0)))


@inline
def _merge(sums: Sums, other: Sums, weight: float, origin: float, direction: float) -> Sums:
    """Add sums that were taken from another cut, `origin` steps away, facing in `direction`."""
    mass, second = weight * other.mass, weight * other.second
    first, third = direction * weight * other.first, direction * weight * other.third
    return Sums(
        sums.mass + mass,
        sums.first + first + origin * mass,
        sums.second + second + origin * (2.0 * first + origin * mass),
        sums.third + third + origin * (3.0 * second + origin * (3.0 * first + origin * mass)),
    )


@scalar
def _sums_around_mode(cut: Cut, shift: float) -> tuple[float, Sums]:
    """Descend both ways from the mode, then take off what lies below the cut."""
    peak = mode(cut, shift) if shift > 0.0 else 0.0
    if peak == 0.0:
        return 0.0, descend(cut, shift)
    scale = log_weight(cut, peak, shift)
    summit, summit_shift = moved(cut, peak), moved_shift(cut, peak, shift)
    sums = _merge(Sums(0.0, 0.0, 0.0, 0.0), descend(summit, summit_shift), 1.0, peak, 1.0)
    sums = _merge(sums, descend(mirrored(summit), -summit_shift), math.exp(-summit_shift), peak, -1.0)
    return scale, _merge(sums, descend(mirrored(cut), -shift), -math.exp(-shift - scale), 0.0, -1.0)


class Side(NamedTuple):
    """The weight on one side of a cut, mass · exp(scale), and three cumulants of its distance from the cut."""

    scale: float
    mass: float
    mean: float
    variance: float
    skew: float


@inline
def as_side(scale: float, sums: Sums) -> Side:
    unit = 1.0 / sums.mass
    mean, square = sums.first * unit, sums.second * unit
    skew = sums.third * unit - mean * (3.0 * square - 2.0 * mean * mean)
    return Side(scale, sums.mass, mean, square - mean * mean, skew)


@inline
def side_above(cut: Cut, shift: float, growth: float) -> Side:
    """`growth` is exp(shift)."""
    reach = min(min(cut.b, cut.c), (growth - 1.0) * min(cut.a, cut.d))  # the mode is no further away
    if smallest_cell(cut) < SMOOTH_CELL and reach < SMOOTH_CELL and reach * shift < 500.0:
        return as_side(0.0, walk(cut, even_odds(cut) * growth))
    scale, sums = _sums_around_mode(cut, shift)
    return as_side(scale, sums)


@inline
def split(cut: Cut, shift: float) -> tuple[float, Side, Side]:
    """The log odds of an outcome above the cut, and the sides above and below."""
    growth = math.exp(shift)
    above, below = side_above(cut, shift, growth), side_above(mirrored(cut), -shift, 1.0 / growth)
    return shift + (above.scale - below.scale) + math.log(above.mass / below.mass), above, below
