"""An upper limit on a permutation tail that is too small to sample.

Let each document join the target on its own, with log odds θ·score + λ. For any θ ≥ 0 and any λ, the
subsets of n documents whose scores reach s then number at most

    exp(Σ log(1 + exp(θ·score + λ)) - θ·s - λ·n) · P(just n join),

which is Chernoff's argument. The last factor is at most 0.4689 over the standard deviation of the number
that join (Baillon, Cominetti and Vaisman 2016). Newton's method finds the θ and λ that make this least.
"""

import math
from typing import Any

import numba
import numpy as np

from lexsig.core.threads import map_in_threads
from lexsig.documents.reassigning import FLOATS, INTEGERS, jobs_of
from lexsig.documents.residuals import Floats, Integers, Residuals, weight
from lexsig.numerics.jit import kernel, scalar

_MODE_BOUND = 0.4689
_STEPS_PER_SCORE = 500


def log_tail_limits(scores: Residuals, sums: Floats, chosen: int, words: Integers) -> Floats:
    """For each of these words, the log of a limit on the chance of a sum as far out on the same side."""
    # Documents of one length that lack the word have one score, which is listed once, with its `copies`.
    lengths, first, kinds, sizes = np.unique(scores.lengths, return_index=True, return_inverse=True, return_counts=True)
    class_lengths = scores.class_lengths[scores.classes[first]]
    listed = scores.starts[words + 1] - scores.starts[words] + len(lengths)
    limits = np.zeros(len(sums))

    def run(job: Integers) -> None:
        counts = (scores.starts, scores.docs, scores.weighted)
        model = (scores.rates, scores.bursts, scores.means, kinds, lengths, class_lengths, sizes)
        scratch = np.empty((2, len(kinds) + len(lengths)))
        _log_subsets(job, chosen, *counts, *model, sums, scores.tolerances, *scratch, limits)

    list(map_in_threads(run, jobs_of(words, listed * _STEPS_PER_SCORE)))
    documents = len(kinds)
    return limits[words] - (math.lgamma(documents + 1) - math.lgamma(chosen + 1) - math.lgamma(documents - chosen + 1))


@kernel(
    *(INTEGERS, numba.int64, INTEGERS, INTEGERS, FLOATS, FLOATS, FLOATS, FLOATS, INTEGERS, FLOATS, FLOATS, INTEGERS),
    *(FLOATS, FLOATS, numba.float64[::1], numba.float64[::1], numba.float64[::1]),
)
def _log_subsets(
    words: Any, chosen: int,
    starts: Any, docs: Any, weighted: Any,
    rates: Any, bursts: Any, means: Any, kinds: Any, lengths: Any, class_lengths: Any, sizes: Any,
    observed: Any, tolerances: Any, scores: Any, copies: Any, limits: Any,
) -> None:  # fmt: skip
    for word in words:
        unit = 1.0 / observed[word]  # so that the sum to reach is 1
        for kind in range(len(lengths)):
            expected = rates[word] * weight(class_lengths[kind], bursts[word]) * lengths[kind]
            scores[kind] = -unit * (expected + means[word])
            copies[kind] = sizes[kind]
        listed = len(lengths)
        for entry in range(starts[word], starts[word + 1]):
            kind = kinds[docs[entry]]
            scores[listed], copies[listed] = scores[kind] + unit * weighted[entry], 1.0
            copies[kind] -= 1.0
            listed += 1
        reach = 1.0 - abs(unit) * tolerances[word]
        limits[word] = _least_bound(scores[:listed], copies[:listed], reach, chosen, len(kinds))


@scalar
def _least_bound(scores: Any, copies: Any, reach: float, chosen: int, documents: int) -> float:
    theta, shift = 0.0, math.log(chosen / (documents - chosen))
    bound, variance, theta_step, shift_step, gain = _newton_step(scores, copies, reach, chosen, theta, shift)
    damping = 1.0
    for _ in range(200):
        if not gain * damping > 1e-4:
            break
        new_theta, new_shift = max(theta + damping * theta_step, 0.0), shift + damping * shift_step
        trial = _newton_step(scores, copies, reach, chosen, new_theta, new_shift)
        if trial[0] < bound:
            theta, shift, damping = new_theta, new_shift, 1.0
            bound, variance, theta_step, shift_step, gain = trial
        else:
            damping /= 4
    return bound + math.log(min(1.0, _MODE_BOUND / math.sqrt(variance)))


@scalar
def _newton_step(
    scores: Any, copies: Any, reach: float, chosen: int, theta: float, shift: float
) -> tuple[float, float, float, float, float]:
    """The exponent, the variance of the number that join, the step in θ and λ, and twice its gain."""
    bound, sum_gap, size_gap = -theta * reach - shift * chosen, reach, float(chosen)
    variance = covariance = sum_variance = 0.0
    for i in range(len(scores)):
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
