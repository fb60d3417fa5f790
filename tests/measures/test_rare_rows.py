"""The short cuts that score small counts several rows at a time, against the general solvers."""

import numpy as np
import pytest

import lexsig

ALPHAS = [0.5, 0.056, 0.05, 1e-4, 2.9e-8, 1e-12, 1e-250]


def tables(rows):
    """Word pairs and small dense tables, with many ones and zeros."""
    random = np.random.default_rng(0)
    a = np.exp(random.uniform(0, random.choice([1, 3, 7.5], rows)))
    b, c = np.exp(random.uniform(-1, random.choice([2, 12], (2, rows))))
    d = a + np.exp(random.uniform(0, random.choice([4, 18, 35], rows)))
    return np.array([a, b, c, d]).astype(np.int64)


@pytest.mark.parametrize("alpha", ALPHAS)
def test_odds_lower_is_the_mirror_of_odds_upper(alpha):
    a, b, c, d = tables(20_000)
    level = {"alpha": alpha, "design_effect": np.random.default_rng(1).uniform(-2, 3, len(a)).clip(1)}
    general = 1 / lexsig.odds_upper(b, a, d, c, **level)
    np.testing.assert_allclose(lexsig.odds_lower(a, b, c, d, **level), general, rtol=2e-12, atol=1e-305)


@pytest.mark.parametrize("alpha", ALPHAS)
def test_clopper_lower_agrees_with_the_bound_on_the_log_ratio(alpha):
    k, failures, _, _ = tables(20_000)
    level = {"alpha": alpha, "design_effect": np.random.default_rng(1).uniform(-2, 3, len(k)).clip(1)}
    odds = 2 ** lexsig.log_ratio_lower(k1=k, n1=10**6, k2=failures, n2=10**6, **level)
    np.testing.assert_allclose(lexsig.clopper_lower(k, k + failures, **level), odds / (1 + odds), 2e-12, 1e-305)


def test_exact_g2_is_the_same_from_the_far_corner():
    a, b, c, d = tables(100_000)
    a -= np.arange(len(a)) % 5 == 0
    np.testing.assert_allclose(lexsig.exact_g2(a, b, c, d).log10p, lexsig.exact_g2(d, c, b, a).log10p, 1e-12, 1e-13)


@pytest.mark.parametrize(
    "score",
    [
        lexsig.clopper_lower,
        lambda *cells: lexsig.clopper_lower(*cells, design_effect=1.7),
        lexsig.odds_lower,
        lambda *cells: lexsig.odds_lower(*cells, design_effect=1.7),
        lambda *cells: lexsig.exact_g2(*cells).p,
    ],
)
def test_no_bit_of_a_result_depends_on_the_other_rows(score):
    cells = tables(5000)
    together = score(*cells)
    assert np.array_equal(score(*cells[:, ::-1])[::-1], together)
    assert [score(*table) for table in cells.T[:300].tolist()] == together[:300].tolist()
