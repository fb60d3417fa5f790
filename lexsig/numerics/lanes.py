"""The solver of bounds.py for small counts, on several rows to an instruction.

Cuts wait in queues by their count, so that those in one queue have sums of about one length. When a queue is full,
all of its lanes take one Householder step together, in loops without branches or calls. Those that have reached
their root leave. No lane's arithmetic depends on its neighbours, so neither does a row's result.
"""

import math
from typing import Any

import numpy as np

from lexsig.numerics.bounds import CLOSE, householder_step, poisson_correction, poisson_shift
from lexsig.numerics.cut import ENDLESS, Cut, even_odds, mirrored, weight_ratio
from lexsig.numerics.jit import inline, scalar, stack_floats
from lexsig.numerics.level import Level, recall, remember
from lexsig.numerics.logarithms import exponential, log_quotient
from lexsig.numerics.tail_sums import FIRST_WEIGHT, NEGLIGIBLE, Sums, add_weight, as_side

COUNT_LIMIT = 1024
LOWEST_LEVEL = -600.0  # the log odds below which weights could leave the range of floats
_LANES = 32
_QUEUES = 20  # one for each half octave of counts below the limit
_MOST_STEPS = 6.0
_TERMS_AT_ONCE = 4

# A queue is a stretch of floats: a line of lanes for each of these fields, and then two counters.
_A, _B, _C, _D, _GROWTH, _STEPS, _POWER, _ROW, _FILLED = range(0, 9 * _LANES, _LANES)
_STARTED = _FILLED + 1
_QUEUE_FLOATS = _FILLED + 8
# After the queues comes each count's exp(shift) in the Poisson limit, or 0 until it is needed.
_POISSON = _QUEUES * _QUEUE_FLOATS
QUEUES_FLOATS = _POISSON + COUNT_LIMIT
# The sums on one side of a queue's cuts have these lines.
_MASS, _FIRST, _SECOND, _THIRD, _WEIGHT, _ODDS, _SIDE_FLOATS = range(0, 7 * _LANES, _LANES)


@inline
def _cut_at(queues: Any, place: int) -> Cut:
    return Cut(queues[place + _A], queues[place + _B], queues[place + _C], queues[place + _D])


@inline
def _sums_at(side: Any, lane: int) -> Sums:
    return Sums(side[lane + _MASS], side[lane + _FIRST], side[lane + _SECOND], side[lane + _THIRD])


@inline
def _store_sums(side: Any, lane: int, sums: Sums, weight: float) -> None:
    side[lane + _MASS], side[lane + _FIRST], side[lane + _SECOND], side[lane + _THIRD] = sums
    side[lane + _WEIGHT] = weight


@inline
def _walk(queues: Any, queue: int, lanes: int, side: Any, below: bool) -> None:
    """`tail_sums.walk` in every lane, until all have ended."""
    outcome, going = 1.0, 1
    while going:
        going = 0
        for lane in range(lanes):
            cut = mirrored(_cut_at(queues, queue + lane)) if below else _cut_at(queues, queue + lane)
            odds, sums, weight = side[lane + _ODDS], _sums_at(side, lane), side[lane + _WEIGHT]
            for term in range(_TERMS_AT_ONCE):
                weight *= odds * weight_ratio(cut, outcome + term)
                sums = add_weight(sums, weight, outcome + term + 0.5)
            matters = weight > NEGLIGIBLE * sums.mass
            _store_sums(side, lane, sums, weight if matters else 0.0)
            going += matters
        outcome += _TERMS_AT_ONCE


@inline
def _step(queues: Any, queue: int, lanes: int, level: Level, misses: Any, bounds: Any) -> None:
    """Improve each lane's growth. Gives its miss in log odds before the step, and its odds ratio after."""
    above, below, target = stack_floats(_SIDE_FLOATS), stack_floats(_SIDE_FLOATS), math.exp(level.log_odds)
    for lane in range(lanes):
        odds = even_odds(_cut_at(queues, queue + lane)) * queues[queue + lane + _GROWTH]
        above[lane + _ODDS], below[lane + _ODDS] = odds, 1.0 / odds
        _store_sums(above, lane, FIRST_WEIGHT, 1.0)
        _store_sums(below, lane, FIRST_WEIGHT, 1.0)
    _walk(queues, queue, lanes, above, False)
    _walk(queues, queue, lanes, below, True)
    steps = stack_floats(_LANES)
    for lane in range(lanes):  # three short loops, so that the processor can overlap many lanes
        wanted, reached = target * below[lane + _MASS], queues[queue + lane + _GROWTH] * above[lane + _MASS]
        misses[lane] = log_quotient(wanted, reached, wanted - reached)
    for lane in range(lanes):
        upper, lower = as_side(0.0, _sums_at(above, lane)), as_side(0.0, _sums_at(below, lane))
        steps[lane] = householder_step(misses[lane], upper, lower)
    for lane in range(lanes):
        change = exponential(steps[lane])
        queues[queue + lane + _GROWTH] *= change
        queues[queue + lane + _STEPS] += 1.0
        bounds[lane] = above[lane + _ODDS] * change


@inline
def _raise_to_powers(queues: Any, queue: int, lanes: int, bounds: Any) -> None:
    powers = 0
    for lane in range(lanes):
        powers += queues[queue + lane + _POWER] != 1.0
    for lane in range(lanes if powers else 0):
        odds, power = bounds[lane], queues[queue + lane + _POWER]
        bounds[lane] = odds if power == 1.0 else exponential(power * log_quotient(odds, 1.0, odds - 1.0))


@scalar
def _advance(queues: Any, queue: int, level: Level, out: Any) -> None:
    """Take one step in every lane of a queue, and keep only those that need another."""
    lanes, misses, bounds = int(queues[queue + _FILLED]), stack_floats(_LANES), stack_floats(_LANES)
    for place in range(queue + int(queues[queue + _STARTED]), queue + lanes):
        cut, growth = _cut_at(queues, place), queues[place + _GROWTH]
        correction = poisson_correction(cut, cut.a, growth)  # its exponential is wanted, but overshoots when large
        queues[place + _GROWTH] *= 1.0 / (1.0 - correction) if correction < 0.0 else 1.0 + correction
    _step(queues, queue, lanes, level, misses, bounds)
    _raise_to_powers(queues, queue, lanes, bounds)
    kept = 0
    for lane in range(lanes):
        place, found = queue + lane, abs(misses[lane]) < CLOSE
        stays = (not found) & (queues[place + _STEPS] < _MOST_STEPS)
        out[int(queues[place + _ROW])] *= bounds[lane] if found else 1.0 if stays else math.nan
        if queues[place + _D] == ENDLESS and found:
            remember(level, -queues[place + _A], queues[place + _B], bounds[lane])
        for field in range(0, _FILLED, _LANES):
            queues[queue + kept + field] = queues[place + field]
        kept += stays
    queues[queue + _FILLED] = queues[queue + _STARTED] = kept


@inline
def recall_binomial(cut: Cut, level: Level) -> float:
    """The odds that the lanes last found for a binomial cut, or NaN. The sign sets them apart from other solvers'."""
    return recall(level, -cut.a, cut.b)


@inline
def clear(queues: Any) -> None:
    """Make `stack_floats(QUEUES_FLOATS)` ready for one level."""
    for queue in range(0, _POISSON, _QUEUE_FLOATS):
        queues[queue + _FILLED] = queues[queue + _STARTED] = 0.0
    for place in range(_POISSON, QUEUES_FLOATS):
        queues[place] = 0.0


@inline
def enqueue(queues: Any, cut: Cut, power: float, row: int, level: Level, out: Any) -> None:
    """By the end of `drain`, multiply out[row] by this power of the cut's bound on the odds, or by NaN.

    The cut's a is whole, below COUNT_LIMIT, and no more than its d.
    """
    count = cut.a
    poisson = _POISSON + int(count)
    if queues[poisson] == 0.0:
        queues[poisson] = math.exp(poisson_shift(count, True, level))
    half_octaves = int(np.float64(count).view(np.int64) >> 51) - 2046  # a float's exponent and first binary digit
    queue = half_octaves * _QUEUE_FLOATS
    place = queue + int(queues[queue + _FILLED])
    queues[place + _A], queues[place + _B], queues[place + _C], queues[place + _D] = cut
    queues[place + _GROWTH], queues[place + _STEPS] = queues[poisson], 0.0
    queues[place + _POWER], queues[place + _ROW] = power, row
    queues[queue + _FILLED] += 1.0
    while queues[queue + _FILLED] == _LANES:
        _advance(queues, queue, level, out)


@inline
def drain(queues: Any, level: Level, out: Any) -> None:
    """Finish every cut that is still waiting."""
    for queue in range(0, _POISSON, _QUEUE_FLOATS):
        while queues[queue + _FILLED]:
            _advance(queues, queue, level, out)
