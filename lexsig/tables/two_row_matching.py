"""Draw two halves of a tilted table apart, and pair every left half with every right half that completes it.

n draws make n² tables, which pays for the rarity of meeting the row's total and the threshold at once.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numba import boolean, complex128, float64

from lexsig.numerics.jit import kernel, reads
from lexsig.tables.statistic import Floats
from lexsig.tables.two_row_tilt import Columns


def matched_weight(
    kinds: Sequence[Columns],
    tilt: Floats,
    row: float,
    draws: int,
    generator: np.random.Generator,
    spend: Callable[[float], None],
) -> tuple[float, float]:
    """An unbiased estimate of p over its bound, and that estimate's variance."""
    # A half is the complex number (sum of cells) + (sum of shares)·i.
    halves, spreads = np.zeros((2, draws), np.complex128), [0.0, 0.0]
    laws = [(kind, np.exp(kind.tilted(tilt))) for kind in kinds]
    for kind, law in sorted(laws, key=lambda pair: -variance(pair[0].cells, pair[1])):
        lighter, spread = int(spreads[1] < spreads[0]), variance(kind.cells, law)
        for half, number in ((lighter, (kind.number + 1) // 2), (1 - lighter, kind.number // 2)):
            _add_columns(halves[half], kind.cells + 1j * kind.shares, law, number, generator, spend)
            spreads[half] += number * spread
    points = np.concatenate([complex(row, 1.0 - 1e-15) - halves[0], halves[1]])  # a left's need, a right's offer
    order = _order(points)
    spend(200.0 * draws)
    points, is_left = points[order], order < draws
    weight, right_squares, left_peak = _sweep(points, is_left, tilt[0])
    _, left_squares, right_peak = _sweep(-points[::-1], ~is_left[::-1], tilt[0])
    pair_squares = _sweep(points, is_left, 2.0 * tilt[0])[0]
    # The variance of a two-sample U-statistic. A bimodal tilt can hide what matters in a half too rare to
    # have been drawn. No weight exceeds 1, so one more of the heaviest half possible allows for that.
    seen = max(left_squares + right_squares - pair_squares - 2.0 * weight**2 / draws, 0.0)
    return weight / draws**2, (seen + left_peak**2 + right_peak**2) / float(draws) ** 4


def _order(points: Any) -> Any:
    """By real part, then by imaginary part. Two passes are several times quicker than sorting complex numbers."""
    order = np.argsort(np.ascontiguousarray(points.imag))
    cells = points.real[order] - points.real.min()
    return order[np.argsort(cells.astype(np.min_scalar_type(int(cells.max()))), kind="stable")]


def variance(values: Floats, law: Floats) -> float:
    return float(((values - (values * law).sum()) ** 2 * law).sum())


def _add_columns(
    sums: Any, outcomes: Any, law: Floats, number: int, generator: np.random.Generator, spend: Callable[[float], None]
) -> None:
    """Add so many independent columns to each sum: one by one, or by counting those with each outcome."""
    if number > 8 * len(law):
        waiting, rests = np.full(len(sums), number), np.cumsum(law[::-1])[::-1]
        for outcome, chance, rest in zip(outcomes[law > 0], law[law > 0], rests[law > 0], strict=True):
            taken = generator.binomial(waiting, min(chance / rest, 1.0))
            sums += taken * outcome
            waiting -= taken
            spend(100.0 * len(sums))
        return
    cumulative = np.cumsum(law)
    for _ in range(number):
        _add_outcomes(sums, outcomes, cumulative, generator.random(len(sums)))
        spend(15.0 * len(sums))


@kernel(complex128[::1], reads(complex128), reads(float64), reads(float64))
def _add_outcomes(sums: Any, outcomes: Any, cumulative: Floats, uniforms: Floats) -> None:
    for draw in range(len(sums)):
        u, low, size = uniforms[draw] * cumulative[-1], 0, len(cumulative)
        while size > 1:  # bisection without a branch on chance
            low += (size // 2) * (cumulative[np.uint64(low + size // 2 - 1)] <= u)
            size -= size // 2
        sums[draw] += outcomes[low]


@kernel(reads(complex128), reads(boolean), float64)
def _sweep(points: Any, is_need: Any, theta: float) -> tuple[float, float, float]:
    """An offer that meets a need with some to spare weighs exp(-θ·spare). Sum that over each offer's needs.

    Returns the total of these sums, the total of their squares, and the largest that any offer could have.
    """
    total, squares, peak, running, previous = 0.0, 0.0, 1.0, 0.0, points[0]
    for place, point in enumerate(points):
        running = running * math.exp(theta * (previous.imag - point.imag)) if point.real == previous.real else 0.0
        if is_need[place]:
            running += 1.0
        else:
            total, squares = total + running, squares + running * running
        peak, previous = max(peak, running), point
    return total, squares, peak
