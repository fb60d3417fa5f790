"""Quantiles of the beta distribution whose shapes need not be whole."""

import math

from lexsig.numerics.bounds import bracketed
from lexsig.numerics.cut import ENDLESS, Cut, odds_at
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.level import Level
from lexsig.numerics.logarithms import deviance
from lexsig.numerics.normal import log_expit
from lexsig.numerics.saddle_point import LOG_ROOT_TWO_PI, stirling_series
from lexsig.numerics.series import EXACT_BELOW, series_shift, smallness

_ONE_TERM = -750.0  # a shift below which the tail is its leading term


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


@scalar
def _log_density(a: float, b: float, shift: float) -> tuple[float, float, float, float]:
    """At odds (a/b)·exp(shift): the log density of the shift over that at 0, x, 1 - x, and a - (a + b)·x."""
    growth = math.exp(shift)
    unit = 1.0 / (b + a * growth)
    x, y = a * growth * unit, b * unit
    excess = -a * y * math.expm1(shift)
    near = deviance(a, (a + b) * x, excess)
    if shift < -30.0:  # x may underflow, but its log is known
        near = -a * (shift + math.log((a + b) * unit)) - excess
    return -near - deviance(b, (a + b) * y, -excess), x, y, excess


@inline
def _log_tail_near_one(a: float, b: float, y: float) -> float:
    """For b < 1 the fraction stalls near 1. It is taken as far as it is quick, and a binomial series adds the rest.

    Subtracting the upper tail from 1 would lose every digit for a small b.
    """
    log_density, x0, y0, excess = _log_density(a, b, math.log((a + 1.0) * b / ((b + 1.0) * a)))
    total, coefficient, n, log_ratio = 0.0, 1.0, 0.0, math.log(y / y0)
    while abs(coefficient) > 1e-17:
        total -= coefficient * math.expm1((b + n) * log_ratio) / (b + n)
        n += 1.0
        coefficient *= (n - a) * y0 / n
    return log_density + math.log(1.0 / _fraction(a, b, x0, excess) + total * math.exp(-a * math.log1p(-y0)))


@scalar
def _solve(a: float, b: float, log_alpha: float, guess: float) -> float:
    """Halley's method on the log tail, which is concave in the shift. The guess may be NaN."""
    log_peak = _log_gamma_remainder(a + b) - _log_gamma_remainder(a) - _log_gamma_remainder(b)
    if math.isnan(guess):  # where the tail's leading term, a power of the odds, reaches alpha
        guess = (log_alpha + math.log(a) - log_peak - (a + b) * math.log1p(a / b)) / a
        if guess < _ONE_TERM:
            return guess
    # Above `high` the quantile rounds to 1, or is past the median.
    low, high = 2.0 * _ONE_TERM, 0.5 / b if b >= 1.0 else 50.0 + math.log(b / a)
    shift = min(max(guess, low), high)
    for _ in range(200):
        log_density, x, y, excess = _log_density(a, b, shift)
        if b >= 1.0 or excess > x - y:
            log_tail = log_density - math.log(_fraction(a, b, x, excess))
        else:
            log_tail = _log_tail_near_one(a, b, y)
        slope = math.exp(log_density - log_tail)
        step = (log_alpha - log_peak - log_tail) / slope
        step /= min(max(1.0 + 0.5 * step * (excess - slope), 0.5), 2.0)
        if abs(step) * max(1.0, math.sqrt(min(a, b))) < 2e-5:
            return shift + step
        shift, low, high = bracketed(shift, step, low, high)
        if high - low < 1e-12:
            break
    return shift


@scalar
def beta_shift(a: float, b: float, level: Level) -> float:
    """The log of the quantile's odds over a/b."""
    cut = Cut(a, b, ENDLESS, ENDLESS)
    small = smallness(cut, level)
    shift = series_shift(cut, level) if small < 8.0 else math.nan
    if small >= EXACT_BELOW:
        shift = _solve(a, b, log_expit(level.log_odds), shift)
    return shift


@inline
def beta_quantile(a: float, b: float, level: Level) -> float:
    """The point with the level's probability below it."""
    odds = odds_at(Cut(a, b, ENDLESS, ENDLESS), beta_shift(a, b, level))
    return odds / (1.0 + odds)
