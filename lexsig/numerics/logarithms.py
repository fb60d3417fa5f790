"""Logs of quotients that keep their relative precision near 1, and the exponential.

They call no library function, so that a loop over them vectorises. Arguments are 0 or normal floats.
"""

import math

import numpy as np

from lexsig.numerics.jit import fma, inline

_LOG_TWO = math.log(2.0)
_LOG_TWO_REST = 2.3190468138462996e-17  # what that float leaves out
_ROUNDING = 1.5 * 2.0**52  # floats of this size are whole numbers
_EXP_TERMS = 18
_INVERSE_FACTORIALS = np.array([1 / math.factorial(k) for k in range(_EXP_TERMS)])


@inline
def _reduced(x: float, y: float, difference: float) -> tuple[float, float, float]:
    """Split log(x / y) into k·log 2 + 2·atanh(v), with |v| ≤ 0.2. Returns k, v and 2·atanh(v) - 2v."""
    y_bits = np.float64(y).view(np.int64)
    octaves = (np.float64(x).view(np.int64) - y_bits + (1 << 51)) >> 52
    scaled = float(np.int64(y_bits + (octaves << 52)).view(np.float64))
    v = (difference if octaves == 0 else x - scaled) / (x + scaled)
    u = v * v
    w = u * u
    even = fma(fma(fma(fma(fma(2 / 23, w, 2 / 19), w, 2 / 15), w, 2 / 11), w, 2 / 7), w, 2 / 3)
    odd = fma(fma(fma(fma(2 / 21, w, 2 / 17), w, 2 / 13), w, 2 / 9), w, 2 / 5)
    return float(octaves), v, v * u * fma(odd, u, even)


@inline
def log_quotient(x: float, y: float, difference: float) -> float:
    """log(x / y). The caller gives difference = x - y, which it knows more precisely."""
    octaves, v, rest = _reduced(x, y, difference)
    return fma(octaves, _LOG_TWO, 2.0 * v + rest) if (x > 0.0) & (y > 0.0) else (x - y) * math.inf


@inline
def deviance(n: float, mean: float, excess: float) -> float:
    """n·log(n / mean) - n + mean, given excess = n - mean. The mean is 0 only where n is."""
    octaves, v, rest = _reduced(n, mean, excess)
    value = fma(n, rest, excess * v) if octaves == 0.0 else fma(n, fma(octaves, _LOG_TWO, 2.0 * v + rest), -excess)
    return value if n > 0.0 else mean


@inline
def small_expm1(x: float) -> float:
    """exp(x) - 1 for |x| ≤ log 2, by its Taylor series."""
    u, even, odd = x * x, 0.0, 0.0
    for k in range(_EXP_TERMS - 2, 0, -2):
        even, odd = fma(even, u, _INVERSE_FACTORIALS[k]), fma(odd, u, _INVERSE_FACTORIALS[k + 1])
    return fma(u, fma(odd, x, even), x)


@inline
def exponential(x: float) -> float:
    """exp(x) to the last digit or so, for |x| ≤ 708. Beyond that it stays at its value there."""
    x = -708.0 if x < -708.0 else 708.0 if x > 708.0 else x
    shifted = fma(x, 1.0 / _LOG_TWO, _ROUNDING)  # its lowest bits are now the nearest whole number of octaves
    octaves = shifted - _ROUNDING
    rest = fma(-octaves, _LOG_TWO_REST, fma(-octaves, _LOG_TWO, x))
    scale = float(np.int64((np.float64(shifted).view(np.int64) + 1023) << 52).view(np.float64))
    return scale * (1.0 + small_expm1(rest))
