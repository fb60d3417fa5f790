"""Point estimates of how strong an association is. They say nothing of how sure that is."""

import math
from typing import Annotated

from lexsig.core.measure import measure
from lexsig.core.options import Choice, Flag, Number
from lexsig.core.table import Table
from lexsig.numerics.bounds import centring_shift
from lexsig.numerics.cut import cut_below, odds_at
from lexsig.numerics.logarithms import log_quotient
from lexsig.numerics.saddle_point import determinant

FIRST, SECOND = 0, 1
Given = Annotated[int, Choice("The word that serves as the cue.", ("first", "second"))]
Zero = Annotated[float, Number("Stands in for n11 or n21 where it is 0; Hardie uses 0.5.", 0.0, 1.0)]
Add = Annotated[float, Number("Added to every count: n11, n21, R1 and R2. 0.5 is usual.", 0.0, 1.0)]
Smoothing = Annotated[float, Number("Added to both rates per million; more favours commoner words.", 0.0)]
Conditional = Annotated[bool, Flag("The maximum-likelihood estimate given the margins.")]


@measure()
def phi(t: Table) -> float:
    """The correlation of the two words' occurrences, from -1 to 1.

        (n11·n22 - n12·n21)/√(R1·R2·C1·C2)

    Yule (1912). `phi_sq` in NLTK and `phi` in NSP are its square; association-measures and UCS have none.

    >>> round(lexsig.phi(f=17, f1=246, f2=952, N=1_382_828), 4)
    0.0348
    """
    return t.determinant / math.sqrt(t.r1 * t.r2 * (t.c1 * t.c2))


@measure()
def dice(t: Table) -> float:
    """The Dice coefficient.

        2·n11/(R1 + C1)

    Dice (1945). `dice` in NLTK, association-measures and NSP, and `Dice` in UCS.

    >>> round(lexsig.dice(f=17, f1=246, f2=952, N=1_382_828), 4)
    0.0284
    """
    return 2.0 * t.n11 / (t.r1 + t.c1)


@measure()
def log_dice(t: Table) -> float:
    """logDice, which is at most 14 and does not depend on the size of the corpus.

        14 + log2(2·n11/(R1 + C1))

    Rychlý (2008); Sketch Engine's default. NLTK, association-measures, UCS and NSP have only Dice itself.

    >>> round(lexsig.log_dice(f=17, f1=246, f2=952, N=1_382_828), 3)
    8.861
    """
    scaled = 2.0**15 * t.n11
    return log_quotient(scaled, t.r1 + t.c1, scaled - t.r1 - t.c1) / math.log(2.0)


@measure()
def jaccard(t: Table) -> float:
    """The Jaccard coefficient.

        n11/(n11 + n12 + n21)

    Jaccard (1901). `jaccard` in NLTK and NSP, and `Jaccard` in UCS; association-measures has none.

    >>> round(lexsig.jaccard(f=17, f1=246, f2=952, N=1_382_828), 4)
    0.0144
    """
    return t.n11 / (t.r1 + t.n21)


@measure()
def min_sensitivity(t: Table) -> float:
    """The smaller of the two conditional probabilities.

        min(n11/R1, n11/C1) = n11/max(R1, C1)

    Pedersen and Bruce (1996). `min_sensitivity` in association-measures and `MS` in UCS; NLTK and NSP have none.

    >>> round(lexsig.min_sensitivity(f=17, f1=246, f2=952, N=1_382_828), 4)
    0.0179
    """
    return t.n11 / max(t.r1, t.c1) if min(t.r1, t.c1) > 0.0 else math.nan


@measure()
def delta_p(t: Table, given: Given = FIRST) -> float:
    """ΔP: how much one word raises the probability of the other.

        n11/R1 - n21/R2 given the first word; n11/C1 - n12/C2 given the second

    Allan (1980); Gries (2013). `liddell` in association-measures is given="second". NLTK, UCS and NSP have none.

    >>> round(lexsig.delta_p(f=17, f1=246, f2=952, N=1_382_828), 4)
    0.0684
    """
    return t.determinant / (t.r1 * t.r2 if given == FIRST else t.c1 * t.c2)


@measure()
def log_ratio(t: Table, zero: Zero = 0.0, add: Add = 0.0) -> float:
    """The binary log of the ratio of two rates.

        log2((n11/R1) / (n21/R2))

    Hardie (2014). `log_ratio` in association-measures is add=0.5 when called directly, and add=0.001 through its
    `score`. `relative.risk` in UCS is in base 10 and compares columns. NLTK and NSP have none. Without `zero` or
    `add`, a zero count makes it infinite.

    >>> round(lexsig.log_ratio(k1=100, n1=10**6, k2=10, n2=10**6), 4)
    3.3219
    >>> round(lexsig.log_ratio(k1=7, n1=1000, k2=0, n2=1000, add=0.5), 3)
    3.907
    """
    if t.r1 == 0.0 or t.r2 == 0.0:
        return math.nan
    k1, k2 = t.n11 if t.n11 > 0.0 else zero, t.n21 if t.n21 > 0.0 else zero
    difference = determinant(k1, k2, t.r1, t.r2) + add * ((k1 - k2) + (t.r2 - t.r1))
    return log_quotient((k1 + add) * (t.r2 + add), (k2 + add) * (t.r1 + add), difference) / math.log(2.0)


@measure()
def simple_maths(t: Table, smoothing: Smoothing = 1.0) -> float:
    """The ratio of two rates per million, each with a constant added.

        (10⁶·n11/R1 + smoothing) / (10⁶·n21/R2 + smoothing)

    Kilgarriff (2009); Sketch Engine's keyness score. NLTK, association-measures, UCS and NSP have none.

    >>> round(lexsig.simple_maths(k1=100, n1=10**6, k2=10, n2=10**6), 4)
    9.1818
    """
    return (1e6 * t.n11 / t.r1 + smoothing) / (1e6 * t.n21 / t.r2 + smoothing)


@measure()
def odds_ratio(t: Table, conditional: Conditional = False) -> float:
    """The odds ratio.

        n11·n22/(n12·n21); conditionally, the ψ at which n11 is the noncentral hypergeometric mean

    Cornfield (1951). `odds` in NSP, which puts 1 for a zero in the denominator; `odds.ratio` in UCS is its
    log10; NLTK and association-measures have none. R's `fisher.test` reports the conditional estimate.

    >>> round(lexsig.odds_ratio(17, 229, 935, 1_381_647), 2)
    109.7
    """
    sample = t.n11 * t.n22 / (t.n12 * t.n21)
    if not (conditional and 0.0 < sample < math.inf):
        return sample
    cut = cut_below(t.n11, t.n12, t.n21, t.n22)
    return odds_at(cut, centring_shift(cut))
