"""Confidence bounds: scores that discount a pair by as much as its counts leave in doubt."""

import math
from typing import Annotated

from lexsig.core.measure import measure
from lexsig.core.neutral import Neutral
from lexsig.core.options import Number
from lexsig.core.table import Table
from lexsig.formulas.prior import STRONGEST, WEAKEST
from lexsig.numerics.beta import beta_quantile
from lexsig.numerics.binomial import binomial_odds, binomial_shift
from lexsig.numerics.bounds import lower_shift
from lexsig.numerics.cut import ENDLESS, binomial_cut, cut_below, mirrored, odds_at
from lexsig.numerics.fractional import for_any_cells
from lexsig.numerics.jit import inline
from lexsig.numerics.level import Level
from lexsig.numerics.logarithms import log_quotient
from lexsig.numerics.rare_bounds import rare_clopper_lower, rare_odds_lower
from lexsig.numerics.saddle_point import determinant
from lexsig.numerics.sterne import sterne_shift

Strength = Annotated[
    float, Number("The prior's weight in observations; df.assoc.fit_strength(first) fits it.", WEAKEST, STRONGEST)
]
_ABOVE_RATE, _BELOW_RATE = Neutral(None, "above"), Neutral(None, "below")
_ABOVE_ONE, _BELOW_ONE = Neutral(1.0, "above"), Neutral(1.0, "below")

_one_tail_shift = for_any_cells(lower_shift)
_sterne_shift = for_any_cells(sterne_shift)


@measure(binomial=True, neutral=_ABOVE_RATE, shortcut=rare_clopper_lower)
def clopper_lower(t: Table, level: Level) -> float:
    """Clopper-Pearson lower bound on a proportion.

        the θ at which P(X ≥ k) = alpha, for X ~ Binomial(n, θ)

    Johnson's discounted estimate of P(second word | first word) (Clopper and Pearson 1934). It is 0 at k = 0.
    With a design effect it is the same beta quantile at the divided counts (Korn and Graubard 1998).

    >>> round(lexsig.clopper_lower(4, 4, alpha=0.1), 6)
    0.562341
    """
    if t.n11 == 0.0:
        return 0.0
    odds = binomial_odds(t.n11, t.n12, level)
    return odds / (1.0 + odds)


@measure(binomial=True, neutral=_BELOW_RATE)
def clopper_upper(t: Table, level: Level) -> float:
    """Clopper-Pearson upper bound on a proportion.

        the θ at which P(X ≤ k) = alpha, for X ~ Binomial(n, θ)

    Clopper and Pearson (1934). It is 1 at k = n.

    >>> round(lexsig.clopper_upper(0, 100), 6)
    0.029513
    """
    if t.n12 == 0.0:
        return 1.0
    return 1.0 / (1.0 + binomial_odds(t.n12, t.n11, level))


@measure(neutral=_ABOVE_ONE, shortcut=rare_odds_lower)
def odds_lower(t: Table, level: Level) -> float:
    """Exact lower bound on the odds ratio.

        the ψ at which P(X ≥ n11) = alpha, for X noncentral hypergeometric with the table's margins

    Johnson's symmetric measure of association (Cornfield 1956). It is above 1 just where the one-sided
    `fisher` test rejects at alpha. R's `fisher.test` and scipy's `odds_ratio` give it as the lower end of
    their interval at confidence 1 - 2·alpha.

    At design effects that leave the lesser of n11 and n22 whole, it is the bound of the divided table, with
    gamma functions for factorials. Between them its log is linear in the design effect, and once that count is
    below 1 it falls as alpha^(1/count).

    >>> round(lexsig.odds_lower(f=17, f1=246, f2=952, N=1_382_828, alpha=1e-4), 4)
    35.7074
    """
    if t.n11 == 0.0 or t.n22 == 0.0:
        return 0.0
    cut = cut_below(t.n11, t.n12, t.n21, t.n22)
    return odds_at(cut, _one_tail_shift(t.n11, t.n12, t.n21, t.n22, level))


@measure(neutral=_BELOW_ONE)
def odds_upper(t: Table, level: Level) -> float:
    """Exact upper bound on the odds ratio.

        the ψ at which P(X ≤ n11) = alpha, for X noncentral hypergeometric with the table's margins

    Cornfield (1956). Below 1 it shows repulsion. It is infinite where n12 or n21 is 0.

    >>> round(lexsig.odds_upper(0, 250, 140, 7000, alpha=0.01), 6)
    0.94526
    """
    if t.n12 == 0.0 or t.n21 == 0.0:
        return math.inf
    cut = cut_below(t.n12, t.n11, t.n22, t.n21)
    return odds_at(mirrored(cut), -_one_tail_shift(t.n12, t.n11, t.n22, t.n21, level))


@inline
def _log_ratio_bound(k1: float, n1: float, k2: float, n2: float, level: Level) -> float:
    if k1 == 0.0 or n2 == 0.0:
        return -math.inf
    bound = math.log(binomial_odds(k1, k2, level) * (n2 / n1))
    if not 0.01 < abs(bound) < 600.0:  # the odds have lost digits, to rounding near 1 or to underflow
        centre = log_quotient(k1 * n2, (k2 + 1.0) * n1, determinant(k1, k2 + 1.0, n1, n2))
        bound = centre + binomial_shift(k1, k2, level)
        bound = bound if abs(bound) > 1e-14 * abs(centre) else 0.0  # a root at exactly 0 leaves rounding noise
    return bound * (1.0 / math.log(2.0))


@measure(neutral=Neutral(0.0, "above"))
def log_ratio_lower(t: Table, level: Level) -> float:
    """Exact lower bound on the binary log of the ratio of two rates.

        log2(R2/R1 · θ/(1 - θ)), θ = clopper_lower(n11, n11 + n21)

    Evert's (2022) PositiveLRC, as in R's `corpora`, where the family is the number of rows unless set.
    It is -inf at n11 = 0.

    >>> round(lexsig.log_ratio_lower(k1=100, n1=10**6, k2=10, n2=10**6), 6)
    2.510182
    """
    return _log_ratio_bound(t.n11, t.r1, t.n21, t.r2, level)


@measure(tails=2, neutral=Neutral(0.0, "either"))
def lrc(t: Table, level: Level) -> float:
    """Conservative log ratio: the end of an exact interval that is nearer to 0.

        of the two bounds on log_ratio at alpha/2, the one nearer 0, or 0 where they enclose it

    Evert's (2022) LRC. association-measures calls it `conservative_log_ratio`, with alpha=0.001 and the
    number of rows as the family.

    >>> round(lexsig.lrc(k1=100, n1=10**6, k2=10, n2=10**6), 6)
    2.383374
    """
    if t.determinant >= 0.0:
        return max(_log_ratio_bound(t.n11, t.r1, t.n21, t.r2, level), 0.0)
    return 0.0 - max(_log_ratio_bound(t.n21, t.r2, t.n11, t.r1, level), 0.0)


@measure(binomial=True, neutral=_ABOVE_RATE, microseconds=lambda: 50.0)
def sterne_lower(t: Table, level: Level) -> float:
    """The least proportion in the general confidence set.

        the least θ at which the outcomes no likelier than k have probability ≥ alpha

    The set of Johnson's section 2 (Sterne 1954). It can have holes. The bound is never above `clopper_lower`.
    A design effect acts as in `odds_lower`. Sterne's bound does not always narrow as a sample grows, so it can
    rise a little with the design effect, or pass `clopper_lower` between whole counts.

    >>> round(lexsig.sterne_lower(7, 10), 6)
    0.380589
    """
    if t.n11 == 0.0:
        return 0.0
    cut = binomial_cut(t.n11, t.n12)
    odds = odds_at(cut, _sterne_shift(t.n11, t.n12, ENDLESS, ENDLESS, level))
    return odds / (1.0 + odds)


@measure(neutral=_ABOVE_ONE, microseconds=lambda: 50.0)
def sterne_odds_lower(t: Table, level: Level) -> float:
    """The least odds ratio in the general confidence set.

        the least ψ at which the tables no likelier than this one have probability ≥ alpha

    The set of Johnson's section 2 (Baptista and Pike 1977). It can have holes. The bound is never above
    `odds_lower`, and where it is above 1 the two-sided `fisher` test rejects at alpha. A design effect acts
    as in `sterne_lower`.

    >>> round(lexsig.sterne_odds_lower(17, 229, 935, 1_381_647), 4)
    64.0668
    """
    if t.n11 == 0.0 or t.n22 == 0.0:
        return 0.0
    cut = cut_below(t.n11, t.n12, t.n21, t.n22)
    return odds_at(cut, _sterne_shift(t.n11, t.n12, t.n21, t.n22, level))


@measure(neutral=_ABOVE_RATE, microseconds=lambda strength: 20.0)
def bayes_lower(t: Table, level: Level, strength: Strength) -> float:
    """Bayesian lower bound on P(second word | first word), with the second word's overall rate as the prior.

        the alpha quantile of Beta(f + s·q, f1 - f + s·(1 - q)), q = f2/N, s = strength

    The bound that Johnson's footnote 1 and conclusion propose. A design effect divides the counts and not the
    strength, so it moves the bound towards the prior's.

    >>> round(lexsig.bayes_lower(f=4, f1=4, f2=60, N=50_000, strength=20), 6)
    0.06232
    """
    if t.c1 == 0.0 or t.c2 == 0.0:
        return 0.0 if t.c1 == 0.0 else 1.0
    return beta_quantile(t.n11 + strength * t.c1 / t.total, t.n12 + strength * t.c2 / t.total, level)
