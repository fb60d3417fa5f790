"""Random tables filled a cell at a time (Patefield 1981), some hundreds side by side."""

from typing import Any

import numpy as np
from numba import float64, int64, uint32, uint64

from lexsig.numerics.jit import kernel, reads, scalar
from lexsig.numerics.lane_sampling import TABULATED_TOTAL, URN_STEPS, Lanes, draw_lanes, log_factorials
from lexsig.numerics.random import State, absorb
from lexsig.tables.margins import Margins, block, count_blocks, count_singles
from lexsig.tables.statistic import Floats, Integers, block_term
from lexsig.tables.two_row_draws import LARGEST_TOTAL, SHORT, fill_short_columns

_LANES = 1024
_SCRATCH_ROWS = 7


class CellByCell:
    """The cost grows with the number of cells, and hardly with the counts."""

    def __init__(self, margins: Margins, power: float) -> None:
        self._margins, self._power = margins, power

    @staticmethod
    def nanoseconds(margins: Margins) -> float:
        rows, columns, total = margins
        widths, slowest = columns[columns > 1.0], 10.0 if total < TABULATED_TOTAL else 150.0
        per_row = np.where(widths <= URN_STEPS, 0.15 * widths, slowest).sum() + 1.5 * len(widths) + 3.0
        return float((len(rows) - 1) * per_row)

    def fill(self, state: State, statistics: Floats) -> None:
        lanes = min(_LANES, len(statistics))
        scratch = np.empty((_SCRATCH_ROWS + len(self._margins.rows), max(lanes, SHORT + 1)))
        states, pending = np.empty(lanes, np.uint64), np.empty(lanes, np.uint32)
        log_factorial, whole = log_factorials(self._margins.total), np.empty((3, lanes), np.int64)
        _fill(*self._margins, self._power, state, statistics, log_factorial, states, pending, scratch, whole)


@scalar
def _add_terms(
    sums: Floats, counts: Floats, terms: Floats, row: float, width: float, pooled: bool, total: float, power: float
) -> None:
    """Add a cell's term in every lane. The lanes share few counts, so each term is worked out once."""
    low, high = 2**62, 0
    for lane in range(len(sums)):
        low, high = min(low, int(counts[lane])), max(high, int(counts[lane]))
    if high - low >= len(sums):
        for lane in range(len(sums)):
            sums[lane] += block_term(counts[lane], row, width, pooled, total, power)
        return
    for n in range(low, high + 1):
        terms[n - low] = block_term(float(n), row, width, pooled, total, power)
    for lane in range(len(sums)):
        sums[lane] += terms[np.uint32(counts[lane] - low)]


@scalar
def _fill_lanes(
    margins: Margins, power: float, lanes: Lanes, log_factorial: Floats, scratch: Floats, whole: Integers, sums: Floats
) -> None:
    rows, columns, total = margins
    count, height, singles = len(sums), len(rows), count_singles(columns)
    wanted, pool, terms, room = scratch[0, :count], scratch[1, :count], scratch[2], scratch[3:]
    drawn, first, remaining, last = lanes.drawn, 0, total, count_blocks(columns, singles) - 1
    for i in range(height):
        room[i].fill(rows[i])
    if height == 2 and total <= LARGEST_TOTAL:
        first, untaken = fill_short_columns(margins, power, lanes.states, whole, terms, sums)
        remaining = float(untaken)
        for lane in range(count):
            room[0, lane], room[1, lane] = whole[0, lane], untaken - whole[0, lane]
    for position in range(first, last):
        width = columns[singles + position]
        for lane in range(count):
            wanted[lane], pool[lane] = width, remaining
        for i in range(height - 1):
            row = room[i, :count]
            draw_lanes(lanes, row, wanted, pool, log_factorial)
            _add_terms(sums, drawn, terms, rows[i], width, False, total, power)
            for lane in range(count):
                pool[lane] -= row[lane]
                row[lane] -= drawn[lane]
                wanted[lane] -= drawn[lane]
        _add_terms(sums, wanted, terms, rows[-1], width, False, total, power)
        for lane in range(count):
            room[height - 1, lane] -= wanted[lane]
        remaining -= width
    width, pooled = block(columns, singles, last)
    for i in range(height):
        _add_terms(sums, room[i], terms, rows[i], width, pooled, total, power)


@kernel(
    *(reads(float64), reads(float64), float64, float64, uint64, float64[::1], reads(float64)),
    *(uint64[::1], uint32[::1], float64[:, ::1], int64[:, ::1]),
)
def _fill(
    rows: Floats,
    columns: Floats,
    total: float,
    power: float,
    state: State,
    statistics: Floats,
    log_factorial: Floats,
    states: Any,
    pending: Any,
    scratch: Floats,
    whole: Integers,
) -> None:
    lanes = Lanes(states, scratch[0], scratch[1], scratch[2], scratch[3], pending)
    for lane in range(len(states)):
        states[lane] = absorb(state, lane)
    statistics.fill(0.0)
    for start in range(0, len(statistics), len(states)):
        sums = statistics[start : start + len(states)]
        _fill_lanes(Margins(rows, columns, total), power, lanes, log_factorial, scratch[4:], whole, sums)
