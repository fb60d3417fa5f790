"""The sweep's checks of bounds on counts that are not whole: under a prior, or divided by a design effect."""

import functools
import math
from fractions import Fraction

from mpmath import mp, mpf

import lexsig
from tests.accuracy import oracle
from tests.accuracy.inputs import LIMIT, STRONGEST, WEAKEST, draw_level, draw_table, enclosure, log_uniform


def check_bayes(rng, name):
    level, strength = draw_level(rng), rng.choice([WEAKEST, STRONGEST, *[log_uniform(rng, WEAKEST, STRONGEST)] * 8])
    table = draw_table(rng, level["alpha"])
    effect = rng.choice([1, 1, draw_design_effect(rng, table[0])])
    a, b, c, d = (mpf(cell) / effect for cell in table)
    shapes = a + strength * (a + c) / (a + b + c + d), b + strength * (b + d) / (a + b + c + d)
    value = lexsig.bayes_lower(*table, strength=strength, design_effect=effect, **level)
    alpha = mpf(level["alpha"]) / level["family"]
    return enclosure(value, lambda x: oracle.beta_cdf(*shapes, x) >= alpha), (table, level, strength, effect)


def draw_design_effect(rng, count):
    """Barely above 1, ordinary, huge, or one that leaves about 1 of this count."""
    leaves_little = count / log_uniform(rng, 0.05, 10)
    choices = [1 + log_uniform(rng, 1e-15, 0.1), rng.randint(2, 9), log_uniform(rng, 1, 50), log_uniform(rng, 1, LIMIT)]
    return min(max(rng.choice([*choices, leaves_little, leaves_little]), 1), LIMIT)


def check_divided_beta(rng, name):
    """The binomial bounds with a design effect, against the beta distribution."""
    name, level = rng.choice(["clopper_lower", "clopper_upper", "log_ratio_lower", "lrc"]), draw_level(rng)
    table = draw_table(rng, level["alpha"])
    effect = draw_design_effect(rng, table[0])
    a, b, c, d = (mpf(cell) / effect for cell in table)
    value = getattr(lexsig, name)(*table, design_effect=effect, **level)
    alpha, case = mpf(level["alpha"]) / level["family"] / (2 if name == "lrc" else 1), (name, table, level, effect)

    def at_least(successes, failures, odds):
        with mp.workdps(max(mp.dps, 50 + int(mp.log10(odds)))):  # keep the digits of 1 - θ
            return oracle.beta_cdf(successes, failures + 1, odds / (1 + odds)) if successes else mpf(1)

    def rate_is_past(x):
        return at_least(a, c, 2**x * (a + b) / (c + d)) >= alpha

    def mirror_is_past(x):
        return at_least(c, a, 2**-x * (c + d) / (a + b)) < alpha

    if name == "clopper_lower":
        return enclosure(value, lambda x: x >= 1 or at_least(a, b, x / (1 - x)) >= alpha), case
    if name == "clopper_upper":
        return enclosure(value, lambda x: x >= 1 or at_least(b, a, (1 - x) / x) < alpha), case
    if value == -math.inf:
        return 0.0 if a == 0 else math.inf, case
    if name == "lrc" and value == 0:
        return 0.0 if rate_is_past(mpf(2e-14)) and not mirror_is_past(mpf(-2e-14)) else math.inf, case
    is_past = mirror_is_past if name == "lrc" and value < 0 else rate_is_past
    if abs(value) < 1e-4 and is_past(value + mpf(1e-14)) > is_past(value - mpf(1e-14)):  # the stated limit near 0
        return 0.0, case
    return enclosure(value, is_past), case


def check_divided_sums(rng, name):
    """The other bounds with a design effect: each end of the line against its equation, then the line itself."""
    name = rng.choice(["odds_lower", "odds_lower", "odds_upper", "sterne_lower", "sterne_odds_lower"])
    level = draw_level(rng)
    a, b, c, d = table = draw_table(rng, level["alpha"])
    least = {"odds_upper": min(b, c), "sterne_lower": a}.get(name, min(a, d))
    effect = draw_design_effect(rng, least)
    count, alpha = max(math.floor(least / effect), 1), mpf(level["alpha"]) / level["family"]
    if count >= least:
        return check_divided_sums(rng, name)

    def bound(effect):
        return getattr(lexsig, name)(*table, design_effect=effect, **level)

    def is_past(whole, x):
        a, b, c, d = (Fraction(cell * whole, least) for cell in table)
        if name == "odds_upper":
            return oracle.table_law((b, a, d, c), 1 / x).at_least(0) < alpha
        if name == "odds_lower":
            return oracle.table_law((a, b, c, d), x).at_least(0) >= alpha
        if name == "sterne_lower":
            return x >= 1 or oracle.binomial_law(a, b, x / (1 - x)).sterne_p() >= alpha - oracle.TIE * alpha
        return oracle.table_law((a, b, c, d), x).sterne_p() >= alpha - oracle.TIE * alpha

    ends = {whole: bound(least / whole) for whole in (count, count + 1)}
    errors = [enclosure(end, functools.partial(is_past, whole)) for whole, end in ends.items()]
    if all(1e-305 < end < (1 - 1e-15 if name == "sterne_lower" else 1e305) for end in ends.values()):
        low, high = (mp.log(mpf(end) / (1 - mpf(end)) if name == "sterne_lower" else end) for end in ends.values())
        share = (mpf(least) / count - effect) / (mpf(least) / count - mpf(least) / (count + 1))
        fall = (mpf(effect) / least - 1) * mp.log(alpha) * (-1 if name == "odds_upper" else 1)
        odds = mp.exp(low + (fall if effect > least else share * (high - low)))
        right = odds / (1 + odds) if name == "sterne_lower" else odds
        errors.append(enclosure(bound(effect), lambda x: x >= right))
    return max(errors), (name, table, level, effect)
