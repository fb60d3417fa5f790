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
from lexsig.documents.entries import FLOATS, INTEGERS, Floats, Integers, read_only
from lexsig.documents.reassigning import jobs_of
from lexsig.documents.residuals import SCORES, Scores, weight
from lexsig.numerics.jit import kernel, scalar

_MODE_BOUND = 0.4689
_STEPS_PER_SCORE = 500


class _Kinds(NamedTuple):
    """Documents of one length that lack a word have one score, which is listed once, with its number of copies."""

    of_documents: Integers
    examples: Integers  # a document of each kind
    sizes: Integers


def log_tail_limits(scores: Scores, sums: Floats, chosen: int, words: Integers) -> Floats:
    """For each of these words, the log of a limit on the chance of a sum as far out on the same side."""
    _, examples, of_documents, sizes = np.unique(
        scores.lengths, return_index=True, return_inverse=True, return_counts=True
    )
    kinds = read_only(_Kinds(*(column.astype(np.int64) for column in (of_documents, examples, sizes))))
    documents = len(scores.lengths)
    listed = scores.starts[words + 1] - scores.starts[words] + len(sizes)
    limits = np.zeros(len(sums))

    def run(job: Integers) -> None:
        _log_subsets(job, chosen, scores, kinds, sums, *np.empty((2, documents + len(sizes))), limits)

    list(map_in_threads(run, jobs_of(words, listed * _STEPS_PER_SCORE)))
    return limits[words] - (math.lgamma(documents + 1) - math.lgamma(chosen + 1) - math.lgamma(documents - chosen + 1))


@kernel(
    INTEGERS, numba.int64, SCORES, numba.types.NamedUniTuple(INTEGERS, 3, _Kinds), FLOATS, *[numba.float64[::1]] * 3
)
def _log_subsets(
    words: Any, chosen: int, scores: Scores, kinds: _Kinds, observed: Any, values: Any, copies: Any, limits: Any
) -> None:
    for word in words:
        unit = 1.0 / observed[word]  # so that the sum to reach is 1
        listed = len(kinds.sizes)
        for kind in range(listed):
            doc = kinds.examples[kind]
            its_weight = weight(scores.class_lengths[scores.classes[doc]], scores.bursts[word])
            values[kind] = -unit * (scores.rates[word] * its_weight * scores.lengths[doc] + scores.means[word])
            copies[kind] = kinds.sizes[kind]
        for entry in range(scores.starts[word], scores.starts[word + 1]):
            kind = kinds.of_documents[scores.docs[entry]]
            values[listed], copies[listed] = values[kind] + unit * scores.weighted[entry], 1.0
            copies[kind] -= 1.0
            listed += 1
        reach = 1.0 - abs(unit) * scores.tolerances[word]
        limits[word] = _least_bound(values[:listed], copies[:listed], reach, chosen, len(scores.lengths))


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
