# Written by `python -m tools.generate`; do not edit.
from typing import Any, Generic, Literal, TypeAlias, TypedDict, TypeVar, Unpack, overload

import polars as pl
from numpy.typing import ArrayLike

from lexsig.frames.values import TestResult

Counts: TypeAlias = ArrayLike | pl.Series | pl.Expr
Source = TypeVar("Source")

class Named(TypedDict, Generic[Source], total=False):
    f: Source
    f1: Source
    f2: Source
    N: Source
    k1: Source
    n1: Source
    k2: Source
    n2: Source

@overload
def expected(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """The count to expect if the two words are independent."""
@overload
def expected(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """The count to expect if the two words are independent."""
@overload
def g2(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, signed: bool = True, yates: bool = False, two_term: bool = False, **counts: Unpack[Named[float]]) -> float:
    """The log-likelihood ratio statistic G²."""
@overload
def g2(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, signed: bool = True, yates: bool = False, two_term: bool = False, **counts: Unpack[Named[Counts]]) -> Any:
    """The log-likelihood ratio statistic G²."""
@overload
def x2(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, signed: bool = True, yates: bool = False, **counts: Unpack[Named[float]]) -> float:
    """Pearson's X²."""
@overload
def x2(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, signed: bool = True, yates: bool = False, **counts: Unpack[Named[Counts]]) -> Any:
    """Pearson's X²."""
@overload
def power_divergence(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, lambda_: float = 0.6666666666666666, signed: bool = True, **counts: Unpack[Named[float]]) -> float:
    """The Cressie-Read family of statistics, which holds G² and X²."""
@overload
def power_divergence(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, lambda_: float = 0.6666666666666666, signed: bool = True, **counts: Unpack[Named[Counts]]) -> Any:
    """The Cressie-Read family of statistics, which holds G² and X²."""
@overload
def simple_ll(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, signed: bool = True, **counts: Unpack[Named[float]]) -> float:
    """The share of G² that comes from the pair's own cell."""
@overload
def simple_ll(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, signed: bool = True, **counts: Unpack[Named[Counts]]) -> Any:
    """The share of G² that comes from the pair's own cell."""
@overload
def t_score(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """The t-score."""
@overload
def t_score(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """The t-score."""
@overload
def z_score(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """The z-score, without a continuity correction."""
@overload
def z_score(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """The z-score, without a continuity correction."""
@overload
def g2_test(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, yates: bool = False, two_term: bool = False, alternative: Literal["two-sided", "greater", "less"] = "two-sided", **counts: Unpack[Named[float]]) -> TestResult[float]:
    """Likelihood-ratio test, by the χ² approximation."""
@overload
def g2_test(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, yates: bool = False, two_term: bool = False, alternative: Literal["two-sided", "greater", "less"] = "two-sided", **counts: Unpack[Named[Counts]]) -> Any:
    """Likelihood-ratio test, by the χ² approximation."""
@overload
def x2_test(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, yates: bool = False, alternative: Literal["two-sided", "greater", "less"] = "two-sided", **counts: Unpack[Named[float]]) -> TestResult[float]:
    """Pearson's test, by the χ² approximation."""
@overload
def x2_test(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, yates: bool = False, alternative: Literal["two-sided", "greater", "less"] = "two-sided", **counts: Unpack[Named[Counts]]) -> Any:
    """Pearson's test, by the χ² approximation."""
@overload
def t_test(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", **counts: Unpack[Named[float]]) -> TestResult[float]:
    """One-sample t-test, by the normal approximation."""
@overload
def t_test(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", **counts: Unpack[Named[Counts]]) -> Any:
    """One-sample t-test, by the normal approximation."""
@overload
def clopper_lower(k: float | None = None, n: float | None = None, *, n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, alpha: float = 0.05, family: float = 1, design_effect: float = 1, **counts: Unpack[Named[float]]) -> float:
    """Clopper-Pearson lower bound on a proportion."""
@overload
def clopper_lower(k: Counts | None = None, n: Counts | None = None, *, n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, alpha: float = 0.05, family: Counts = 1, design_effect: Counts = 1, **counts: Unpack[Named[Counts]]) -> Any:
    """Clopper-Pearson lower bound on a proportion."""
@overload
def clopper_upper(k: float | None = None, n: float | None = None, *, n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, alpha: float = 0.05, family: float = 1, design_effect: float = 1, **counts: Unpack[Named[float]]) -> float:
    """Clopper-Pearson upper bound on a proportion."""
@overload
def clopper_upper(k: Counts | None = None, n: Counts | None = None, *, n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, alpha: float = 0.05, family: Counts = 1, design_effect: Counts = 1, **counts: Unpack[Named[Counts]]) -> Any:
    """Clopper-Pearson upper bound on a proportion."""
@overload
def odds_lower(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, alpha: float = 0.05, family: float = 1, design_effect: float = 1, **counts: Unpack[Named[float]]) -> float:
    """Exact lower bound on the odds ratio."""
@overload
def odds_lower(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, alpha: float = 0.05, family: Counts = 1, design_effect: Counts = 1, **counts: Unpack[Named[Counts]]) -> Any:
    """Exact lower bound on the odds ratio."""
@overload
def odds_upper(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, alpha: float = 0.05, family: float = 1, design_effect: float = 1, **counts: Unpack[Named[float]]) -> float:
    """Exact upper bound on the odds ratio."""
@overload
def odds_upper(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, alpha: float = 0.05, family: Counts = 1, design_effect: Counts = 1, **counts: Unpack[Named[Counts]]) -> Any:
    """Exact upper bound on the odds ratio."""
@overload
def log_ratio_lower(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, alpha: float = 0.05, family: float = 1, design_effect: float = 1, **counts: Unpack[Named[float]]) -> float:
    """Exact lower bound on the binary log of the ratio of two rates."""
@overload
def log_ratio_lower(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, alpha: float = 0.05, family: Counts = 1, design_effect: Counts = 1, **counts: Unpack[Named[Counts]]) -> Any:
    """Exact lower bound on the binary log of the ratio of two rates."""
@overload
def lrc(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, alpha: float = 0.05, family: float = 1, design_effect: float = 1, **counts: Unpack[Named[float]]) -> float:
    """Conservative log ratio: the end of an exact interval that is nearer to 0."""
@overload
def lrc(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, alpha: float = 0.05, family: Counts = 1, design_effect: Counts = 1, **counts: Unpack[Named[Counts]]) -> Any:
    """Conservative log ratio: the end of an exact interval that is nearer to 0."""
@overload
def sterne_lower(k: float | None = None, n: float | None = None, *, n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, alpha: float = 0.05, family: float = 1, design_effect: float = 1, **counts: Unpack[Named[float]]) -> float:
    """The least proportion in the general confidence set."""
@overload
def sterne_lower(k: Counts | None = None, n: Counts | None = None, *, n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, alpha: float = 0.05, family: Counts = 1, design_effect: Counts = 1, **counts: Unpack[Named[Counts]]) -> Any:
    """The least proportion in the general confidence set."""
@overload
def sterne_odds_lower(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, alpha: float = 0.05, family: float = 1, design_effect: float = 1, **counts: Unpack[Named[float]]) -> float:
    """The least odds ratio in the general confidence set."""
@overload
def sterne_odds_lower(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, alpha: float = 0.05, family: Counts = 1, design_effect: Counts = 1, **counts: Unpack[Named[Counts]]) -> Any:
    """The least odds ratio in the general confidence set."""
@overload
def bayes_lower(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, strength: float, alpha: float = 0.05, family: float = 1, design_effect: float = 1, **counts: Unpack[Named[float]]) -> float:
    """Bayesian lower bound on P(second word | first word), with the second word's overall rate as the prior."""
@overload
def bayes_lower(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, strength: float, alpha: float = 0.05, family: Counts = 1, design_effect: Counts = 1, **counts: Unpack[Named[Counts]]) -> Any:
    """Bayesian lower bound on P(second word | first word), with the second word's overall rate as the prior."""
@overload
def phi(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """The correlation of the two words' occurrences, from -1 to 1."""
@overload
def phi(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """The correlation of the two words' occurrences, from -1 to 1."""
@overload
def dice(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """The Dice coefficient."""
@overload
def dice(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """The Dice coefficient."""
@overload
def log_dice(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """logDice, which is at most 14 and does not depend on the size of the corpus."""
@overload
def log_dice(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """logDice, which is at most 14 and does not depend on the size of the corpus."""
@overload
def jaccard(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """The Jaccard coefficient."""
@overload
def jaccard(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """The Jaccard coefficient."""
@overload
def min_sensitivity(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """The smaller of the two conditional probabilities."""
@overload
def min_sensitivity(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """The smaller of the two conditional probabilities."""
@overload
def delta_p(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, given: Literal["first", "second"] = "first", **counts: Unpack[Named[float]]) -> float:
    """ΔP: how much one word raises the probability of the other."""
@overload
def delta_p(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, given: Literal["first", "second"] = "first", **counts: Unpack[Named[Counts]]) -> Any:
    """ΔP: how much one word raises the probability of the other."""
@overload
def log_ratio(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, zero: float = 0.0, add: float = 0.0, **counts: Unpack[Named[float]]) -> float:
    """The binary log of the ratio of two rates."""
@overload
def log_ratio(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, zero: float = 0.0, add: float = 0.0, **counts: Unpack[Named[Counts]]) -> Any:
    """The binary log of the ratio of two rates."""
@overload
def simple_maths(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, smoothing: float = 1.0, **counts: Unpack[Named[float]]) -> float:
    """The ratio of two rates per million, each with a constant added."""
@overload
def simple_maths(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, smoothing: float = 1.0, **counts: Unpack[Named[Counts]]) -> Any:
    """The ratio of two rates per million, each with a constant added."""
@overload
def odds_ratio(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, conditional: bool = False, **counts: Unpack[Named[float]]) -> float:
    """The odds ratio."""
@overload
def odds_ratio(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, conditional: bool = False, **counts: Unpack[Named[Counts]]) -> Any:
    """The odds ratio."""
@overload
def exact_g2(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[float]]) -> TestResult[float]:
    """Exact conditional test, with tables ordered by G²."""
@overload
def exact_g2(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[Counts]]) -> Any:
    """Exact conditional test, with tables ordered by G²."""
@overload
def exact_x2(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[float]]) -> TestResult[float]:
    """Exact conditional test, with tables ordered by Pearson's X²."""
@overload
def exact_x2(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[Counts]]) -> Any:
    """Exact conditional test, with tables ordered by Pearson's X²."""
@overload
def fisher(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[float]]) -> TestResult[float]:
    """Fisher's exact test, with tables ordered by probability."""
@overload
def fisher(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[Counts]]) -> Any:
    """Fisher's exact test, with tables ordered by probability."""
@overload
def collostruction(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """Collostruction strength: Fisher's one-sided test on the observed side, as a signed score."""
@overload
def collostruction(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """Collostruction strength: Fisher's one-sided test on the observed side, as a signed score."""
@overload
def pmi(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """Pointwise mutual information, in bits."""
@overload
def pmi(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """Pointwise mutual information, in bits."""
@overload
def ppmi(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """Positive pointwise mutual information, the usual weight in a matrix of words by contexts."""
@overload
def ppmi(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """Positive pointwise mutual information, the usual weight in a matrix of words by contexts."""
@overload
def npmi(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """Normalised pointwise mutual information, from -1 to 1."""
@overload
def npmi(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """Normalised pointwise mutual information, from -1 to 1."""
@overload
def local_mi(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """Local mutual information, in bits."""
@overload
def local_mi(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """Local mutual information, in bits."""
@overload
def mi3(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """Cubed mutual information, in bits."""
@overload
def mi3(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """Cubed mutual information, in bits."""
@overload
def poisson_stirling(n11: float | None = None, n12: float | None = None, n21: float | None = None, n22: float | None = None, **counts: Unpack[Named[float]]) -> float:
    """Stirling's approximation to the Poisson log-likelihood."""
@overload
def poisson_stirling(n11: Counts | None = None, n12: Counts | None = None, n21: Counts | None = None, n22: Counts | None = None, **counts: Unpack[Named[Counts]]) -> Any:
    """Stirling's approximation to the Poisson log-likelihood."""
