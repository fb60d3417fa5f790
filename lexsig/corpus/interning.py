"""Number strings in the order in which they are first met, with a hash table that compares their bytes."""

from typing import NamedTuple

import numba
import numpy as np
import polars as pl

from lexsig.corpus.arrays import Bytes, Int32s, Int64s, Words, with_room
from lexsig.corpus.limits import check_size
from lexsig.corpus.machine import (
    KEY_WORDS,
    STRIDE,
    copy_bytes,
    equal_bytes,
    prefetch,
    reversed_bytes,
    word_at,
    write_padded,
    write_places,
)
from lexsig.corpus.spans import Spans
from lexsig.numerics.jit import inline, kernel, reads

# A slot is four words: 28 bytes of key, and then the string's number plus 1. A key is the string itself, padded, so
# that a look-up touches one cache line in any script. A longer string's key is its hash, and it is compared with the
# stored copy. Slots and keys are named by the place of their first word.
_LONGEST_IN_KEY = 27
_KEY_BYTES = 2**28 - 1  # a bit for each
_NO_KEY = -2  # a length whose padding no slot has
_HALF, _LOW_HALF = np.uint64(32), np.uint64(2**32 - 1)
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, as in Fibonacci hashing
_GROUP = 256  # strings whose slots are fetched together


class _Table(NamedTuple):
    slots: Words
    stored: Bytes  # the strings, one after another
    offsets: Int64s  # where each starts. It has room for as many as may fill the slots
    size: Int64s  # one number: how many they are


class _Group(NamedTuple):
    """Room for the strings that are looked up together."""

    keys: Words
    homes: Int64s
    misses: Int64s  # those that are not at home


class Interner:
    """The distinct strings met so far. It is for one thread at a time."""

    def __init__(self) -> None:
        slots = _empty_slots(2**10)
        self._table = _Table(slots, np.empty(2**13, np.uint8), _offsets_for(slots), np.zeros(1, np.int64))
        self._group = _Group(np.empty(KEY_WORDS * _GROUP, np.uint64), *np.empty((2, _GROUP), np.int64))

    def __len__(self) -> int:
        return int(self._table.size[0])

    @property
    def stored_bytes(self) -> int:
        """The length of all the strings."""
        return int(self._table.offsets[len(self)])

    def numbers(self, spans: Spans) -> Int32s:
        """The number of each string."""
        numbers = np.empty(len(spans.starts), np.int32)
        done = 0
        while True:
            done = _intern(*spans, done, self._table, self._group, numbers)
            check_size(spellings=len(self))
            if done == len(numbers):
                return numbers
            self._make_room(int(spans.ends[done] - spans.starts[done]))

    def spans(self, first: int = 0) -> Spans:
        """The strings from this number on. They stay as they are while more are added."""
        offsets = self._table.offsets[first : len(self) + 1]
        return Spans(self._table.stored, offsets[:-1], offsets[1:])

    def strings(self, first: int = 0) -> pl.Series:
        """The same, as a column."""
        return self.spans(first).strings()

    def _make_room(self, length: int) -> None:
        slots, stored, offsets, size = self._table
        stored = with_room(stored, self.stored_bytes, length + STRIDE)
        if len(self) == len(offsets) - 1:
            slot_count = len(slots) // KEY_WORDS
            slots = _empty_slots(slot_count * (4 if slot_count < 2**18 else 2))
            _rehash(self._table.slots, slots)
            offsets = _offsets_for(slots)
            offsets[: len(self) + 1] = self._table.offsets
        self._table = _Table(slots, stored, offsets, size)


def _empty_slots(count: int) -> Words:
    """They start at a cache line, so that none lies across two."""
    words = np.zeros(KEY_WORDS * count + 8, np.uint64)
    first = -words.ctypes.data // 8 % 8
    return words[first : first + KEY_WORDS * count]


def _offsets_for(slots: Words) -> Int64s:
    """Room for as many strings as fill five eighths of the slots."""
    return np.zeros(len(slots) // KEY_WORDS * 5 // 8 + 1, np.int64)


@inline
def _home(words: Words, key: int, slots: Words) -> int:
    """Where the search for a key starts. Homes keep their order when the table grows, so that is quick."""
    mixed = np.uint64(0)
    for place in range(KEY_WORDS):
        word = words[np.uint64(key + place)]
        mixed = (reversed_bytes(mixed) + (word if place < KEY_WORDS - 1 else word & _LOW_HALF)) * _MIXER
    return KEY_WORDS * int(np.int64((mixed >> _HALF) * np.uint64(len(slots) // KEY_WORDS) >> _HALF))


@inline
def _number_in(slots: Words, slot: int) -> int:
    """-1 for an empty slot."""
    return int(np.int64(slots[np.uint64(slot + KEY_WORDS - 1)] >> _HALF)) - 1


@inline
def _holds(slots: Words, slot: int, keys: Words, key: int) -> bool:
    return bool(equal_bytes(slots, slot, keys, key) & _KEY_BYTES == _KEY_BYTES)


@inline
def _put(words: Words, key: int, number: int, slots: Words, slot: int) -> None:
    for word in range(KEY_WORDS):
        slots[np.uint64(slot + word)] = words[np.uint64(key + word)]
    last = np.uint64(slot + KEY_WORDS - 1)
    slots[last] = slots[last] & _LOW_HALF | np.uint64(number + 1) << _HALF


@inline
def _write_hash(text: Bytes, start: int, end: int, keys: Words, key: int) -> None:
    mixed = np.uint64(end - start)
    while start < end:
        mixed = (mixed ^ word_at(text, min(start, end - 8))) * _MIXER
        mixed ^= mixed >> np.uint64(29)
        start += 8
    keys[key], keys[key + KEY_WORDS - 1] = mixed, 0


@inline
def _is_stored(text: Bytes, start: int, length: int, table: _Table, number: int) -> bool:
    offset, done = table.offsets[number], 0
    if table.offsets[number + 1] - offset != length:
        return False
    while done < length:
        place = min(done, length - 8)
        if word_at(text, start + place) != word_at(table.stored, offset + place):
            return False
        done += 8
    return True


@inline
def _look_at_homes(text: Bytes, starts: Int64s, ends: Int64s, slots: Words, group: _Group, numbers: Int32s) -> int:
    """Number the strings that are in their home slots, as most are, with no branch. Returns how many are not."""
    keys, homes, misses = group
    for k in range(len(starts)):
        length = ends[k] - starts[k]
        write_padded(text, starts[k], length if length <= _LONGEST_IN_KEY else _NO_KEY, keys, KEY_WORDS * k)
        homes[k] = _home(keys, KEY_WORDS * k, slots)
        prefetch(slots, homes[k])
    missed = 0
    for first in range(0, len(starts), 64):
        is_missed = 0
        for bit in range(min(len(starts) - first, 64)):
            home = homes[np.uint64(first + bit)]
            is_missed |= int(not _holds(slots, home, keys, KEY_WORDS * (first + bit))) << bit
            numbers[np.uint64(first + bit)] = _number_in(slots, home)
        missed = write_places(np.uint64(is_missed), first, misses, missed)
    for k in misses[:missed]:
        if ends[k] - starts[k] > _LONGEST_IN_KEY:
            _write_hash(text, starts[k], ends[k], keys, KEY_WORDS * k)
            homes[k] = _home(keys, KEY_WORDS * k, slots)
            prefetch(slots, homes[k])
        prefetch(slots, homes[k] + 2 * KEY_WORDS)  # the next cache line
    return missed


@inline
def _search(text: Bytes, start: int, end: int, keys: Words, key: int, slot: int, table: _Table) -> int:
    """The string's number, which it is given if it is new. -1 if there is no room for that."""
    slots, stored, offsets, size = table
    is_whole_key = end - start <= _LONGEST_IN_KEY
    while _number_in(slots, slot) >= 0:
        number = _number_in(slots, slot)
        if _holds(slots, slot, keys, key) and (is_whole_key or _is_stored(text, start, end - start, table, number)):
            return number
        slot = (slot + KEY_WORDS) & (len(slots) - 1)
    number, offset = int(size[0]), offsets[size[0]]
    if number == len(offsets) - 1 or offset + end - start + STRIDE > len(stored):
        return -1
    copy_bytes(text, start, end, stored, offset)
    offsets[number + 1] = offset + end - start
    _put(keys, key, number, slots, slot)
    size[0] += 1
    return number


_WORDS, _INTEGERS = numba.uint64[::1], numba.int64[::1]


@kernel(
    *(reads(numba.uint8), reads(numba.int64), reads(numba.int64), numba.int64),
    numba.types.NamedTuple([_WORDS, numba.uint8[::1], _INTEGERS, _INTEGERS], _Table),
    numba.types.NamedTuple([_WORDS, _INTEGERS, _INTEGERS], _Group),
    numba.int32[::1],
)
def _intern(text: Bytes, starts: Int64s, ends: Int64s, done: int, table: _Table, group: _Group, numbers: Int32s) -> int:
    """Number the strings from `done` on, until the table is full. Returns how many are then done."""
    for first in range(done, len(starts), _GROUP):
        stop = first + _GROUP
        missed = _look_at_homes(text, starts[first:stop], ends[first:stop], table.slots, group, numbers[first:stop])
        for k in group.misses[:missed]:
            string = first + k
            number = _search(text, starts[string], ends[string], group.keys, KEY_WORDS * k, group.homes[k], table)
            if number < 0:
                return int(string)
            numbers[string] = number
    return len(starts)


@kernel(_WORDS, _WORDS)
def _rehash(old: Words, new: Words) -> None:
    for key in range(0, len(old), KEY_WORDS):
        if _number_in(old, key) >= 0:
            slot = _home(old, key, new)
            while _number_in(new, slot) >= 0:
                slot = (slot + KEY_WORDS) & (len(new) - 1)
            _put(old, key, _number_in(old, key), new, slot)
