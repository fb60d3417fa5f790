"""The Poisson bound at counts that are not whole, which is a gamma quantile, for many counts at one level.

The log of the bound over the count is smooth in 1/count. Over each octave of counts, its Chebyshev series through a
few solved points is as accurate as they are, and a tenth of the cost.
"""

import math
from typing import Any

import numpy as np

from lexsig.numerics.beta import beta_shift
from lexsig.numerics.cut import ENDLESS
from lexsig.numerics.jit import fma, inline, scalar
from lexsig.numerics.level import Level, recall, remember

OCTAVES = 8
_TERMS = 18
CURVE_FLOATS = OCTAVES * _TERMS
_POINTS = np.polynomial.chebyshev.chebpts1(_TERMS)
_TO_TERMS = np.linalg.inv(np.polynomial.chebyshev.chebvander(_POINTS, _TERMS - 1))
_KEY = -3.0  # in the memo; no binomial outcome has these failures


@inline
def clear_curve(curve: Any) -> None:
    """Make `stack_floats(CURVE_FLOATS)` ready for one level."""
    for octave in range(OCTAVES):
        curve[octave * _TERMS] = math.nan


@scalar
def _fit(curve: Any, octave: int, level: Level) -> None:
    for term in range(_TERMS):
        curve[octave * _TERMS + term] = 0.0
    for point in range(_TERMS):
        count = (4 << octave) / (_POINTS[point] + 3.0)
        shift = recall(level, count, _KEY)
        if math.isnan(shift):
            shift = remember(level, count, _KEY, beta_shift(count, ENDLESS, level))
        for term in range(_TERMS):
            curve[octave * _TERMS + term] += _TO_TERMS[term, point] * shift


@inline
def gamma_quantile(count: float, curve: Any, level: Level) -> float:
    """For a count from 1 to below 2^OCTAVES."""
    octave = int(np.float64(count).view(np.int64) >> 52) - 1023  # the float's exponent
    if math.isnan(curve[octave * _TERMS]):
        _fit(curve, octave, level)
    x = (4 << octave) / count - 3.0  # from 1 to -1 over the octave
    last, before = 0.0, 0.0
    for term in range(_TERMS - 1, 0, -1):  # Clenshaw's recurrence
        last, before = fma(2.0 * x, last, curve[octave * _TERMS + term] - before), last
    return count * math.exp(fma(x, last, curve[octave * _TERMS] - before))
