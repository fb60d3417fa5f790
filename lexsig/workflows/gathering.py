"""Hold a large table that comes in many chunks, and put its rows in another order."""

import itertools
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
import polars as pl
from numba import int64, uint8, uint32

from lexsig.core.threads import map_in_threads, run_in_threads
from lexsig.corpus.arrays import Bytes, with_room
from lexsig.corpus.machine import AHEAD, STRIDE, copy_bytes, prefetch
from lexsig.counting.taking import FEW_ROWS, Places, taken
from lexsig.numerics.jit import kernel, reads

_MOST_ROWS_AT_FIRST = 2**24
_ROWS_AT_ONCE = 2**14


class Records:
    """Chunks of numbers and flags, with nulls only among the floats.

    A row's values lie side by side, so that to take it is to wait for memory once. Room that is never filled is free.
    """

    def __init__(self, example: pl.DataFrame, most_rows: int) -> None:
        self.columns = example.columns
        self._types = {column.name: column.clear().to_numpy().dtype for column in example}
        narrow = [(name, np.int32 if kind == np.int64 else kind) for name, kind in self._types.items()]
        self._records = np.empty(min(most_rows, _MOST_ROWS_AT_FIRST) + STRIDE, narrow)
        self._length = 0

    def append(self, chunk: pl.DataFrame) -> None:
        columns = {column.name: column.to_numpy() for column in chunk}
        for name, values in columns.items():
            if values.dtype != self._records.dtype[name] and not 0 <= np.bitwise_or.reduce(values) < 2**31:
                self._widen(name)
        self._records = with_room(self._records, self._length, len(chunk) + STRIDE)
        for name, values in columns.items():
            self._records[name][self._length : self._length + len(chunk)] = values
        self._length += len(chunk)

    def _widen(self, name: str) -> None:
        """Counts take half the room until one needs it all."""
        kind = self._records.dtype
        wider = np.empty(len(self._records), [(own, np.int64 if own == name else kind[own]) for own in self.columns])
        wider[: self._length] = self._records[: self._length]
        self._records = wider

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, name: str) -> pl.Series:
        return pl.Series(name, self._records[name][: self._length].astype(self._types[name]), nan_to_null=True)

    def gathered(self, rows: Places) -> pl.DataFrame:
        """These rows, in this order."""
        kind = self._records.dtype
        columns = {name: np.empty(len(rows), self._types[name]) for name in self.columns}
        with_nulls = set()

        def gather(first: int) -> None:
            places = rows[first : first + _ROWS_AT_ONCE]
            some = np.empty(len(places) + STRIDE, kind)
            _take_records(self._records.view(np.uint8), kind.itemsize, places, some.view(np.uint8))
            for name, column in columns.items():
                part = column[first : first + len(places)]
                part[:] = some[name][: len(places)]
                if part.dtype.kind == "f" and np.isnan(part.min()):
                    with_nulls.add(name)

        run_in_threads(gather, range(0, len(rows), _ROWS_AT_ONCE))
        return pl.DataFrame([pl.Series(name, columns[name], nan_to_null=name in with_nulls) for name in columns])


Held: TypeAlias = pl.DataFrame | Records


def stacked(chunks: Iterable[pl.DataFrame], most_rows: int) -> Held:
    """One or more chunks as one table. Each is copied as it comes, so that the next can have its memory."""
    rest = iter(chunks)
    start = list(itertools.islice(rest, 2))
    if len(start) == 1:
        return start[0]
    records = Records(start[0], most_rows)
    for chunk in itertools.chain(start, rest):
        records.append(chunk)
    return records


def gathered(table: Held, rows: Places) -> pl.DataFrame:
    """`table[rows]`."""
    if isinstance(table, Records):
        return table.gathered(rows)
    if len(rows) <= FEW_ROWS:
        return table[rows]
    return pl.DataFrame(list(map_in_threads(lambda column: taken(column, rows), table.get_columns())))


@kernel(reads(uint8), int64, reads(uint32), uint8[::1])
def _take_records(records: Bytes, size: int, places: Places, result: Bytes) -> None:
    for row in range(len(places)):
        later = size * places[np.uint64(min(row + AHEAD, len(places) - 1))]
        prefetch(records, later)
        prefetch(records, later + STRIDE - 1)
        copy_bytes(records, size * places[row], size * (places[row] + 1), result, size * row)
