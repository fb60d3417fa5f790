"""Find where the far tail of a two-sided test begins.

The observed table leans towards attraction (a·d ≥ b·c), and the tables with its margins lie `steps` below it.
G², X² and -log probability are convex along that line, so those at least as extreme form one run at its end.
A loose tolerance would take near-ties for ties, so close calls are settled in double-double arithmetic.
"""

import math

from lexsig.numerics.cut import Cut, weight_ratio
from lexsig.numerics.double_double import Wide, add, divide, log_divide, multiply, product, subtract, wide_deviance
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.saddle_point import cell_product, determinant, half_g2, stirling_error, stirling_errors

BY_G2, BY_X2, BY_PROBABILITY = 0, 1, 2

FarTail = tuple[float, bool]
"""The fewest steps down to a table at least as extreme, and whether it ties. Past min(a, d) there is none."""

_EMPTY_ROOT = (0.15915494309189535, -9.839338337591243e-18)  # 1/2π, which makes √(2π·n) equal 1


@scalar
def _wide_stirling_error(n: float) -> tuple[Wide, float]:
    """The value, and a limit on its error. For an empty cell it is 0; see _EMPTY_ROOT."""
    if n > 1e6:
        second_term = -1.0 / (360.0 * n * n * n)
        return add(divide((1.0, 0.0), product(12.0, n)), (second_term, 0.0)), -1e-12 * second_term
    error = stirling_error(n) if n > 0.0 else 0.0
    return (error, 0.0), 3e-16 * error


@scalar
def _close_gap(a: float, b: float, c: float, d: float, steps: float, by_probability: bool) -> float:
    """`_gap` in double-double arithmetic, cell by cell. It is 0 where it is within its own error of 0."""
    total, gap, doubt = a + b + c + d, (0.0, 0.0), 0.0
    top, bottom, left, right = a + b, c + d, a + c, b + d
    cells = ((a, -steps, top, left), (b, steps, top, right), (c, steps, bottom, left), (d, -steps, bottom, right))
    for old, change, row, column in cells:
        new, mean = old + change, product(row, column)  # scaled by the total, cell and mean are both exact
        before, after = wide_deviance(product(old, total), mean), wide_deviance(product(new, total), mean)
        gap = add(gap, divide(subtract(after, before), (total, 0.0)))
        doubt += 1e-29 * (before[0] + after[0]) / total
        if by_probability:
            log_roots = log_divide((new, 0.0) if new > 0.0 else _EMPTY_ROOT, (old, 0.0) if old > 0.0 else _EMPTY_ROOT)
            (before, before_doubt), (after, after_doubt) = _wide_stirling_error(old), _wide_stirling_error(new)
            gap = add(gap, add(multiply((0.5, 0.0), log_roots), subtract(after, before)))
            doubt += before_doubt + after_doubt + 1e-29 * (abs(log_roots[0]) + after[0])
    return gap[0] if abs(gap[0]) > doubt else 0.0


@inline
def _gap(a: float, b: float, c: float, d: float, steps: float, observed: float, by_probability: bool) -> float:
    """How much more extreme the table `steps` below is; 0 for a tie. `observed` is this table's G²/2."""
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
