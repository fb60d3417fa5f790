"""The sparse table of words by documents, which every statistic here reads."""

from typing import Any, NamedTuple, TypeVar

import numba
import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.arrays import starts_of
from lexsig.numerics.jit import reads

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Numbers = NDArray[np.int32]
Flags = NDArray[np.bool_]

FLOATS, INTEGERS, NUMBERS = reads(numba.float64), reads(numba.int64), reads(numba.int32)
LEFT_OUT = -1  # in place of a document's group

Record = TypeVar("Record", bound=tuple[Any, ...])


class Entries(NamedTuple):
    """Word w has the entries from `starts[w]` up to `starts[w + 1]`, one for each document that lists it."""

    starts: Integers
    docs: Numbers
    counts: Floats  # whole numbers, and perhaps 0

    def words(self) -> Numbers:
        """The word of each entry."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))


ENTRIES = numba.types.NamedTuple([INTEGERS, NUMBERS, FLOATS], Entries)


def read_only(record: Record) -> Record:
    """A record as a kernel's signature has it. numba takes a writable array for a read-only one, but not in a tuple."""
    fields = [field.view() if isinstance(field, np.ndarray) else field for field in record]
    for field in fields:
        if isinstance(field, np.ndarray):
            field.setflags(write=False)
    return type(record)(*fields)


def summed_entries(words: NDArray[Any], docs: NDArray[Any], counts: NDArray[Any], word_count: int) -> Entries:
    """The table of these counts, which may come in any order, and repeat a word in a document."""
    rows = pl.DataFrame({"cell": words.astype(np.int64) << 32 | docs, "count": counts}).sort("cell")
    cells = rows["cell"].to_numpy()
    firsts = np.flatnonzero(np.diff(cells, prepend=-1))
    sums = np.add.reduceat(rows["count"].to_numpy(), firsts, dtype=np.float64)
    cells = cells[firsts]
    starts = starts_of(np.bincount(cells >> 32, minlength=word_count))
    return Entries(starts, (cells & 0xFFFFFFFF).astype(np.int32), sums)


def sum_by(keys: NDArray[Any], values: NDArray[Any], size: int = 0) -> Floats:
    """The sum of the values under each key, from 0 up."""
    return np.asarray(np.bincount(keys, values, size), np.float64)
