"""Large-sample tests. They are unreliable where an expected count is small, as it is for most word pairs."""

import math

from lexsig.core.measure import measure
from lexsig.core.table import Table, with_sign
from lexsig.formulas.sides import GREATER, TWO_SIDED, Alternative
from lexsig.formulas.statistics import TwoTerm, Yates, g2, t_score, x2
from lexsig.numerics.jit import inline
from lexsig.numerics.normal import log_normal_tail, log_two_normal_tails


@inline
def _log_normal_p(z: float, alternative: int) -> float:
    if alternative == TWO_SIDED:
        return log_two_normal_tails(abs(z))
    return log_normal_tail(z if alternative == GREATER else -z)


@inline
def _signed_g2(t: Table, yates: bool, two_term: bool) -> float:
    return g2(t, True, yates, two_term)


@inline
def _signed_x2(t: Table, yates: bool) -> float:
    return x2(t, True, yates)


@measure(statistic=_signed_g2)
def g2_test(
    t: Table, stat: float, yates: Yates = False, two_term: TwoTerm = False, alternative: Alternative = TWO_SIDED
) -> float:
    """Likelihood-ratio test, by the χ² approximation.

        p = P(χ²(1) ≥ G²); stat = signed G²

    Dunning (1993). One-sided, the signed root of G² is taken to be normal. scipy's `chi2_contingency` gives
    the same with lambda_=0; its `correction`, which is on by default, is `yates`.

    >>> round(lexsig.g2_test(k1=7, n1=928_000, k2=3, n2=928_000).p, 3)
    0.2
    """
    return _log_normal_p(with_sign(t, math.sqrt(abs(stat))), alternative)


@measure(statistic=_signed_x2)
def x2_test(t: Table, stat: float, yates: Yates = False, alternative: Alternative = TWO_SIDED) -> float:
    """Pearson's test, by the χ² approximation.

        p = P(χ²(1) ≥ X²); stat = signed X²

    Pearson (1900). On two samples it is also the two-sample t-test of Church et al. (1991). R's
    `chisq.test` and scipy's `chi2_contingency` are yates=True.

    >>> round(lexsig.x2_test(k1=7, n1=928_000, k2=3, n2=928_000).p, 3)
    0.206
    """
    return _log_normal_p(with_sign(t, math.sqrt(abs(stat))), alternative)


@measure(statistic=t_score)
def t_test(t: Table, stat: float, alternative: Alternative = TWO_SIDED) -> float:
    """One-sample t-test, by the normal approximation.

        stat = (n11 - E)/√n11, taken to be standard normal

    Church et al. (1991); equation 6 of Pedersen, Kayaalp and Bruce. At n11 = 0 its estimate of the variance
    is 0, so the test can find nothing: stat is -inf and p is 1.

    >>> round(lexsig.t_test(f=17, f1=246, f2=952, N=1_382_828).log10p, 4)
    -4.3502
    """
    return _log_normal_p(stat, alternative) if t.n11 > 0.0 else 0.0
