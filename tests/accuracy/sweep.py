"""Hunt for wrong numbers: random inputs, crowded at every limit and every switch of algorithm, against the oracle.

Run: python -m tests.accuracy.sweep [--inputs 100000] [--seed 0]
"""

import argparse
import collections
import math
import multiprocessing
import random

from mpmath import mp, mpf

import lexsig
from tests.accuracy import oracle
from tests.accuracy.fractional import check_bayes, check_divided_beta, check_divided_sums
from tests.accuracy.inputs import TOLERANCE, draw_level, draw_table, enclosure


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
