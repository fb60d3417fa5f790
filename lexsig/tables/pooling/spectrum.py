"""The law of the sum near its mean, from its characteristic function.

That function is the product of the strata's, and only some tens of its values matter, however wide the law is.
The probabilities come out to 1e-15 of the largest. So a tail is read from the tilt that makes its first outcome
typical: at any milder odds ratio it is the same terms, damped.
"""

import math
from typing import NamedTuple

from lexsig.numerics.cut import whole_part
from lexsig.numerics.jit import fma, inline, scalar
from lexsig.tables.pooling.tilted_strata import Moments, cut_of, moments, move_to_modes, sum_at, tabulate
from lexsig.tables.statistic import Floats

MOST_FREQUENCIES = 64
SPECTRUM_ROWS = 6
_DEPTH = 32.0  # what is below exp(-depth) is dropped
_VECTOR = 16


class Spectrum(NamedTuple):
    """The characteristic function at the multiples of 2π/(2·reach + 1), about `centre`."""

    real: Floats
    imaginary: Floats
    centre: float  # the whole number nearest to the mean
    reach: float  # past which no outcome matters
    tilt: float
    origin: float  # the sum at the cuts
    law: Moments


@inline
def _turn(angle: float) -> complex:
    return complex(math.cos(angle), math.sin(angle))


@inline
def _transform(weights: Floats, cosines: Floats, sines: Floats, real: Floats, imaginary: Floats) -> None:
    """A polynomial at several points of the unit circle, side by side, by Horner's rule."""
    real.fill(0.0)
    imaginary.fill(0.0)
    for place in range(len(weights) - 1, -1, -1):
        weight = weights[place]
        for m in range(len(real)):
            x, y = real[m], imaginary[m]
            real[m], imaginary[m] = fma(x, cosines[m], fma(-y, sines[m], weight)), fma(x, sines[m], y * cosines[m])


@scalar
def spectrum_at(cuts: Floats, tilt: float, room: Floats, lanes: Floats) -> Spectrum:
    """It moves the cuts to their modes, and so replaces any earlier spectrum."""
    move_to_modes(cuts, tilt)
    law = moments(cuts, tilt, room)
    reach = whole_part(8.0 * math.sqrt(law.variance) + 12.0)  # Bernstein's inequality
    angle = math.tau / (2.0 * reach + 1.0)
    # A sum of Bernoulli variables has |φ(t)| ≤ exp(-2·variance·sin²(t/2)).
    highest = 2.0 * math.asin(min(math.sqrt(0.5 * _DEPTH / law.variance), 1.0))
    count = int(min(highest / angle, reach))
    padded = count + -count % _VECTOR
    real, imaginary, cosines, sines = lanes[0, :count], lanes[1, :count], lanes[2, :padded], lanes[3, :padded]
    own_real, own_imaginary = lanes[4, :padded], lanes[5, :padded]
    real.fill(1.0)
    imaginary.fill(0.0)
    offset = whole_part(law.rest_of_mean + 0.5)
    for stratum in range(len(cuts)):
        grid = tabulate(cut_of(cuts, stratum), tilt, 2.7, room)
        step = point = _turn(angle * grid.stride)
        for m in range(padded):
            cosines[m], sines[m], point = point.real, point.imag, point * step
        _transform(grid.weights, cosines, sines, own_real, own_imaginary)
        mass = 0.0
        for weight in grid.weights:
            mass += weight
        step = _turn(-angle * (grid.stride * grid.centre + (offset if stratum == 0 else 0.0)))
        phase = step * (1.0 / mass)
        for m in range(count):
            value = complex(real[m], imaginary[m]) * complex(own_real[m], own_imaginary[m]) * phase
            real[m], imaginary[m], phase = value.real, value.imag, phase * step
    origin = sum_at(cuts)
    return Spectrum(real, imaginary, origin + law.modes + offset, reach, tilt, origin, law)


@scalar
def damped_sum(spectrum: Spectrum, first: float, direction: float, count: float, damping: float) -> tuple[float, float]:
    """Σ P(first + direction·j)·exp(-damping·j) over so many j from 0, and the mean of j under these terms.

    Each frequency gives a geometric series.
    """
    period, distance = 2.0 * spectrum.reach + 1.0, first - spectrum.centre
    count = min(count, spectrum.reach + 1.0 - direction * distance)
    angle, ratio, end = math.tau / period, math.exp(-damping), math.exp(-damping * count)
    if abs(damping * count) > 1e-6:
        total = math.expm1(-damping * count) / math.expm1(-damping)
        moment = (count * end - ratio * total) / math.expm1(-damping)
    else:
        total = count * (1.0 - 0.5 * damping * (count - 1.0))
        moment = 0.5 * count * (count - 1.0)
    phase_step, half_step = _turn(-angle * distance), _turn(-0.5 * direction * angle)
    end_step, lost = _turn(-direction * angle * count), -math.expm1(-damping)
    phase, half, last = phase_step, half_step, end * end_step
    for m in range(len(spectrum.real)):
        # 1 - q for the series' ratio q, through the half angle, since q can be within 1e-8 of 1.
        gap = complex(lost + 2.0 * ratio * half.imag**2, -2.0 * ratio * half.imag * half.real)
        inverse = gap.conjugate() * (1.0 / (gap.real**2 + gap.imag**2))
        value, series = complex(spectrum.real[m], spectrum.imaginary[m]) * phase, (1.0 - last) * inverse
        total += 2.0 * (value * series).real
        moment += 2.0 * (value * ((1.0 - gap) * series - count * last) * inverse).real
        phase, half, last = phase * phase_step, half * half_step, last * end_step
    return total / period, moment / total


@inline
def log_retilting(spectrum: Spectrum, outcome: float, tilt: float, log_chance: float) -> float:
    """What an outcome's log probability gains at another tilt, where the cuts have this log chance."""
    return log_chance - spectrum.law.log_chance + (outcome - spectrum.origin) * (tilt - spectrum.tilt)
