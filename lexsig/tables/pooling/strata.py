"""One group's tables, and what is asked and found about them."""

from typing import NamedTuple

from lexsig.numerics.jit import inline
from lexsig.tables.statistic import Floats

TIE = 1e-11
"""Outcomes whose probabilities differ by less than this share are equally likely."""


class Strata(NamedTuple):
    """Tables with no empty margin, turned so that their sum of n11 is nearer to its least than to its most."""

    cells: Floats  # a row of n11, n12, n21, n22 for each
    room_below: float  # how far the sum could fall
    room_above: float
    expected: float  # the sum's mean at odds ratio 1, less the observed sum
    rough_odds: float  # finite and positive: where to start looking


class Inference(NamedTuple):
    """Natural logs of the conditional estimate, of its two bounds, and of p."""

    estimate: float
    lower: float
    upper: float
    log_p: float


@inline
def cells_of(tables: Floats, stratum: int) -> tuple[float, float, float, float]:
    return tables[stratum, 0], tables[stratum, 1], tables[stratum, 2], tables[stratum, 3]


@inline
def halley_step(miss: float, variance: float, skew: float) -> float:
    """The change of the log odds ratio that raises the mean by `miss`. It is short where the law may be flat."""
    newton = miss / variance
    bend = 0.5 * newton * skew / variance
    return min(max(newton / (1.0 + bend) if abs(bend) < 0.5 else newton, -4.0), 4.0)
