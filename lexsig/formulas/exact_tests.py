"""Exact conditional tests: how extreme a table is among all those with its margins."""

import math
from typing import Annotated, Any

from lexsig.core.measure import measure
from lexsig.core.options import Choice, Flag, Number
from lexsig.core.table import Table, with_sign
from lexsig.formulas.sides import LESS, TWO_SIDED, Alternative
from lexsig.formulas.statistics import g2, x2
from lexsig.numerics.exact_p import log_greater, log_sampled, log_two_sided
from lexsig.numerics.jit import inline
from lexsig.numerics.ordering import BY_G2, BY_PROBABILITY, BY_X2, far_tail
from lexsig.numerics.rare_g2 import rare_g2_log_p

EXACT, MONTE_CARLO = 0, 1
MidP = Annotated[bool, Flag("Count the observed table, and any tied with it, by half.")]
Method = Annotated[int, Choice("Sum over all tables, or draw random ones.", ("exact", "monte_carlo"))]
Draws = Annotated[int, Number("Random tables per row, for monte_carlo.", 1, 10**7, whole=True)]
Seed = Annotated[int, Number("With the row's counts, fixes the random tables.", 0, 2**63 - 1, whole=True)]


def _microseconds(alternative: int, mid_p: bool, method: int, draws: int, seed: int) -> float:
    return 5.0 + (0.1 * draws if method == MONTE_CARLO else 0.0)


@inline
def _log_p(
    t: Table, order: int, stat: float, alternative: int, mid_p: bool, method: int, draws: int, seed: int
) -> float:
    a, b, c, d = t.n11, t.n12, t.n21, t.n22
    if alternative == LESS or (alternative == TWO_SIDED and t.determinant < 0.0):
        a, b, c, d = b, a, d, c  # so that the near tail is the upper one
    steps, tied = far_tail(a, b, c, d, order, abs(stat)) if alternative == TWO_SIDED else (math.inf, False)
    tie_share = 0.5 if mid_p else 1.0
    if method == MONTE_CARLO:
        return log_sampled(a, b, c, d, steps, tied, tie_share, draws, seed)
    if alternative == TWO_SIDED:
        return log_two_sided(a, b, c, d, steps, tied, tie_share)
    return log_greater(a, b, c, d, tie_share)


@inline
def _signed_g2(t: Table) -> float:
    return g2(t, True, False, False)


@inline
def _signed_x2(t: Table) -> float:
    return x2(t, True, False)


@inline
def _excess(t: Table) -> float:
    return t.excess


@inline
def _rare_rows(
    cells: Any, stat: Any, out: Any, alternative: int, mid_p: bool, method: int, draws: int, seed: int
) -> None:
    if alternative == TWO_SIDED and method == EXACT and not mid_p:
        rare_g2_log_p(cells, stat, out)


@measure(statistic=_signed_g2, microseconds=_microseconds, shortcut=_rare_rows)
def exact_g2(
    t: Table,
    stat: float,
    alternative: Alternative = TWO_SIDED,
    mid_p: MidP = False,
    method: Method = EXACT,
    draws: Draws = 10_000,
    seed: Seed = 0,
) -> float:
    """Exact conditional test, with tables ordered by G².

        p = P(G² ≥ the observed G² | margins); stat = signed G²

    The test of Pedersen, Kayaalp and Bruce (1996). A tied table counts as at least as extreme.

    >>> round(lexsig.exact_g2(k1=7, n1=928_000, k2=3, n2=928_000).p, 3)
    0.344
    """
    return _log_p(t, BY_G2, stat, alternative, mid_p, method, draws, seed)


@measure(statistic=_signed_x2, microseconds=_microseconds)
def exact_x2(
    t: Table,
    stat: float,
    alternative: Alternative = TWO_SIDED,
    mid_p: MidP = False,
    method: Method = EXACT,
    draws: Draws = 10_000,
    seed: Seed = 0,
) -> float:
    """Exact conditional test, with tables ordered by Pearson's X².

        p = P(X² ≥ the observed X² | margins); stat = signed X²

    A tied table counts as at least as extreme.

    >>> round(lexsig.exact_x2(0, 250, 140, 7000).p, 4)
    0.0278
    """
    return _log_p(t, BY_X2, stat, alternative, mid_p, method, draws, seed)


@measure(statistic=_excess, microseconds=_microseconds)
def fisher(
    t: Table,
    stat: float,
    alternative: Alternative = TWO_SIDED,
    mid_p: MidP = False,
    method: Method = EXACT,
    draws: Draws = 10_000,
    seed: Seed = 0,
) -> float:
    """Fisher's exact test, with tables ordered by probability.

        p = P(a table no likelier than the observed one | margins); stat = n11 - E

    Two-sided, it is R's `fisher.test`, scipy's `fisher_exact` and NSP's `twotailed`. NLTK's `fisher` is the
    p of alternative="less"; UCS's `Fisher.pv` is -log10p of alternative="greater".

    >>> round(lexsig.fisher(f=1, f1=4252, f2=952, N=1_382_828).p, 3)
    0.382
    """
    return _log_p(t, BY_PROBABILITY, stat, alternative, mid_p, method, draws, seed)


@measure()
def collostruction(t: Table) -> float:
    """Collostruction strength: Fisher's one-sided test on the observed side, as a signed score.

        -log10 P(X ≥ n11) where n11 > E; log10 P(X ≤ n11) where n11 < E; else 0

    Stefanowitsch and Gries (2003). For attracted pairs it is UCS's `Fisher.pv`, and -log10 of NSP's `right`.
    For repelled pairs it is log10 of NLTK's `fisher`. association-measures has none.

    >>> round(lexsig.collostruction(f=17, f1=246, f2=952, N=1_382_828), 4)
    28.0329
    """
    if t.determinant == 0.0:
        return 0.0
    a, b, c, d = (t.n11, t.n12, t.n21, t.n22) if t.determinant > 0.0 else (t.n12, t.n11, t.n22, t.n21)
    return with_sign(t, -log_greater(a, b, c, d, 1.0) / math.log(10.0))
