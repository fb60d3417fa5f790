"""Score every word in every document, for a test that sums the scores of the target's documents.

A score is a standardised residual, weight · (count - rate · length), less its mean. The weight makes its
variance alike in long and short documents, so the test holds even where one group's documents are the longer. Nothing
here depends on which documents are the target, which keeps the permutation test exact.

Weights are shared within narrow classes of length. The documents that lack a word then enter a sum only
through each class's total length, and the work follows the counts that are not zero.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexsig.numerics.jit import inline

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_CLASSES_PER_DOUBLING = 2


@inline
def weight(length: Any, burst: Any) -> Any:
    """One over a count's standard deviation, up to a factor, if rates vary between documents (a
    negative binomial count). `burst` is the rate's variance over its mean."""
    return 1.0 / np.sqrt(length * (1.0 + burst * length))


class Residuals:
    """The scores, from counts above zero that are sorted by word. Words and documents count from 0."""

    def __init__(self, words: Integers, docs: Integers, counts: Floats) -> None:
        self.words, self.docs = words, np.ascontiguousarray(docs)
        self.starts = np.append(0, np.bincount(words).cumsum())
        self.lengths = _sum_by(docs, counts)
        classes, self.classes = np.unique(np.round(_CLASSES_PER_DOUBLING * np.log2(self.lengths)), return_inverse=True)
        self.class_lengths = 2.0 ** (classes / _CLASSES_PER_DOUBLING)

        # Moments of c(c - 1), to which a single use in a short document adds nothing.
        totals = _sum_by(words, counts)
        repeats = _sum_by(words, counts * (counts - 1) / self.lengths[docs])
        self.bursts = np.maximum(repeats / totals - totals / self.lengths.sum(), 0.0)

        weights = weight(self.class_lengths[self.classes[docs]], self.bursts[words])
        self.weighted = weights * counts
        self.tolerances = 1e-11 * _sum_by(words, self.weighted)  # sums this close are tied
        # Each document's say in the rate goes by its precision. Were short documents heard more, their
        # lacking a rare word would lift the residuals of all the long ones together.
        typical = self.class_lengths[self.classes]
        self.rates = _sum_by(words, self.weighted * weights * typical[docs])
        self.rates /= self._weighted_sum(self.lengths * typical, power=2)

        total = len(self.lengths)
        self.means = (_sum_by(words, self.weighted) - self.rates * self._weighted_sum(self.lengths)) / total
        expected = self.rates[words] * weights * self.lengths[docs]
        self._squares = _sum_by(words, self.weighted * (self.weighted - 2 * expected))
        self._squares += self.rates**2 * self._weighted_sum(self.lengths**2, power=2) - total * self.means**2

    def sums(self, chosen: NDArray[np.bool_]) -> Floats:
        """Each word's sum of scores over these documents."""
        sums = _sum_by(self.words, self.weighted * chosen[self.docs])
        sums -= self.rates * self._weighted_sum(self.lengths * chosen) + self.means * chosen.sum()
        return np.where(np.abs(sums) > self.tolerances, sums, 0.0)

    def deviations(self, chosen: int) -> Floats:
        """The standard deviation of each word's sum over that many documents, chosen at random."""
        total = len(self.lengths)
        return np.sqrt(
            np.maximum(self._squares, self.tolerances**2) * (chosen / total) * (total - chosen) / (total - 1)
        )

    def _weighted_sum(self, by_document: Floats, power: int = 1) -> Floats:
        sums = np.zeros(len(self.bursts))
        for length, total in zip(self.class_lengths, _sum_by(self.classes, by_document), strict=True):
            sums += weight(length, self.bursts) ** power * total
        return sums


def _sum_by(keys: Integers, values: Floats) -> Floats:
    return np.asarray(np.bincount(keys, values), np.float64)
