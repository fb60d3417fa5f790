import math

import numpy as np
import pytest

import lexsig
from lexsig.tables.two_row_tail import TwoRowTail
from lexsig.tables.workers import Workers

SPARSE = [
    [1] * 30 + [0] * 40 + [2] * 12 + [0] * 9 + [3, 1, 6, 0, 9],
    [0] * 30 + [1] * 40 + [0] * 12 + [2] * 9 + [0, 3, 0, 7, 1],
]
HARD = {
    "sparse": (SPARSE, "g2"),
    "sparse, by probability": (SPARSE, "probability"),
    "one column jumps": ([[14, 1, 0, 1, 0, 0], [26, 50, 60, 45, 70, 55]], "x2"),
    "any equal column could jump": ([[12, 1, 0, 0, 1, 0, 0, 0], [28, 39, 40, 40, 39, 40, 40, 40]], "x2"),
    "a large column lies between its modes": ([[150, 30, 0, 25, 0, 1], [150, 0, 28, 0, 31, 0]], "g2"),
    "steep power": ([[30, 3, 1, 0], [30, 60, 80, 9]], 4),
    "the most extreme table": ([[9, 0, 4, 0, 1, 30], [0, 7, 0, 50, 0, 0]], "g2"),
    "infinite statistic": ([[0, 20, 25], [30, 20, 15]], -1),
}


@pytest.mark.parametrize("name", HARD)
def test_the_standard_error_is_honest_in_the_far_tail(question_of, name):
    table, statistic = HARD[name]
    right = lexsig.table_test(table, statistic, "exact").log10p * math.log(10)
    estimates = [TwoRowTail(question_of(table, statistic, seed), Workers(1)).estimate() for seed in range(40)]
    assert right < -10 and all(estimate.is_precise for estimate in estimates)
    errors = np.array([(estimate.log_p - right) / estimate.error for estimate in estimates])
    assert abs(errors.mean()) < 0.6 and np.abs(errors).max() < 4 and errors.std() < 1.35
    assert errors.std() > 0.5 or max(estimate.error for estimate in estimates) < 0.01


@pytest.mark.parametrize("statistic", ["g2", "x2"])
@pytest.mark.parametrize(("leaning", "share"), [(0.4, 0.5), (2.0, 0.05)])
def test_seeds_agree_at_twenty_thousand_observations(two_words, statistic, leaning, share):
    table = two_words(20_000, 5_000, leaning, share)
    results = [lexsig.table_test(table, statistic, seed=seed) for seed in range(3)]
    assert all(result.method == "importance" and result.log10p_se <= 0.03 for result in results)
    centre = np.mean([result.log10p for result in results])
    assert centre < -10 and all(abs(result.log10p - centre) < 4 * result.log10p_se for result in results)


def test_a_full_table_follows_chi_squared():
    table = 10**6 + np.array([[9000, 0, -3000, 500], [-2000, 0, 5000, 0]])
    result = lexsig.table_test(table.T)
    assert result.method == "importance"
    assert result.log10p == pytest.approx(math.log10(result.asymptotic_p), abs=4 * result.log10p_se)


def test_too_few_draws_give_an_upper_limit(two_words):
    table = two_words(5_000, 1_000, 2.0)
    limit, estimate = lexsig.table_test(table, draws=100), lexsig.table_test(table)
    assert limit.at_floor and limit.draws <= 100
    assert estimate.log10p < limit.log10p < estimate.log10p + 10
