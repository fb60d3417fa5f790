"""Number strings in the order in which they are first met, with a hash table that compares their bytes."""

from typing import NamedTuple

import numba
import numpy as np
import polars as pl

from lexsig.corpus.arrays import Bytes, Int32s, Int64s, Words, with_room
from lexsig.corpus.limits import check_size
from lexsig.corpus.machine import STRIDE, prefetch, word_at
from lexsig.numerics.jit import inline, kernel, reads

# A slot is two words. The first holds a string's first 8 bytes. The second holds its next 3 bytes, its length,
# and, in the upper half, its number plus 1. So most look-ups touch one cache line. A longer string puts its hash
# in the first word, and is compared with the stored copy.
_LONGEST_IN_SLOT = 11
_LOW_HALF = np.uint64(2**32 - 1)
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, as in Fibonacci hashing
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_GROUP = 64  # strings whose slots are fetched together


class Spans(NamedTuple):
    """Strings as places in a text, which has STRIDE bytes to spare."""

    text: Bytes
    starts: Int64s
    ends: Int64s


def spans_of(strings: pl.Series) -> Spans:
    """The UTF-8 of strings, none of which is null."""
    array = strings.rechunk().to_arrow(compat_level=pl.CompatLevel.oldest())
    _, offset_buffer, text_buffer = array.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64)[array.offset : array.offset + len(array) + 1]
    text = np.concatenate([np.frombuffer(text_buffer, np.uint8), np.zeros(STRIDE, np.uint8)])
    return Spans(text, offsets[:-1], offsets[1:])


class Interner:
    """The distinct strings met so far. It is for one thread at a time."""

    def __init__(self) -> None:
        self._slots = np.zeros((2**10, 2), np.uint64)
        self._stored = np.empty(2**13, np.uint8)
        self._offsets = np.zeros(5 * 2**7 + 1, np.int64)  # as many strings as fill five eighths of the slots
        self._count = np.zeros(1, np.int64)

    def __len__(self) -> int:
        return int(self._count[0])

    @property
    def stored_bytes(self) -> int:
        """The length of all the strings."""
        return int(self._offsets[len(self)])

    def numbers(self, spans: Spans) -> Int32s:
        """The number of each string."""
        numbers = np.empty(len(spans.starts), np.int32)
        keys = np.empty((_GROUP, 3), np.uint64)
        done = 0
        while True:
            done = _intern(*spans, done, self._slots, self._stored, self._offsets, self._count, keys, numbers)
            check_size(spellings=len(self))
            if done == len(numbers):
                return numbers
            self._make_room(int(spans.ends[done] - spans.starts[done]))

    def strings(self, first: int = 0) -> pl.Series:
        """The strings from this number on."""
        import pyarrow as pa

        offsets = self._offsets[first : len(self) + 1]
        text = pa.py_buffer(self._stored[offsets[0] : offsets[-1]].tobytes())
        return pl.Series(pa.LargeStringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets - offsets[0]), text))

    def _make_room(self, length: int) -> None:
        self._stored = with_room(self._stored, self.stored_bytes, length + STRIDE)
        if len(self) == len(self._offsets) - 1:
            slots = np.zeros((2 * len(self._slots), 2), np.uint64)
            _rehash(self._slots, slots)
            self._slots = slots
            self._offsets = np.concatenate([self._offsets, np.empty(len(self), np.int64)])


@inline
def _long_hash(text: Bytes, start: int, end: int) -> np.uint64:
    mixed = np.uint64(end - start)
    while start < end:
        mixed = (mixed ^ word_at(text, min(start, end - 8))) * _MIXER
        mixed ^= mixed >> np.uint64(29)
        start += 8
    return mixed


@inline
def _home(first: np.uint64, second: np.uint64, slot_count: int) -> np.uint64:
    """Where the search for a key starts. Homes keep their order when the table doubles, so that is quick."""
    mixed = (first ^ (first >> np.uint64(32)) ^ (second * _MIXER)) * _MIXER
    return ((mixed >> np.uint64(32)) * np.uint64(slot_count)) >> np.uint64(32)


@inline
def _is_stored(text: Bytes, start: int, length: int, stored: Bytes, offset: int) -> bool:
    done = 0
    while done < length:
        place = min(done, length - 8)
        if word_at(text, start + place) != word_at(stored, offset + place):
            return False
        done += 8
    return True


_SLOTS = numba.uint64[:, ::1]


@kernel(
    *(reads(numba.uint8), reads(numba.int64), reads(numba.int64), numba.int64),
    *(_SLOTS, numba.uint8[::1], numba.int64[::1], numba.int64[::1], _SLOTS, numba.int32[::1]),
)
def _intern(
    text: Bytes,
    starts: Int64s,
    ends: Int64s,
    done: int,
    slots: Words,
    stored: Bytes,
    offsets: Int64s,
    count: Int64s,
    keys: Words,
    numbers: Int32s,
) -> int:
    """Number the strings from `done` on, until the table is full. Returns how many are then done."""
    last_slot = np.uint64(len(slots) - 1)
    while done < len(starts):
        group = min(_GROUP, len(starts) - done)
        for k in range(group):
            start, end = starts[np.uint64(done + k)], ends[np.uint64(done + k)]
            length = end - start
            if length <= _LONGEST_IN_SLOT:
                first = word_at(text, start) & _FIRST_BYTES[np.uint64(min(length, 8))]
                second = word_at(text, start + 8) & _FIRST_BYTES[np.uint64(max(length - 8, 0))]
            else:
                first, second = _long_hash(text, start, end), np.uint64(0)
            keys[k, 0] = first
            keys[k, 1] = second | np.uint64(min(length, 255) << 24)
            keys[k, 2] = _home(first, keys[k, 1], len(slots))
            prefetch(slots, 2 * keys[k, 2])
        for k in range(group):
            first, second, slot = keys[k, 0], keys[k, 1], keys[k, 2]
            start = starts[np.uint64(done)]
            length = ends[np.uint64(done)] - start
            while True:
                number = np.int64(slots[slot, 1] >> np.uint64(32)) - 1
                if number < 0:
                    number, offset = count[0], offsets[count[0]]
                    if number == len(offsets) - 1 or offset + length + STRIDE > len(stored):
                        return done
                    for byte in range(length):
                        stored[offset + byte] = text[start + byte]
                    offsets[number + 1] = offset + length
                    slots[slot, 0] = first
                    slots[slot, 1] = second | np.uint64((number + 1) << 32)
                    count[0] += 1
                    break
                if slots[slot, 0] == first and slots[slot, 1] & _LOW_HALF == second:
                    if length <= _LONGEST_IN_SLOT:
                        break
                    offset = offsets[number]
                    if offsets[number + 1] - offset == length and _is_stored(text, start, length, stored, offset):
                        break
                slot = (slot + np.uint64(1)) & last_slot
            numbers[np.uint64(done)] = number
            done += 1
    return done


@kernel(_SLOTS, _SLOTS)
def _rehash(old: Words, new: Words) -> None:
    for k in range(len(old)):
        if old[k, 1] > _LOW_HALF:
            slot = _home(old[k, 0], old[k, 1] & _LOW_HALF, len(new))
            while new[slot, 1] > _LOW_HALF:
                slot = (slot + np.uint64(1)) & np.uint64(len(new) - 1)
            new[slot, 0], new[slot, 1] = old[k, 0], old[k, 1]
