import math

import mpmath
import numpy as np
import pytest
from test_two_row_tail import HARD

import lexsig
from lexsig.datasets import state_of_the_union
from lexsig.tables.annealing.tail import annealed_tail
from lexsig.tables.chi_squared_tail import chi_squared_tail, log_chi_squared_tail
from lexsig.tables.workers import Workers

PURE_COLUMNS = np.hstack([np.tile(2 * np.eye(3), 5), np.tile(np.eye(3), 4), np.tile(3 * np.eye(3), 2), [[1], [1], [0]]])
ENUMERATED = {
    **{name: HARD[name] for name in ("one column jumps", "steep power", "infinite statistic")},
    "dense": (20 * np.eye(3) + [[4, 6, 2], [3, 9, 7], [1, 2, 8]], "g2"),
    "uneven": ([[9, 1, 2], [2, 60, 20], [3, 30, 200]], "x2"),
    "many tables tie": (12 * np.eye(3) + 1, "probability"),
    "the most extreme table": (np.diag([5, 7, 10, 4]), "g2"),
    "sparse": (PURE_COLUMNS, "g2"),
    "observation by observation": (
        [[2, 2, 0, 0] + [0] * 120, [0, 0, 2, 1] + [0] * 120, [0, 0, 0, 1] + [2] * 120],
        "g2",
    ),
}


@pytest.fixture
def annealed(question_of):
    def estimate(table, statistic, seed, draws):
        return annealed_tail(question_of(table, statistic, seed, draws), Workers(2))

    return estimate


@pytest.mark.parametrize("name", ENUMERATED)
def test_it_agrees_with_enumeration_within_its_error(annealed, name):
    table, statistic = ENUMERATED[name]
    right = lexsig.table_test(table, statistic, "exact").log10p * math.log(10)
    estimates = [annealed(table, statistic, seed, max(500_000 // np.size(table), 15_000)) for seed in range(6)]
    assert right < -9 and not any(estimate.at_floor for estimate in estimates)
    assert np.median([estimate.error for estimate in estimates]) < 0.06 * -right
    errors = np.array([(estimate.log_p - right) / estimate.error for estimate in estimates])
    assert np.abs(errors).max() < 4 and abs(errors.mean()) < 3 / math.sqrt(len(errors))


@pytest.mark.parametrize("statistic", ["g2", "x2"])
def test_it_agrees_with_the_two_row_method_far_out(annealed, two_words, statistic):
    table = two_words(4000, 600, 2.0)
    right, estimate = lexsig.table_test(table, statistic), annealed(table, statistic, 0, 6000)
    assert right.method == "importance" and right.log10p < -200
    assert abs(estimate.log_p - right.log10p * math.log(10)) < 4 * estimate.error < 0.04 * -estimate.log_p


def test_words_that_share_no_context_agree_with_a_count_of_such_tables(annealed):
    widths = 200 // np.arange(1, 121)
    table = np.eye(3, dtype=int)[np.arange(120) % 3].T * widths
    rows = table.sum(axis=1)
    ways = np.zeros(rows[:2] + 1)  # to fill the first two rows with whole columns
    ways[0, 0] = 1.0
    for width in widths:
        before = ways.copy()
        ways[width:] += before[:-width]
        ways[:, width:] += before[:, :-width]
    right = math.log(ways[-1, -1]) + sum(math.lgamma(row + 1) for row in rows) - math.lgamma(rows.sum() + 1)
    estimate = annealed(table, "g2", 0, 25_000)
    assert not estimate.at_floor and abs(estimate.log_p - right) < 4 * estimate.error < 0.04 * -right


def test_three_real_words_are_off_the_floor():
    row = state_of_the_union().assoc.context_test([("big", "large", "great")], draws=30_000).row(0, named=True)
    assert (row["method"], row["at_floor"]) == ("annealing", False) and row["draws"] <= 30_000
    assert abs(row["log10p"] + 66.8) < 4 * row["log10p_se"] < 3


def test_only_the_counts_and_the_seed_matter(monkeypatch):
    generator = np.random.default_rng(0)
    table = generator.poisson(3 * generator.lognormal(size=(4, 12)))
    result = lexsig.table_test(table, draws=20_000)
    monkeypatch.setenv("LEXSIG_THREADS", "1")
    turned = lexsig.table_test(generator.permutation(generator.permutation(table).T), draws=20_000)
    assert result.method == "annealing" and turned._replace(n_rows=4, n_columns=result.n_columns) == result
    assert lexsig.table_test(table, draws=20_000, seed=1).p != result.p


def test_a_table_that_no_chain_reaches_gets_an_upper_limit(annealed):
    size = 40
    right = math.lgamma(size + 1) + size * math.lgamma(6) - math.lgamma(5 * size + 1)
    estimate = annealed(5 * np.eye(size), "g2", 0, 2500)
    assert estimate.at_floor and right < estimate.log_p < 0.2 * right


@pytest.mark.parametrize(("mean", "deviations"), [(10**7, 5), (10**13, 10**5)])
def test_huge_tables_agree_with_chi_squared(annealed, mean, deviations):
    table = mean + np.round(deviations * mean**0.5 * np.random.default_rng(1).normal(size=(3, 4)))
    result, estimate = lexsig.table_test(table), annealed(table, "g2", 0, 15_000)
    assert result.method == "asymptotic" and result.log10p_se < 0.03
    assert abs(estimate.log_p - result.log10p * math.log(10)) < 4 * estimate.error < 0.25 * -estimate.log_p


@pytest.mark.parametrize("statistic", ["g2", "probability"])
@pytest.mark.parametrize(
    "table",
    [[[900, 500, 700], [500, 900, 600]], [[3000, 0, 2], [0, 2500, 4]], [[750, 600, 700], [550, 700, 600]]],
)
def test_chi_squared_is_within_its_stated_error(question_of, table, statistic):
    right = lexsig.table_test(table, statistic, "exact")
    estimate = chi_squared_tail(question_of(table, statistic, 0), right.stat)
    assert abs(estimate.log_p - right.log10p * math.log(10)) < 2 * estimate.error


def test_chi_squared_is_not_trusted_in_a_sparse_table_or_a_heavy_tail(question_of):
    for table, statistic in [(PURE_COLUMNS, "g2"), ([[900, 10**5, 10**5], [10**5, 10**8, 10**8]], "x2")]:
        stat = lexsig.table_test(table, statistic, "monte_carlo", draws=1).stat
        assert chi_squared_tail(question_of(table, statistic, 0), stat) is None


@pytest.mark.parametrize(("statistic", "freedom"), [(50, 4), (1500, 1), (1e13, 9), (17_000, 9801), (1.06e6, 1e6)])
def test_the_log_of_the_chi_squared_tail(statistic, freedom):
    shape, x = mpmath.mpf(freedom) / 2, mpmath.mpf(statistic) / 2
    rest = mpmath.quad(lambda u: mpmath.exp((shape - 1) * mpmath.log1p(u / x) - u), [0, 10, 100, 1000, mpmath.inf])
    right = (shape - 1) * mpmath.log(x) - x - mpmath.loggamma(shape) + mpmath.log(rest)
    assert log_chi_squared_tail(statistic, freedom) == pytest.approx(float(right), rel=1e-10)
