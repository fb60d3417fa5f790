"""Find where the far tail of a two-sided test begins.

The observed table leans towards attraction (a·d ≥ b·c), and the tables with its margins lie `steps` below it.
G², X² and -log probability are convex along that line, so those at least as extreme form one run at its end.
A loose tolerance would take near-ties for ties, so close calls are settled in double-double arithmetic.
"""

import math

from lexsig.numerics.cut import Cut, weight_ratio
from lexsig.numerics.double_double import Wide, add, log_divide, multiply, product, subtract
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.saddle_point import cell_product, determinant, half_g2, stirling_error, stirling_errors

BY_G2, BY_X2, BY_PROBABILITY = 0, 1, 2

FarTail = tuple[float, bool]
"""The fewest steps down to a table at least as extreme, and whether it ties. Past min(a, d) there is none."""

_TWO_PI = (6.283185307179586, 2.4492935982947064e-16)


@scalar
def _wide_statistic(a: float, b: float, c: float, d: float, by_probability: bool) -> tuple[Wide, float]:
    """G²/2, or -log probability up to a constant, and a limit on its error."""
    total = a + b + c + d
    statistic, roots, error = (0.0, 0.0), (1.0, 0.0), 0.0
    for cell, row, column in ((a, a + b, a + c), (b, a + b, b + d), (c, c + d, a + c), (d, c + d, b + d)):
        if cell > 0.0:
            term = multiply((cell, 0.0), log_divide(product(cell, total), product(row, column)))
            statistic, error = add(statistic, term), error + 1e-29 * abs(term[0])
            if by_probability:
                roots = multiply(roots, multiply(_TWO_PI, (cell, 0.0)))
                remainder = stirling_error(cell)
                statistic, error = add(statistic, (remainder, 0.0)), error + 3e-16 * remainder + 1e-29
    return add(statistic, multiply((0.5, 0.0), log_divide(roots, (1.0, 0.0)))), error


@scalar
def _close_gap(a: float, b: float, c: float, d: float, steps: float, by_probability: bool) -> float:
    observed, observed_error = _wide_statistic(a, b, c, d, by_probability)
    other, other_error = _wide_statistic(a - steps, b + steps, c + steps, d - steps, by_probability)
    gap = subtract(other, observed)[0]
    return gap if abs(gap) > observed_error + other_error else 0.0


@inline
def _gap(a: float, b: float, c: float, d: float, steps: float, observed: float, by_probability: bool) -> float:
    """How much more extreme the table `steps` below is; 0 for a tie. `observed` is this table's G²/2."""
    if by_probability and steps == 1.0:
        return determinant(b + 1.0, a, d, c + 1.0) / ((b + 1.0) * (c + 1.0))
    w, x, y, z = a - steps, b + steps, c + steps, d - steps
    gap, doubt = half_g2(w, x, y, z) - observed, 1e-12 * observed
    if by_probability:
        gap += stirling_errors(w, x, y, z) - stirling_errors(a, b, c, d)
        gap += 0.5 * math.log(cell_product(w, x, y, z) / cell_product(a, b, c, d))
        doubt += 2e-14
    return gap if abs(gap) > doubt else _close_gap(a, b, c, d, steps, by_probability)


@inline
def _x2(a: float, b: float, c: float, d: float, excess: float) -> float:
    """X² of the table with these margins whose n11 is `excess` above its expected value."""
    total = a + b + c + d
    return (excess * total) ** 2 * total / ((a + b) * (c + d) * ((a + c) * (b + d)))


@inline
def _x2_far_tail(a: float, b: float, c: float, d: float, mirror: float) -> FarTail:
    """X² is symmetric about the expected count, so the question is steps·N ≥ 2(ad - bc), in whole numbers."""
    steps = max((mirror + 0.5) // 1.0, 1.0)
    if abs(steps - mirror) > 1e-15 * mirror:
        return steps if steps > mirror else steps + 1.0, False
    twice_determinant = subtract(product(2.0 * a, d), product(2.0 * b, c))
    steps = max(steps - 4.0, 1.0)
    while True:
        gap, _ = subtract(product(steps, a + b + c + d), twice_determinant)
        if gap >= 0.0:
            return steps, gap == 0.0
        steps += 1.0


@scalar
def _search(a: float, b: float, c: float, d: float, mirror: float, observed: float, by_probability: bool) -> FarTail:
    """Newton's method on whole numbers, from the observed table's mirror image."""
    milder, extreme, tied = 0.0, min(a, d) + 1.0, False
    steps = mirror // 1.0 + 1.0
    while extreme - milder > 1.0:
        steps = min(max(steps, milder + 1.0), extreme - 1.0)
        gap = _gap(a, b, c, d, steps, observed, by_probability)
        if gap < 0.0:
            milder = steps
        else:
            extreme, tied = steps, gap == 0.0
        if extreme - milder > 1.0:
            w, x, y, z = a - steps + 0.5, b + steps + 0.5, c + steps + 0.5, d - steps + 0.5
            slope = math.log(x * y / (w * z))
            steps = (steps - gap / slope) // 1.0 + 1.0 if slope > 0.0 else steps + 1.0
    return extreme, tied


@inline
def _probability_far_tail(a: float, b: float, c: float, d: float, mirror: float) -> FarTail:
    if mirror < 32.0:  # near enough to step there
        below, steps, weight = Cut(b, a + 1.0, d + 1.0, c), 0.0, 1.0
        while steps == 0.0 or weight > 1.0 + 1e-13:
            steps += 1.0
            weight *= weight_ratio(below, steps)
        if weight < 1.0 - 1e-13:
            return steps, False
    return _search(a, b, c, d, mirror, half_g2(a, b, c, d), True)


@inline
def far_tail(a: float, b: float, c: float, d: float, order: int, g2: float) -> FarTail:
    """Where the far tail begins. Only the order BY_G2 reads `g2`, this table's G²."""
    mirror = 2.0 * determinant(a, b, c, d) / (a + b + c + d)  # the steps to as far below E as n11 is above it
    if order == BY_X2:
        return _x2_far_tail(a, b, c, d, mirror)
    if mirror > 0.0 and (a + b == c + d or a + c == b + d):  # equal margins make the distribution symmetric
        return a - c if a + b == c + d else a - b, True
    if order == BY_PROBABILITY:
        return _probability_far_tail(a, b, c, d, mirror)
    # G² ≤ 2·X² shows cheaply that even the last table is milder, as it is for most rare pairs.
    if mirror >= min(a, d) and _x2(a, b, c, d, 0.5 * mirror - min(a, d)) * 2.000001 < g2:
        return math.inf, False
    return _search(a, b, c, d, mirror, 0.5 * g2, False)
