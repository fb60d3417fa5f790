"""Find how hard a table must be pulled, and spread the pulls so that each step does equal work."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexsig.tables.annealing.chains import Chain
from lexsig.tables.annealing.moves import Ramp
from lexsig.tables.statistic import Floats

_FIRST_PULL, _GROWTH = 0.25, 1.25
_MOST_RUNGS = 200  # the last pull is 6e18
_STUCK_RUNGS = 12
_LEAST_STEP = 0.1


class Ladder(NamedTuple):
    """Rising pulls from 0, and the length of the path up to each, in standard deviations of the work."""

    pulls: Floats
    lengths: Floats

    def schedule(self, steps: int) -> Floats:
        return np.interp(np.linspace(0.0, self.lengths[-1], steps + 1), self.lengths, self.pulls)


def ramp_to(threshold: float, null_statistics: Sequence[float]) -> Ramp:
    """Heights count from just below the null distribution, which in a sparse table lies far from 0."""
    least, usual = min(null_statistics), float(np.median(null_statistics))
    spread = max(usual - least, 1e-3 * usual, 1e-300)
    base = max(min(least, threshold) - spread, 0.0)
    return Ramp(base, 0.25 * min(spread, threshold - base), threshold - base)


def climb(scouts: Sequence[Chain], ramp: Ramp, sweeps: int) -> Ladder:
    """Raise the pull, with so many sweeps at each, until the chains are mostly at the top or rise no more."""
    pulls, heights, arrivals = [0.0], list[float](), 0
    while True:
        log_heights, at_top = np.mean([scout.walk(ramp, np.full(sweeps, pulls[-1])) for scout in scouts], axis=0)
        heights.append(log_heights[sweeps // 2 :].mean())
        arrivals = arrivals + 1 if at_top.mean() > 0.4 else 0
        is_stuck = len(pulls) > _STUCK_RUNGS and max(heights[-_STUCK_RUNGS:]) - min(heights[-_STUCK_RUNGS:]) < 1e-12
        if (arrivals >= 2 and len(pulls) > 2) or (is_stuck and pulls[-1] > 1e4) or len(pulls) == _MOST_RUNGS:
            break
        pulls.append(max(_FIRST_PULL, _GROWTH * pulls[-1]))
    # The variance of the log height is the slope of its mean. Noise is smoothed from both sides.
    rising = 0.5 * (np.maximum.accumulate(heights) + np.minimum.accumulate(heights[::-1])[::-1])
    steps = np.sqrt(np.diff(pulls) * np.diff(rising)) + _LEAST_STEP
    return Ladder(np.array(pulls), np.append(0.0, np.cumsum(steps)))
