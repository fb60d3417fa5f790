"""Arithmetic on unevaluated sums of two floats, good to about 31 digits (Dekker 1971)."""

import math

from lexsig.numerics.jit import fma, inline, scalar

Wide = tuple[float, float]

_LOG_TWO = (0.6931471805599453, 2.3190468138462996e-17)


@inline
def _two_sum(x: float, y: float) -> Wide:
    total = x + y
    part = total - x
    return total, (x - (total - part)) + (y - part)


@inline
def product(x: float, y: float) -> Wide:
    """x·y, exactly."""
    rounded = x * y
    return rounded, fma(x, y, -rounded)


@scalar
def add(x: Wide, y: Wide) -> Wide:
    high, high_error = _two_sum(x[0], y[0])
    low, low_error = _two_sum(x[1], y[1])
    high, high_error = _two_sum(high, high_error + low)
    return _two_sum(high, high_error + low_error)


@inline
def subtract(x: Wide, y: Wide) -> Wide:
    return add(x, (-y[0], -y[1]))


@scalar
def multiply(x: Wide, y: Wide) -> Wide:
    high, error = product(x[0], y[0])
    return _two_sum(high, error + (x[0] * y[1] + x[1] * y[0]))


@scalar
def divide(x: Wide, y: Wide) -> Wide:
    quotient = x[0] / y[0]
    return _two_sum(quotient, subtract(x, multiply(y, (quotient, 0.0)))[0] / y[0])


@scalar
def _atanh_beyond_linear(v: Wide) -> Wide:
    """v³/3 + v⁵/5 + ..."""
    square, power, total, divisor = multiply(v, v), v, (0.0, 0.0), 1.0
    while abs(power[0]) > 1e-32 * abs(total[0]):
        power, divisor = multiply(power, square), divisor + 2.0
        total = add(total, divide(power, (divisor, 0.0)))
    return total


@scalar
def log_divide(x: Wide, y: Wide) -> Wide:
    """log(x / y) for positive x and y, which is 2·atanh((x - y) / (x + y))."""
    octaves = (math.log2(x[0] / y[0]) + 0.5) // 1.0
    y = multiply(y, (2.0**octaves, 0.0))
    v = divide(subtract(x, y), add(x, y))
    return add(multiply((2.0, 0.0), add(v, _atanh_beyond_linear(v))), multiply(_LOG_TWO, (octaves, 0.0)))


@scalar
def wide_deviance(n: Wide, mean: Wide) -> Wide:
    """n·log(n / mean) - n + mean."""
    if n[0] == 0.0:
        return mean
    excess = subtract(n, mean)
    v = divide(excess, add(n, mean))
    if abs(v[0]) > 0.2:
        return subtract(multiply(n, log_divide(n, mean)), excess)
    return add(multiply(excess, v), multiply(add(n, n), _atanh_beyond_linear(v)))
