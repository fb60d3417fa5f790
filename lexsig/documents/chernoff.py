"""An upper limit on a permutation tail that is too small to sample.

Let each document join the target on its own, with log odds θ·score + λ. For any θ ≥ 0 and any λ, the
subsets of n documents whose scores reach s then number at most

    exp(Σ log(1 + exp(θ·score + λ)) - θ·s - λ·n) · P(just n join),

which is Chernoff's argument. The last factor is at most 0.4689 over the standard deviation of the number
that join (Baillon, Cominetti and Vaisman 2016). Newton's method finds the θ and λ that make this least.
"""

import math
from typing import Any, NamedTuple

import numba
import numpy as np

from lexsig.core.threads import map_in_threads
from lexsig.documents.entries import FLOATS, INTEGERS, Floats, Integers, read_only, sum_by
from lexsig.documents.reassigning import jobs_of
from lexsig.documents.residuals import SCORES, Scores, weight
from lexsig.numerics.jit import kernel, scalar

_MODE_BOUND = 0.4689
_STEPS_PER_SCORE = 500
_BINS_PER_DOUBLING = 4
_CLOSE_ENOUGH = 1e-2  # to the least exponent; any θ and λ give a true limit


class _Grid(NamedTuple):
    """Narrow bins of length, each within one class. Bin b has the nodes 2b and 2b + 1: its least and greatest length.

    A document that lacks a word is shared between its bin's nodes, so that its length is their mean. The exponent
    is convex in the length, so this can only raise the limit; and the work no longer grows with the documents.
    """

    lower_nodes: Integers  # for each document
    upper_parts: Floats
    lengths: Floats  # for each node
    class_lengths: Floats
    sizes: Floats
    spans: Floats  # the farthest that a document was moved to the node


def log_tail_limits(scores: Scores, sums: Floats, chosen: int, words: Integers) -> Floats:
    """For each of these words, the log of a limit on the chance of a sum as far out on the same side."""
    grid, documents = _grid_of(scores), len(scores.lengths)
    listed = scores.starts[words + 1] - scores.starts[words] + len(grid.sizes)
    limits = np.zeros(len(sums))

    def run(job: Integers) -> None:
        _log_subsets(job, chosen, scores, grid, sums, np.empty((2, documents + len(grid.sizes))), limits)

    list(map_in_threads(run, jobs_of(words, listed * _STEPS_PER_SCORE)))
    return limits[words] - log_ways(documents, chosen)


def log_ways(documents: int, chosen: int) -> float:
    """The log of the number of ways to choose so many documents."""
    return math.lgamma(documents + 1) - math.lgamma(chosen + 1) - math.lgamma(documents - chosen + 1)


def _grid_of(scores: Scores) -> _Grid:
    lengths = scores.lengths
    steps = np.floor(_BINS_PER_DOUBLING * np.log2(lengths)).astype(np.int64)
    _, examples, bins = np.unique(scores.classes << 32 | steps, return_index=True, return_inverse=True)
    least, greatest = lengths[examples], lengths[examples]
    np.minimum.at(least, bins, lengths)
    np.maximum.at(greatest, bins, lengths)
    upper_parts = (lengths - least[bins]) / np.maximum(greatest - least, 1.0)[bins]
    sizes = np.column_stack([sum_by(bins, 1.0 - upper_parts), sum_by(bins, upper_parts)])
    spans = (greatest - least) * (sum_by(bins, upper_parts * (1.0 - upper_parts)) > 0.0)
    class_lengths = scores.class_lengths[scores.classes[examples]]
    nodes = (np.column_stack([least, greatest]).ravel(), class_lengths.repeat(2), sizes.ravel(), spans.repeat(2))
    return read_only(_Grid(2 * bins.astype(np.int64), upper_parts, *nodes))


@kernel(
    *(INTEGERS, numba.int64, SCORES, numba.types.NamedTuple([INTEGERS, *[FLOATS] * 5], _Grid)),
    *(FLOATS, numba.float64[:, ::1], numba.float64[::1]),
)
def _log_subsets(words: Any, chosen: int, scores: Scores, grid: _Grid, sums: Any, scratch: Any, limits: Any) -> None:
    values, copies = scratch[0], scratch[1]
    for word in words:
        unit = 1.0 / sums[word]  # so that the sum to reach is 1
        listed, moved = len(grid.sizes), 0.0
        for node in range(listed):
            slope = unit * scores.rates[word] * weight(grid.class_lengths[node], scores.bursts[word])
            values[node], copies[node] = -slope * grid.lengths[node] - unit * scores.means[word], grid.sizes[node]
            moved = max(moved, abs(slope) * grid.spans[node])
        for entry in range(scores.starts[word], scores.starts[word + 1]):
            node, part = grid.lower_nodes[scores.docs[entry]], grid.upper_parts[scores.docs[entry]]
            if_unused = values[node] + part * (values[node + 1] - values[node])
            values[listed], copies[listed] = if_unused + unit * scores.weighted[entry], 1.0
            copies[node] -= 1.0 - part
            copies[node + 1] -= part
            listed += 1
        reach = 1.0 - abs(unit) * scores.tolerances[word]
        bound, variance, theta = _least_bound(values[:listed], copies[:listed], reach, chosen, len(scores.lengths))
        variance *= math.exp(-theta * moved)  # log p(1 - p) moves by no more than the log odds do
        limits[word] = bound + (math.log(_MODE_BOUND / math.sqrt(variance)) if variance > _MODE_BOUND**2 else 0.0)


@scalar
def _least_bound(scores: Any, copies: Any, reach: float, chosen: int, documents: int) -> tuple[float, float, float]:
    """The least exponent, with the variance of the number that join there, and θ."""
    theta, shift = 0.0, math.log(chosen / (documents - chosen))
    bound, variance, theta_step, shift_step, gain = _newton_step(scores, copies, reach, chosen, theta, shift)
    damping = 1.0
    for _ in range(200):
        if not gain * damping > _CLOSE_ENOUGH:
            break
        new_theta, new_shift = max(theta + damping * theta_step, 0.0), shift + damping * shift_step
        trial = _newton_step(scores, copies, reach, chosen, new_theta, new_shift)
        if trial[0] < bound:
            theta, shift, damping = new_theta, new_shift, 1.0
            bound, variance, theta_step, shift_step, gain = trial
        else:
            damping /= 4
    return bound, variance, theta


@scalar
def _newton_step(
    scores: Any, copies: Any, reach: float, chosen: int, theta: float, shift: float
) -> tuple[float, float, float, float, float]:
    """The exponent, the variance of the number that join, the step in θ and λ, and twice its gain."""
    bound, sum_gap, size_gap = -theta * reach - shift * chosen, reach, float(chosen)
    variance = covariance = sum_variance = 0.0
    for i in range(len(scores)):
        if abs(copies[i]) < 1e-9:  # a node with no document
            continue
        log_odds = theta * scores[i] + shift
        small = math.exp(-abs(log_odds))
        joining = copies[i] * (1.0 if log_odds > 0.0 else small) / (1.0 + small)
        spread = copies[i] * small / (1.0 + small) ** 2
        bound += copies[i] * (max(log_odds, 0.0) + math.log1p(small))
        size_gap -= joining
        sum_gap -= joining * scores[i]
        variance += spread
        covariance += spread * scores[i]
        sum_variance += spread * scores[i] ** 2
    determinant = variance * sum_variance * (1.0 + 1e-12) - covariance**2
    theta_step = (variance * sum_gap - covariance * size_gap) / determinant
    shift_step = (size_gap - covariance * theta_step) / variance
    return bound, variance, theta_step, shift_step, theta_step * sum_gap + shift_step * size_gap
