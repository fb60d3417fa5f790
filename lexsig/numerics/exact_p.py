"""Conditional p-values of a 2 x 2 table given its margins, as natural logs. No margin may be empty."""

import math

from lexsig.numerics.cut import cut_below, smallest_cell
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.random import absorb, seeded
from lexsig.numerics.saddle_point import determinant, log_hypergeometric, log_prefactor, log_quotient
from lexsig.numerics.sampling import draw_hypergeometric, hypergeometric_law
from lexsig.numerics.tail_sums import SMOOTH_CELL, descend, walk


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
def log_two_sided(
    a: float, b: float, c: float, d: float, half_g2: float, steps: float, tied: bool, tie_share: float
) -> float:
    """log(P(n11 ≥ a) + P(n11 ≤ a - steps)), with tied tables counted by their share, for a·d ≥ b·c."""
    if steps == 1.0 and tie_share == 1.0:
        return 0.0
    log_own = log_prefactor(a, b, c, d) - half_g2
    mass = _tail_mass(a, b, c, d) - (1.0 - tie_share)
    if steps <= min(a, d):
        w, x, y, z = b + steps, a - steps, d - steps, c + steps
        far_mass = _tail_mass(w, x, y, z) - (1.0 - tie_share if tied else 0.0)
        log_other = log_hypergeometric(w, x, y, z)
        if log_other > log_own:
            log_own, log_other, mass, far_mass = log_other, log_own, far_mass, mass
        mass += far_mass * math.exp(log_other - log_own)
    return min(log_own + math.log(mass), 0.0)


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
