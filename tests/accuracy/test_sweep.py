import itertools
from fractions import Fraction
from math import comb

import pytest
from mpmath import mpf

import lexsig
from tests.accuracy import oracle, sweep


@pytest.mark.parametrize("name", sweep.CHECKS)
def test_a_slice_of_the_sweep(name):
    _, error, case = max((sweep.check(name, seed) for seed in range(100)), key=lambda result: result[1])
    assert error <= sweep.TOLERANCE, case


def test_the_sweep_notices_a_wrong_bound():
    right = lexsig.odds_lower(17, 229, 935, 1_381_647)

    def is_past(odds):
        return oracle.table_law((17, 229, 935, 1_381_647), odds).at_least(0) >= mpf(0.05)

    assert sweep.enclosure(right, is_past) < sweep.TOLERANCE < sweep.enclosure(right * (1 + 2e-10), is_past)


def test_the_oracles_integral_equals_its_sum():
    law = oracle.table_law((50_300, 50_000, 60_000, 59_000))
    assert abs(law.at_least(0) - law.at_least(25) - sum(map(law.at, range(25)))) < 1e-18


def whole_number_p(table, test, mid_p):
    a, b, c, d = table
    others = [(a + j, b - j, c - j, d + j) for j in range(-min(a, d), min(b, c) + 1)]

    def weight(t):
        return comb(a + b, t[0]) * comb(c + d, t[2])

    extremity = {
        "fisher": lambda t: -weight(t),
        "exact_x2": lambda t: abs(t[0] * t[3] - t[1] * t[2]),
        "exact_g2": lambda t: t[0] ** t[0] * t[1] ** t[1] * t[2] ** t[2] * t[3] ** t[3],
    }[test]
    beyond = sum(weight(t) for t in others if extremity(t) > extremity(table))
    tied = sum(weight(t) for t in others if extremity(t) == extremity(table))
    return (beyond + Fraction(tied, 1 + mid_p)) / sum(map(weight, others))


@pytest.mark.parametrize("test", ["exact_g2", "exact_x2", "fisher"])
@pytest.mark.parametrize("mid_p", [False, True])
def test_every_small_table_in_whole_numbers(test, mid_p):
    cases = itertools.product(range(9), repeat=4)
    tables = [(a, b, c, d) for a, b, c, d in cases if min(a + b, c + d, a + c, b + d)]
    found = getattr(lexsig, test)(*zip(*tables, strict=True), mid_p=mid_p).p
    assert found == pytest.approx([float(whole_number_p(table, test, mid_p)) for table in tables], rel=1e-12, abs=0)


@pytest.mark.parametrize("test", ["exact_g2", "exact_x2", "fisher"])
@pytest.mark.parametrize(("k1", "k2"), [(1, 0), (2, 0), (3, 1), (40, 31)])
@pytest.mark.parametrize("extra", [-1, 0, 1])
def test_samples_that_differ_by_one_token_in_4e15_do_not_tie(test, k1, k2, extra):
    table = (k1, 4 * 10**15 + extra - k1, k2, 4 * 10**15 - k2)
    assert sweep.log10p_error(getattr(lexsig, test)(*table).log10p, oracle.exact_p(table, test)) < 1e-12


@pytest.mark.parametrize("test", ["exact_g2", "exact_x2", "fisher"])
@pytest.mark.parametrize("table", [(40, 0, 0, 10**12), (17, 1, 2, 10**15), (16, 0, 0, 2**53 - 16)])
def test_weights_that_span_more_than_a_float(test, table):
    assert sweep.log10p_error(getattr(lexsig, test)(*table).log10p, oracle.exact_p(table, test)) < 1e-12


def test_a_prior_with_next_to_no_weight_on_failure():
    table = (23, 0, 9 * 10**15, 46)
    assert lexsig.bayes_lower(*table, strength=1e-3, alpha=1e-12) == 1
    bound, shapes = lexsig.bayes_lower(*table, strength=1e-3, alpha=1e-17), (23.001, mpf(1e-3) * 46 / sum(table))
    assert sweep.enclosure(bound, lambda x: oracle.beta_cdf(*shapes, x) >= 1e-17) < sweep.TOLERANCE


@pytest.mark.parametrize("test", ["exact_g2", "fisher"])
def test_huge_tables_that_tie_to_thirty_digits(test):
    for offsets in itertools.product(range(3), range(2), range(2), range(4)):
        table = [2 * 10**15 + offset for offset in offsets]
        found = getattr(lexsig, test)(*table, mid_p=True).log10p
        assert sweep.log10p_error(found, oracle.exact_p(table, test, mid_p=True)) < 1e-12, offsets


def test_a_median_log_ratio_that_all_but_cancels():
    bound = lexsig.log_ratio_lower(27240, 27237, 27240, 27239, alpha=0.5)
    assert bound == pytest.approx(2.268407194022184e-9, rel=1e-11, abs=0)


@pytest.mark.parametrize(("k1", "k2"), [(2, 0), (3, 0), (10, 0), (3, 1), (7, 2), (20, 11)])
def test_a_log_ratio_bound_whose_root_is_0(k1, k2):
    alpha = sum(comb(k1 + k2, k) for k in range(k2 + 1)) / 2 ** (k1 + k2)
    assert lexsig.log_ratio_lower(k1=k1, n1=7488113, k2=k2, n2=7488113, alpha=alpha) == 0
    assert lexsig.lrc(k1=k2, n1=7488113, k2=k1, n2=7488113, alpha=min(2 * alpha, 0.5)) == 0


@pytest.mark.parametrize(("a", "b", "x"), [(600.5, 900.25, 0.38), (600.5, 900.25, 0.41), (3000.5, 0.25, 0.6)])
def test_the_oracles_two_beta_functions_agree(a, b, x):
    shapes_and_point = mpf(a), mpf(b), mpf(x)
    assert abs(oracle._beta_integral(*shapes_and_point) / oracle._beta_series(*shapes_and_point) - 1) < 1e-17
