"""The characters of the commonest scripts, as tables that kernels can read. The others are left to polars."""

import functools
import itertools

import numba
import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.arrays import Bytes, Flags, Int32s, Int64s, Item
from lexsig.corpus.spans import Spans
from lexsig.numerics.jit import inline, kernel, reads

UNKNOWN = 0x10000
"""The code point that stands for all from there on. A table has its last entry for it."""

_SINGLE = (range(0x800), range(0x1E00, 0x2060), range(0x3000, 0x3100), range(0xFF00, 0xFF60))
_ALIKE = (range(0x4E00, 0x9FD6), range(0xAC00, 0xD7A4))  # Han and Hangul, for each of which the first speaks


@functools.cache
def known_characters() -> pl.Series:
    """Those that the tables are made from."""
    return pl.Series([chr(point) for point in itertools.chain(*_SINGLE, (block[0] for block in _ALIKE))])


def by_code_point(values: NDArray[Item], otherwise: int) -> NDArray[Item]:
    """A table, from a value for each of the `known_characters`."""
    table, first = np.full(UNKNOWN + 1, otherwise, values.dtype), 0
    for block in (*_SINGLE, *_ALIKE):
        count = len(block) if block in _SINGLE else 1
        table[block.start : block.stop] = values[first : first + count]
        first += count
    return table


@functools.cache
def matching(pattern: str, otherwise: bool = False) -> Flags:
    """For each code point, whether it matches, if that is known."""
    return by_code_point(known_characters().str.contains(pattern).to_numpy(), otherwise)


def first_among(strings: Spans, wanted: Flags) -> Int32s:
    """The first code point of each string that this table wants, or 0."""
    points = np.empty(len(strings.starts), np.int32)
    _find_first(*strings, wanted, points)
    return points


@inline
def character_at(text: Bytes, place: int) -> tuple[int, int]:
    """The code point that starts here, and its width in bytes unless it is UNKNOWN."""
    point = int(np.int64(text[np.uint64(place)]))
    if point < 0xC0:
        return point, 1
    point = (point & 0x3F) << 6 | text[np.uint64(place + 1)] & 0x3F
    if point < 0x800:
        return point, 2
    return min((point & 0x7FF) << 6 | text[np.uint64(place + 2)] & 0x3F, UNKNOWN), 3


@kernel(reads(numba.uint8), reads(numba.int64), reads(numba.int64), reads(numba.boolean), numba.int32[::1])
def _find_first(text: Bytes, starts: Int64s, ends: Int64s, wanted: Flags, points: Int32s) -> None:
    for k in range(len(starts)):
        place, points[k] = starts[k], 0
        while place < ends[k]:
            point, width = character_at(text, place)
            if wanted[np.uint64(point)]:
                points[k] = point
                break
            place += width
