"""Rank strings as polars does, but several times as fast: a radix sort on a few of their bytes at a time.

A key has seven bytes of a string, and then how many it has left, up to 8. A run is some strings that are alike up to
an offset. It is dealt into shorter runs by the highest bits in which its keys differ, and gets new keys if none does.
"""

from typing import NamedTuple

import numba
import numpy as np

from lexsig.core.threads import map_in_threads
from lexsig.corpus.arrays import Bytes, Flags, Int32s, Int64s, Words
from lexsig.corpus.machine import leading_zeros, reversed_bytes, word_at
from lexsig.corpus.spans import Spans
from lexsig.numerics.jit import inline, kernel, reads

FEW_STRINGS = 40_000  # which polars ranks in the time that the kernel takes to load
JOB_STRINGS = 2**14
_KEY_BYTES = 7
_FIRST_BYTES = np.array([2**64 - 256 ** (8 - min(count, _KEY_BYTES)) for count in range(9)], np.uint64)
_FEW = 20  # strings, which insertion sorts sooner
_MOST_BITS = 11  # by which a run is dealt at once
_FIRST, _STOP, _OFFSET = range(3)  # the columns of a table of runs


class _Room(NamedTuple):
    """The strings' keys and places, in the order so far, and as much again to deal them into."""

    keys: Words
    order: Int32s
    dealt_keys: Words
    dealt_order: Int32s
    is_new: Flags  # in that order: whether a string differs from the one before


def dense_ranks(strings: Spans) -> tuple[Int32s, Int32s]:
    """For each string, the number of distinct ones below it; and for each such rank, the place of a string."""
    count = len(strings.starts)
    if count <= FEW_STRINGS:
        ranks = strings.strings().rank("dense").to_numpy().astype(np.int32) - 1
        examples = np.empty(ranks.max(initial=-1) + 1, np.int32)
        examples[ranks] = np.arange(count)
        return ranks, examples
    keys, order = np.full(count, _KEY_BYTES + 1, np.uint64), np.arange(count, dtype=np.int32)
    room = _Room(keys, order, np.empty_like(keys), np.empty_like(order), np.ones(count, np.bool_))

    def shortened(runs: Int64s, longest: int = 1) -> Int64s:
        """Sort until no run is longer. Returns those that are left."""
        table = np.empty((int((runs[:, _STOP] - runs[:, _FIRST]).sum()) // 2 + 2, 3), np.int64)
        table[: len(runs)] = runs
        left = _sort(*strings, room, np.empty(2**_MOST_BITS, np.int32), table, len(runs), longest)
        return table[len(table) - left :]

    runs = shortened(np.array([[0, count, -_KEY_BYTES]]), JOB_STRINGS)  # whose equal keys are replaced at once
    jobs = np.cumsum(runs[:, _STOP] - runs[:, _FIRST]) // JOB_STRINGS
    list(map_in_threads(shortened, np.split(runs, np.flatnonzero(np.diff(jobs)) + 1)))
    ranks = np.empty(count, np.int32)
    ranks[order] = np.cumsum(room.is_new, dtype=np.int32) - 1
    return ranks, order.compress(room.is_new)


@inline
def _read_keys(text: Bytes, starts: Int64s, ends: Int64s, offset: int, order: Int32s, keys: Words) -> None:
    for k in range(len(keys)):
        start = starts[np.uint32(order[k])] + offset
        left = np.uint64(min(ends[np.uint32(order[k])] - start, _KEY_BYTES + 1))
        keys[k] = reversed_bytes(word_at(text, start)) & _FIRST_BYTES[left] | left


@inline
def _insertion_sort(keys: Words, order: Int32s) -> None:
    for k in range(1, len(keys)):
        key, string, place = keys[k], order[k], k
        while place > 0 and keys[np.uint64(place - 1)] > key:
            keys[np.uint64(place)], order[np.uint64(place)] = keys[np.uint64(place - 1)], order[np.uint64(place - 1)]
            place -= 1
        keys[np.uint64(place)], order[np.uint64(place)] = key, string


@inline
def _deal(keys: Words, order: Int32s, differing: np.uint64, copies: Words, strings: Int32s, piles: Int32s) -> np.uint64:
    """A counting sort by the highest bits that differ. Returns how many lower bits it leaves."""
    bits = min(64 - leading_zeros(np.uint64(len(keys))), _MOST_BITS)
    shift, mask = np.uint64(max(64 - leading_zeros(differing) - bits, 0)), np.uint64((1 << bits) - 1)
    piles[: 1 << bits].fill(0)
    for k in range(len(keys)):
        copies[k], strings[k] = keys[k], order[k]
        piles[keys[k] >> shift & mask] += 1
    first = 0
    for pile in range(1 << bits):
        piles[pile], first = first, first + piles[pile]
    for k in range(len(keys)):
        own = copies[k] >> shift & mask
        keys[np.uint32(piles[own])], order[np.uint32(piles[own])] = copies[k], strings[k]
        piles[own] += 1
    return shift


@inline
def _note(runs: Int64s, row: int, first: int, stop: int, offset: int) -> None:
    runs[np.uint64(row), _FIRST], runs[np.uint64(row), _STOP], runs[np.uint64(row), _OFFSET] = first, stop, offset


_KEYS, _PLACES = numba.uint64[::1], numba.int32[::1]


@kernel(
    *(reads(numba.uint8), reads(numba.int64), reads(numba.int64)),
    numba.types.NamedTuple([_KEYS, _PLACES, _KEYS, _PLACES, numba.boolean[::1]], _Room),
    *(_PLACES, numba.int64[:, ::1], numba.int64, numba.int64),
)
def _sort(
    text: Bytes, starts: Int64s, ends: Int64s, room: _Room, piles: Int32s, runs: Int64s, waiting: int, longest: int
) -> int:
    """The first rows of `runs` are a stack of those that wait. Those that are left go last; returns their number."""
    left = 0
    while waiting:
        waiting -= 1
        first, stop, offset = runs[waiting, _FIRST], runs[waiting, _STOP], runs[waiting, _OFFSET]
        if stop - first <= longest:
            left += 1
            _note(runs, len(runs) - left, first, stop, offset)
            continue
        keys, order = room.keys[first:stop], room.order[first:stop]
        differing = shift = np.uint64(0)
        for k in range(len(keys)):
            differing |= keys[k] ^ keys[0]
        if not differing and keys[0] & np.uint64(0xFF) <= _KEY_BYTES:
            room.is_new[first + 1 : stop].fill(False)
            continue
        if not differing:
            _read_keys(text, starts, ends, offset + _KEY_BYTES, order, keys)
            runs[waiting, _OFFSET] += _KEY_BYTES
            waiting += 1
            continue
        if len(keys) <= _FEW:
            _insertion_sort(keys, order)
        else:
            shift = _deal(keys, order, differing, room.dealt_keys[first:], room.dealt_order[first:], piles)
        alike = 0  # the first place of a shorter run
        for k in range(1, len(keys) + 1):
            if k == len(keys) or (keys[np.uint64(k)] ^ keys[np.uint64(alike)]) >> shift:
                _note(runs, waiting, first + alike, first + k, offset)
                waiting += k - alike > 1
                alike = k
    return left
