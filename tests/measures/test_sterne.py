import itertools

import numpy as np
import pytest
from scipy.special import gammaln, logsumexp

import lexsig


def set_on_a_grid(log_weights, observed, alpha):
    """Which log parameters of a fine grid are in the confidence set, straight from its definition."""
    grid = np.linspace(-14, 7, 10_501) + 1e-4
    log_p = log_weights + np.outer(grid, np.arange(len(log_weights)))
    p = np.exp(log_p - logsumexp(log_p, axis=1, keepdims=True))
    return grid, (p * (p <= p[:, [observed]])).sum(axis=1) >= alpha


def check_against_grid(log_bound, log_weights, observed, alpha):
    """Returns whether the set has a hole."""
    grid, inside = set_on_a_grid(log_weights, observed, alpha)
    assert not inside[grid < log_bound].any()
    just_above = log_weights + (log_bound + 1e-9) * np.arange(len(log_weights))
    p = np.exp(just_above - logsumexp(just_above))
    assert p[p <= p[observed]].sum() >= alpha * (1 - 1e-7)
    return np.count_nonzero(np.diff(inside[grid < log_bound + 1])) > 1 and inside[grid < log_bound + 1][-1]


def test_proportions_against_brute_force():
    holes = 0
    for n, alpha in itertools.product([1, 2, 5, 13, 20, 33], [0.3, 0.1, 0.05, 0.01]):
        outcomes = np.arange(n + 1)
        log_weights = -gammaln(outcomes + 1) - gammaln(n - outcomes + 1)
        for k, bound in enumerate(lexsig.sterne_lower(outcomes[1:], n, alpha=alpha), start=1):
            holes += check_against_grid(np.log(bound / (1 - bound)), log_weights, k, alpha)
    assert holes > 0


def test_odds_against_brute_force():
    holes, random = 0, np.random.default_rng(0)
    tables = [(255, 7, 464, 30), *random.integers(1, 25, (100, 4))]
    for (a, b, c, d), alpha in itertools.product(tables, [0.1, 0.05, 0.01]):
        steps = np.arange(-min(a, d), min(b, c) + 1)
        log_weights = -sum(gammaln(cell + 1) for cell in (a + steps, b - steps, c - steps, d + steps))
        bound = lexsig.sterne_odds_lower(a, b, c, d, alpha=alpha)
        holes += check_against_grid(np.log(bound), log_weights, min(a, d), alpha)
    assert holes > 0


def test_a_p_value_equal_to_alpha_is_in_the_set():
    assert lexsig.sterne_lower(2, 2, alpha=0.5) == pytest.approx(0.5, rel=1e-14)
