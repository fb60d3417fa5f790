"""The law of each stratum at some odds ratio, in a time that does not grow with its counts.

A stratum is held as a cut near its mode, so that no large numbers cancel. `tilt` is the log odds ratio.
"""

import math
from typing import NamedTuple

from lexsig.numerics.bounds import bracketed
from lexsig.numerics.cut import Cut, even_odds, log_weight, mirrored, mode, moved, precision, weight_ratio, whole_part
from lexsig.numerics.jit import inline, scalar
from lexsig.tables.pooling.strata import cells_of, halley_step
from lexsig.tables.statistic import Floats

MOST_WEIGHTS = 1024
_NEGLIGIBLE = 1e-15
_SMOOTH_DEVIATION = 24.0  # from here on a grid is quicker than every outcome


class Grid(NamedTuple):
    """Weights of evenly spaced outcomes. On a smooth law the trapezoid rule is exact to rounding."""

    weights: Floats
    centre: int  # the place of the mode, whose weight is 1
    mode: float  # as an outcome of the cut
    stride: float


class Moments(NamedTuple):
    """Of the sum, counted from that of the cuts. The mean is in two parts, as the second can be tiny."""

    log_chance: float  # that every stratum is at its cut
    modes: float
    rest_of_mean: float
    variance: float
    skew: float


@inline
def cut_of(cuts: Floats, stratum: int) -> Cut:
    a, b, c, d = cells_of(cuts, stratum)
    return Cut(a, b, c, d)


@inline
def place_cut(cuts: Floats, stratum: int, cut: Cut) -> None:
    cuts[stratum, 0], cuts[stratum, 1], cuts[stratum, 2], cuts[stratum, 3] = cut


@inline
def sum_at(cuts: Floats) -> float:
    """The sum of n11 where every stratum is at its cut."""
    total = 0.0
    for stratum in range(len(cuts)):
        total += cuts[stratum, 0]
    return total


@scalar
def _likeliest(cut: Cut, shift: float) -> float:
    return mode(cut, shift) if shift >= 0.0 else -1.0 - mode(mirrored(cut), -shift)


@scalar
def tabulate(cut: Cut, tilt: float, points_per_deviation: float, room: Floats) -> Grid:
    """All weights that matter, or enough of them."""
    peak = _likeliest(cut, tilt - math.log(even_odds(cut)))
    summit, middle = moved(cut, peak), len(room) // 2
    deviation, first, last = precision(summit) ** -0.5, middle, middle
    room[middle], stride = 1.0, 1.0
    if deviation < _SMOOTH_DEVIATION:
        odds, weight = math.exp(tilt), 1.0
        while weight > _NEGLIGIBLE:
            last += 1
            weight = room[last] = weight * (odds * weight_ratio(summit, float(last - middle)))
        odds, weight = 1.0 / odds, 1.0
        while weight > _NEGLIGIBLE:
            weight *= odds * weight_ratio(mirrored(summit), float(middle - first))
            first -= 1
            room[first] = weight
    else:
        stride, shift = whole_part(deviation / points_per_deviation), tilt - math.log(even_odds(summit))
        half = int(8.6 * deviation / stride) + 1
        first, last = middle - half, middle + half
        for place in range(first, last + 1):
            room[place] = math.exp(log_weight(summit, stride * (place - middle), shift))
    return Grid(room[first : last + 1], middle - first, peak, stride)


@scalar
def moments(cuts: Floats, tilt: float, room: Floats) -> Moments:
    log_chance = modes = mean = variance = skew = 0.0
    for stratum in range(len(cuts)):
        cut = cut_of(cuts, stratum)
        weights, centre, peak, stride = tabulate(cut, tilt, 1.4, room)
        mass = first = second = third = 0.0
        for place in range(len(weights)):
            weight, u = weights[place], stride * (place - centre)
            mass, first = mass + weight, first + weight * u
            second, third = second + weight * u * u, third + weight * u * u * u
        first, second, third = first / mass, second / mass, third / mass
        log_chance -= math.log(mass * stride)
        if peak != 0.0:
            log_chance -= log_weight(cut, peak, tilt - math.log(even_odds(cut)))
        modes, mean, variance = modes + peak, mean + first, variance + second - first * first
        skew += third - first * (3.0 * second - 2.0 * first * first)
    return Moments(log_chance, modes, mean, variance, skew)


@scalar
def centre_on(cuts: Floats, target: float, tilt: float, tolerance: float, room: Floats) -> float:
    """The tilt at which the sum's mean is the target, from a first guess."""
    low, high = -math.inf, math.inf
    for _ in range(200):
        law = moments(cuts, tilt, room)
        step = halley_step((target - sum_at(cuts) - law.modes) - law.rest_of_mean, law.variance, law.skew)
        if abs(step) < tolerance and abs(step) ** 3 * math.sqrt(law.variance) < 0.1:
            return tilt + step
        tilt, low, high = bracketed(tilt, step, low, high)
    return math.nan


@inline
def move_to_modes(cuts: Floats, tilt: float) -> None:
    for stratum in range(len(cuts)):
        cut = cut_of(cuts, stratum)
        peak = _likeliest(cut, tilt - math.log(even_odds(cut)))
        place_cut(cuts, stratum, moved(cut, max(peak, 1.0 - min(cut.a, cut.d))))  # a cut has a table below it
