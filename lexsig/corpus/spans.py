"""Strings as kernels read them, and the way to and from a polars column."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numba
import numpy as np
import polars as pl

from lexsig.corpus.arrays import Bytes, Int32s, Int64s
from lexsig.corpus.machine import STRIDE, copy_bytes, prefetch
from lexsig.numerics.jit import kernel, reads

_AHEAD = 16


class Spans(NamedTuple):
    """Strings as places in a text, which has STRIDE bytes to spare."""

    text: Bytes
    starts: Int64s
    ends: Int64s

    def chosen(self, places: Int32s | Int64s) -> "Spans":
        """The strings at these places."""
        return Spans(self.text, self.starts.take(places), self.ends.take(places))

    def holding(self, offsets: Int64s) -> Int64s:
        """The places of the strings that hold these rising offsets in the text. They must have been `joined`."""
        places = self.ends.searchsorted(offsets, side="right")
        return places[np.diff(places, prepend=-1) > 0]

    def replaced(self, places: Int64s, strings: pl.Series) -> "Spans":
        """With these strings at these places."""
        new, starts, ends = spans_of(strings), self.starts.copy(), self.ends.copy()
        starts[places], ends[places] = new.starts + len(self.text), new.ends + len(self.text)
        return Spans(np.concatenate([self.text, new.text]), starts, ends)

    def strings(self) -> pl.Series:
        """A copy, as a column."""
        return column_of(joined([self]))


def column_of(strings: Spans) -> pl.Series:
    """Strings that have been `joined`, as a column that shares their text."""
    import pyarrow as pa

    buffers = pa.py_buffer(np.append(0, strings.ends)), pa.py_buffer(strings.text)
    return from_arrow(pa.LargeStringArray.from_buffers(len(strings.ends), *buffers))


def from_arrow(array: Any) -> pl.Series:
    """Through Arrow's C interface. Given the array itself, polars would first import all of pyarrow's functions."""
    return pl.Series(SimpleNamespace(__arrow_c_array__=array.__arrow_c_array__))


def joined(parts: Sequence[Spans]) -> Spans:
    """A copy of all these strings, with nothing between them."""
    offsets = np.zeros(sum(len(part.starts) for part in parts) + 1, np.int64)
    text = np.empty(sum(int(part.ends.sum() - part.starts.sum()) for part in parts) + STRIDE, np.uint8)
    done = 0
    for part in parts:
        _join(*part, text, offsets[done:])
        done += len(part.starts)
    text[-STRIDE:] = 0
    return Spans(text, offsets[:-1], offsets[1:])


def spans_of(strings: pl.Series) -> Spans:
    """The UTF-8 of strings, none of which is null."""
    array = strings.rechunk().to_arrow(compat_level=pl.CompatLevel.oldest())
    _, offset_buffer, text_buffer = array.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64)[array.offset : array.offset + len(array) + 1]
    text = np.concatenate([np.frombuffer(text_buffer, np.uint8)[: offsets[-1]], np.zeros(STRIDE, np.uint8)])
    return Spans(text, offsets[:-1], offsets[1:])


@kernel(reads(numba.uint8), reads(numba.int64), reads(numba.int64), numba.uint8[::1], numba.int64[::1])
def _join(text: Bytes, starts: Int64s, ends: Int64s, target: Bytes, offsets: Int64s) -> None:
    offset = offsets[0]
    for k in range(len(starts)):
        prefetch(text, starts[min(k + _AHEAD, len(starts) - 1)])
        copy_bytes(text, starts[k], ends[k], target, offset)
        offset += ends[k] - starts[k]
        offsets[k + 1] = offset
