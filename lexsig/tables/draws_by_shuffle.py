"""Random tables made by dealing the observations' rows out to the columns (Boyett 1979)."""

from typing import Any

import numpy as np
from numba import float64, uint32, uint64

from lexsig.numerics.jit import inline, kernel, reads
from lexsig.numerics.random import State, uniform
from lexsig.tables.margins import Margins, count_singles
from lexsig.tables.statistic import Floats, cell_term

_REMEMBERED = 4


class Shuffle:
    """The cost grows with the total, and empty cells cost nothing."""

    def __init__(self, margins: Margins, power: float) -> None:
        self._margins, self._power = margins, power
        # Rows or columns with equal totals are of one kind, and share the terms of small counts.
        kinds, self._row_kinds = np.unique(margins.rows, return_inverse=True)
        self._row_kinds = self._row_kinds.astype(np.uint32)
        self._terms = np.zeros((len(np.unique(margins.columns)), len(kinds), _REMEMBERED))

    @staticmethod
    def nanoseconds(margins: Margins) -> float:
        return margins.total * (4.5 if margins.total < 2**17 else 12.0)

    def fill(self, state: State, statistics: Floats) -> None:
        rows = self._margins.rows
        urn = np.repeat(np.arange(len(rows), dtype=np.uint32), rows.astype(np.int64))
        tally = np.zeros(len(rows), np.uint32)
        _fill(*self._margins, self._power, state, statistics, self._row_kinds, self._terms, urn, tally)


@inline
def _deal(urn: Any, stop: int, state: State) -> State:
    """Steps of Fisher and Yates's shuffle."""
    for place in range(stop):
        state, u = uniform(state)
        here, there = np.uint64(place), np.uint64(place + int(u * (len(urn) - place)))
        urn[here], urn[there] = urn[there], urn[here]
    return state


@kernel(
    *(reads(float64), reads(float64), float64, float64, uint64, float64[::1], reads(uint32)),
    *(float64[:, :, ::1], uint32[::1], uint32[::1]),
)
def _fill(
    rows: Floats,
    columns: Floats,
    total: float,
    power: float,
    state: State,
    statistics: Floats,
    row_kinds: Any,
    known_terms: Floats,
    urn: Any,
    tally: Any,
) -> None:
    singles = count_singles(columns)
    for draw in range(len(statistics)):
        state = _deal(urn, len(urn) - singles, state)
        statistic, empty, stop, kind = 0.0, 0.0, len(urn), 0
        for j, width in enumerate(columns):  # from the end of the urn, where the singles need no dealing
            kind += j > 0 and width != columns[j - 1]
            dealt, stop, part, unseen = urn[stop - int(width) : stop], stop - int(width), 0.0, total
            for i in dealt:
                tally[i] += 1
            for i in dealt:
                n, tally[i] = tally[i], 0
                if n == 0:
                    continue
                term = known_terms[kind, row_kinds[i], n - 1] if n <= _REMEMBERED else 0.0
                if term == 0.0:
                    term = cell_term(float(n), rows[i], width, total, power)
                    if n <= _REMEMBERED:
                        known_terms[kind, row_kinds[i], n - 1] = term
                part, unseen = part + term, unseen - rows[i]
            statistic, empty = statistic + part, empty + unseen * width
        statistics[draw] = statistic + cell_term(0.0, empty, 1.0, total, power)
