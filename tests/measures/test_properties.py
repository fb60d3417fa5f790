import itertools
import math

import numpy as np
import polars as pl
import pytest
from scipy import stats

import lexsig
from lexsig.core.measure import MEASURES

BOUNDS = [name for name, measure in MEASURES.items() if measure.kind == "bound"]
TESTS = [name for name, measure in MEASURES.items() if measure.is_test]
EXACT = ["exact_g2", "exact_x2", "fisher"]


def call(name, *cells, **options):
    return getattr(lexsig, name)(*cells, **options, **({"strength": 5.0} if name == "bayes_lower" else {}))


@pytest.fixture(scope="module")
def cells(tables):
    return tables.head(20_000).to_numpy().T


def test_symmetry(cells):
    a, b, c, d = cells
    lower = lexsig.odds_lower(a, b, c, d)
    np.testing.assert_allclose(lexsig.odds_lower(a, c, b, d), lower, rtol=1e-12)
    np.testing.assert_allclose(lexsig.odds_lower(d, c, b, a), lower, rtol=1e-12)
    np.testing.assert_allclose(1 / lexsig.odds_upper(b, a, d, c), lower, rtol=1e-12)
    np.testing.assert_allclose(lexsig.clopper_lower(a, a + b) + lexsig.clopper_upper(b, a + b), 1, rtol=1e-14)
    np.testing.assert_allclose(lexsig.lrc(c, d, a, b), -lexsig.lrc(a, b, c, d), rtol=1e-12)
    for name in EXACT:
        test = call(name, a, b, c, d)
        np.testing.assert_allclose(call(name, a, c, b, d).log10p, test.log10p, rtol=1e-11, atol=1e-11)
        np.testing.assert_allclose(call(name, c, d, a, b).log10p, test.log10p, rtol=1e-11, atol=1e-11)
        np.testing.assert_allclose(call(name, c, d, a, b).stat, -test.stat, rtol=1e-11)


@pytest.mark.parametrize("name", [name for name in BOUNDS if name.endswith("lower")])
def test_lower_bounds_fall_with_alpha(cells, name):
    bounds = [call(name, *cells[:, :5000], alpha=alpha) for alpha in (0.5, 0.05, 1e-4, 1e-30, 1e-300)]
    for looser, stricter in itertools.pairwise(bounds):
        assert (stricter <= looser).all()


@pytest.mark.parametrize("alpha", [0.5, 0.05, 1e-12, 1e-100])
def test_bounds_rise_smoothly_across_every_seam(alpha):
    k = np.arange(1, 30_000)
    for bound in (lexsig.clopper_lower(k, 10**6, alpha=alpha), lexsig.odds_lower(k, 10**5, 10**6, 10**9, alpha=alpha)):
        assert (np.diff(bound) > 0).all()
        assert (np.diff(np.log(bound), 2) < 1e-9).all()


@pytest.mark.parametrize("alpha", [0.3, 0.0501, 1e-9])
def test_the_odds_bound_agrees_with_fishers_test(cells, alpha):
    p = lexsig.fisher(*cells, alternative="greater").p
    clear = ~np.isclose(p, alpha, rtol=1e-12, atol=0)
    assert ((lexsig.odds_lower(*cells, alpha=alpha) > 1) == (p < alpha))[clear].all()


def test_family_divides_alpha(cells):
    family = np.random.default_rng(0).choice([1, 10, 1000], cells.shape[1])
    for name in ("clopper_lower", "odds_lower", "lrc"):
        mixed = call(name, *cells, family=family)
        for size in (1, 10, 1000):
            assert (mixed == call(name, *cells, family=size))[family == size].all()
            np.testing.assert_allclose(call(name, *cells, family=size), call(name, *cells, alpha=0.05 / size), 1e-10)


@pytest.mark.parametrize("name", BOUNDS + TESTS)
def test_every_extreme_gets_an_answer(name):
    sizes = [0, 1, 2, 9, 299, 301, 10**5, 10**10, 2**51]
    extremes = np.array([*itertools.product(sizes, repeat=4), (2**53, 0, 0, 0), (1, 2**53 - 2, 0, 1)]).T
    if name in TESTS:
        for alternative in ("two-sided", "greater", "less"):
            test = call(name, *extremes, alternative=alternative)
            assert np.isfinite(test.log10p).all() and (test.p <= 1).all() and not np.isnan(test.stat).any()
    else:
        for alpha, family in [(0.5, 1), (0.05, 1), (1e-300, 1), (1e-300, 1e30)]:
            assert not np.isnan(call(name, *extremes, alpha=alpha, family=family)).any()


def test_edges_are_ordinary_input():
    assert (lexsig.clopper_lower(0, 9), lexsig.clopper_upper(9, 9)) == (0, 1)
    assert (lexsig.clopper_lower(0, 0), lexsig.clopper_upper(0, 0)) == (0, 1)
    for empty in [(0, 0, 0, 0), (0, 0, 3, 4), (3, 4, 0, 0), (3, 0, 4, 0), (0, 3, 0, 4)]:
        assert (lexsig.odds_lower(*empty), lexsig.odds_upper(*empty)) == (0, math.inf)
        assert lexsig.g2(*empty) == lexsig.x2(*empty) == 0
        assert math.isnan(lexsig.phi(*empty))
        assert all(call(name, *empty) == (0, 1, 0) for name in TESTS)
    unseen = {"f": 0, "f1": 10, "f2": 10, "N": 1000}
    assert (lexsig.pmi(**unseen), lexsig.npmi(**unseen), lexsig.local_mi(**unseen)) == (-math.inf, -1, 0)
    assert lexsig.t_test(**unseen) == (-math.inf, 1, 0)
    assert lexsig.log_ratio(**unseen, zero=0.5) == pytest.approx(math.log2(0.05 / (10 / 990)))


def test_one_sided_asymptotic_tests():
    table = (12, 30, 40, 300)
    for name, z in [("g2_test", lexsig.g2(*table) ** 0.5), ("x2_test", lexsig.x2(*table) ** 0.5)]:
        assert call(name, *table, alternative="greater").p == pytest.approx(stats.norm.sf(z), rel=1e-12)
        assert call(name, *table, alternative="less").p == pytest.approx(stats.norm.cdf(z), rel=1e-12)
    assert lexsig.t_test(*table).p == pytest.approx(2 * stats.norm.sf((12 - 42 * 52 / 382) / 12**0.5), rel=1e-12)


@pytest.mark.parametrize("name", EXACT)
@pytest.mark.parametrize("options", [{}, {"mid_p": True}, {"alternative": "greater"}, {"alternative": "less"}])
def test_sampling_agrees_with_enumeration(cells, name, options):
    some, draws = cells[:, :400], 4000
    exact, sampled = call(name, *some, **options).p, call(name, *some, method="monte_carlo", draws=draws, **options).p
    assert (abs(sampled - exact) <= 4.5 * np.sqrt(exact * (1 - exact) / draws) + 3 / draws).all()
    assert sampled.min() == pytest.approx(1 / (draws + 1))


def test_the_seed_changes_a_sampled_p():
    assert len({lexsig.exact_g2(5, 9, 4, 20, method="monte_carlo", seed=seed).p for seed in range(5)}) > 3


@pytest.mark.parametrize("options", [{}, {"method": "monte_carlo", "draws": 20, "seed": 3}])
def test_nothing_depends_on_backend_order_batches_or_threads(tables, backend, monkeypatch, options):
    def score(frame):
        return frame.assoc.score("clopper_lower", "odds_lower", "lrc", "exact_g2", "pmi", **options)

    whole = score(tables)
    monkeypatch.setenv("LEXSIG_THREADS", "1")
    order = np.random.default_rng(1).permutation(len(tables))
    pieces = [backend.read(score(backend.make(tables[piece]))) for piece in np.split(order, [1, 12, 40_000])]
    assert pl.concat(pieces).equals(whole[order])
