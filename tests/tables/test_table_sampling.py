import math

import numpy as np
import pytest
from scipy import sparse, stats

import lexsig
from lexsig.tables.draws_by_cell import CellByCell
from lexsig.tables.draws_by_shuffle import Shuffle
from lexsig.tables.margins import Margins

DRAWS = 200_000
SMALL = [
    [[3, 1, 0, 1, 0, 2], [1, 1, 1, 0, 3, 7]],
    [[2, 0, 1, 1], [1, 3, 0, 0], [2, 1, 0, 4]],
    [[4, 3, 2], [1, 2, 6]],
    [[90, 60], [70, 110]],
    [[1, 0, 1], [70, 80, 90]],
]
HUGE = [[[3, 1, 4], [10**9, 2 * 10**9, 10**15]], [[2**51, 2, 1], [2**50, 0, 1], [2**49, 1, 1]]]


def draw(sampler, table, power):
    table = np.array(table, float)
    statistics = np.empty(DRAWS)
    margins = Margins(np.sort(table.sum(axis=1)), np.sort(table.sum(axis=0)), table.sum())
    sampler(margins, power).fill(np.uint64(7), statistics)
    return statistics


@pytest.mark.parametrize("power", [0.0, 1.0, -1.0])
@pytest.mark.parametrize(
    ("sampler", "table"), [(CellByCell, table) for table in SMALL + HUGE] + [(Shuffle, table) for table in SMALL]
)
def test_draws_follow_the_enumerated_distribution(oracle, sampler, table, power):
    values, chances = np.array(sorted(oracle(table, power).law.items()), float).T
    drawn = np.sort(draw(sampler, table, power))
    nearest = values[np.minimum(np.searchsorted(values, drawn * (1 - 1e-12)), len(values) - 1)]
    np.testing.assert_allclose(drawn, nearest, rtol=1e-12)
    ceilings = values * (1 + 1e-12)
    expected = np.cumsum(chances)[np.searchsorted(values, ceilings, "right") - 1]
    assert np.abs(np.searchsorted(drawn, ceilings, "right") / DRAWS - expected).max() < 2.2 / math.sqrt(DRAWS)


@pytest.mark.parametrize(
    "table",
    [
        np.arange(1, 21).reshape(4, 5) ** 2,
        [[65, 70, 1], [80, 66, 3], [200, 900, 70]],
        [[1] * 600 + [30, 200, 0], [1] * 300 + [2] * 300 + [50, 100, 1]],
    ],
)
def test_the_two_samplers_agree_where_enumeration_cannot_go(table):
    by_cell, shuffled = (draw(sampler, table, 0.0).round(6) for sampler in (CellByCell, Shuffle))
    assert stats.ks_2samp(by_cell, shuffled).pvalue > 1e-4


@pytest.mark.parametrize("scale", [10**4, 10**9, 10**14])
@pytest.mark.parametrize("statistic", ["g2", "x2", "probability"])
def test_full_tables_follow_chi_squared(scale, statistic):
    null = lexsig.null_distribution(scale * np.arange(1, 13).reshape(3, 4), statistic, draws=50_000)
    assert stats.kstest(null.statistics, "chi2", (null.degrees_of_freedom,)).pvalue > 1e-4


@pytest.mark.parametrize("statistic", ["g2", "probability", -1])
@pytest.mark.parametrize("table", SMALL + HUGE)
def test_monte_carlo_counts_the_null_distribution_with_its_ties(oracle, table, statistic):
    null = lexsig.null_distribution(table, statistic, draws=20_000, seed=3)
    result = lexsig.table_test(table, statistic, "monte_carlo", draws=20_000, seed=3)
    assert result.p == (np.count_nonzero(null.statistics >= null.observed) + 1) / 20_001
    assert (result.stat, result.draws, result.method) == (null.observed, 20_000, "monte_carlo")
    right = oracle(table, statistic).log10p
    assert result.log10p > right if result.at_floor else abs(result.log10p - right) <= 4 * result.log10p_se


def test_the_standard_error_is_honest():
    table = np.random.default_rng(2).poisson(4, (4, 4)) + 3 * np.eye(4)
    right = lexsig.table_test(table, method="exact").log10p
    results = [lexsig.table_test(table, seed=seed) for seed in range(200)]
    assert {result.method for result in results} == {"monte_carlo"}
    errors = np.array([(result.log10p - right) / result.log10p_se for result in results])
    assert abs(errors.mean()) < 0.3 and 0.8 < errors.std() < 1.2


def test_the_floor_is_flagged():
    table = 50 * np.eye(4) + 20
    result = lexsig.table_test(table, method="monte_carlo", draws=999)
    assert (result.p, result.at_floor) == (0.001, True)
    assert not lexsig.table_test(table, draws=20_000).at_floor
    assert lexsig.table_test(table, draws=500).draws == 500


@pytest.mark.parametrize("statistic", ["g2", "probability"])
@pytest.mark.parametrize("method", ["auto", "monte_carlo"])
def test_only_the_counts_and_the_seed_matter(two_words, monkeypatch, method, statistic):
    generator = np.random.default_rng(0)
    square = generator.poisson(9, (5, 5))
    tables = [
        two_words(900, 300, 1.0),
        two_words(900, 300, 0.2),
        generator.poisson(0.1, (60, 70)),
        square + square.T,
        [[5, 9], [8, 2]],
    ]
    for table in map(np.array, tables):
        draws = 70_000 if method == "monte_carlo" else None
        monkeypatch.delenv("LEXSIG_THREADS", raising=False)
        result = lexsig.table_test(table, statistic, method, draws)
        monkeypatch.setenv("LEXSIG_THREADS", "1")
        turned = lexsig.table_test(generator.permutation(generator.permutation(table).T), statistic, method, draws)
        assert turned._replace(n_rows=turned.n_columns, n_columns=turned.n_rows) == result
        if result.method != "exact" and not result.at_floor:
            assert lexsig.table_test(table, statistic, method, draws, seed=1).p != result.p


def test_very_wide_and_very_full_tables(two_words):
    wide = two_words(60_000, 50_000, 0.5) + np.arange(100_000).reshape(-1, 2).T % 2
    for table in (wide, np.random.default_rng(0).poisson(10**9, (5, 5))):
        result = lexsig.table_test(table)
        assert result.shape == table.shape and result.log10p_se <= 0.03 and not result.at_floor


def test_a_table_too_large_to_sample_is_refused():
    with pytest.raises(ValueError, match="too large to sample"):
        lexsig.table_test(sparse.identity(5000) * 10**9)
