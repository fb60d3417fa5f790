"""Test statistics used as scores. They grow with the evidence, so they favour frequent pairs."""

import math
from typing import Annotated

from lexsig.core.measure import measure
from lexsig.core.options import Flag, Number
from lexsig.core.table import Table, has_empty_margin, make_table, with_sign
from lexsig.numerics.divergence import cell_divergence
from lexsig.numerics.jit import inline
from lexsig.numerics.logarithms import deviance
from lexsig.numerics.saddle_point import cell_deviances

Signed = Annotated[bool, Flag("Negative where the pair is rarer than expected.")]
Lambda = Annotated[float, Number("The Cressie-Read power: 0 gives G², and 1 gives X².")]
Yates = Annotated[
    bool, Flag("Yates's correction: first move each cell 1/2 towards its expected count, but not past it.")
]
TwoTerm = Annotated[bool, Flag("Sum over n11 and n21 only, as Rayson and Garside (2000) do for keywords.")]


@inline
def _corrected(t: Table, yates: bool) -> Table:
    """The table, or with `yates` the one with the same margins that is half a count nearer to independence."""
    half = with_sign(t, 0.5 * yates)
    return make_table(t.n11 - half, t.n12 + half, t.n21 + half, t.n22 - half)


@inline
def _finished(t: Table, corrected: Table, value: float, signed: bool) -> float:
    """The statistic with its sign. It is 0 at independence, as with an empty margin, or if corrected past it."""
    leans = t.determinant * corrected.determinant > 0.0
    return (with_sign(t, value) if signed else value) if leans else 0.0


@measure()
def expected(t: Table) -> float:
    """The count to expect if the two words are independent.

        E = R1·C1/N

    Equation 4 of Pedersen, Kayaalp and Bruce (1996). `E11` in association-measures and UCS, `m11` in NSP;
    NLTK does not return it.

    >>> round(lexsig.expected(f=17, f1=246, f2=952, N=1_382_828), 4)
    0.1694
    """
    return t.expected


@measure()
def g2(t: Table, signed: Signed = True, yates: Yates = False, two_term: TwoTerm = False) -> float:
    """The log-likelihood ratio statistic G².

        2·Σ O·ln(O/E), over the four cells

    Dunning (1993). `log_likelihood` in association-measures and `log.likelihood` in UCS, both signed;
    `likelihood_ratio` in NLTK and `ll` in NSP, both unsigned. scipy's `chi2_contingency` with lambda_=0 is
    yates=True, unsigned. It is 0 where a margin is empty.

    >>> round(lexsig.g2(f=17, f1=246, f2=952, N=1_382_828), 2)
    124.52
    >>> round(lexsig.g2(k1=100, n1=1000, k2=10, n2=1000, two_term=True), 2)
    85.47
    """
    u = _corrected(t, yates)
    cells = cell_deviances(u.n11, u.n12, u.n21, u.n22)
    half = cells[0] + cells[2] if two_term else cells[0] + cells[1] + cells[2] + cells[3]
    return _finished(t, u, 2.0 * half, signed)


@measure()
def x2(t: Table, signed: Signed = True, yates: Yates = False) -> float:
    """Pearson's X².

        Σ (O - E)²/E = N·(n11·n22 - n12·n21)²/(R1·R2·C1·C2)

    Pearson (1900). `chi.squared` in UCS, signed; `chi_sq` in NLTK and `x2` in NSP, both unsigned;
    association-measures has none. R's `chisq.test` and scipy's `chi2_contingency` are yates=True, unsigned.
    It is 0 where a margin is empty.

    >>> round(lexsig.x2(f=17, f1=246, f2=952, N=1_382_828), 2)
    1674.07
    """
    u = _corrected(t, yates)
    return _finished(t, u, t.total * u.determinant**2 / (t.r1 * t.r2 * (t.c1 * t.c2)), signed)


@measure()
def power_divergence(t: Table, lambda_: Lambda = 2 / 3, signed: Signed = True) -> float:
    """The Cressie-Read family of statistics, which holds G² and X².

        2/(λ·(λ + 1))·Σ O·((O/E)^λ - 1), over the four cells

    Cressie and Read (1984), who recommend λ = 2/3. scipy's `chi2_contingency` gives it unsigned, with
    correction=False; NLTK, association-measures, UCS and NSP have none. It is 0 where a margin is empty.

    >>> round(lexsig.power_divergence(f=17, f1=246, f2=952, N=1_382_828, lambda_=1), 2)
    1674.07
    """
    if has_empty_margin(t):
        return 0.0
    value = 2.0 * (
        cell_divergence(t.n11, t.expected, t.excess, lambda_)
        + cell_divergence(t.n12, t.r1 * t.c2 / t.total, -t.excess, lambda_)
        + cell_divergence(t.n21, t.r2 * t.c1 / t.total, -t.excess, lambda_)
        + cell_divergence(t.n22, t.r2 * t.c2 / t.total, t.excess, lambda_)
    )
    return with_sign(t, value) if signed else value


@measure()
def simple_ll(t: Table, signed: Signed = True) -> float:
    """The share of G² that comes from the pair's own cell.

        2·(n11·ln(n11/E) - (n11 - E))

    Evert (2008). `simple_ll` in association-measures and `simple.ll` in UCS, both signed; NLTK and NSP have none.

    >>> round(lexsig.simple_ll(f=17, f1=246, f2=952, N=1_382_828), 2)
    123.04
    """
    value = 0.0 if has_empty_margin(t) else 2.0 * deviance(t.n11, t.expected, t.excess)
    return with_sign(t, value) if signed else value


@measure()
def t_score(t: Table) -> float:
    """The t-score.

        (n11 - E)/√n11

    Church et al. (1991). `student_t` in NLTK, `t_score` in association-measures, `t.score` in UCS and `tscore`
    in NSP. At n11 = 0 it is -inf, where the first two put a small number in the denominator.

    >>> round(lexsig.t_score(f=17, f1=246, f2=952, N=1_382_828), 4)
    4.082
    """
    return t.excess / math.sqrt(t.n11)


@measure()
def z_score(t: Table) -> float:
    """The z-score, without a continuity correction.

        (n11 - E)/√E

    Berry-Rogghe (1973). `z_score` in association-measures and `z.score` in UCS; NLTK and NSP have none.

    >>> round(lexsig.z_score(f=17, f1=246, f2=952, N=1_382_828), 4)
    40.8977
    """
    return t.excess / math.sqrt(t.expected)
