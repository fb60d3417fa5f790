"""The standard normal distribution, in log space."""

import math

from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.saddle_point import LOG_ROOT_TWO_PI


@inline
def log_expit(log_odds: float) -> float:
    """The log of the probability with these log odds."""
    return min(log_odds, 0.0) - math.log1p(math.exp(-abs(log_odds)))


@scalar
def log_two_normal_tails(z: float) -> float:
    """log P(|Z| ≥ z), for z ≥ 0."""
    if z < 35.0:
        return math.log(math.erfc(z * math.sqrt(0.5)))
    u = 1.0 / (z * z)  # erfc is about to underflow; its asymptotic series is exact by now
    mills = 1.0 - u * (1.0 - 3.0 * u * (1.0 - 5.0 * u * (1.0 - 7.0 * u * (1.0 - 9.0 * u))))
    return -0.5 * z * z - LOG_ROOT_TWO_PI + math.log(2.0 * mills / z)


@inline
def log_normal_tail(z: float) -> float:
    """log P(Z ≥ z)."""
    if z < 0.0:
        return math.log1p(-0.5 * math.erfc(-z * math.sqrt(0.5)))
    return log_two_normal_tails(z) - math.log(2.0)


@scalar
def normal_quantile(log_odds: float) -> float:
    """The z ≤ 0 at which P(Z ≤ z) has these log odds."""
    if log_odds == 0.0:  # the steps below would leave rounding noise in place of the median
        return 0.0
    log_p = log_expit(log_odds)
    z = math.sqrt(-2.0 * log_p)
    while True:  # Newton's method cannot overshoot from here, as the log tail is concave
        log_tail = log_normal_tail(z)
        step = (log_tail - log_p) * math.exp(log_tail + 0.5 * z * z + LOG_ROOT_TWO_PI)
        z += step
        if not abs(step) > 1e-9:
            return -z
