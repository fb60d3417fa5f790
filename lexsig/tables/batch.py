"""Many sparse tables in a few flat arrays, and their observed statistics."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numba import float64, int64

from lexsig.core.columns import LIMIT
from lexsig.core.errors import CountError
from lexsig.numerics.double_double import add, product, subtract
from lexsig.numerics.jit import kernel, reads
from lexsig.numerics.saddle_point import LOG_ROOT_TWO_PI, stirling_error
from lexsig.tables.margins import Margins, needs_turning
from lexsig.tables.statistic import PROBABILITY, Floats, Integers, cell_term


@dataclass(frozen=True)
class Runs:
    """A run of values for each table."""

    values: Floats
    starts: Integers  # one more than there are tables

    def __getitem__(self, table: int) -> Floats:
        return self.values[self.starts[table] : self.starts[table + 1]]

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.starts)


@dataclass(frozen=True)
class Batch:
    """Nothing here is zero: empty cells, rows and columns are left out."""

    cells: Runs  # of (count, row total, column total), in any order
    rows: Runs  # of totals, ascending
    columns: Runs

    def __len__(self) -> int:
        return len(self.rows.lengths)

    @cached_property
    def totals(self) -> Floats:
        tables = np.repeat(np.arange(len(self)), self.rows.lengths)
        return np.bincount(tables, self.rows.values, len(self)).astype(np.float64)

    @cached_property
    def degrees_of_freedom(self) -> Integers:
        return np.maximum(self.rows.lengths - 1, 0) * np.maximum(self.columns.lengths - 1, 0)

    def margins(self, table: int) -> Margins:
        rows, columns = self.rows[table], self.columns[table]
        if needs_turning(rows, columns):
            rows, columns = columns, rows
        return Margins(rows, columns, float(self.totals[table]))

    def observed(self, power: float) -> Floats:
        """Each table's sum of cell terms."""
        sums = np.empty(len(self))
        _observe(self.cells.values, self.cells.starts, self.totals, power, sums)
        return sums

    def offsets(self, power: float) -> Floats:
        """What turns a sum of cell terms into the statistic. For probability that is Freeman and Halton's."""
        offsets = np.zeros(len(self))
        if power == PROBABILITY:
            rows, columns = self.rows, self.columns
            _freeman_halton(rows.values, rows.starts, columns.values, columns.starts, self.totals, offsets)
        return offsets


def batch_of_one(row: Integers, column: Integers, counts: Floats) -> Batch:
    """The table with these positive counts at these distinct places."""
    if counts.sum() > 2 * LIMIT or counts.astype(np.int64).sum() > LIMIT:
        raise _too_large(counts.sum())
    rows, columns = np.bincount(row, counts), np.bincount(column, counts)
    cells = np.column_stack([counts, rows[row], columns[column]])
    runs = (cells, np.sort(rows[rows > 0]), np.sort(columns[columns > 0]))
    return Batch(*(Runs(run.astype(np.float64), np.array([0, len(run)], np.int64)) for run in runs))


def batch_of_many(long: pl.DataFrame, tables: int) -> Batch:
    """From `table` (numbered from 0), `row`, `column` and a checked `count`. Repeated cells are summed."""
    count = pl.col("count")
    positive = long.filter(count > 0)
    if long["count"].cast(pl.Float64).sum() > LIMIT / 2:
        totals = positive.group_by("table").agg(count.cast(pl.Int128).sum()).filter(count > LIMIT)
        if len(totals):
            raise _too_large(totals["count"][0])
    cells = positive.group_by("table", "row", "column").agg(count.sum()).sort("table")
    sides = ("row", "column")
    beside = cells.select("table", count, *(count.sum().over("table", side).alias(side) for side in sides))
    margins = [cells.group_by("table", side).agg(count.sum()).drop(side).sort("table", "count") for side in sides]
    return Batch(*(_runs(frame, tables) for frame in (beside, *margins)))


def _runs(frame: pl.DataFrame, tables: int) -> Runs:
    values = np.ascontiguousarray(frame.drop("table").to_numpy(), np.float64)
    starts = np.searchsorted(frame["table"].to_numpy(), np.arange(tables + 1)).astype(np.int64)
    return Runs(values.ravel() if frame.width == 2 else values, starts)


def _too_large(total: float) -> CountError:
    return CountError(f"the counts of a table sum to {total:.17g}; totals are exact only up to 2^53")


@kernel(reads(float64, 2), reads(int64), reads(float64), float64, float64[::1])
def _observe(cells: Floats, starts: Integers, totals: Floats, power: float, sums: Floats) -> None:
    # Summed to 31 digits, so that the order of the cells cannot show in the result.
    for table in range(len(sums)):
        total = totals[table]
        terms, empty = (0.0, 0.0), product(total, total)
        for cell in range(starts[table], starts[table + 1]):
            n, row, column = cells[cell, 0], cells[cell, 1], cells[cell, 2]
            term = cell_term(n, row, column, total, power)
            terms, empty = add(terms, (term, 0.0)), subtract(empty, product(row, column))
        sums[table] = terms[0] + (cell_term(0.0, empty[0], 1.0, total, power) if empty[0] > 0.0 else 0.0)


@kernel(reads(float64), reads(int64), reads(float64), reads(int64), reads(float64), float64[::1])
def _freeman_halton(
    rows: Floats, row_starts: Integers, columns: Floats, column_starts: Integers, totals: Floats, out: Floats
) -> None:
    for table in range(len(out)):
        down = rows[row_starts[table] : row_starts[table + 1]]
        across = columns[column_starts[table] : column_starts[table + 1]]
        margins, total = 0.0, max(totals[table], 1.0)
        for side, other in ((down, across), (across, down)):
            part = 0.0
            for margin in side:
                part += len(other) * math.log(margin) + 2.0 * stirling_error(margin)
            margins += part
        cells = len(down) * len(across)
        out[table] = cells * (math.log(total) - 2.0 * LOG_ROOT_TWO_PI) + 2.0 * stirling_error(total) - margins
