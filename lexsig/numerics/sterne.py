"""The least parameter in Sterne's (1954) confidence set, which is the set of Johnson's section 2.

The p-value is the weight above the cut plus that of the outcomes below it that are no likelier than outcome 0.
As the shift grows those outcomes join one by one, lowest first, and each makes the p-value jump. Between
jumps it can fall, hence the holes, but its values at the jumps rise (Dümbgen 2004). So the search is for the
first jump that reaches alpha, and then for a crossing just before it.
"""

import math

from lexsig.numerics.bounds import bracketed, lower_shift
from lexsig.numerics.cut import Cut, log_weight, mirrored, mode, moved, moved_shift, precision
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.level import Level, recall, remember
from lexsig.numerics.normal import log_expit, normal_quantile
from lexsig.numerics.tail_sums import side_above, split

_NO_COUNT = -1.0  # a key in the memo that no table has


@inline
def _jump(cut: Cut, depth: float) -> float:
    """The shift at which outcome -depth is as likely as outcome 0."""
    return log_weight(cut, -depth, 0.0) / depth


@scalar
def _log_p(cut: Cut, depth: float, shift: float) -> tuple[float, float]:
    """The log probability above the cut and from -depth down, and its derivative in the shift."""
    log_odds, above, below = split(cut, shift)
    far_shift = -moved_shift(cut, 1.0 - depth, shift)
    far = side_above(mirrored(moved(cut, 1.0 - depth)), far_shift, math.exp(far_shift))
    ratio = math.exp(log_weight(cut, -depth, shift) + far.scale - above.scale) * far.mass / above.mass
    mean = (above.mean - ratio * (far.mean + depth - 1.0)) / (1.0 + ratio)
    log_above = log_expit(log_odds)
    overall = math.exp(log_above) * (above.mean + below.mean) - below.mean
    return log_above + math.log1p(ratio), mean - overall


@inline
def _first_jump(cut: Cut, log_alpha: float, depth: float) -> float:
    """The greatest depth whose jump reaches alpha, by the secant method on whole numbers, from a guess."""
    reaches, fails = 1.0, min(cut.a, cut.d) + 1.0
    last_depth, last_miss = depth, math.inf  # so that the first step is to a neighbour
    while fails - reaches > 1.0:
        depth = min(max(depth, reaches + 1.0), fails - 1.0)
        miss = _log_p(cut, depth, _jump(cut, depth))[0] - log_alpha
        reaches, fails = (depth, fails) if miss > -1e-13 else (reaches, depth)  # equality counts
        aim = depth + miss * (depth - last_depth) / (last_miss - miss) // 1.0
        last_depth, last_miss = depth, miss
        depth = aim if reaches <= aim <= fails else reaches + (fails - reaches) // 2.0
    return reaches


@inline
def _widening(level: Level) -> float:
    """How many standard deviations a normal bound moves when alpha is halved."""
    widening = recall(level, _NO_COUNT, _NO_COUNT)
    if math.isnan(widening):
        log_alpha = log_expit(level.log_odds)
        halved = normal_quantile(log_alpha - math.log(2.0 - math.exp(log_alpha)))
        widening = remember(level, _NO_COUNT, _NO_COUNT, normal_quantile(level.log_odds) - halved)
    return widening


@scalar
def sterne_shift(cut: Cut, level: Level) -> float:
    """The least shift at which the outcomes no likelier than outcome 0 have the level's probability."""
    one_tail, deepest = lower_shift(cut, level), min(cut.a, cut.d)
    if one_tail <= _jump(cut, deepest):
        return one_tail
    log_alpha = log_expit(level.log_odds)
    # The guess mirrors outcome 0 in the mode, with the bound moved as halving alpha would move a normal one.
    guess = 2.0 * mode(mirrored(cut), max(_widening(level) * math.sqrt(precision(cut)) - one_tail, 0.0))
    depth = _first_jump(cut, log_alpha, guess)
    shift = high = _jump(cut, depth)
    if depth == deepest:
        return shift
    low = _jump(cut, depth + 1.0)
    for _ in range(100):
        log_p, slope = _log_p(cut, depth + 1.0, shift)
        step = (log_alpha - log_p) / abs(slope)
        previous = shift
        shift, low, high = bracketed(shift, step, low, high)
        if abs(shift - previous) < 1e-14 * (1.0 + abs(shift)):
            break
    return shift
