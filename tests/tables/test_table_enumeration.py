import json
import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse, stats

import lexsig

STATISTICS = ["g2", "x2", "probability", 2 / 3, -0.5, -1, -2, 4]


def cases(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_reference_tables(reference):
    for case in cases(reference / "tables.jsonl"):
        exact, auto = (lexsig.table_test(case["table"], method=method) for method in ("exact", "auto"))
        assert exact.log10p == pytest.approx(case["exact_g2_log10p"], abs=1e-11)
        assert (exact.method, exact.log10p_se, exact.draws, exact.at_floor) == ("exact", 0, 0, False)
        assert auto.log10p == pytest.approx(case["exact_g2_log10p"], abs=1e-11 + 4 * auto.log10p_se)
        assert auto.log10p_se <= 0.03 and not auto.at_floor


@pytest.mark.parametrize("statistic", ["g2", "x2", "probability"])
def test_tables_from_bug_reports(reference, statistic):
    for case in (case for case in cases(reference / "reported.jsonl") if case["kind"] == "rxc"):
        result, right = lexsig.table_test(case["input"]["table"], statistic), case["expected"]
        assert result.log10p_se <= 0.03 and not result.at_floor
        assert (result.n_rows - 1) * (result.n_columns - 1) == right["df"]
        assert result.cramers_v == pytest.approx(math.sqrt(float(right["x2"]) / result.total), rel=1e-10)
        if statistic in right:
            assert result.stat == pytest.approx(float(right[statistic]), rel=1e-12)
            assert result.asymptotic_p == pytest.approx(float(right[f"p_chi2_of_{statistic}"]), rel=1e-10, abs=0)
        if p := right.get(f"exact_p_{statistic}_order"):
            assert result.p == pytest.approx(float(p), rel=1e-12)
        if (hits := right.get(f"mc_hits_{statistic}_order")) is not None:
            expected = result.p * right["mc_draws"]
            assert abs(hits - expected) <= 4 * math.sqrt(expected + (expected * result.log10p_se * 2.31) ** 2)


@pytest.mark.parametrize("statistic", STATISTICS)
def test_small_tables_match_brute_force(oracle, statistic):
    generator = np.random.default_rng(1)
    for shape, mean in [((2, 2), 6), ((2, 3), 4), ((2, 6), 1), ((3, 3), 1.3), ((3, 5), 0.6), ((4, 4), 0.45)] * 3:
        table = generator.poisson(mean, shape) + np.eye(*shape, dtype=int)
        right, result = oracle(table, statistic), lexsig.table_test(table, statistic, "exact")
        assert result.log10p == pytest.approx(right.log10p, abs=1e-12), table
        if statistic != "probability":
            assert result.stat == pytest.approx(float(right.observed), rel=1e-12, abs=1e-25)


@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.parametrize(
    "table",
    [
        [[10**9, 10**9], [7, 1]],
        [[10**9, 10**9, 10**9], [5, 1, 2]],
        [[10**9 - 5, 10**9 - 1, 10**9 - 2], [5, 1, 2]],
        [[10**9, 3, 1, 0], [10**9 - 2, 1, 3, 2]],
        [[2**51 - 3, 2, 1], [2**51 - 1, 0, 1], [2**51 - 2, 1, 1]],
    ],
)
def test_ties_are_found_beside_huge_cells(oracle, table, statistic):
    right = oracle(table, statistic).log10p
    assert lexsig.table_test(table, statistic, "exact").log10p == pytest.approx(right, abs=1e-11)


def test_p_far_below_the_smallest_float():
    result = lexsig.table_test([[2000, 0, 0], [0, 1200, 700]], method="exact")
    assert result.p == 0
    assert result.log10p == pytest.approx(-math.log10(math.comb(3900, 2000)), rel=1e-12)


def test_equal_rows_are_interchangeable():
    right = math.factorial(9) * 2**9 / math.factorial(18)
    assert lexsig.table_test(2 * np.eye(9), method="exact").p == pytest.approx(right, rel=1e-11)


@pytest.mark.parametrize("cells", [(17, 229, 935, 1381647), (10**12, 10**12 + 10**7, 3 * 10**12, 3 * 10**12)])
@pytest.mark.parametrize("method", ["auto", "exact"])
def test_two_by_two_is_exact_at_any_size(cells, method):
    tests = {"g2": lexsig.exact_g2, "x2": lexsig.exact_x2, "probability": lexsig.fisher}
    for statistic, test in (tests | {1e-13: lexsig.exact_g2}).items():
        result = lexsig.table_test(np.reshape(cells, (2, 2)), statistic, method)
        assert result.method == "exact"
        assert result.log10p == pytest.approx(test(*cells).log10p, rel=1e-10)


def test_freeman_halton_statistic_is_near_x2_in_a_full_table():
    table = np.random.default_rng(0).poisson(10**6, (3, 4))
    assert lexsig.table_test(table, "probability").stat == pytest.approx(stats.chi2_contingency(table)[0], abs=0.02)


@pytest.mark.parametrize("table", [np.full((5, 5), 10**9) + np.eye(5), np.arange(400).reshape(2, 200)])
def test_hopeless_enumeration_is_refused(table):
    with pytest.raises(ValueError, match=r'too many.*method="auto"'):
        lexsig.table_test(table, method="exact")


@pytest.mark.parametrize("method", ["auto", "exact", "monte_carlo"])
@pytest.mark.parametrize("table", [[[]], [[0, 0], [0, 0]], [[1, 2, 3]], [[4, 0], [5, 0]]])
def test_a_table_with_no_freedom_has_p_one(table, method):
    result = lexsig.table_test(table, method=method)
    assert (result.stat, result.p, result.asymptotic_p, result.method) == (0, 1, 1, "exact")
    assert math.isnan(result.cramers_v)


def test_every_form_of_matrix_agrees():
    table = np.array([[3, 0, 0, 100], [0, 0, 0, 0], [1, 0, 4, 120]])
    forms = [table.astype(np.int8), table.astype(np.float16), table.astype(np.uint64), table.tolist()]
    forms += [sparse.csr_array(table), sparse.coo_matrix(table.astype(np.int8)), pl.DataFrame(table)]
    forms += [pd.DataFrame(table), pd.DataFrame(table).astype("Int32")]
    assert {lexsig.table_test(form) for form in forms} == {lexsig.table_test([[3, 0, 100], [1, 4, 120]])}


def test_a_missing_count_gives_a_missing_result():
    assert math.isnan(lexsig.table_test([[1, None, 3], [4, 5, 6]]).p)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([[1, 2], [3, -4]], "-4 in row 1, column 1"),
        ([[1, 2.5], [3, 4]], "2.5 in row 0, column 1"),
        ([[1, math.inf], [3, 4]], "inf in row 0"),
        ([[1, "a"], [3, 4]], "must hold numbers"),
        ([[1, 2], [3]], "differ in length"),
        ([1, 2, 3], "rows and columns"),
        ([[2**53, 1], [0, 0]], r"2\^53"),
        ([[10**30, 1], [1, 1]], r"2\^53"),
    ],
)
def test_bad_counts(table, message):
    with pytest.raises(lexsig.CountError, match=message):
        lexsig.table_test(table)


@pytest.mark.parametrize(
    "option", [{"statistic": "G"}, {"statistic": math.inf}, {"method": "fast"}, {"draws": 0}, {"seed": 0.5}]
)
def test_bad_options(option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be"):
        lexsig.table_test([[1, 2], [3, 4]], **option)
