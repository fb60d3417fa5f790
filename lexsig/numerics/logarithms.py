"""Logs of quotients that keep their relative precision near 1.

They call no library function, so that a loop over them vectorises. Arguments are 0 or normal floats.
"""

import math

import numpy as np

from lexsig.numerics.jit import fma, inline

_LOG_TWO = math.log(2.0)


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
