"""The options that give other tools' variants of a statistic."""

import numpy as np
import pytest
from mpmath import mp, mpf
from scipy.stats import chi2_contingency

import lexsig
from tests.accuracy import oracle

TABLES = [(17, 229, 935, 1_381_647), (0, 250, 140, 7000), (3, 1, 1, 3), (5, 5, 5, 6), (2, 4, 3, 6), (1, 0, 0, 1)]
HUGE = [(10**14 + 3, 10**14, 10**14, 10**14), (1, 10**7, 10**7, 10**15), (7, 10**15, 7, 10**15 + 1)]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("name", "power"), [("g2", 0), ("x2", 1)])
def test_yates_is_scipys_correction(table, name, power):
    theirs = chi2_contingency(np.reshape(table, (2, 2)), lambda_=power)
    test = getattr(lexsig, f"{name}_test")(*table, yates=True)
    assert getattr(lexsig, name)(*table, yates=True) == test.stat
    assert abs(test.stat) == pytest.approx(theirs.statistic, rel=1e-9, abs=1e-14)
    assert test.p == pytest.approx(theirs.pvalue, rel=1e-7, abs=0)
    assert test.stat * getattr(lexsig, name)(*table) >= 0


@pytest.mark.parametrize("table", TABLES + HUGE)
@pytest.mark.parametrize(("name", "power"), [("g2", 0), ("x2", 1)])
def test_yates_keeps_its_digits(table, name, power):
    moved = [o + max(min(e - o, mpf(0.5)), mpf(-0.5)) for o, e in oracle.observed_and_expected(table)]
    right = float(oracle.power_divergence(moved, power))
    assert getattr(lexsig, name)(*table, yates=True, signed=False) == pytest.approx(right, rel=1e-12, abs=1e-60)


@pytest.mark.parametrize("table", TABLES + HUGE)
def test_two_term_g2_sums_the_first_column(table):
    right = 2 * mp.fsum(o * mp.log(o / e) for o, e in oracle.observed_and_expected(table)[::2] if o)
    assert lexsig.g2(*table, two_term=True, signed=False) == pytest.approx(float(right), rel=1e-12, abs=1e-60)
    assert lexsig.g2_test(*table, two_term=True).stat == lexsig.g2(*table, two_term=True)


@pytest.mark.parametrize("table", TABLES + HUGE)
@pytest.mark.parametrize("add", [0.5, 0.001])
def test_log_ratio_adds_to_every_count(table, add):
    a, b, c, d = map(mpf, table)
    right = mp.log((a + add) / (a + b + add) / ((c + add) / (c + d + add)), 2)
    assert lexsig.log_ratio(*table, add=add) == pytest.approx(float(right), rel=1e-12, abs=1e-60)


def test_log_ratio_matches_association_measures():
    measures, pandas = pytest.importorskip("association_measures.measures"), pytest.importorskip("pandas")
    frame = pandas.DataFrame(TABLES[:4], columns=["O11", "O12", "O21", "O22"])
    through_score = measures.score(frame, ["log_ratio"])["log_ratio"]
    assert list(frame.assoc.log_ratio(add=0.001)["log_ratio"]) == pytest.approx(list(through_score), abs=1e-6)
