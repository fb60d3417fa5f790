"""Lower bounds for a whole chunk of small counts, which are nearly all counts. Other rows are left NaN.

Most pairs occur once, and their bound needs no search. The rest go to lanes.py.
"""

import math
from typing import Any

from lexsig.numerics.cut import Cut, binomial_cut, cut_below, even_odds, is_whole, weight_ratio
from lexsig.numerics.fractional import count_below, log_fall, rescaled_cut, share_above
from lexsig.numerics.gamma_quantile import CURVE_FLOATS, clear_curve
from lexsig.numerics.jit import fma, inline, scalar, stack_floats
from lexsig.numerics.lanes import COUNT_LIMIT, LOWEST_LEVEL, QUEUES_FLOATS, clear, drain, enqueue, recall_binomial
from lexsig.numerics.level import Level
from lexsig.numerics.logarithms import exponential
from lexsig.numerics.near_poisson import odds_of_fraction, odds_of_whole_counts
from lexsig.numerics.normal import log_expit
from lexsig.numerics.series import EXACT_BELOW, smallness

_TERMS = 8
_FEW_TERMS_BELOW = 0.06  # the odds of a tail up to which those terms leave out less than 1e-15 of it
_GUESS_EXACT_BELOW = 3e-8
_WINDOW = 512


@inline
def _guess_for_one(cut: Cut, target: float) -> float:
    """exp(shift) where one outcome lies below the cut, with a relative error under target²/10."""
    return target / (1.0 + even_odds(cut) * weight_ratio(cut, 1.0) * target)


@inline
def _growth_for_one(cut: Cut, target: float) -> float:
    """The same in full. The tail's odds are a power series in it, and one step of Halley's method finds the root."""
    guess = _guess_for_one(cut, target)
    odds = even_odds(cut) * guess
    weight, value, slope, bend = 1.0, 1.0, 1.0, 0.0  # the series and its derivatives, scaled by the guess
    for outcome in range(1, _TERMS):
        weight *= odds * weight_ratio(cut, float(outcome))
        value += weight
        slope = fma(outcome + 1.0, weight, slope)
        bend = fma(0.5 * outcome * (outcome + 1.0), weight, bend)
    miss = fma(-guess, value, target)
    return guess + guess * (miss * slope / (guess * slope * slope + miss * bend))


@inline
def _is_one(a: float, d: float) -> bool:
    """Whether the table is scored at a count of 1, as it is when its own is less."""
    return (min(a, d) > 0.0) & (min(a, d) <= 1.0)


@inline
def _fall_below_one(n11: Any, n22: Any, log_alpha: float, out: Any) -> None:
    below = 0
    for row in range(len(out)):
        below += min(n11[row], n22[row]) < 1.0
    for row in range(len(out) if below else 0):
        fall = log_fall(min(n11[row], n22[row], 1.0), log_alpha)
        out[row] *= exponential(fall) if fall > LOWEST_LEVEL else math.nan


@inline
def _score_ones(n11: Any, n12: Any, n21: Any, n22: Any, target: float, out: Any) -> None:
    if target < _GUESS_EXACT_BELOW:
        for row in range(len(out)):
            cut = rescaled_cut(n11[row], n12[row], n21[row], n22[row], 1.0)
            out[row] = even_odds(cut) * _guess_for_one(cut, target) if _is_one(n11[row], n22[row]) else math.nan
    elif target < _FEW_TERMS_BELOW:
        for row in range(len(out)):
            cut = rescaled_cut(n11[row], n12[row], n21[row], n22[row], 1.0)
            out[row] = even_odds(cut) * _growth_for_one(cut, target) if _is_one(n11[row], n22[row]) else math.nan


@inline
def _list_unscored(out: Any, start: int, rows: Any) -> int:
    """Put a window's rows that are still NaN into `rows`, with no branch to mispredict. Returns how many they are."""
    count, window = 0, out[start : start + _WINDOW]
    for position in range(len(window)):
        rows[count] = start + position
        count += math.isnan(window[position])
    return count


@inline
def _suits_lanes(cut: Cut, level: Level) -> bool:
    count = min(cut.a, cut.d)
    if not 0.0 < count < COUNT_LIMIT - 1.0:
        return False
    return count < 100.0 or smallness(cut, level) >= EXACT_BELOW  # else the series is quicker


@scalar
def rare_odds_lower(n11: Any, n12: Any, n21: Any, n22: Any, level: Level, out: Any) -> None:
    """Fill `out` with the bound on the odds ratio where it is found, and else with NaN."""
    if level.log_odds <= LOWEST_LEVEL:
        return
    _score_ones(n11, n12, n21, n22, math.exp(level.log_odds), out)
    queues, rows = stack_floats(QUEUES_FLOATS), stack_floats(_WINDOW)
    clear(queues)
    for start in range(0, len(out), _WINDOW):
        for position in range(_list_unscored(out, start, rows)):
            row = int(rows[position])
            a, b, c, d = n11[row], n12[row], n21[row], n22[row]
            least = min(a, d)
            if not _suits_lanes(cut_below(a, b, c, d), level):
                continue
            out[row], count = 1.0, count_below(least)
            share = share_above(least) if least > count else 0.0
            enqueue(queues, rescaled_cut(a, b, c, d, count), 1.0 - share, row, level, out)
            if share > 0.0:
                enqueue(queues, rescaled_cut(a, b, c, d, count + 1.0), share, row, level, out)
    drain(queues, level, out)
    _fall_below_one(n11, n22, log_expit(level.log_odds), out)


@scalar
def rare_clopper_lower(n11: Any, n12: Any, n21: Any, n22: Any, level: Level, out: Any) -> None:
    """Fill `out` with the bound on the proportion where it is found, and else with NaN."""
    if level.log_odds <= LOWEST_LEVEL:
        return
    odds_of_whole_counts(n11, n12, level, out)
    curve = stack_floats(CURVE_FLOATS)
    clear_curve(curve)
    queues, rows = stack_floats(QUEUES_FLOATS), stack_floats(_WINDOW)
    clear(queues)
    for start in range(0, len(out), _WINDOW):
        unscored = _list_unscored(out, start, rows)
        for position in range(unscored):  # a loop of its own, in which the reads of memory overlap
            row = int(rows[position])
            if not is_whole(n11[row]):
                out[row] = odds_of_fraction(n11[row], n12[row], curve, level)
            elif n11[row] < COUNT_LIMIT:
                out[row] = recall_binomial(binomial_cut(n11[row], n12[row]), level)
        for position in range(unscored):
            row = int(rows[position])
            cut = binomial_cut(n11[row], n12[row])
            if math.isnan(out[row]) and is_whole(n11[row]) and is_whole(n12[row]) and _suits_lanes(cut, level):
                out[row] = 1.0
                enqueue(queues, cut, 1.0, row, level, out)
    drain(queues, level, out)
    for row in range(len(out)):
        out[row] /= 1.0 + out[row]
