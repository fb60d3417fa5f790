# Written by `python -m tools.generate`; do not edit.
from typing import Literal, TypeAlias, Unpack

import polars as pl

from lexsig.frames.functions import Named

Column: TypeAlias = str | float | pl.Expr

class ExpressionMethods:
    def __init__(self, expression: pl.Expr) -> None: ...
    def expected(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The count to expect if the two words are independent."""
    def g2(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, signed: bool = True, yates: bool = False, two_term: bool = False, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The log-likelihood ratio statistic G²."""
    def x2(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, signed: bool = True, yates: bool = False, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Pearson's X²."""
    def power_divergence(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, lambda_: float = 0.6666666666666666, signed: bool = True, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The Cressie-Read family of statistics, which holds G² and X²."""
    def simple_ll(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, signed: bool = True, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The share of G² that comes from the pair's own cell."""
    def t_score(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The t-score."""
    def z_score(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The z-score, without a continuity correction."""
    def g2_test(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, yates: bool = False, two_term: bool = False, alternative: Literal["two-sided", "greater", "less"] = "two-sided", **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Likelihood-ratio test, by the χ² approximation."""
    def x2_test(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, yates: bool = False, alternative: Literal["two-sided", "greater", "less"] = "two-sided", **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Pearson's test, by the χ² approximation."""
    def t_test(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", **counts: Unpack[Named[Column]]) -> pl.Expr:
        """One-sample t-test, by the normal approximation."""
    def clopper_lower(self, n: Column | None = None, *, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, alpha: float = 0.05, family: Column = 1, design_effect: Column = 1, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Clopper-Pearson lower bound on a proportion."""
    def clopper_upper(self, n: Column | None = None, *, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, alpha: float = 0.05, family: Column = 1, design_effect: Column = 1, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Clopper-Pearson upper bound on a proportion."""
    def odds_lower(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float = 0.05, family: Column = 1, design_effect: Column = 1, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Exact lower bound on the odds ratio."""
    def odds_upper(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float = 0.05, family: Column = 1, design_effect: Column = 1, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Exact upper bound on the odds ratio."""
    def log_ratio_lower(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float = 0.05, family: Column = 1, design_effect: Column = 1, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Exact lower bound on the binary log of the ratio of two rates."""
    def lrc(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float = 0.05, family: Column = 1, design_effect: Column = 1, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Conservative log ratio: the end of an exact interval that is nearer to 0."""
    def sterne_lower(self, n: Column | None = None, *, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, alpha: float = 0.05, family: Column = 1, design_effect: Column = 1, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The least proportion in the general confidence set."""
    def sterne_odds_lower(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float = 0.05, family: Column = 1, design_effect: Column = 1, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The least odds ratio in the general confidence set."""
    def bayes_lower(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, strength: float, alpha: float = 0.05, family: Column = 1, design_effect: Column = 1, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Bayesian lower bound on P(second word | first word), with the second word's overall rate as the prior."""
    def phi(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The correlation of the two words' occurrences, from -1 to 1."""
    def dice(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The Dice coefficient."""
    def log_dice(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """logDice, which is at most 14 and does not depend on the size of the corpus."""
    def jaccard(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The Jaccard coefficient."""
    def min_sensitivity(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The smaller of the two conditional probabilities."""
    def delta_p(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, given: Literal["first", "second"] = "first", **counts: Unpack[Named[Column]]) -> pl.Expr:
        """ΔP: how much one word raises the probability of the other."""
    def log_ratio(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, zero: float = 0.0, add: float = 0.0, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The binary log of the ratio of two rates."""
    def simple_maths(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, smoothing: float = 1.0, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The ratio of two rates per million, each with a constant added."""
    def odds_ratio(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, conditional: bool = False, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """The odds ratio."""
    def exact_g2(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Exact conditional test, with tables ordered by G²."""
    def exact_x2(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Exact conditional test, with tables ordered by Pearson's X²."""
    def fisher(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Fisher's exact test, with tables ordered by probability."""
    def collostruction(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Collostruction strength: Fisher's one-sided test on the observed side, as a signed score."""
    def pmi(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Pointwise mutual information, in bits."""
    def ppmi(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Positive pointwise mutual information, the usual weight in a matrix of words by contexts."""
    def npmi(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Normalised pointwise mutual information, from -1 to 1."""
    def local_mi(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Local mutual information, in bits."""
    def mi3(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Cubed mutual information, in bits."""
    def poisson_stirling(self, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, **counts: Unpack[Named[Column]]) -> pl.Expr:
        """Stirling's approximation to the Poisson log-likelihood."""
