"""Sums of any size: the bounds and the test, by inverting the characteristic function."""

import math
from typing import NamedTuple

from lexsig.formulas.sides import GREATER, TWO_SIDED
from lexsig.numerics.cut import Cut, cut_below, whole_part
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.saddle_point import log_hypergeometric
from lexsig.tables.pooling.spectrum import Spectrum, damped_sum, log_retilting, spectrum_at
from lexsig.tables.pooling.strata import TIE, Inference, Strata, cells_of
from lexsig.tables.pooling.tilted_strata import centre_on, moments, place_cut
from lexsig.tables.statistic import Floats

_STEEPEST_TILT = 708.0  # past which an odds ratio is no normal float


class _Sum(NamedTuple):
    """The sum of n11, with its range, and the space to work in."""

    cuts: Floats
    observed: float
    least: float
    most: float
    room: Floats
    lanes: Floats


@inline
def _end(total: _Sum, direction: float) -> float:
    return total.most if direction > 0.0 else total.least


@scalar
def _spectrum_near(total: _Sum, outcome: float, start: float, tolerance: float, sign: float) -> Spectrum:
    """At a tilt that makes this outcome typical. A `sign` other than 0 is one that the tilt must not lose."""
    target = min(max(outcome, total.least + 0.5), total.most - 0.5)
    tilt = centre_on(total.cuts, target, start, tolerance, total.room)
    return spectrum_at(total.cuts, 0.0 if tilt * sign < 0.0 else tilt, total.room, total.lanes)


@scalar
def _bound(total: _Sum, spectrum: Spectrum, direction: float, log_alpha: float, z: float) -> float:
    """The tilt at which the tail in this direction is alpha. Its log is concave, so Newton's method is safe."""
    count, variance = abs(_end(total, direction) - total.observed) + 1.0, spectrum.law.variance
    bend = direction * spectrum.law.skew / variance
    damping = min(z / math.sqrt(variance) + (0.5 + bend * (z * z - 1.0) / 6.0) / variance, 2.0)
    damping = max(damping, 0.5 * min(z / math.sqrt(variance), 1.0))
    for _ in range(200):
        tilt = spectrum.tilt - direction * damping
        law = moments(total.cuts, tilt, total.room)
        mass, beyond = damped_sum(spectrum, total.observed, direction, count, damping)
        miss = math.log(mass) + log_retilting(spectrum, total.observed, tilt, law.log_chance) - log_alpha
        step = miss / (beyond + direction * ((total.observed - spectrum.origin - law.modes) - law.rest_of_mean))
        if abs(miss * step) < 1e-12:
            return tilt - direction * step
        if abs(tilt) >= _STEEPEST_TILT and miss > 0.0:
            return -direction * math.inf
        steepest = direction * spectrum.tilt + _STEEPEST_TILT + 1e-9
        damping = min(max(damping + step, 0.0), min(2.0 * damping + 1.0, steepest))
    return math.nan


@scalar
def _log_null(total: _Sum, spectrum: Spectrum, first: float, direction: float, count: float) -> float:
    """The log probability at odds ratio 1 of so many outcomes, which lead away from the mean there."""
    log_chance = 0.0
    for stratum in range(len(total.cuts)):
        a, b, c, d = cells_of(total.cuts, stratum)
        log_chance += log_hypergeometric(a, b - 1.0, c - 1.0, d)
    mass, _ = damped_sum(spectrum, first, direction, count, direction * spectrum.tilt if count > 1.0 else 0.0)
    return math.log(max(mass, 0.0)) + log_retilting(spectrum, first, 0.0, log_chance)


@inline
def _log_null_tail(total: _Sum, spectrum: Spectrum, first: float, direction: float) -> float:
    return _log_null(total, spectrum, first, direction, abs(_end(total, direction) - first) + 1.0)


@inline
def _log_null_end(strata: Strata, direction: float) -> float:
    """The log probability at odds ratio 1 of the sum's last outcome."""
    log_p = 0.0
    for stratum in range(len(strata.cells)):
        a, b, c, d = cells_of(strata.cells, stratum)
        steps = min(b, c) if direction > 0.0 else -min(a, d)
        log_p += log_hypergeometric(a + steps, b - steps, c - steps, d + steps)
    return log_p


@inline
def _log_two_tails(strata: Strata, total: _Sum, spectrum: Spectrum) -> float:
    """The observed sum's tail, and that of the first outcome across the mode that is no likelier."""
    across = 1.0 if strata.expected >= 0.0 else -1.0
    near = _log_null_tail(total, spectrum, total.observed, -across)
    level = _log_null(total, spectrum, total.observed, across, 1.0)
    level += TIE + 1e-14 * abs(level)
    if _log_null_end(strata, across) > level:
        return near
    # Steps from the observed sum to an outcome that is likelier, and to one that is not.
    inside, outside = 0.0, abs(_end(total, across) - total.observed)
    guess, start, is_across = 2.0 * abs(strata.expected), -spectrum.tilt, False
    while True:
        is_found = outside - inside <= 1.0
        steps = outside if is_found else min(max(whole_part(guess + 0.5), inside + 1.0), outside - 1.0)
        outcome = total.observed + across * steps
        excess = (outcome - spectrum.origin - spectrum.law.modes) - spectrum.law.rest_of_mean
        if not is_across or excess**2 > max(4.0 * spectrum.law.variance, 0.3):
            spectrum, is_across = _spectrum_near(total, outcome, start, 0.1, across), True
            start, excess = spectrum.tilt, (outcome - spectrum.origin - spectrum.law.modes) - spectrum.law.rest_of_mean
        if is_found:
            break
        miss = _log_null(total, spectrum, outcome, across, 1.0) - level
        inside, outside = (steps, outside) if miss > 0.0 else (inside, steps)
        slope = across * (spectrum.tilt + excess / max(spectrum.law.variance, 1.0))
        guess = steps + min(miss / max(slope, 1.0 / spectrum.law.variance if steps < 3.0 else 1e-300), steps)
    if outside == 1.0:
        return 0.0
    far = _log_null_tail(total, spectrum, outcome, across)
    return min(max(near, far) + math.log1p(math.exp(-abs(near - far))), 0.0)


@inline
def _log_one_tail(strata: Strata, total: _Sum, spectrum: Spectrum, direction: float) -> float:
    if total.observed == _end(total, -direction):
        return 0.0
    if direction * strata.expected <= 0.0:
        return _log_null_tail(total, spectrum, total.observed, direction)
    return math.log1p(-math.exp(_log_null_tail(total, spectrum, total.observed - direction, -direction)))


@scalar
def by_inversion(
    strata: Strata, log_alpha: float, z: float, alternative: int, cuts: Floats, room: Floats, lanes: Floats
) -> Inference:
    """`z` is the normal deviate of alpha. The arrays are space to work in."""
    observed = 0.0
    for stratum in range(len(cuts)):
        a, b, c, d = cells_of(strata.cells, stratum)
        place_cut(cuts, stratum, cut_below(a, b, c, d) if min(a, d) > 0.0 else Cut(a + 1.0, b, c, d + 1.0))
        observed += a
    total = _Sum(cuts, observed, observed - strata.room_below, observed + strata.room_above, room, lanes)
    spectrum = _spectrum_near(total, observed, math.log(strata.rough_odds), 1e-4, 0.0)
    estimate = lower = -math.inf
    if strata.room_below > 0.0:
        estimate, lower = spectrum.tilt, _bound(total, spectrum, 1.0, log_alpha, z)
    upper = _bound(total, spectrum, -1.0, log_alpha, z)
    if alternative == TWO_SIDED:
        log_p = _log_two_tails(strata, total, spectrum)
    else:
        log_p = _log_one_tail(strata, total, spectrum, 1.0 if alternative == GREATER else -1.0)
    return Inference(estimate, lower, upper, log_p)
