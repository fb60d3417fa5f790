"""Draw n11 of a 2 x 2 table with given margins, in constant time at any total up to 2^53.

    law = hypergeometric_law(row, column, total)
    state, n11 = draw_hypergeometric(law, state)

Small means are drawn by inversion, and the rest by the ratio of uniforms (Stadlober 1990).
"""

import math
from typing import NamedTuple

from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.random import State, uniform
from lexsig.numerics.saddle_point import determinant, log_hypergeometric

_INVERT_BELOW = 24.0
_HAT_SLOPE, _HAT_BASE = 2 * math.sqrt(2 / math.e), 3 - 2 * math.sqrt(3 / math.e)


class HypergeometricLaw(NamedTuple):
    """A table from which draws are steps, turned so that `a` is the cell with the least expected count."""

    n11: float  # of the table as it was given
    direction: float  # of n11, as `a` grows
    a: float  # 0 for inversion, else the mode
    b: float
    c: float
    d: float
    height: float  # the table's probability for inversion, else its log
    centre: float  # of the hat, from the mode
    width: float  # of the hat; 0 for inversion


@inline
def hat_width(row: float, column: float, total: float) -> float:
    """The width of Stadlober's hat, which is centred on the mean plus one half."""
    variance = row * (total - row) * column * (total - column) / max(total * total * (total - 1), 1.0)
    return _HAT_SLOPE * math.sqrt(variance + 0.5) + _HAT_BASE


@scalar
def hypergeometric_law(row: float, column: float, total: float) -> HypergeometricLaw:
    """Set up draws of n11, given the totals of the first row, the first column and the table."""
    top, left = min(row, total - row), min(column, total - column)
    mean = top * left / max(total, 1.0)
    a = 0.0 if mean < _INVERT_BELOW else float(math.floor((top + 1) * (left + 1) / (total + 2)))
    b, c, d = top - a, left - a, total - top - left + a
    n11 = (a if left == column else b) if top == row else (c if left == column else d)
    direction = 1.0 if (top == row) == (left == column) else -1.0
    log_height = log_hypergeometric(a, b, c, d) if mean > 0.0 else 0.0
    if mean < _INVERT_BELOW:
        return HypergeometricLaw(n11, direction, a, b, c, d, math.exp(log_height), 0.0, 0.0)
    centre = 0.5 - determinant(a, b, c, d) / total
    return HypergeometricLaw(n11, direction, a, b, c, d, log_height, centre, hat_width(top, left, total))


@inline
def draw_hypergeometric(law: HypergeometricLaw, state: State) -> tuple[State, float]:
    """The next state, and a random n11."""
    state, step = _invert(law, state) if law.width == 0.0 else _ratio_of_uniforms(law, state)
    return state, law.n11 + law.direction * step


@inline
def _invert(law: HypergeometricLaw, state: State) -> tuple[State, float]:
    while True:  # again only where rounding left the terms' sum short of u
        state, u = uniform(state)
        step, term = 0.0, law.height
        while term > 0.0:
            if u < term:
                return state, step
            u -= term
            term *= (law.b - step) * (law.c - step) / ((step + 1) * (law.d + step + 1))
            step += 1


@inline
def _ratio_of_uniforms(law: HypergeometricLaw, state: State) -> tuple[State, float]:
    while True:
        state, u = uniform(state)
        state, v = uniform(state)
        u = 1.0 - u
        reach = law.centre + law.width * (v - 0.5) / u
        if not -law.a <= reach < min(law.b, law.c) + 1:
            continue
        step = float(math.floor(reach))
        drop = log_hypergeometric(law.a + step, law.b - step, law.c - step, law.d + step) - law.height
        # Accept where 2·log u ≤ drop. Bounds on the logarithm settle most cases.
        if u * (4 - u) - 3 <= drop or (u * (u - drop) < 1 and 2 * math.log(u) <= drop):
            return state, step
