"""How unevenly documents share a count: its design effect, and Gries's (2008) DP.

A counting kernel sums two terms over the documents that hold a pair, and then asks for the two statistics.
Throughout, a document has `count` of the pair's `total`, and `share` of its group's length.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexsig.numerics.jit import inline

_LEAST_REST = 1e-12  # of a group, outside one document


def group_constants(shares: NDArray[np.float64], groups: NDArray[Any], group_count: int) -> NDArray[np.float64]:
    """A row for each group, for `design_effect`, from every document's share and group."""
    constants = np.empty((group_count, 2))
    constants[:, 0] = np.bincount(groups, shares**2 / np.maximum(1.0 - shares, _LEAST_REST), group_count)
    constants[:, 1] = np.bincount(groups, shares > 0.0, group_count)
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
def design_effect(deviations: float, total: float, docs: float, constants: Any) -> float:
    """The variance of a count across documents over its binomial variance, and at least 1."""
    if total <= 1.0 or constants[1] < 2.0:
        return 1.0
    return max(1.0, float(deviations / total + total * constants[0]))


@inline
def dp(overlap: float, total: float) -> float:
    """Half of Σ |count/total - share|: 0 for an even spread, and near 1 for uses that are all in one place."""
    return max(0.0, 1.0 - overlap / total)
