"""Conditional p-values of a 2 x 2 table given its margins, as natural logs. No margin may be empty."""

import math

from lexsig.numerics.cut import cut_below, smallest_cell, weight_ratio
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.logarithms import log_quotient
from lexsig.numerics.random import absorb, seeded
from lexsig.numerics.saddle_point import determinant, log_hypergeometric
from lexsig.numerics.sampling import draw_hypergeometric, hypergeometric_law
from lexsig.numerics.tail_sums import NEGLIGIBLE, SMOOTH_CELL, descend, walk

_FEW = 16.0  # tables below the observed one; so few that their weights stay within the range of floats


@inline
def _tail_mass(a: float, b: float, c: float, d: float) -> float:
    """P(n11 ≥ a) / P(n11 = a), for a at or above the mode."""
    cut = cut_below(a, b, c, d)
    if smallest_cell(cut) < SMOOTH_CELL:
        return walk(cut, 1.0).mass
    return descend(cut, log_quotient(cut.b * cut.c, a * d, determinant(cut.b, a, d, cut.c))).mass


@scalar
def log_greater(a: float, b: float, c: float, d: float, own_share: float) -> float:
    """log(P(n11 > a) + own_share · P(n11 = a))."""
    if a * d > (b + 1.0) * (c + 1.0):
        return log_hypergeometric(a, b, c, d) + math.log(_tail_mass(a, b, c, d) - (1.0 - own_share))
    # The tail holds the mode. Its complement is summed, so that a log near 0 keeps its digits.
    rest = 1.0 - own_share
    if a > 0.0 and d > 0.0:
        rest += a * d / ((b + 1.0) * (c + 1.0)) * _tail_mass(b + 1.0, a - 1.0, d - 1.0, c + 1.0)
    return math.log1p(-rest * math.exp(log_hypergeometric(a, b, c, d))) if rest > 0.0 else 0.0


@inline
def _log_outside(a: float, b: float, c: float, d: float, low: float, high: float) -> float:
    """log P(n11 ≤ a + low or n11 ≥ a + high), by adding up the whole distribution from its lowest table."""
    lowest = -min(a, d)
    cut = cut_below(a + lowest, b - lowest, c - lowest, d + lowest)
    outside, total, weight, outcome = 0.0, 0.0, 1.0, lowest
    while weight > NEGLIGIBLE * outside:
        total += weight
        outside += weight if (outcome <= low) | (outcome >= high) else 0.0
        outcome += 1.0
        weight *= weight_ratio(cut, outcome - lowest)
    return math.log(outside / total)


@scalar
def _log_two_tails(a: float, b: float, c: float, d: float, steps: float, tied: bool, tie_share: float) -> float:
    log_own, mass = log_hypergeometric(a, b, c, d), _tail_mass(a, b, c, d) - (1.0 - tie_share)
    if steps <= min(a, d):
        w, x, y, z = b + steps, a - steps, d - steps, c + steps
        log_other, far_mass = log_hypergeometric(w, x, y, z), _tail_mass(w, x, y, z) - tied * (1.0 - tie_share)
        if log_other > log_own:
            log_own, log_other, mass, far_mass = log_other, log_own, far_mass, mass
        mass += far_mass * math.exp(log_other - log_own)
    return min(log_own + math.log(mass), 0.0)


@inline
def log_two_sided(a: float, b: float, c: float, d: float, steps: float, tied: bool, tie_share: float) -> float:
    """log(P(n11 ≥ a) + P(n11 ≤ a - steps)), with tied tables counted by their share, for a·d ≥ b·c."""
    if tie_share == 1.0:
        if steps == 1.0:
            return 0.0
        if min(a, d) <= _FEW:
            return _log_outside(a, b, c, d, -steps, 0.0)
        if steps <= min(a, d) and min(b, c) + steps <= 3.0 * _FEW:  # with a far tail so near, no weight is huge
            return _log_outside(b, a, d, c, 0.0, steps)
    return _log_two_tails(a, b, c, d, steps, tied, tie_share)


@scalar
def log_sampled(
    a: float, b: float, c: float, d: float, steps: float, tied: bool, tie_share: float, draws: int, seed: int
) -> float:
    """log((hits + 1) / (draws + 1)), where a hit is a random table with n11 ≥ a or n11 ≤ a - steps."""
    law = hypergeometric_law(a + b, a + c, a + b + c + d)
    state = absorb(absorb(absorb(absorb(seeded(seed), a), b), c), d)
    hits, ties = 0, 0
    for _ in range(draws):
        state, n11 = draw_hypergeometric(law, state)
        hits += (n11 >= a) | (n11 <= a - steps)
        ties += (n11 == a) | (tied & (n11 == a - steps))
    return math.log((hits - (1.0 - tie_share) * ties + 1.0) / (draws + 1.0))
