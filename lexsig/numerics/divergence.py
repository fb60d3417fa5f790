"""One cell's share of a Cressie-Read power divergence."""

import math

from lexsig.numerics.jit import scalar
from lexsig.numerics.logarithms import deviance, log_quotient


@scalar
def cell_divergence(n: float, mean: float, excess: float, power: float) -> float:
    """(n·((n/mean)^power - 1)/power - excess) / (power + 1), where excess = n - mean.

    The excesses cancel over a table, and taking them off here leaves no negative term to cancel later.
    """
    if power < -0.5:  # the family is symmetric about -1/2
        n, mean, excess, power = mean, n, -excess, -1.0 - power
    if n == 0.0:
        return mean / (power + 1.0)
    if mean == 0.0:
        return math.inf if power >= 0.0 else -n / power
    if power == 0.0:
        return deviance(n, mean, excess)
    log_ratio = log_quotient(n, mean, excess)
    if abs(log_ratio) * max(power + 1.0, 1.0) > 0.05:
        return (n * math.expm1(power * log_ratio) / power - excess) / (power + 1.0)
    total, term, factor = 0.0, log_ratio, 0.0
    for k in range(2, 11):
        term *= log_ratio / k
        factor = factor * (power + 1.0) + 1.0
        total += term * factor
    return mean * total
