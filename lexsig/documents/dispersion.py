"""How unevenly documents share a count: its design effect, and Gries's (2008) DP.

A counting kernel sums two terms over the documents that hold a pair, and then asks for the two statistics.
Throughout, a document has `count` of the pair's `total`, and `share` of its group's length.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexsig.documents.entries import sum_by
from lexsig.numerics.jit import inline

_LEAST_REST = 1e-12  # of a group, outside one document
_LEAST_FREEDOM = 0.1  # keeps the margin finite for a group that is all one document
# Both are fitted, to the most power at which bounds covered in simulations and on random splits of real corpora.
_MARGIN = 5.0
_MOST_SPREAD_CREDIT = 2.0

_BASELINE, _DOCUMENTS, _GROUP_MARGIN = range(3)


def margin(concentration: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far to distrust a variance that documents with this Σ share² gave, as Student's t does.

    One over that sum is Kish's effective number of documents, and one less is the degrees of freedom.
    """
    return np.asarray(_MARGIN * concentration / np.maximum(1.0 - concentration, _LEAST_FREEDOM))


def group_constants(shares: NDArray[np.float64], groups: NDArray[Any], group_count: int) -> NDArray[np.float64]:
    """A row for each group, for `design_effect_at`, from every document's share and group."""
    constants = np.empty((group_count, 3))
    constants[:, _BASELINE] = sum_by(groups, shares**2 / np.maximum(1.0 - shares, _LEAST_REST), group_count)
    constants[:, _DOCUMENTS] = sum_by(groups, shares > 0.0, group_count)
    constants[:, _GROUP_MARGIN] = margin(sum_by(groups, shares**2, group_count))
    return constants


@inline
def deviation_term(count: float, total: float, share: float) -> float:
    """What a document adds to Σ (count - total·share)² / (1 - share), beyond what it would with no use."""
    return count * (count - 2.0 * total * share) / max(1.0 - share, _LEAST_REST)


@inline
def overlap_term(count: float, total: float, share: float) -> float:
    """The uses in this document that an even spread would have put there too."""
    return min(count, total * share)


@inline
def design_effect_at(rate: float, deviations: float, total: float, docs: float, constants: Any) -> float:
    """The variance of a count across documents over its binomial variance, as a lower bound should take it.

    It is from 1 to `total`. `rate` is the total over its group's length.
    """
    if docs >= total or constants[_DOCUMENTS] < 2.0:
        return 1.0
    effect = (deviations / total + total * constants[_BASELINE]) / max(1.0 - rate, _LEAST_REST)
    if effect <= 1.0:
        return 1.0
    # Only the part beyond the binomial variance is in doubt, and its share enters squared (Satterthwaite 1946).
    effect *= 1.0 + constants[_GROUP_MARGIN] * (1.0 - 1.0 / effect) ** 2
    effective_count = max(total / effect, 1.0)
    # One burst brings that count down to 1, however many other documents have the pair. They still speak for it.
    effective_count += _MOST_SPREAD_CREDIT * max(1.0 - effective_count / docs, 0.0)
    return max(float(total / effective_count), 1.0)


@inline
def dp(overlap: float, total: float) -> float:
    """Half of Σ |count/total - share|: 0 for an even spread, and near 1 for uses that are all in one place."""
    return max(0.0, 1.0 - overlap / total)
