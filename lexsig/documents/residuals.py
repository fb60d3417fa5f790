"""Score every word in every document, for a test that sums the scores of the target's documents.

A score is a standardised residual, weight · (count - rate · length), less its mean. The weight makes its
variance alike in long and short documents, so the test holds even where one group's documents are the longer. Nothing
here depends on which documents are the target, which keeps the permutation test exact.

Weights are shared within narrow classes of length. The documents that lack a word then enter a sum only
through each class's total length, and the work follows the counts that are not zero.
"""

import math
from typing import Any, NamedTuple

import numba
import numpy as np

from lexsig.documents.entries import (
    ENTRIES,
    FLOATS,
    INTEGERS,
    NUMBERS,
    Entries,
    Flags,
    Floats,
    Integers,
    Numbers,
    read_only,
    sum_by,
)
from lexsig.numerics.jit import inline, kernel, reads, scalar

_CLASSES_PER_DOUBLING = 2
_TIED = 1e-11  # sums are tied if they differ by this share of a word's weighted counts


class Scores(NamedTuple):
    """A word scores weight(class length, burst) · (count - rate · length) - mean in a document."""

    starts: Integers  # as in `Entries`
    docs: Numbers
    weighted: Floats  # weight · count, for each entry
    lengths: Floats  # for each document
    classes: Integers
    class_lengths: Floats  # for each class
    bursts: Floats  # for each word
    rates: Floats
    means: Floats
    tolerances: Floats  # sums this close are tied
    squares: Floats  # the sum of the squared scores

    def deviations(self, chosen: int) -> Floats:
        """The standard deviation of each word's sum over that many documents, chosen at random."""
        total = len(self.lengths)
        squares = np.maximum(self.squares, self.tolerances**2)
        return np.sqrt(squares * (chosen / total) * (total - chosen) / (total - 1))


class Observed(NamedTuple):
    """For each word, under the true groups."""

    sums: Floats  # of the target's scores
    users: Integers  # the documents that use the word, in the group that the sum favours


SCORES = numba.types.NamedTuple([INTEGERS, NUMBERS, FLOATS, FLOATS, INTEGERS, *[FLOATS] * 6], Scores)


@inline
def weight(length: float, burst: float) -> float:
    """One over a count's standard deviation, up to a factor, if rates vary between documents (a
    negative binomial count). `burst` is the rate's variance over its mean."""
    return 1.0 / math.sqrt(length * (1.0 + burst * length))


def scores_of(entries: Entries, lengths: Floats) -> Scores:
    """The scores, where every count and every length is above 0."""
    steps, classes = np.unique(np.round(_CLASSES_PER_DOUBLING * np.log2(lengths)), return_inverse=True)
    classes = classes.astype(np.int64)
    by_class = np.stack([2.0 ** (steps / _CLASSES_PER_DOUBLING), sum_by(classes, lengths), sum_by(classes, lengths**2)])
    weighted, by_word = np.empty(len(entries.counts)), np.empty((5, len(entries.starts) - 1))
    _fit(read_only(entries), lengths, classes, by_class, np.empty(len(steps)), weighted, by_word)
    return read_only(Scores(entries.starts, entries.docs, weighted, lengths, classes, by_class[0], *by_word))


def observe(scores: Scores, in_target: Flags) -> Observed:
    """What the true groups give."""
    observed = Observed(np.empty(len(scores.rates)), np.empty(len(scores.rates), np.int64))
    chosen_lengths = sum_by(scores.classes, scores.lengths * in_target)
    _observe(scores, in_target, int(in_target.sum()), chosen_lengths, *observed)
    return observed


@kernel(ENTRIES, FLOATS, INTEGERS, reads(numba.float64, 2), *[numba.float64[::1]] * 2, numba.float64[:, ::1])
def _fit(
    entries: Entries, lengths: Any, classes: Any, by_class: Any, weights: Any, weighted: Any, by_word: Any
) -> None:
    size = 0.0
    for length in by_class[1]:
        size += length
    for word in range(len(entries.starts) - 1):
        burst = _burst(entries, word, lengths, size)
        # Each document's say in the rate goes by its precision. Were short documents heard more, their
        # lacking a rare word would lift the residuals of all the long ones together.
        exposure = precision = exposure_squares = 0.0
        for k in range(len(weights)):
            weights[k] = weight(by_class[0, k], burst)
            exposure += weights[k] * by_class[1, k]
            precision += weights[k] ** 2 * by_class[0, k] * by_class[1, k]
            exposure_squares += weights[k] ** 2 * by_class[2, k]
        total = evidence = squares = products = 0.0
        for entry in range(entries.starts[word], entries.starts[word + 1]):
            doc = entries.docs[entry]
            its_weight = weights[classes[doc]]
            weighted[entry] = its_weight * entries.counts[entry]
            total += weighted[entry]
            evidence += weighted[entry] * its_weight * by_class[0, classes[doc]]
            squares += weighted[entry] ** 2
            products += weighted[entry] * its_weight * lengths[doc]
        rate = evidence / precision
        mean = (total - rate * exposure) / len(lengths)
        by_word[0, word], by_word[1, word], by_word[2, word], by_word[3, word] = burst, rate, mean, _TIED * total
        by_word[4, word] = squares - 2.0 * rate * products + rate**2 * exposure_squares - len(lengths) * mean**2


@scalar
def _burst(entries: Entries, word: int, lengths: Any, size: float) -> float:
    """From the moments of c(c - 1), to which a single use in a short document adds nothing."""
    total = repeats = 0.0
    for entry in range(entries.starts[word], entries.starts[word + 1]):
        count = entries.counts[entry]
        total += count
        repeats += count * (count - 1.0) / lengths[entries.docs[entry]]
    return max(repeats / total - total / size, 0.0)


@kernel(SCORES, reads(numba.boolean), numba.int64, FLOATS, numba.float64[::1], numba.int64[::1])
def _observe(scores: Scores, in_target: Any, chosen: int, chosen_lengths: Any, sums: Any, users: Any) -> None:
    for word in range(len(sums)):
        total, in_favour = -scores.means[word] * chosen, 0
        for entry in range(scores.starts[word], scores.starts[word + 1]):
            total += scores.weighted[entry] * in_target[scores.docs[entry]]
            in_favour += in_target[scores.docs[entry]]
        for k in range(len(chosen_lengths)):
            total -= scores.rates[word] * weight(scores.class_lengths[k], scores.bursts[word]) * chosen_lengths[k]
        sums[word] = total if abs(total) > scores.tolerances[word] else 0.0
        users[word] = in_favour if sums[word] > 0.0 else scores.starts[word + 1] - scores.starts[word] - in_favour
