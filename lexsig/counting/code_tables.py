"""The compiled loops of `numbering`: find the code of a word in its unit's group, in a grid or in a hash table."""

import numpy as np
from numba import boolean, int32, int64
from numpy.typing import NDArray

from lexsig.corpus.machine import AHEAD, prefetch
from lexsig.counting.groups import Codes, Integers
from lexsig.numerics.jit import inline, kernel, reads

EMPTY = -1
_SCRAMBLE = 0x61C88647  # 2^32 over the golden ratio squared, which spreads consecutive numbers evenly
_USES = (reads(int32), reads(int32), reads(int32))


@kernel(*_USES, boolean[:, ::1])
def mark(words: Codes, units: Codes, unit_groups: Codes, is_used: NDArray[np.bool_]) -> None:
    """Flag each word in its group's row."""
    for i in range(len(words)):
        is_used[np.uint32(unit_groups[np.uint32(units[i])]), np.uint32(words[i])] = True


@kernel(reads(int32, 2), *_USES, int32[::1])
def read_grid(grid: Codes, words: Codes, units: Codes, unit_groups: Codes, codes: Codes) -> None:
    """Take each word's code from its group's row."""
    for i in range(len(words)):
        codes[i] = grid[np.uint32(unit_groups[np.uint32(units[i])]), np.uint32(words[i])]


@kernel(reads(int64), int32[::1])
def insert(keys: Integers, slots: Codes) -> None:
    """Put the place of each key in a hash table, whose length is a power of two."""
    for code in range(len(keys)):
        slots[_slot_of(keys[code], keys, slots)] = code


@kernel(reads(int64), int32[::1], *_USES, int32[::1])
def read_hashed(keys: Integers, slots: Codes, words: Codes, units: Codes, unit_groups: Codes, codes: Codes) -> None:
    """Take each word's code from the hash table."""
    for i in range(len(words)):
        later = min(i + AHEAD, len(words) - 1)
        prefetch(slots, _home(int(unit_groups[units[later]]) * 2**32 + int(words[later]), len(slots)))
        codes[i] = slots[_slot_of(int(unit_groups[units[i]]) * 2**32 + int(words[i]), keys, slots)]


@inline
def _home(key: int, slots: int) -> int:
    mixed = ((key >> 32) * _SCRAMBLE + key) & 0xFFFFFFFF
    return ((mixed * _SCRAMBLE) & 0xFFFFFFFF) * (slots >> 1) >> 31


@inline
def _slot_of(key: int, keys: Integers, slots: Codes) -> int:
    """Where this key is, or else belongs."""
    slot = _home(key, len(slots))
    while slots[slot] != EMPTY and keys[slots[slot]] != key:
        slot = (slot + 1) & (len(slots) - 1)
    return slot
