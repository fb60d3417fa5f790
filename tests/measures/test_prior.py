import numpy as np
import polars as pl
import pytest
from scipy.optimize import minimize_scalar
from scipy.stats import dirichlet_multinomial

import lexsig


def simulated(strength, words=300):
    random = np.random.default_rng(0)
    rates = random.dirichlet(np.full(40, 5.0))
    return np.array([random.multinomial(n, random.dirichlet(strength * rates)) for n in random.integers(1, 400, words)])


def as_pairs(matrix):
    first, second = np.nonzero(matrix)
    return pl.DataFrame({"w1": first, "w2": second, "count": matrix[first, second]}).assoc.pairs("w1", "w2")


@pytest.mark.parametrize("strength", [2, 50, 3000])
def test_the_fit_maximises_the_likelihood(backend, strength):
    matrix = simulated(strength)
    rates = matrix.sum(axis=0) / matrix.sum()
    best = minimize_scalar(
        lambda log_s: -dirichlet_multinomial.logpmf(matrix, np.exp(log_s) * rates, matrix.sum(axis=1)).sum(), (0, 8)
    )
    fitted = backend.make(as_pairs(matrix)).assoc.fit_strength("w1")
    assert fitted == pytest.approx(np.exp(best.x), rel=1e-3) and fitted == pytest.approx(strength, rel=0.5)


def test_rows_that_never_differ_give_the_strongest_prior():
    assert as_pairs(np.full((5, 5), 20)).assoc.fit_strength("w1") == 1e15


def test_a_cut_table_is_refused():
    with pytest.raises(lexsig.CountError, match="whole table"):
        as_pairs(simulated(50)).filter(pl.col("f") > 1).assoc.fit_strength("w1")


@pytest.mark.parametrize(("k", "n"), [(1, 1), (3, 40), (700, 701), (10**9, 10**12)])
def test_whole_shapes_give_the_clopper_pearson_bound(k, n):
    # A prior of one success and one failure makes Beta(k, n - k + 1) out of k - 1 successes in n - 1 trials.
    bound = lexsig.bayes_lower(f=k - 1, f1=n - 1, f2=10**13, N=2 * 10**13, strength=2)
    assert bound == pytest.approx(lexsig.clopper_lower(k, n), rel=1e-12)


def test_the_strength_is_required():
    with pytest.raises(TypeError, match="fit_strength"):
        lexsig.bayes_lower(1, 2, 3, 4)
