"""Turn the work that chains did into log p and its standard error."""

import math
from typing import NamedTuple

import numpy as np

from lexsig.tables.statistic import Floats

_BEST = 4


class Reading(NamedTuple):
    log_p: float
    error: float


def _log_mean(logs: Floats) -> float:
    return float(np.logaddexp.reduce(logs)) - math.log(len(logs))


def effective_chains(log_weights: Floats) -> float:
    """Kish's effective sample size."""
    if log_weights.max() == -math.inf:
        return 0.0
    weights = np.exp(log_weights - log_weights.max())
    return float(weights.sum() ** 2 / (weights**2).sum())


def from_ascents(log_weights: Floats) -> Reading:
    """Each weight is an unbiased estimate of p. One more of the heaviest allows for those too rare to be seen."""
    log_p = _log_mean(log_weights)
    ratios = np.exp(log_weights - log_p)
    return Reading(log_p, math.sqrt(((ratios - 1.0) ** 2).sum() + ratios.max() ** 2) / len(ratios))


def from_round_trips(ascents: Floats, descents: Floats) -> tuple[Reading, float]:
    """For chains that were hurried. Also returns their lag, the gap between the two ways, which falls with effort.

    A chain trails behind the pull, so its log weight is too low on the way up and too high on the way down, by
    about as much (Crooks 1999). Chains can also settle in different modes, of which the heaviest count. So the
    error holds a sixth of the lag (three errors then reach either end), and the spread of the heaviest few chains.
    """
    middles = 0.5 * (ascents + descents)
    arrived = np.argsort(-middles, kind="stable")[: np.isfinite(middles).sum()]
    if len(arrived) < 2:
        return Reading(math.nan, math.inf), math.inf
    heavier = arrived[: max(_BEST, len(arrived) // 2)]
    lag = max(float((descents[heavier] - ascents[heavier]).mean()), 0.0)
    best = middles[arrived[:_BEST]]
    spread = max(float(best[0] - best[-1]), math.sqrt(lag / 2.0 / len(best)), from_ascents(middles).error)
    return Reading(_log_mean(middles), math.hypot(spread, lag / 6.0)), lag
