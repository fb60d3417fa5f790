"""The noncentral hypergeometric distribution, seen from a cut between two neighbouring outcomes.

Every bound and exact test compares the weight above such a cut with the weight below it. Outcome 0 is the
first above the cut and outcome -1 the first below. The odds ratio is given as a `shift`, the log of the ratio
of their weights, so that it keeps its relative precision when the counts are huge.

The binomial and Poisson distributions are the cases with two and three `ENDLESS` cells.
"""

import math
from typing import NamedTuple

import numpy as np

from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.logarithms import deviance, log_quotient
from lexsig.numerics.saddle_point import LOG_ROOT_TWO_PI, cell_product, stirling_error, stirling_series

ENDLESS = 1e40


@inline
def whole_part(x: float) -> float:
    """The floor, as a float: `math.floor` gives an integer, which ENDLESS would overflow."""
    return float(np.floor(x))


@inline
def is_whole(x: float) -> bool:
    return x == whole_part(x)


class Cut(NamedTuple):
    """The cells a and d of the table above the cut, and b and c of the table below it. All are 1 or more.

    Only the lesser of a and d must be whole; see fractional.py.
    """

    a: float
    b: float
    c: float
    d: float


@inline
def cut_below(a: float, b: float, c: float, d: float) -> Cut:
    """The cut just below this table."""
    return Cut(a, b + 1.0, c + 1.0, d)


@inline
def binomial_cut(successes: float, failures: float) -> Cut:
    """The cut just below this binomial outcome."""
    return Cut(successes, failures + 1.0, ENDLESS, ENDLESS)


@inline
def mirrored(cut: Cut) -> Cut:
    """The same cut with above and below exchanged. The shift changes sign."""
    return Cut(cut.b, cut.a, cut.d, cut.c)


@inline
def moved(cut: Cut, steps: float) -> Cut:
    """The cut just below another outcome."""
    return Cut(cut.a + steps, cut.b - steps, cut.c - steps, cut.d + steps)


@inline
def weight_ratio(cut: Cut, outcome: float) -> float:
    """An outcome's weight over that of the one before, at odds ratio 1. It is 0 past the last outcome."""
    a, b, c, d = moved(cut, outcome)
    return (b if b > 0.0 else 0.0) * (c if c > 0.0 else 0.0) / (a * d)


@scalar
def moved_shift(cut: Cut, steps: float, shift: float) -> float:
    """The same odds ratio, as a shift from the moved cut."""
    a, b, c, d = moved(cut, steps)
    falling = log_quotient(b, cut.b, -steps) + log_quotient(c, cut.c, -steps)
    return shift + falling - log_quotient(a, cut.a, steps) - log_quotient(d, cut.d, steps)


@inline
def even_odds(cut: Cut) -> float:
    """The odds ratio at shift 0."""
    return cut.a * cut.d / (cut.b * cut.c)


@inline
def odds_at(cut: Cut, shift: float) -> float:
    """The odds ratio at a shift."""
    root = math.exp(0.5 * shift)  # exp(shift) can leave the range of floats where the result does not
    return even_odds(cut) * root * root


@inline
def precision(cut: Cut) -> float:
    """1/σ², where σ is about the standard deviation of the outcome."""
    return 1.0 / cut.a + 1.0 / cut.b + (1.0 / cut.c + 1.0 / cut.d)


@inline
def smallest_cell(cut: Cut) -> float:
    return min(min(cut.a, cut.d), min(cut.b, cut.c))


@scalar
def _stirling_error(n: float) -> float:
    """As `stirling_error`, for any real n ≥ 0."""
    if is_whole(n):
        return stirling_error(n)
    if n >= 16.0:
        return stirling_series(n)
    return math.lgamma(n + 1.0) - (n * math.log(n) - n + LOG_ROOT_TWO_PI + 0.5 * math.log(max(n, 1.0)))


@scalar
def _log_factorials(cut: Cut, outcome: float) -> float:
    """Σ log cell! at an outcome, less a constant and the part that is linear in the outcome."""
    rise, fall = outcome, -1.0 - outcome
    a, b, c, d = cut.a + rise, cut.b + fall, cut.c + fall, cut.d + rise
    rising = deviance(a, cut.a, rise) + deviance(d, cut.d, rise)
    falling = deviance(b, cut.b, fall) + deviance(c, cut.c, fall)
    roots = cell_product(a, b, c, d) / cell_product(cut.a, cut.b, cut.c, cut.d)
    errors = _stirling_error(a) + _stirling_error(b) + _stirling_error(c) + _stirling_error(d)
    return rising + falling + errors + 0.5 * math.log(roots)


@inline
def log_weight(cut: Cut, outcome: float, shift: float) -> float:
    """The log of an outcome's probability over that of outcome 0."""
    return outcome * shift + _log_factorials(cut, 0.0) - _log_factorials(cut, outcome)


@inline
def mode(cut: Cut, shift: float) -> float:
    """The likeliest outcome, for shift ≥ 0: the last before the ratio of neighbouring weights falls below 1."""
    growth = math.exp(min(shift, 300.0))
    a, b, c, d = 1.0 / cut.a, 1.0 / cut.b, 1.0 / cut.c, 1.0 / cut.d
    # The root of growth·(1 - bx)(1 - cx) = (1 + ax)(1 + dx), arranged so that nothing cancels.
    spread = (growth * (b - c)) ** 2 + (a - d) ** 2 + 2.0 * growth * ((b + c) * (a + d) + 2.0 * (a * d + b * c))
    root = 2.0 * (growth - 1.0) / (growth * (b + c) + a + d + math.sqrt(spread))
    return whole_part(min(root, min(cut.b, cut.c) - 1.0))
