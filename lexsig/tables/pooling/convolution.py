"""Small sums: multiply the strata's polynomials once, and read every answer from the product.

Only the lowest powers are kept. They are exact, and each answer checks that the rest would not have mattered.
"""

import math

from lexsig.formulas.sides import GREATER, TWO_SIDED
from lexsig.numerics.bounds import CLOSE, bracketed, householder_step
from lexsig.numerics.jit import fma, inline, scalar
from lexsig.numerics.tail_sums import Side, Sums, as_side
from lexsig.tables.pooling.strata import TIE, Inference, Strata, cells_of, halley_step
from lexsig.tables.statistic import Floats

MOST_TERMS = 640
MARGIN = 4  # zeros around a polynomial: a pass of the product takes this many terms of a stratum
_MOST_PRODUCTS = 30_000.0  # for each stratum; about what inversion costs
_VECTOR = 16  # the compiled loop takes this many terms at a time, and what is left over one by one
_NEGLIGIBLE, _FAINT = 1e-12, 1e-13
_LEAST_WEIGHT, _LOG_MOST_MASS = 1e-280, 640.0  # well within the range of floats


@inline
def _extent(strata: Strata, z: float) -> tuple[float, float]:
    """The terms that the answers need, and the most by which any multiplies the rough odds ratio.

    Both are guesses, which start from the Poisson law, the widest that the sum can have.
    """
    count, null_mean = strata.room_below + 1.0, max(strata.room_below + strata.expected, 0.0)
    upper_mean = count + z * math.sqrt(count) + z * z / 3.0
    terms = upper_mean + 7.3 * math.sqrt(upper_mean) + 10.0
    if strata.expected <= 0.0:
        stiffness = 1.6 + 4.0 * strata.room_below / strata.room_above  # the mean over the variance, and to spare
        return terms, (upper_mean / max(strata.room_below, 0.5)) ** stiffness
    depth = 32.0 + strata.expected**2 / (null_mean + strata.room_below)
    return max(terms, null_mean + math.sqrt(2.0 * depth * null_mean) + depth / 3.0), math.inf


@inline
def _add_products(product: Floats, factor: Floats, weights: Floats) -> None:
    """Add four terms' products with a polynomial that has three zeros before it."""
    first, second, third, fourth = weights[0], weights[1], weights[2], weights[3]
    for i in range(len(product)):
        partial = fma(second, factor[i + 2], fma(first, factor[i + 3], product[i]))
        product[i] = fma(fourth, factor[i], fma(third, factor[i + 1], partial))


@inline
def _list_weights(strata: Strata, stratum: int, terms: int, growth: float, weights: Floats) -> tuple[int, bool]:
    """A stratum's weights, as many as matter at this growth. Returns their number, and whether that cut them short."""
    a, b, c, d = cells_of(strata.cells, stratum)
    fall = min(a, d)
    a, b, c, d = a - fall + 1.0, b + fall, c + fall, d - fall + 1.0
    most, count = int(min(min(b, c) + 1.0, terms)), 0
    weight = grown = peak = 1.0
    while count < most and not grown < _FAINT * peak:
        weights[count] = weight
        ratio = strata.rough_odds * (b - count) * (c - count) / ((a + count) * (d + count))
        weight, grown, count = weight * ratio, grown * (ratio * growth), count + 1
        peak = max(peak, grown)
    weights[count] = weights[count + 1] = weights[count + 2] = 0.0
    return count, count < most


@scalar
def _multiply(strata: Strata, terms: int, growth: float, scratch: Floats) -> tuple[int, bool]:
    """The weights of the sum's lowest outcomes, at the rough odds ratio.

    Returns the row that holds them, and whether they hold only up to that growth.
    """
    old, new, own = scratch[0], scratch[1], scratch[2]
    old[: terms + MARGIN + _VECTOR].fill(0.0)
    old[MARGIN], length, is_trimmed = 1.0, 1, False
    for stratum in range(len(strata.cells)):
        count, is_short = _list_weights(strata, stratum, terms, growth, own)
        is_trimmed |= is_short
        new[: terms + MARGIN + _VECTOR].fill(0.0)
        for j in range(0, count, MARGIN):
            reach = min(length + MARGIN - 1, terms - j)
            reach += -reach % _VECTOR if reach > MARGIN else 0
            _add_products(new[MARGIN + j : MARGIN + j + reach], old[1:], own[j:])
        old, new, length = new, old, min(length + count - 1, terms)
    return len(strata.cells) % 2, is_trimmed


@inline
def _side(weights: Floats, nearest: int, farthest: int, step: int, growth: float) -> Side:
    """The weights from one outcome outwards, each step multiplied by `growth`. Horner's rule gives the moments."""
    mass = first = second = third = 0.0
    for outcome in range(farthest, nearest - step, -step):
        third, second = fma(third, growth, second), fma(second, growth, first)
        first, mass = fma(first, growth, mass), fma(mass, growth, weights[outcome])
    first, second, third = first * growth, 2.0 * second * growth**2, 6.0 * third * growth**3
    return as_side(0.0, Sums(mass, first, second + first, third + 3.0 * second + first))


@scalar
def _sides(weights: Floats, outcome: int, shift: float) -> tuple[float, Side, Side]:
    """The odds of this outcome or more, and both sides, when the log odds ratio is shifted."""
    growth = math.exp(shift)
    above, below = _side(weights, outcome, len(weights) - 1, 1, growth), _side(weights, outcome - 1, 0, -1, 1 / growth)
    return growth * above.mass / below.mass, above, below


@inline
def _centring_shift(weights: Floats, observed: int) -> tuple[float, float]:
    """The shift at which the observed sum is the mean, and the variance there."""
    shift, low, high = 0.0, -math.inf, math.inf
    for _ in range(60):
        odds, above, below = _sides(weights, observed, shift)
        up, down, gap = odds / (1.0 + odds), 1.0 / (1.0 + odds), above.mean + below.mean + 1.0
        variance = up * above.variance + down * below.variance + up * down * gap * gap
        between = up * down * gap * (3.0 * (above.variance - below.variance) + (down - up) * gap * gap)
        skew = up * above.skew - down * below.skew + between
        step = halley_step(down * (below.mean + 1.0) - up * above.mean, variance, skew)
        if abs(step) < 1e-4:
            return shift + step, variance
        shift, low, high = bracketed(shift, step, low, high)
    return math.nan, math.nan


@scalar
def _bounding_shift(weights: Floats, outcome: int, log_odds: float, shift: float) -> float:
    """The shift at which this outcome or more has these log odds, from a first guess."""
    low, high = -math.inf, math.inf
    for _ in range(60):
        odds, above, below = _sides(weights, outcome, shift)
        miss = log_odds - math.log(odds)
        step = householder_step(miss, Side(0.0, 0.0, above.mean + 1.0, above.variance, above.skew), below)
        if not abs(miss) >= CLOSE:
            return shift + step
        shift, low, high = bracketed(shift, step, low, high)
    return math.nan


@inline
def _log_p(weights: Floats, observed: int, odds: float, alternative: int, is_whole: bool) -> float:
    """The test. It rewrites the weights as those at odds ratio 1, over that of the observed sum."""
    factor = unit = 1.0 / weights[observed]
    for outcome in range(observed - 1, -1, -1):
        factor *= odds
        weights[outcome] *= factor
    for outcome in range(observed, len(weights)):
        weights[outcome] *= unit
        unit *= 1.0 / odds
    extreme = other = 0.0
    for outcome in range(len(weights)):
        if alternative == TWO_SIDED:
            is_extreme = weights[outcome] <= 1.0 + TIE
        else:
            is_extreme = outcome >= observed if alternative == GREATER else outcome <= observed
        extreme += weights[outcome] if is_extreme else 0.0
        other += 0.0 if is_extreme else weights[outcome]
    is_sound = (is_whole or weights[-1] < _NEGLIGIBLE) and extreme + other < math.inf
    return 0.0 - math.log1p(other / extreme) if is_sound else math.nan


@scalar
def by_convolution(strata: Strata, log_odds: float, z: float, alternative: int, scratch: Floats) -> Inference:
    """`log_odds` and `z` are those of one tail's area. p is NaN where the sum is too large for this method."""
    failure = Inference(math.nan, math.nan, math.nan, math.nan)
    outcomes = strata.room_below + strata.room_above + 1.0
    wanted, growth = _extent(strata, z)
    wanted = min(wanted, outcomes)
    if wanted > MOST_TERMS or 0.5 * wanted * min(wanted, outcomes / len(strata.cells)) > _MOST_PRODUCTS:
        return failure
    terms, observed = int(wanted), int(strata.room_below)
    row, is_trimmed = _multiply(strata, terms, growth, scratch)
    weights = scratch[row, MARGIN : MARGIN + terms]
    is_whole = len(weights) == outcomes
    mass = 0.0
    for weight in weights:
        mass += weight
    if not (weights[-1] > _LEAST_WEIGHT and math.log(mass) - log_odds < _LOG_MOST_MASS):
        return failure

    estimate = lower = -math.inf
    start = math.log((1.0 + z + z * z / 3.0) / weights[1])
    if observed > 0:
        estimate, variance = _centring_shift(weights, observed)
        reach = min(z / math.sqrt(variance) + 0.5 / variance, 1.0 - log_odds)
        lower, start = _bounding_shift(weights, observed, log_odds, estimate - reach), estimate + 0.8 * reach
    upper = _bounding_shift(weights, observed + 1, -log_odds, start)

    # The last weight's probability at the upper bound, where that of the observed sum is below alpha.
    left_out = math.log(weights[-1] / weights[observed]) + upper * (len(weights) - 1 - observed) + log_odds
    if math.isnan(estimate + lower + upper) or not (is_whole or left_out < math.log(_NEGLIGIBLE)):
        return failure
    if is_trimmed and upper > math.log(growth):
        return failure
    log_p = _log_p(weights, observed, strata.rough_odds, alternative, is_whole)
    origin = math.log(strata.rough_odds)
    return Inference(origin + estimate, origin + lower, origin + upper, log_p)
