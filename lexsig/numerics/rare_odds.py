"""The lower odds bound of rare pairs, which are nearly all pairs, several rows to an instruction.

It takes the steps of bounds.py, but a fixed number of them, with rational functions for exp and log. Free of
branches and calls, the loop over rows vectorises. A row that has not converged is left to the general solver.
"""

import math
from collections.abc import Callable
from typing import Any

from lexsig.numerics.bounds import CLOSE, householder_step, poisson_correction, poisson_shift
from lexsig.numerics.cut import Cut, cut_below, even_odds, is_whole, mirrored, weight_ratio
from lexsig.numerics.jit import inline, scalar, stack_floats
from lexsig.numerics.level import Level
from lexsig.numerics.tail_sums import FIRST_WEIGHT, NEGLIGIBLE, Sums, add_weight, as_side

_RARE = 8
_SHORT_RUN = 64  # rows at one level; so few that it pays to see which counts they have
Walk = tuple[Sums, float, float]  # the sums so far, the last weight and its outcome


@inline
def _step(cut: Cut, odds: float, walk: Walk) -> Walk:
    sums, weight, outcome = walk
    weight = weight * (odds * weight_ratio(cut, outcome + 1.0)) if weight > NEGLIGIBLE else 0.0
    return add_weight(sums, weight, outcome + 1.5), weight, outcome + 1.0


def _twice(steps: Callable[[Cut, float, Walk], Walk]) -> Callable[[Cut, float, Walk], Walk]:
    """Repetition without a loop, since only innermost loops are vectorised."""
    return inline(lambda cut, odds, walk: steps(cut, odds, steps(cut, odds, walk)))


_eight_steps = _twice(_twice(_twice(_step)))


@inline
def _exp_near_zero(x: float) -> float:
    return (12.0 + x * (x + 6.0)) / (12.0 + x * (x - 6.0))


@inline
def _improve(cut: Cut, target: float, growth: float) -> tuple[float, bool]:
    """A better exp(shift), and whether it is the root."""
    odds, start = even_odds(cut) * growth, (FIRST_WEIGHT, 1.0, 0.0)
    above, last, _ = _eight_steps(cut, odds, _eight_steps(cut, odds, _eight_steps(cut, odds, start)))
    below, _, _ = _eight_steps(mirrored(cut), 1.0 / odds, start)
    wanted, reached = target * below.mass, growth * above.mass
    v = (wanted - reached) / (wanted + reached)
    miss = v * (2.0 + v * v * (2 / 3 + v * v * (2 / 5)))  # log(wanted / reached)
    step = householder_step(miss, as_side(0.0, above), as_side(0.0, below))
    return growth * _exp_near_zero(step), (abs(miss) < CLOSE) & (last <= NEGLIGIBLE)


@scalar
def rare_odds_lower(n11: Any, n12: Any, n21: Any, n22: Any, level: Level, out: Any) -> None:
    """Fill `out` with the bound where it is found, and else with NaN."""
    target = math.exp(level.log_odds) if level.log_odds > -600.0 else math.nan  # else the odds could underflow
    poisson = stack_floats(_RARE)
    for count in range(_RARE):
        needed = len(out) > _SHORT_RUN or count + 1.0 in n11[: len(out)]
        poisson[count] = math.exp(poisson_shift(count + 1.0, True, level)) if needed else math.nan
    for row in range(len(out)):
        cut = cut_below(n11[row], n12[row], n21[row], n22[row])
        growth = poisson[0]
        for count in range(1, _RARE):
            growth = poisson[count] if cut.a > count else growth
        growth *= _exp_near_zero(poisson_correction(cut, cut.a, growth))
        growth, found = _improve(cut, target, _improve(cut, target, growth)[0])
        is_rare = (cut.a <= _RARE) & (cut.a * cut.d > 0.0) & is_whole(min(cut.a, cut.d))
        out[row] = even_odds(cut) * growth if found & is_rare else math.nan
