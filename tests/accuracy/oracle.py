"""Right values from the definitions, in mpmath and exact integers. It shares no code with lexsig."""

import bisect
import functools
import itertools
import math
from fractions import Fraction

from mpmath import mp, mpf
from mpmath.calculus.quadrature import GaussLegendre

mp.dps = 90
TIE = mpf(10) ** -60
_ONE = 1 << 110
_GREGORY = [(1, 2), (-1, 12), (1, 24), (-19, 720), (3, 160), (-863, 60480), (275, 24192), (-33953, 3628800)]
_GREGORY += [(8183, 1036800), (-3250433, 479001600)]


@functools.cache
def _nodes():
    return GaussLegendre(mp).calc_nodes(5, 100)


def first(holds, low, high):
    """The least whole number from low to high for which a monotone condition holds, or high + 1."""
    return low + bisect.bisect_left(range(low, high + 1), True, key=holds)


class Law:
    """Weights odds^j / ∏ cell!, as `rising` cells gain j and `falling` cells lose it. The observed j is 0.

    Cells may be fractions, but for the least rising one. The outcomes end before a cell reaches -1.
    """

    def __init__(self, rising, falling, odds=1):
        self.rising, self.falling, self.odds = rising, falling, mpf(odds)
        self.lowest, self.highest = -int(min(rising)), math.ceil(min(falling))
        mantissa, exponent = self.odds.man_exp
        self._odds = Fraction(int(mantissa)) * Fraction(2) ** int(exponent)
        self.mode = first(lambda j: Fraction(*self._ratio(j)) < 1, self.lowest, self.highest - 1)

    def _ratio(self, j):
        """weight(j + 1) / weight(j), as a numerator and a denominator."""
        top, bottom = self._odds.numerator, self._odds.denominator
        for up, down in zip(self.rising, self.falling, strict=True):
            top, bottom = top * max(down - j, 0), bottom * (up + j + 1)
        return top, bottom

    def log_weight(self, j):
        cells = [mp.convert(cell) + j for cell in self.rising] + [mp.convert(cell) - j for cell in self.falling]
        return j * mp.log(self.odds) - mp.fsum(mp.loggamma(cell + 1) for cell in cells)

    def _run(self, start, direction):
        """The weight from `start` outward, away from the mode."""
        if not self.lowest <= start <= self.highest:
            return mpf(0)
        peak, (top, bottom) = self.log_weight(start), self._ratio(start)
        cells = [cell + start for cell in self.rising] + [cell - start for cell in self.falling]
        if min(cells) > 40_000 and abs(top - bottom) * 30 < bottom:
            return mp.exp(peak) * self._smooth_run(start, direction, peak, cells)
        total, term, j = 0, _ONE, start
        while term > _ONE >> 75:
            total += term
            top, bottom = self._ratio(j) if direction > 0 else self._ratio(j - 1)[::-1]
            term, j = term * top // bottom, j + direction
        return mp.exp(peak) * total / _ONE

    def _smooth_run(self, start, direction, peak, cells):
        """Too many terms to add: their integral, with Gregory's end correction."""

        def term(x):
            return mp.exp(self.log_weight(start + direction * x) - peak)

        slope, curvature = -mp.log(term(1)), mp.fsum(1 / mp.convert(cell) for cell in cells)
        half = 50 / (slope + mp.sqrt(slope**2 + 100 * curvature))
        total = half * mp.fsum(weight * term(half * (1 + node)) for node, weight in _nodes())
        differences = [term(x) for x in range(len(_GREGORY))]
        for top, bottom in _GREGORY:
            total += differences[0] * top / bottom
            differences = [y - x for x, y in itertools.pairwise(differences)]
        return total

    @functools.cached_property
    def total(self):
        return self._run(self.mode, 1) + self._run(self.mode - 1, -1)

    def at(self, j):
        return mp.exp(self.log_weight(j)) / self.total

    def at_least(self, j):
        return self._run(j, 1) / self.total if j > self.mode else 1 - self.at_most(j - 1)

    def at_most(self, j):
        return self._run(j, -1) / self.total if j < self.mode else 1 - self.at_least(j + 1)

    def two_sided(self, statistic, mid_p=False):
        """The probability of a convex statistic at least as large as the observed one."""
        statistic = functools.cache(statistic)
        floor = statistic(0) - TIE
        near = range(max(self.mode - 2, self.lowest), min(self.mode + 2, self.highest) + 1)
        centre = min(near, key=statistic)
        low = first(lambda j: statistic(j) < floor, self.lowest, centre) - 1
        high = first(lambda j: statistic(j) >= floor, centre + 1, self.highest)
        ties = [j for j in (low, high) if self.lowest <= j <= self.highest and statistic(j) < floor + 2 * TIE]
        if low == centre and low > self.lowest and statistic(low - 1) < floor + 2 * TIE:
            ties.append(low - 1)
        return self.at_most(low) + self.at_least(high) - (mp.fsum(map(self.at, ties)) / 2 if mid_p else 0)

    def sterne_p(self):
        return self.two_sided(lambda j: -self.log_weight(j))


def table_law(table, odds=1):
    a, b, c, d = table
    return Law((a, d), (b, c), odds)


def binomial_law(successes, failures, odds):
    return Law((successes,), (failures,), odds)


def observed_and_expected(table):
    a, b, c, d = table
    margins = [(a + b) * (a + c), (a + b) * (b + d), (c + d) * (a + c), (c + d) * (b + d)]
    return [(mpf(cell), mpf(product) / sum(table)) for cell, product in zip(table, margins, strict=True)]


def power_divergence(table, power):
    cells = observed_and_expected(table)
    if power <= -1 and 0 in table:
        return mp.inf
    if power in (0, -1):
        return 2 * mp.fsum(o * mp.log(o / e) if power == 0 else e * mp.log(e / o) for o, e in cells if o)
    return 2 * mp.fsum(o * ((o / e) ** power - 1) for o, e in cells if o) / (mpf(power) * (mpf(power) + 1))


def exact_p(table, test, alternative="two-sided", mid_p=False):
    law, (a, b, c, d) = table_law(table), table
    if alternative != "two-sided":
        return (law.at_least(0) if alternative == "greater" else law.at_most(0)) - (law.at(0) / 2 if mid_p else 0)
    if test == "fisher":
        return law.two_sided(lambda j: -law.log_weight(j), mid_p)
    if test == "exact_x2":
        return law.two_sided(lambda j: mpf(abs((a + j) * (d + j) - (b - j) * (c - j))), mid_p)
    return law.two_sided(lambda j: power_divergence((a + j, b - j, c - j, d + j), 0), mid_p)


def _beta_series(a, b, x):
    """By the hypergeometric series, whose terms are all positive."""
    total, term, n = 0, mpf(1), 0
    while term > total * mp.eps:
        total, term, n = total + term, term * x * (a + b + n) / (a + 1 + n), n + 1
    log_factor = a * mp.log(x) + b * mp.log1p(-x) + mp.loggamma(a + b) - mp.loggamma(a + 1) - mp.loggamma(b)
    return total * mp.exp(log_factor)


def _beta_integral(a, b, x):
    """The density of the log odds, integrated from x away from the mode until it is negligible."""
    log_beta = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)
    start, slope = mp.log(x / (1 - x)), a - (a + b) * x
    step = 20 / (abs(slope) + 4 * mp.sqrt((a + b) * x * (1 - x))) * (-1 if slope > 0 else 1)

    def density(t):
        return mp.exp(a * t - (a + b) * mp.log1p(mp.exp(t)) - log_beta)

    total, piece = 0, mp.inf
    while piece > total * 1e-20:
        piece = abs(step) / 2 * mp.fsum(weight * density(start + step * (1 + node) / 2) for node, weight in _nodes())
        total, start = total + piece, start + step
    return total if slope > 0 else 1 - total


def beta_cdf(a, b, x):
    if not 0 < x < 1:
        return mpf(x >= 1)
    if min(a, b) > 500 or abs(a - (a + b) * x) > 1000:  # where a series would be too long
        return _beta_integral(a, b, x)
    if x > 0.99:
        with mp.workdps(400):
            return 1 - _beta_series(b, a, 1 - x)
    with mp.workdps(50):
        return _beta_series(a, b, x)


def point_measures(table):
    """Every point measure of a table with no empty cell, at its default options."""
    a, b, c, d = map(mpf, table)
    r1, r2, c1, c2, n = a + b, c + d, a + c, b + d, a + b + c + d
    e, sign = r1 * c1 / n, mp.sign(a * d - b * c)
    tail = exact_p(table, "fisher", "greater" if sign > 0 else "less")
    return {
        "expected": e,
        "g2": sign * power_divergence(table, 0),
        "x2": sign * power_divergence(table, 1),
        "power_divergence": sign * power_divergence(table, 2 / 3),
        "simple_ll": sign * 2 * (a * mp.log(a / e) - (a - e)),
        "t_score": (a - e) / mp.sqrt(a),
        "z_score": (a - e) / mp.sqrt(e),
        "phi": (a * d - b * c) / mp.sqrt(r1 * r2 * c1 * c2),
        "pmi": mp.log(a / e, 2),
        "ppmi": max(mp.log(a / e, 2), 0),
        "npmi": mp.log(a / e) / -mp.log(a / n),
        "local_mi": a * mp.log(a / e, 2),
        "mi3": mp.log(a**3 / e, 2),
        "poisson_stirling": a * (mp.log(a / e) - 1),
        "dice": 2 * a / (r1 + c1),
        "log_dice": 14 + mp.log(2 * a / (r1 + c1), 2),
        "jaccard": a / (a + b + c),
        "min_sensitivity": min(a / r1, a / c1),
        "delta_p": a / r1 - c / r2,
        "log_ratio": mp.log(a / r1 / (c / r2), 2),
        "simple_maths": (10**6 * a / r1 + 1) / (10**6 * c / r2 + 1),
        "odds_ratio": a * d / (b * c),
        "collostruction": -sign * mp.log10(tail),
    }
