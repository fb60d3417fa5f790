"""Hunt for wrong numbers: random inputs, crowded at every limit and every switch of algorithm, against the oracle.

Run: python -m tests.accuracy.sweep [--inputs 100000] [--seed 0]
"""

import argparse
import collections
import functools
import math
import multiprocessing
import random
from fractions import Fraction

from mpmath import mp, mpf

import lexsig
from tests.accuracy import oracle

TOLERANCE = 1e-10
LIMIT = 2**53
WEAKEST, STRONGEST = 1e-6, 1e15
SWITCHES = (1, 2, 8, 16, 32, 48, 256, 300)  # cell sizes at which a kernel changes its method


def log_uniform(rng, low, high):
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def draw_level(rng):
    alpha = rng.choice([0.5, 0.05, 0.05, 1e-4, 1e-300, *(log_uniform(rng, low, 0.5) for low in (1e-3, 1e-15, 1e-300))])
    return {"alpha": alpha, "family": rng.choice([1, 1, 1, int(log_uniform(rng, 1, 1e14))])}


def draw_cell(rng, largest):
    near_switch = max(rng.choice(SWITCHES) + rng.randint(-2, 2), 0)
    return rng.choice([near_switch, int(log_uniform(rng, 1, 1000)), int(log_uniform(rng, 1, largest))])


def draw_table(rng, alpha=0.05):
    """Its margins are not empty."""
    largest = rng.choice([1e3, 1e6, 1e6, 1e9, 2e15])
    a, b, c, d = (draw_cell(rng, largest) for _ in range(4))
    big = int(log_uniform(rng, 10, largest))
    match rng.randrange(9):
        case 0:  # a word pair
            d = int(log_uniform(rng, 1e4, 2e15))
        case 1:  # near independence
            b, c, d = (int(log_uniform(rng, big / 1000 + 1, big)) for _ in range(3))
            mean = min(b * c / d, 2e15)
            a = max(int(mean + rng.gauss(0, rng.choice([0, 1, 4, 40])) * math.sqrt(min(mean, b, c, d))), 0)
        case 2:  # samples of nearly equal size, whose mirror tables nearly tie
            b, d = big + c, big + a + rng.randint(-1, 1)
        case 3:  # where the series takes over, or starts to supply the first guess
            a = int((3 - math.log(alpha)) / rng.choice([0.024, 1.5]) * rng.uniform(0.95, 2.5))
            b, c, d = (int(a * log_uniform(rng, 1, 1000)) for _ in range(3))
        case 4:  # where a sum becomes an integral
            a, b, d = rng.randint(290, 330), *(int(log_uniform(rng, 300, 1e6)) for _ in range(2))
            c = int(a * d / b * rng.uniform(0.7, 1.05))
        case 5:  # all but equal cells
            a, b, c, d = (big + rng.randint(-3, 3) for _ in range(4))
        case 6:
            d = LIMIT - a - b - c
    table = rng.choice([(a, b, c, d), (a, b, c, d), (b, a, d, c), (a, c, b, d), (d, c, b, a)])
    a, b, c, d = table
    return table if min(a + b, c + d, a + c, b + d) > 0 and sum(table) <= LIMIT else draw_table(rng, alpha)


def enclosure(value, is_past):
    """The least of a few relative distances within which a monotone condition turns true."""
    if not 1e-305 < abs(value) < 1e305:  # too small or large for a float
        return 0.0 if value == value and is_past(mpf(1e305 if value > 1 else 1e-305)) != (value > 1) else math.inf
    for distance in (1e-13, 1e-12, 1e-11, TOLERANCE):
        if is_past(mpf(value) + abs(value) * mpf(distance)) and not is_past(mpf(value) - abs(value) * mpf(distance)):
            return distance
    return math.inf


def check_bound(rng, name):
    level = draw_level(rng)
    table = a, b, c, d = draw_table(rng, level["alpha"])
    alpha, value = mpf(level["alpha"]) / level["family"], getattr(lexsig, name)(*table, **level)

    def proportion(theta):
        return oracle.binomial_law(a, b, theta / (1 - theta))

    def rate(log_ratio):
        return oracle.binomial_law(a, c, 2**log_ratio * (a + b) / (c + d))

    def outside_interval(x):
        return rate(x).at_least(0) >= alpha / 2 if value > 0 else rate(x).at_most(0) < alpha / 2

    is_past = {
        "clopper_lower": lambda x: x >= 1 or proportion(x).at_least(0) >= alpha,
        "clopper_upper": lambda x: x >= 1 or proportion(x).at_most(0) < alpha,
        "odds_lower": lambda x: oracle.table_law(table, x).at_least(0) >= alpha,
        "odds_upper": lambda x: oracle.table_law(table, x).at_most(0) < alpha,
        "sterne_lower": lambda x: x >= 1 or proportion(x).sterne_p() >= alpha - oracle.TIE * alpha,
        "sterne_odds_lower": lambda x: oracle.table_law(table, x).sterne_p() >= alpha - oracle.TIE * alpha,
        "log_ratio_lower": lambda x: rate(x).at_least(0) >= alpha,
        "lrc": outside_interval,
    }[name]
    if name == "lrc" and value == 0:
        null = rate(mpf(0))
        error = 0.0 if min(null.at_least(0), null.at_most(0)) >= alpha / 2 * (1 - 1e-13) else math.inf
    elif name == "log_ratio_lower" and (a == 0 or abs(value) < 1e-14):  # a root at 0 has no relative error
        error = 0.0 if (value == -math.inf if a == 0 else is_past(mpf(2e-14)) > is_past(mpf(-2e-14))) else math.inf
    else:
        error = enclosure(value, is_past)
    return error, (table, level)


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


def check_conditional_odds(rng, name):
    a, b, c, d = table = draw_table(rng)
    if 0 in table:
        return check_conditional_odds(rng, name)

    def mean_is_past(odds):  # n11 times its weight is the weight of the table with n11 one less
        return oracle.table_law((a - 1, b, c, d), odds).total / oracle.table_law(table, odds).total >= a

    return enclosure(lexsig.odds_ratio(*table, conditional=True), mean_is_past), table


def log10p_error(log10p, p):
    return abs(log10p - mp.log10(p)) / max(1, abs(mp.log10(p)))


def check_exact_test(rng, name):
    options = {"alternative": rng.choice(["two-sided"] * 4 + ["greater", "less"]), "mid_p": rng.random() < 0.2}
    table = draw_table(rng)
    log10p = getattr(lexsig, name)(*table, **options).log10p
    return log10p_error(log10p, oracle.exact_p(table, name, **options)), (table, options)


def check_asymptotic_test(rng, name):
    table, power = draw_table(rng), rng.randrange(2)
    log10p = (lexsig.x2_test if power else lexsig.g2_test)(*table).log10p
    return log10p_error(log10p, mp.erfc(mp.sqrt(abs(oracle.power_divergence(table, power)) / 2))), (table, power)


def relative_error(value, right):
    return 0.0 if value == right or max(abs(value), abs(right)) < 1e-50 else abs(value / right - 1)


def check_points(rng, name):
    table = draw_table(rng)
    if 0 in table:
        return check_points(rng, name)
    rights = oracle.point_measures(table)
    return max((relative_error(getattr(lexsig, key)(*table), right), (key, table)) for key, right in rights.items())


def check_power_divergence(rng, name):
    table, power = draw_table(rng), rng.choice([-2, -1, -0.5, 0, 1e-9, -1 + 1e-9, rng.uniform(-3, 3)])
    value = lexsig.power_divergence(*table, lambda_=power, signed=False)
    return relative_error(value, oracle.power_divergence(table, power)), (table, power)


CHECKS = {
    **dict.fromkeys(["clopper_lower", "clopper_upper", "odds_lower", "odds_upper"], check_bound),
    **dict.fromkeys(["log_ratio_lower", "lrc", "sterne_lower", "sterne_odds_lower"], check_bound),
    "bayes_lower": check_bayes,
    "design effect, beta quantiles": check_divided_beta,
    "design effect, odds and Sterne": check_divided_sums,
    **dict.fromkeys(["exact_g2", "exact_x2", "fisher"], check_exact_test),
    "g2_test, x2_test": check_asymptotic_test,
    "conditional odds_ratio": check_conditional_odds,
    "power_divergence": check_power_divergence,
    "all point measures": check_points,
}


def check(name, seed):
    """The error on one random input, and that input."""
    error, case = CHECKS[name](random.Random(f"{name} {seed}"), name)
    return name, float(error) if error == error else math.inf, case


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    each = -(-arguments.inputs // len(CHECKS))
    jobs = [(name, (arguments.seed, number)) for number in range(each) for name in CHECKS]
    results = collections.defaultdict(list)
    with multiprocessing.get_context("spawn").Pool() as pool:
        for name, error, case in pool.starmap(check, jobs, chunksize=50):
            results[name].append((error, str(case)))
    print("| Measure | Inputs | Worst error | Over 1e-10 | Worst input |\n|---|---|---|---|---|")
    for name, errors in results.items():
        (worst, case), failures = max(errors), sum(error > TOLERANCE for error, _ in errors)
        print(f"| {name} | {len(errors):,} | {worst:.0e} | {failures} | {case} |")
    raise SystemExit(any(max(errors)[0] > TOLERANCE for errors in results.values()))


if __name__ == "__main__":
    main()
