import mpmath
import numba
import numpy as np
import pytest
from scipy import stats

from lexsig.numerics.jit import kernel
from lexsig.numerics.random import absorb, seeded, uniform
from lexsig.numerics.sampling import draw_hypergeometric, hypergeometric_law

DRAWS = 400_000


@kernel(numba.float64, numba.float64, numba.float64, numba.float64[::1])
def fill(row, column, total, out):
    law = hypergeometric_law(row, column, total)
    state = absorb(absorb(seeded(0), row), column)
    for i in range(len(out)):
        state, out[i] = draw_hypergeometric(law, state)


@kernel(numba.float64[::1])
def first_uniforms(out):
    for count in range(len(out)):
        out[count] = uniform(absorb(seeded(count % 7), count // 7))[1]


def sample(row, column, total):
    out = np.empty(DRAWS)
    fill(row, column, total, out)
    return out.astype(np.int64)


def probability(n11, row, column, total):
    with mpmath.workdps(50):
        ways = mpmath.binomial(row, n11) * mpmath.binomial(total - row, column - n11)
        return float(ways / mpmath.binomial(total, column))


@pytest.mark.parametrize(
    "margins",
    [
        *[(1, 1, 2), (5, 7, 20), (15, 7, 20), (5, 13, 20), (15, 13, 20), (47, 48, 96), (48, 48, 96)],
        *[(300, 700, 1000), (800, 900, 1000), (3, 2**52, 2**53), (10**8, 10**9, 2**53)],
        *[(2**53 - 100, 2**52 + 1, 2**53), (10**9, 10**9, 2**53 - 1), (2**53 - 10**8, 2**53 - 10**8, 2**53)],
    ],
)
def test_draws_follow_the_exact_probabilities(margins):
    values, seen = np.unique(sample(*margins), return_counts=True)
    expected = DRAWS * np.array([probability(int(value), *margins) for value in values])
    assert expected.min() > 0
    common = expected > 10
    rest = (DRAWS - seen[common].sum(), max(DRAWS - expected[common].sum(), 1.0))
    x2 = ((seen - expected)[common] ** 2 / expected[common]).sum() + (rest[0] - rest[1]) ** 2 / rest[1]
    assert stats.chi2.sf(x2, common.sum()) > 1e-4


@pytest.mark.parametrize("margins", [(2**52, 2**52, 2**53), (10**15, 7 * 10**15, 9 * 10**15 + 1)])
def test_huge_tables_are_normal_down_to_the_last_bit(margins):
    row, column, total = margins
    drawn = sample(*margins)
    spread = (row * column * (total - row) * (total - column) / total**3) ** 0.5
    assert stats.kstest((drawn - row * column // total) / spread, "norm").pvalue > 1e-4
    assert stats.chisquare(np.bincount(drawn % 16)).pvalue > 1e-4


@pytest.mark.parametrize(("margins", "n11"), [((0, 0, 0), 0), ((0, 3, 9), 0), ((9, 3, 9), 3), ((9, 9, 9), 9)])
def test_an_empty_margin_leaves_one_table(margins, n11):
    assert set(sample(*margins)) == {n11}


def test_neighbouring_seeds_and_counts_give_unrelated_streams():
    out = np.empty(DRAWS)
    first_uniforms(out)
    assert len(np.unique(out)) == DRAWS
    assert stats.kstest(out, "uniform").pvalue > 1e-4
    assert all(abs(np.corrcoef(out[lag:], out[:-lag])[0, 1]) < 4 / DRAWS**0.5 for lag in (1, 7))
