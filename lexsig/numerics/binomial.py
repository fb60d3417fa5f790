"""The lower bound on a binomial's odds. At counts that are not whole it is the same beta quantile."""

import math

from lexsig.numerics.beta import beta_shift
from lexsig.numerics.bounds import lower_shift
from lexsig.numerics.cut import binomial_cut, is_whole
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.level import Level, recall, remember

_REPEATING = 256.0


@scalar
def binomial_shift(successes: float, failures: float, level: Level) -> float:
    """The bound, as a shift from the cut below this outcome."""
    if is_whole(successes) and is_whole(failures):
        return lower_shift(binomial_cut(successes, failures), level)
    return beta_shift(successes, failures + 1.0, level)


@inline
def binomial_odds(successes: float, failures: float, level: Level) -> float:
    """The bound on the odds of success. Real tables repeat small counts, so those are remembered."""
    repeats = min(successes, failures) < _REPEATING
    odds = recall(level, successes, failures) if repeats else math.nan
    if math.isnan(odds):
        odds = successes / (failures + 1.0) * math.exp(binomial_shift(successes, failures, level))
        if repeats:
            remember(level, successes, failures, odds)
    return odds
