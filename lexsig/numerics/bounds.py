"""Solve for the odds ratio at which the weight above a cut has a given share. One solver serves every bound."""

import math

from lexsig.numerics.cut import ENDLESS, Cut, mirrored, precision, smallest_cell, whole_part
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.level import Level, recall, remember
from lexsig.numerics.normal import log_expit
from lexsig.numerics.series import EXACT_BELOW, series_shift, smallness
from lexsig.numerics.tail_sums import Side, split


@inline
def bracketed(point: float, step: float, low: float, high: float) -> tuple[float, float, float]:
    """Take a step towards a root, or bisect if it leaves the bracket. Returns the point and the new bracket."""
    low, high = (point, high) if step > 0.0 else (low, point)
    return point + step if low <= point + step <= high else 0.5 * (low + high), low, high


CLOSE = 1e-3
"""The miss in log odds from which one more step lands on the root: what is left is of its fourth power."""


@inline
def householder_step(miss: float, above: Side, below: Side) -> float:
    """The change of shift that raises the tail's log odds by `miss`, by Householder's method of order 4.

    The log odds are nearly linear in the shift, and their derivatives are cumulants of the two sides.
    """
    run = 1.0 / (above.mean + below.mean)
    newton = miss * run
    bend = 0.5 * (above.variance - below.variance) * run * newton
    twist = (1 / 6) * (above.skew + below.skew) * run * newton * newton
    trusted = (bend > -0.35) & (abs(twist) < 0.25)
    return newton * ((1.0 + bend) / (1.0 + 2.0 * bend + twist) if trusted else 1.0)


@scalar
def _refine(cut: Cut, log_odds: float, shift: float) -> float:
    low, high = -math.inf, math.inf
    for _ in range(200):
        reached, above, below = split(cut, shift)
        step = householder_step(log_odds - reached, above, below)
        if abs(log_odds - reached) < CLOSE:
            return shift + step
        shift, low, high = bracketed(shift, step, low, high)
    return math.nan


@inline
def poisson_shift(count: float, rising: bool, level: Level) -> float:
    """The bound's shift when all cells are endless but one, which rises or falls with the outcome."""
    key = -1.0 if rising else -2.0  # no binomial outcome has these failures
    shift = recall(level, count, key)
    if math.isnan(shift):
        x = math.sqrt(-2.0 * log_expit(level.log_odds) / count)
        reach = x + 0.5 * x * x
        cut = Cut(count, ENDLESS, ENDLESS, ENDLESS)
        cut, start = (cut, -reach) if rising else (mirrored(cut), -math.log1p(reach))
        shift = remember(level, count, key, _refine(cut, level.log_odds, start))
    return shift


@inline
def poisson_correction(cut: Cut, count: float, growth: float) -> float:
    """What the other cells add to a rising cell's Poisson shift, to first order (Scheffé and Tukey 1944)."""
    return 0.5 * (precision(cut) - 1.0 / count) * (1.0 + count * (growth - 1.0))


@inline
def _poisson_start(cut: Cut, level: Level) -> float:
    count = smallest_cell(cut)
    rising = count == min(cut.a, cut.d)
    shift, direction = poisson_shift(whole_part(count + 0.5), rising, level), 1.0 if rising else -1.0
    return shift + direction * poisson_correction(cut, count, math.exp(direction * shift))


@scalar
def lower_shift(cut: Cut, level: Level) -> float:
    """The shift at which the weight above the cut has the level's share."""
    small = smallness(cut, level)
    if small < 1.5:
        start = series_shift(cut, level)
        if small < EXACT_BELOW:
            return start
    else:
        start = _poisson_start(cut, level)
    return _refine(cut, level.log_odds, start)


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
