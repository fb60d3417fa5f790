"""Adjust p-values for the size of their family, in log space.

Hypotheses of the family that have no row count as p = 1, as with the `n` of R's `p.adjust`.
"""

import math
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from lexsig.core.errors import CountError
from lexsig.core.options import Choice
from lexsig.numerics.jit import inline, kernel, reads

BH, BY, HOLM, BONFERRONI = range(4)
METHOD = Choice("How to adjust.", ("bh", "by", "holm", "bonferroni"))


@inline
def _harmonic(m: float) -> float:
    if m > 200.0:
        return math.log(m) + np.euler_gamma + 1 / (2 * m) - 1 / (12 * m**2) + 1 / (120 * m**4)
    total = 0.0
    for i in range(int(m)):
        total += 1.0 / (i + 1)
    return total


@kernel(numba.float64[::1], reads(numba.int64), reads(numba.float64), numba.int64)
def _adjust_sorted(log10p: Any, edges: Any, families: Any, method: int) -> None:
    """In place. Each group is a run between two edges, sorted from its smallest p up."""
    for group, m in enumerate(families):
        run = log10p[edges[group] : edges[group + 1]]
        if method in (BH, BY):  # Benjamini and Hochberg (1995); Benjamini and Yekutieli (2001)
            least, scale = 0.0, m * _harmonic(m) if method == BY else m
            for i in range(len(run) - 1, -1, -1):
                run[i] = least = min(least, run[i] + math.log10(scale / (i + 1)))
        else:  # Holm (1979)
            most = -math.inf
            for i in range(len(run)):
                run[i] = most = max(most, min(0.0, run[i] + math.log10(m - i if method == HOLM else m)))


def adjusted_log10p(log10p: Any, family: Any, groups: Any, method: int) -> NDArray[np.float64]:
    """`groups` numbers each row's family from 0, or is None for one family. A missing p stays missing."""
    log10p = np.asarray(log10p, dtype=np.float64)
    family = np.broadcast_to(np.asarray(family, dtype=np.float64), log10p.shape)
    if (log10p > 0.0).any():
        raise ValueError(f"a p-value is above 1: its log10 is {np.nanmax(log10p)}")
    order = np.flatnonzero(~(np.isnan(log10p) | np.isnan(family)))
    order = order[np.argsort(log10p[order])]
    edges = np.unique([0, len(order)])
    if groups is not None:
        order = order[np.argsort(groups[order], kind="stable")]
        edges = np.union1d(edges, np.flatnonzero(np.diff(groups[order])) + 1)
    values, result = log10p[order], np.full(len(log10p), np.nan)
    _adjust_sorted(values, edges, _family_sizes(family[order], edges), method)
    result[order] = values
    return result


def _family_sizes(family: NDArray[np.float64], edges: NDArray[np.int64]) -> NDArray[np.float64]:
    sizes, tests = family[edges[:-1]], np.diff(edges)
    if (np.repeat(sizes, tests) != family).any():
        raise CountError("family differs between rows that are adjusted together; name their groups with by=")
    for group in np.flatnonzero((sizes < tests) | (sizes == np.inf) | (sizes != np.floor(sizes)))[:1]:
        raise CountError(
            f"family must be a whole number no smaller than the {tests[group]} tests that are adjusted together, "
            f"but is {sizes[group]:g}; if the rows belong to several families, name their groups with by="
        )
    return sizes
