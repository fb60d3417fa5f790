# Written by `python -m tools.generate`; do not edit.
from typing import Literal, TypeAlias, Unpack

from lexsig.frames.base import Frame, FrameMethods
from lexsig.frames.functions import Named

Column: TypeAlias = str | float

class MeasureMethods(FrameMethods[Frame]):
    def score(self, *measures: str, k: Column | None = None, n: Column | None = None, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, signed: bool = True, yates: bool = False, two_term: bool = False, lambda_: float = 0.6666666666666666, alternative: Literal["two-sided", "greater", "less"] = "two-sided", alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, strength: float = ..., given: Literal["first", "second"] = "first", zero: float = 0.0, add: float = 0.0, smoothing: float = 1.0, conditional: bool = False, mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, **counts: Unpack[Named[Column]]) -> Frame:
        """Add several measures in one pass over the counts."""
    def expected(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The count to expect if the two words are independent."""
    def g2(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, signed: bool = True, yates: bool = False, two_term: bool = False, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The log-likelihood ratio statistic G²."""
    def x2(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, signed: bool = True, yates: bool = False, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Pearson's X²."""
    def power_divergence(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, lambda_: float = 0.6666666666666666, signed: bool = True, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The Cressie-Read family of statistics, which holds G² and X²."""
    def simple_ll(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, signed: bool = True, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The share of G² that comes from the pair's own cell."""
    def t_score(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The t-score."""
    def z_score(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The z-score, without a continuity correction."""
    def g2_test(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, yates: bool = False, two_term: bool = False, alternative: Literal["two-sided", "greater", "less"] = "two-sided", name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Likelihood-ratio test, by the χ² approximation."""
    def x2_test(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, yates: bool = False, alternative: Literal["two-sided", "greater", "less"] = "two-sided", name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Pearson's test, by the χ² approximation."""
    def t_test(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """One-sample t-test, by the normal approximation."""
    def clopper_lower(self, k: Column | None = None, n: Column | None = None, *, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Clopper-Pearson lower bound on a proportion."""
    def clopper_upper(self, k: Column | None = None, n: Column | None = None, *, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Clopper-Pearson upper bound on a proportion."""
    def odds_lower(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Exact lower bound on the odds ratio."""
    def odds_upper(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Exact upper bound on the odds ratio."""
    def log_ratio_lower(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Exact lower bound on the binary log of the ratio of two rates."""
    def lrc(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Conservative log ratio: the end of an exact interval that is nearer to 0."""
    def sterne_lower(self, k: Column | None = None, n: Column | None = None, *, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The least proportion in the general confidence set."""
    def sterne_odds_lower(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The least odds ratio in the general confidence set."""
    def bayes_lower(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, strength: float, alpha: float | None = None, family: Column | None = None, design_effect: Column = 1, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Bayesian lower bound on P(second word | first word), with the second word's overall rate as the prior."""
    def phi(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The correlation of the two words' occurrences, from -1 to 1."""
    def dice(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The Dice coefficient."""
    def log_dice(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """logDice, which is at most 14 and does not depend on the size of the corpus."""
    def jaccard(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The Jaccard coefficient."""
    def min_sensitivity(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The smaller of the two conditional probabilities."""
    def delta_p(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, given: Literal["first", "second"] = "first", name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """ΔP: how much one word raises the probability of the other."""
    def log_ratio(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, zero: float = 0.0, add: float = 0.0, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The binary log of the ratio of two rates."""
    def simple_maths(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, smoothing: float = 1.0, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The ratio of two rates per million, each with a constant added."""
    def odds_ratio(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, conditional: bool = False, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """The odds ratio."""
    def exact_g2(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Exact conditional test, with tables ordered by G²."""
    def exact_x2(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Exact conditional test, with tables ordered by Pearson's X²."""
    def fisher(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, alternative: Literal["two-sided", "greater", "less"] = "two-sided", mid_p: bool = False, method: Literal["exact", "monte_carlo"] = "exact", draws: int = 10000, seed: int = 0, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Fisher's exact test, with tables ordered by probability."""
    def collostruction(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Collostruction strength: Fisher's one-sided test on the observed side, as a signed score."""
    def pmi(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Pointwise mutual information, in bits."""
    def ppmi(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Positive pointwise mutual information, the usual weight in a matrix of words by contexts."""
    def npmi(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Normalised pointwise mutual information, from -1 to 1."""
    def local_mi(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Local mutual information, in bits."""
    def mi3(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Cubed mutual information, in bits."""
    def poisson_stirling(self, n11: Column | None = None, n12: Column | None = None, n21: Column | None = None, n22: Column | None = None, *, name: str | None = None, **counts: Unpack[Named[Column]]) -> Frame:
        """Stirling's approximation to the Poisson log-likelihood."""
