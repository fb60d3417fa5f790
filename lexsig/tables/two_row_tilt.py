"""The exponential tilt that makes a two-row table's observed statistic typical.

Under the null hypothesis the columns' first cells are independent binomials, given that they sum to the row's
total. Weighting each by exp(θ·term + φ·cell) keeps them independent, and for every θ ≥ 0 and φ the normaliser
is an upper bound on p (Chernoff 1952). The best tilt makes that bound least.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numba import boolean, float64

from lexsig.numerics.jit import kernel, reads
from lexsig.tables.margins import Margins, count_singles
from lexsig.tables.statistic import Floats, column_term, log_multinomial

_MOST_OUTCOMES = 2_000_000


class Columns(NamedTuple):
    """Columns with one total, and the outcomes that each may have."""

    number: int
    expected: float
    cells: Floats  # the count in the first row
    shares: Floats  # the term, as a share of the threshold; at most 1
    log_p: Floats

    def within(self, number: int, outcomes: slice) -> "Columns":
        return Columns(number, self.expected, self.cells[outcomes], self.shares[outcomes], self.log_p[outcomes])

    def tilted(self, tilt: Floats) -> Floats:
        """Each outcome's log probability under a tilt."""
        weights = self.log_p + tilt[0] * self.shares + tilt[1] * (self.cells - self.expected)
        weights -= weights.max()
        return weights - math.log(np.exp(weights).sum())  # type: ignore[no-any-return]


def tabulate(margins: Margins, power: float, threshold: float, log_least: float) -> list[Columns] | None:
    """All columns' outcomes, less those far rarer than exp(log_least); None if they are too many."""
    rows, columns, total = margins
    singles = count_singles(columns)
    widths, numbers = np.unique(columns[singles:], return_counts=True)
    if singles:
        widths, numbers = np.append(widths, singles), np.append(numbers, 1)
    expected = widths * rows[0] / total
    reach = np.sqrt(widths * (40.0 - log_least) / 2.0)  # Hoeffding's inequality
    lows = np.maximum(np.floor(expected - reach), np.maximum(widths - rows[1], 0.0))
    highs = np.minimum(np.ceil(expected + reach), np.minimum(widths, rows[0]))
    if (highs - lows).sum() > _MOST_OUTCOMES:
        return None
    kinds = []
    for kind, width in enumerate(widths):
        cells = np.arange(lows[kind], highs[kind] + 1.0)
        terms, log_p, pooled = np.empty_like(cells), np.empty_like(cells), singles and kind == len(widths) - 1
        _score(rows, width, bool(pooled), power, cells, terms, log_p, np.empty(2))
        shares = np.divide(terms, threshold, out=np.ones_like(cells), where=terms < threshold)
        kinds.append(Columns(int(numbers[kind]), expected[kind], cells, shares, log_p))
    return kinds


def log_chance_of_rows(margins: Margins) -> float:
    """The log probability that independent columns sum to the rows' totals."""
    log_p = np.empty(1)
    _score(margins.rows, margins.total, False, 0.0, margins.rows[:1], np.empty(1), log_p, np.empty(2))
    return float(log_p[0])


@kernel(reads(float64), float64, boolean, float64, reads(float64), float64[::1], float64[::1], float64[::1])
def _score(
    rows: Floats, width: float, pooled: bool, power: float, cells: Floats, terms: Floats, log_p: Floats, pair: Floats
) -> None:
    total = rows[0] + rows[1]
    for outcome, cell in enumerate(cells):
        pair[0], pair[1] = cell, width - cell
        terms[outcome] = column_term(pair, rows, width, pooled, total, power)
        log_p[outcome] = log_multinomial(pair, rows, width, total)


def best_tilt(
    kinds: Sequence[Columns], start: Floats, log_negligible: float, spend: Callable[[float], None]
) -> tuple[Floats, float, float]:
    """(θ, φ) by Newton's method, the log of the bound, and p over the bound if the tilted sums were normal.

    `spend` is told of the nanoseconds that this takes.
    """
    numbers = np.array([float(kind.number) for kind in kinds])
    lengths = np.array([len(kind.cells) for kind in kinds])
    outcomes = np.hstack([(kind.shares, kind.cells - kind.expected, kind.log_p) for kind in kinds])
    ends, weights = np.cumsum(lengths, dtype=np.float64), np.empty(lengths.max())

    def evaluate(tilt: Floats) -> tuple[float, ...]:
        spend(5e3 + 6.0 * ends[-1])
        return _moments(outcomes, ends, numbers, tilt[0], tilt[1], weights)  # type: ignore[no-any-return]

    tilt, here = start, evaluate(start)
    for _ in range(100):
        step = _newton_step(tilt, here, -log_negligible)
        gain = -(step[0] * here[1] + step[1] * here[2])
        if here[0] < log_negligible or gain < 1e-4:
            break
        for _ in range(40):
            there = evaluate(tilt + step)
            if there[0] <= here[0] - 0.1 * gain:
                break
            step, gain = step / 2.0, gain / 2.0
        else:
            break
        tilt, here = tilt + step, there
    log_bound, _, _, share_spread, mixed, excess_spread = here
    given_row = max(share_spread - mixed**2 / (excess_spread + 1e-100), 0.0)
    odds = (1.0 + math.tau * excess_spread) * (1.0 + math.tau * given_row * tilt[0] ** 2)
    return tilt, log_bound, 1.0 / math.sqrt(odds)


def _newton_step(tilt: Floats, moments: tuple[float, ...], scale: float) -> Floats:
    """A step that keeps θ ≥ 0. It is damped, since a nearly certain outcome leaves no curvature."""
    _, slope_theta, slope_phi, curve_theta, mixed, curve_phi = moments
    curve_theta = curve_theta * (1 + 1e-9) + abs(slope_theta) / (tilt[0] + scale) + 1e-100
    curve_phi = curve_phi * (1 + 1e-9) + abs(slope_phi) / (abs(tilt[1]) + 2.0) + 1e-100
    theta = (mixed * slope_phi - curve_phi * slope_theta) / (curve_theta * curve_phi - mixed * mixed)
    theta = max(theta, -tilt[0])
    return np.array([theta, -(slope_phi + mixed * theta) / curve_phi])


@kernel(reads(float64, 2), reads(float64), reads(float64), float64, float64, float64[::1])
def _moments(
    outcomes: Floats, ends: Floats, numbers: Floats, theta: float, phi: float, weights: Floats
) -> tuple[float, ...]:
    """The log of the bound, its two slopes, and its three second derivatives."""
    log_bound, share_sum, excess_sum, share_spread, mixed, excess_spread, start = -theta, -1.0, 0.0, 0.0, 0.0, 0.0, 0
    for kind, number in enumerate(numbers):
        stop = int(ends[kind])
        shares, excesses, log_p = outcomes[0, start:stop], outcomes[1, start:stop], outcomes[2, start:stop]
        peak, mass, share, excess, start = -math.inf, 0.0, 0.0, 0.0, stop
        for k in range(len(shares)):
            weights[k] = log_p[k] + theta * shares[k] + phi * excesses[k]
            peak = max(peak, weights[k])
        for k in range(len(shares)):
            weight = weights[k] = math.exp(weights[k] - peak) if weights[k] > peak - 50.0 else 0.0
            mass, share, excess = mass + weight, share + weight * shares[k], excess + weight * excesses[k]
        share, excess = share / mass, excess / mass
        for k in range(len(shares)):
            weight, y, x = weights[k] * (number / mass), shares[k] - share, excesses[k] - excess
            share_spread, mixed = share_spread + weight * y * y, mixed + weight * x * y
            excess_spread += weight * x * x
        log_bound += number * (peak + math.log(mass))
        share_sum, excess_sum = share_sum + number * share, excess_sum + number * excess
    return log_bound, share_sum, excess_sum, share_spread, mixed, excess_spread
