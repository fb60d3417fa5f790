"""Log probabilities in Loader's saddle-point form (Loader 2000).

Differences of lgamma lose a digit for every digit of the total. Here log n! is split into n·log n - n, which
gathers into deviances, and a small remainder, so that nothing large is ever subtracted.

Counts are floats throughout; they are exact up to 2^53. The cells of a 2 x 2 table are a, b, c, d, by rows.
"""

import math
from decimal import Decimal

import numpy as np

from lexsig.numerics.jit import fma, inline, scalar
from lexsig.numerics.logarithms import deviance

LOG_ROOT_TWO_PI = 0.9189385332046728
_TABULATED = 32


def _exact_stirling_error(n: int) -> float:
    log_root_two_pi = Decimal("0.9189385332046727417803297364")
    stirling = (n + Decimal("0.5")) * Decimal(max(n, 1)).ln() - n + log_root_two_pi
    return float(Decimal(math.factorial(n)).ln() - stirling)


_STIRLING_ERRORS = np.array([_exact_stirling_error(n) for n in range(_TABULATED)])


@inline
def stirling_series(x: float) -> float:
    """log Γ(x + 1) less Stirling's formula, for real x ≥ 16."""
    inverse = 1.0 / x
    u = inverse * inverse
    return inverse * (1 / 12 - u * (1 / 360 - u * (1 / 1260 - u * (1 / 1680 - u * (1 / 1188)))))


@inline
def stirling_error(n: float) -> float:
    """log n! - (n·log n - n + log √(2π·max(n, 1))), for whole n. The max spares callers a case for 0."""
    return float(_STIRLING_ERRORS[int(n)]) if n < _TABULATED else stirling_series(n)


@inline
def determinant(a: float, b: float, c: float, d: float) -> float:
    """a·d - b·c to the last digit or two, however much cancels (Kahan)."""
    product = b * c
    return fma(a, d, -product) - fma(b, c, -product)


@inline
def cell_deviances(a: float, b: float, c: float, d: float) -> tuple[float, float, float, float]:
    """Each cell's share of half the likelihood-ratio statistic, in a table that is not all zero."""
    share = 1.0 / (a + b + c + d)
    excess = determinant(a, b, c, d) * share
    top, bottom = (a + b) * share, (c + d) * share
    return (
        deviance(a, top * (a + c), excess),
        deviance(b, top * (b + d), -excess),
        deviance(c, bottom * (a + c), -excess),
        deviance(d, bottom * (b + d), excess),
    )


@inline
def half_g2(a: float, b: float, c: float, d: float) -> float:
    """Half the likelihood-ratio statistic."""
    cells = cell_deviances(a, b, c, d)
    return cells[0] + cells[1] + cells[2] + cells[3]


@inline
def stirling_errors(a: float, b: float, c: float, d: float) -> float:
    """The sum of four Stirling errors."""
    return stirling_error(a) + stirling_error(b) + stirling_error(c) + stirling_error(d)


@inline
def cell_product(a: float, b: float, c: float, d: float) -> float:
    """What stands under the square roots of Stirling's formula for four factorials."""
    return max(a, 1.0) * max(b, 1.0) * (max(c, 1.0) * max(d, 1.0))


@scalar
def log_hypergeometric(a: float, b: float, c: float, d: float) -> float:
    """The log probability of a table among those with its margins, none of which is empty."""
    total = a + b + c + d
    errors = stirling_errors(a + b, c + d, a + c, b + d) - stirling_error(total) - stirling_errors(a, b, c, d)
    roots = cell_product(a + b, c + d, a + c, b + d) / (total * cell_product(a, b, c, d))
    return errors - LOG_ROOT_TWO_PI + 0.5 * math.log(roots) - half_g2(a, b, c, d)
