import json

import numpy as np
import polars as pl
import pytest

import lexsig

CELLS = ["n11", "n12", "n21", "n22"]


def close(expected):
    return pytest.approx(expected, rel=1e-10, abs=0)


def close_log(expected):
    return pytest.approx(expected, rel=1e-10, abs=1e-10)


def as_printed(values, printed, rounding=0.0005):
    return np.abs(np.asarray(values) - np.asarray(printed, dtype=float)).max() <= rounding + 1e-12


def test_johnsons_table_1():
    table = lexsig.datasets.johnson_table1()
    found = [round(lexsig.clopper_lower(k, n, alpha=alpha), 6) for k, n, alpha in table["k", "n", "alpha"].rows()]
    assert found == table["printed"].to_list() and len(found) == 120


def test_pedersens_figure_6(reference):
    figure = pl.read_csv(reference / "pedersen_figure6.csv").assoc.score("exact_g2", "g2_test", "x2_test")
    assert as_printed(figure["exact_g2_p"], figure["printed_exact"])
    # The paper rounds three of these down: .01853 to .018, .04653 to .046 and .04550 to .045.
    assert as_printed(figure["g2_test_p"], figure["printed_g2_p"], rounding=0.00054)
    assert as_printed(figure["x2_test_p"], figure["printed_x2_p"], rounding=0.00054)


def test_pedersens_figure_5_is_in_fishers_order(reference):
    figure = pl.read_csv(reference / "pedersen_figure5.csv").assoc.score("fisher", "exact_g2", "g2_test", "x2_test")
    assert as_printed(figure["fisher_p"], figure["printed_exact"])
    assert as_printed(figure["g2_test_p"], figure["printed_g2_p"])
    assert as_printed(figure["x2_test_p"], figure["printed_x2_p"])
    assert as_printed(figure.filter(word="new")["exact_g2_p"], 0.286)


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("binomial", "clopper_lower"),
        ("binomial", "clopper_upper"),
        ("two_by_two", "odds_lower"),
        ("two_by_two", "odds_upper"),
    ],
)
def test_bounds(reference, file, name):
    for (alpha,), rows in pl.read_csv(reference / f"{file}.csv").group_by("alpha"):
        assert getattr(rows.assoc, name)(alpha=alpha, name="found")["found"].to_numpy() == close(rows[name].to_numpy())


def test_statistics_and_exact_tests(reference):
    right = pl.read_csv(reference / "two_by_two.csv")
    found = right[CELLS].assoc.score("g2", "x2", "exact_g2", "exact_x2", "fisher", signed=False)
    for side in ("greater", "less"):
        found = found.assoc.exact_g2(alternative=side, name=side)
    for column in ("g2", "x2"):
        assert found[column].to_numpy() == close(right[column].to_numpy())
    for test in ("exact_g2", "exact_x2", "fisher", "greater", "less"):
        assert found[f"{test}_log10p"].to_numpy() == close_log(right[f"{test}_log10p"].to_numpy())


def reported_answers(given):
    alpha = given.get("tail_alpha", 0.05)
    if "k" in given:
        k, n = given["k"], given["n"]
        return {"lower": lexsig.clopper_lower(k, n, alpha=alpha), "upper": lexsig.clopper_upper(k, n, alpha=alpha)}
    cells = [*given["table"][0], *given["table"][1]]
    greater, less = (lexsig.fisher(*cells, alternative=side) for side in ("greater", "less"))
    return {
        "greater": greater.p,
        "less": less.p,
        "log10_greater": greater.log10p,
        "log10_less": less.log10p,
        "two_sided_minlike": lexsig.fisher(*cells).p,
        "two_sided_central": 2 * min(greater.p, less.p),
        "lower": lexsig.odds_lower(*cells, alpha=alpha),
        "upper": lexsig.odds_upper(*cells, alpha=alpha),
        "lower_at_tail_alpha_0_05": lexsig.odds_lower(*cells),
        "g2": lexsig.g2(*cells, signed=False),
        "x2": lexsig.x2(*cells, signed=False),
        "p_chi2_of_g2": lexsig.g2_test(*cells).p,
        "p_chi2_of_x2": lexsig.x2_test(*cells).p,
        "exact_p_probability_order": lexsig.fisher(*cells).p,
        "exact_p_g2_order": lexsig.exact_g2(*cells).p,
    }


def test_inputs_that_broke_other_tools(reference):
    reports = map(json.loads, (reference / "reported.jsonl").read_text().splitlines())
    reports = [report for report in reports if report["kind"] not in ("rxc", "counting")]
    assert len(reports) == 16
    for report in reports:
        found = reported_answers(report["input"])
        for key in report["expected"].keys() - {"df"}:
            assert found[key] == close(float(report["expected"][key])), (report["url"], key)


def test_inputs_on_which_scipy_and_r_are_wrong():
    assert lexsig.clopper_lower(1000, 10**9) == close(9.48559873306e-7)
    assert lexsig.clopper_lower(2, 5, alpha=1e-300) == close(3.16227766017e-151)
    assert lexsig.odds_lower(17, 229, 935, 1381647, alpha=1e-12) == close(9.50201025102)
    assert lexsig.odds_lower(29, 0, 0, 10**6, alpha=1e-4) == close(827005.209578)
