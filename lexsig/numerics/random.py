"""Random numbers for kernels: SplitMix64 (Steele, Lea and Flood 2014).

The state is one 64-bit word, passed in and handed back, so a loop can keep one per lane and be vectorised:

    state = absorb(absorb(seeded(seed), n11), n12)
    state, u = uniform(state)
"""

from typing import Any, TypeAlias

import numpy as np

from lexsig.numerics.jit import inline

State: TypeAlias = Any  # a uint64

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inline
def random_bits(state: State) -> tuple[State, Any]:
    """The next state, and 64 random bits."""
    state = state + _STEP
    bits = (state ^ (state >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return state, bits ^ (bits >> np.uint64(31))


@inline
def uniform(state: State) -> tuple[State, float]:
    """The next state, and a multiple of 2^-53 in [0, 1)."""
    state, bits = random_bits(state)
    return state, float(np.int64(bits >> np.uint64(11))) * 2.0**-53


@inline
def seeded(seed: float) -> State:
    """The state for a seed, which is a whole number, as an integer or a float."""
    return random_bits(np.uint64(np.int64(seed)))[1]


@inline
def absorb(state: State, count: float) -> State:
    """An unrelated state for every whole number. Chain calls to give each table a stream of its own."""
    return random_bits(random_bits(state)[1] ^ seeded(count))[1]
