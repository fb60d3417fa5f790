"""Find how hard a table must be pulled, and spread the pulls so that each step does equal work."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexsig.tables.annealing.chains import Chain, Trace
from lexsig.tables.annealing.moves import Ramp
from lexsig.tables.statistic import Floats

_FIRST_PULL, _GROWTH = 0.25, 1.25
_MOST_RUNGS = 200  # the last pull is 6e18
_ARRIVED_RUNGS, _FROZEN_RUNGS, _LEAST_FREEZING_PULL = 2, 4, 100.0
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
    """Raise the pull, with so many sweeps at each, until the chains are mostly at the top or can no longer fall."""
    pulls, heights, arrived, frozen = [0.0], list[float](), 0, 0
    while True:
        trace = Trace(*np.mean([scout.walk(ramp, np.full(sweeps, pulls[-1])) for scout in scouts], axis=0))
        heights.append(trace.log_height[sweeps // 2 :].mean())
        arrived = arrived + 1 if trace.at_top.mean() > 0.4 else 0
        frozen = 0 if trace.falls.any() or pulls[-1] < _LEAST_FREEZING_PULL else frozen + 1
        if arrived == _ARRIVED_RUNGS or frozen == _FROZEN_RUNGS or len(pulls) == _MOST_RUNGS:
            break
        pulls.append(max(_FIRST_PULL, _GROWTH * pulls[-1]))
    # The variance of the log height is the slope of its mean. Noise is smoothed from both sides.
    rising = 0.5 * (np.maximum.accumulate(heights) + np.minimum.accumulate(heights[::-1])[::-1])
    steps = np.sqrt(np.diff(pulls) * np.diff(rising)) + _LEAST_STEP
    return Ladder(np.array(pulls), np.append(0.0, np.cumsum(steps)))
