"""Solve for the odds ratio at which the weight above a cut has a given share. One solver serves every bound."""

import math

from lexsig.numerics.cut import ENDLESS, Cut, binomial_cut, precision, smallest_cell
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.level import Level, recall, remember
from lexsig.numerics.normal import log_expit
from lexsig.numerics.series import EXACT_BELOW, series_shift, smallness
from lexsig.numerics.tail_sums import split


@inline
def bracketed(point: float, step: float, low: float, high: float) -> tuple[float, float, float]:
    """Take a step towards a root, or bisect if it leaves the bracket. Returns the point and the new bracket."""
    low, high = (point, high) if step > 0.0 else (low, point)
    return point + step if low <= point + step <= high else 0.5 * (low + high), low, high


@scalar
def _refine(cut: Cut, log_odds: float, shift: float) -> float:
    """Householder's method of order 4. The tail's log odds are nearly linear in the shift, and their
    derivatives are cumulants of the two sides, so one pass over the weights is usually enough."""
    low, high = -math.inf, math.inf
    for _ in range(200):
        reached, above, below = split(cut, shift)
        run = 1.0 / (above.mean + below.mean)
        step = (log_odds - reached) * run
        bend = 0.5 * (above.variance - below.variance) * run * step
        twist = (1 / 6) * (above.skew + below.skew) * run * step * step
        if bend > -0.35 and abs(twist) < 0.25:
            step *= (1.0 + bend) / (1.0 + 2.0 * bend + twist)
        if abs(log_odds - reached) < 1e-3:  # the error left is of the fourth power of this
            return shift + step
        shift, low, high = bracketed(shift, step, low, high)
    return math.nan


@scalar
def _solve_poisson(count: float, rising: bool, log_odds: float) -> float:
    """The shift when all cells but one are endless."""
    x = math.sqrt(-2.0 * log_expit(log_odds) / count)
    reach = x + 0.5 * x * x
    if rising:
        return _refine(Cut(count, ENDLESS, ENDLESS, ENDLESS), log_odds, -reach)
    return _refine(Cut(ENDLESS, count, ENDLESS, ENDLESS), log_odds, -math.log1p(reach))


@inline
def _poisson_start(cut: Cut, level: Level) -> float:
    """The smallest cell's Poisson bound, corrected to first order for the others (Scheffé and Tukey 1944)."""
    count = smallest_cell(cut)
    rising = count == min(cut.a, cut.d)
    key = -1.0 if rising else -2.0  # no binomial outcome has these failures
    shift = recall(level, count, key)
    if math.isnan(shift):
        shift = remember(level, count, key, _solve_poisson(count, rising, level.log_odds))
    others = precision(cut) - 1.0 / count
    if rising:
        return shift - 0.5 * others * (count - 1.0 - count * math.exp(shift))
    return shift + 0.5 * others * (count - 1.0 - count * math.exp(-shift))


@scalar
def lower_shift(cut: Cut, level: Level) -> float:
    """The shift at which the weight above the cut has the level's share."""
    small = smallness(cut, level)
    if small < 2.0:
        start = series_shift(cut, level)
        if small < EXACT_BELOW:
            return start
    else:
        start = _poisson_start(cut, level)
    return _refine(cut, level.log_odds, start)


@inline
def binomial_shift(successes: float, failures: float, level: Level) -> float:
    """`lower_shift` for a binomial outcome with a success. Real tables repeat these, so they are remembered."""
    shift = recall(level, successes, failures)
    if math.isnan(shift):
        shift = remember(level, successes, failures, lower_shift(binomial_cut(successes, failures), level))
    return shift


@scalar
def centring_shift(cut: Cut) -> float:
    """The shift at which outcome 0 is the mean, by Newton's method. It must have neighbours on both sides."""
    shift = -math.log1p(-1.0 / cut.b) - math.log1p(-1.0 / cut.c)  # the sample odds ratio
    for _ in range(50):
        log_odds, above, below = split(cut, shift)
        share, gap = math.exp(log_expit(log_odds)), above.mean + below.mean
        variance = share * above.variance + (1.0 - share) * (below.variance + share * gap * gap)
        step = (0.5 + below.mean - share * gap) / variance
        shift += step
        if abs(step) < 1e-8:
            return shift
    return math.nan
