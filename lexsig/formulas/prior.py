"""Fit the strength of `bayes_lower`'s prior by the Dirichlet-multinomial likelihood."""

import math

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.errors import CountError

WEAKEST, STRONGEST = 1e-6, 1e15


def _shortfall(x: NDArray[np.float64], n: NDArray[np.float64]) -> NDArray[np.float64]:
    """Σ i/(x + i) for i < n, which is n - x·(ψ(x + n) - ψ(x)). Stirling's series takes over before that cancels."""
    from scipy.special import digamma

    share = n / (x + n)
    leading = np.where(share < 1e-4, n * share * (0.5 + share / 6), n - x * np.log1p(n / x))
    series = leading - 0.5 * share - share * (2.0 - share) / (12.0 * x)
    return np.where(x < 1e3, n - x * (digamma(x + n) - digamma(x)), series)


def fitted_strength(pairs: pl.DataFrame) -> float:
    """`pairs` is whole, with f, f1 and q. Each first word draws its second words from Dirichlet(s·q)."""
    from scipy.optimize import brentq

    pairs = pairs.filter(pl.col("f") > 0).with_columns(share=pl.col("f") / pl.col("f1"))
    if pairs.is_empty():
        raise CountError("there are no pairs to fit the strength to")
    # Rare words repeat, so equal terms are gathered. Sorting keeps the sums independent of row order.
    f, q, repeats = pairs.group_by("f", "q").len().sort("f", "q").cast(pl.Float64).to_numpy().T
    f1, words = pairs.group_by("f1").agg(pl.col("share").sum().round()).sort("f1").to_numpy().T

    def slope(log_strength: float) -> float:
        s = math.exp(log_strength)
        return float((words * _shortfall(np.full_like(f1, s), f1)).sum() - (repeats * _shortfall(s * q, f)).sum())

    if (f1 == 1).all():
        raise CountError("every first word occurs once, which says nothing about the strength")
    low, high = math.log(WEAKEST), math.log(STRONGEST)
    if slope(high) >= 0.0:
        return STRONGEST
    return WEAKEST if slope(low) <= 0.0 else math.exp(brentq(slope, low, high, xtol=1e-12))
