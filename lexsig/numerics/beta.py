"""Quantiles of the beta distribution whose shapes need not be whole."""

import math

from lexsig.numerics.bounds import bracketed
from lexsig.numerics.cut import ENDLESS, Cut
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.level import Level
from lexsig.numerics.normal import log_expit
from lexsig.numerics.saddle_point import LOG_ROOT_TWO_PI, deviance, stirling_series
from lexsig.numerics.series import EXACT_BELOW, series_shift, smallness


@inline
def _log_gamma_remainder(x: float) -> float:
    """log Γ(x) - (x·log x - x)."""
    if x < 16.0:
        return math.lgamma(x) - x * math.log(x) + x
    return stirling_series(x) + LOG_ROOT_TWO_PI - 0.5 * math.log(x)


@scalar
def _fraction(a: float, b: float, x: float, excess: float) -> float:
    """x^a (1 - x)^b / (B(a, b) · I_x(a, b)) by the continued fraction of DiDonato and Morris (1992).

    It takes excess = a - (a + b)·x from the caller, and so loses nothing where x is near 1.
    """
    value = a * (excess + 1.0) / (a + 1.0)
    forward, backward, m = value, 0.0, 0.0
    while True:  # Lentz's method
        m += 1.0
        unit = 1.0 / (a + (2.0 * m - 1.0))
        rise = m * (b - m) * x * unit
        numerator = (a + (m - 1.0)) * (a + b + (m - 1.0)) * x * unit * rise
        denominator = m + rise + (a + m) * (excess + 1.0 + m * (2.0 - x)) / (a + 2.0 * m + 1.0)
        forward = denominator + numerator / forward
        backward = 1.0 / (denominator + numerator * backward)
        value *= forward * backward
        if not abs(forward * backward - 1.0) > 1e-15:
            return value


@inline
def _log_tail(a: float, b: float, shift: float, log_peak: float) -> tuple[float, float, float]:
    """log I_x(a, b) at odds (a/b)·exp(shift), its derivative in the shift, and that of the log density."""
    growth = math.exp(shift)
    unit = 1.0 / (b + a * growth)
    x, y = a * growth * unit, b * unit
    excess = -a * y * math.expm1(shift)
    # Far down x underflows, but its log is known.
    near = deviance(a, (a + b) * x, excess) if shift > -30.0 else -a * (shift + math.log((a + b) * unit)) - excess
    log_density = log_peak - near - deviance(b, (a + b) * y, -excess)
    if excess > x - y:
        slope = _fraction(a, b, x, excess)
        return log_density - math.log(slope), slope, excess
    log_tail = math.log1p(-math.exp(log_density) / _fraction(b, a, y, -excess))
    return log_tail, math.exp(log_density - log_tail), excess


@scalar
def beta_quantile(a: float, b: float, level: Level) -> float:
    """The point with the level's probability below it."""
    cut = Cut(a, b, ENDLESS, ENDLESS)
    small = smallness(cut, level)
    shift = series_shift(cut, level) if small < 8.0 else 0.0
    if small >= EXACT_BELOW:
        log_alpha = log_expit(level.log_odds)
        log_peak = _log_gamma_remainder(a + b) - _log_gamma_remainder(a) - _log_gamma_remainder(b)
        low, high = -1500.0, 50.0 + math.log(b / a)  # beyond these the quantile rounds to 0 or 1
        if small >= 8.0:  # start where the leading term of the tail, a power of the odds, reaches alpha
            shift = (log_alpha + math.log(a) - log_peak - (a + b) * math.log1p(a / b)) / a
            shift = min(max(shift, low), high)
        for _ in range(200):  # Halley's method; the log tail is concave
            log_tail, slope, excess = _log_tail(a, b, shift, log_peak)
            step = (log_alpha - log_tail) / slope
            step /= min(max(1.0 + 0.5 * step * (excess - slope), 0.5), 2.0)
            previous = shift
            shift, low, high = bracketed(shift, step, low, high)
            if (abs(shift - previous) * max(1.0, min(a, b)) < 1e-5 and shift == previous + step) or high - low < 1e-12:
                break
    root = math.exp(0.5 * shift)
    odds = a / b * root * root
    return odds / (1.0 + odds)
