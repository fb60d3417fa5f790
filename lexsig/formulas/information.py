"""Pointwise mutual information and its relatives."""

import math

from lexsig.core.measure import measure
from lexsig.core.table import Table
from lexsig.numerics.jit import inline
from lexsig.numerics.logarithms import log_quotient
from lexsig.numerics.saddle_point import determinant

_BITS = 1.0 / math.log(2.0)


@inline
def _log_lift(t: Table) -> float:
    """ln(n11/E)."""
    return log_quotient(t.n11 * t.total, t.r1 * t.c1, t.determinant)


@measure()
def pmi(t: Table) -> float:
    """Pointwise mutual information, in bits.

        log2(n11/E)

    Church and Hanks (1990). `pmi` in NLTK and NSP. `mutual_information` in association-measures and `MI` in
    UCS are in base 10. It is -inf at n11 = 0.

    >>> round(lexsig.pmi(f=17, f1=246, f2=952, N=1_382_828), 3)
    6.649
    """
    return _log_lift(t) * _BITS


@measure()
def ppmi(t: Table) -> float:
    """Positive pointwise mutual information, the usual weight in a matrix of words by contexts.

        max(0, log2(n11/E))

    It is 0 at n11 = 0, so a sparse matrix needs no entry for a pair that was not seen. NLTK,
    association-measures, UCS and NSP have none.

    >>> lexsig.ppmi(f=[8, 1], f1=20, f2=10, N=100).tolist()
    [2.0, 0.0]
    """
    bits = _log_lift(t) * _BITS
    return 0.0 if bits < 0.0 else bits


@measure()
def npmi(t: Table) -> float:
    """Normalised pointwise mutual information, from -1 to 1.

        ln(n11/E) / -ln(n11/N)

    Bouma (2009), who sets it to its limit of -1 at n11 = 0. gensim's `npmi`; NLTK, association-measures,
    UCS and NSP have none.

    >>> round(lexsig.npmi(f=17, f1=246, f2=952, N=1_382_828), 4)
    0.4076
    """
    if t.n11 == 0.0 and t.expected > 0.0:
        return -1.0
    return _log_lift(t) / log_quotient(t.total, t.n11, t.total - t.n11)


@measure()
def local_mi(t: Table) -> float:
    """Local mutual information, in bits.

        n11·log2(n11/E)

    Evert (2005). `local_mutual_information` in association-measures and `local.MI` in UCS are in base 10;
    NLTK and NSP have none. It is 0 at n11 = 0.

    >>> round(lexsig.local_mi(f=17, f1=246, f2=952, N=1_382_828), 2)
    113.04
    """
    return t.n11 * pmi(t) if t.n11 > 0.0 else 0.0


@measure()
def mi3(t: Table) -> float:
    """Cubed mutual information, in bits.

        log2(n11³/E)

    Daille (1994). `MI3` in UCS is in base 10. NLTK's `mi_like` is 2^mi3/N. association-measures and NSP have none.

    >>> round(lexsig.mi3(f=17, f1=246, f2=952, N=1_382_828), 3)
    14.824
    """
    square, margins = t.n11 * t.n11, t.r1 * t.c1
    return log_quotient(square * t.n11 * t.total, margins, determinant(square * t.n11, t.r1, t.c1, t.total)) * _BITS


@measure()
def poisson_stirling(t: Table) -> float:
    """Stirling's approximation to the Poisson log-likelihood.

        n11·(ln(n11/E) - 1)

    Quasthoff and Wolff (2002). `ps` in NSP. `Poisson.Stirling` in UCS is this over ln 10. NLTK's
    `poisson_stirling` is n11·(log2(n11/E) - 1), which can rank differently. association-measures has none.

    >>> round(lexsig.poisson_stirling(f=17, f1=246, f2=952, N=1_382_828), 2)
    61.35
    """
    return t.n11 * (_log_lift(t) - 1.0) if t.n11 > 0.0 else 0.0
