"""Hypergeometric draws for many tables side by side, each in a lane with a generator of its own.

The loops over lanes do not branch on chance, so the compiler vectorises them or the processor overlaps them.
"""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
from numba import float64

from lexsig.numerics.jit import inline, kernel, scalar
from lexsig.numerics.random import uniform
from lexsig.numerics.sampling import draw_hypergeometric, hat_width, hypergeometric_law

URN_STEPS = 64
"""Up to this margin it is quickest to take the observations from an urn, one by one."""
TABULATED_TOTAL = 2**21
"""Up to this total, log factorials are looked up. Their sums then give probabilities to eight digits."""

_SLICES = 1024
_TWICE_LOG = np.concatenate([[-np.inf], 2 * np.log(np.arange(1, _SLICES + 2) / _SLICES)])


class Lanes(NamedTuple):
    """Arrays with one place per lane."""

    states: Any
    drawn: Any
    centres: Any  # the rest are scratch
    widths: Any
    peaks: Any
    pending: Any


def log_factorials(total: float) -> Any:
    """log n! for every n up to the total, or nothing if that is too many."""
    return _tabulate(2 ** int(total).bit_length() if total < TABULATED_TOTAL else 0)


@functools.cache
def _tabulate(size: int) -> Any:
    table = np.empty(size)
    _fill_log_factorials(table)
    return table


@kernel(float64[::1])
def _fill_log_factorials(table: Any) -> None:
    for n in range(len(table)):
        table[n] = math.lgamma(n + 1.0)


@scalar
def draw_lanes(lanes: Lanes, rows: Any, columns: Any, totals: Any, log_factorial: Any) -> None:
    """Set `lanes.drawn` to a random n11 for each lane's margins."""
    steps = 0
    for lane in range(len(rows)):
        steps = max(steps, int(min(rows[lane], columns[lane])))
    if steps <= URN_STEPS:
        _from_urn(lanes.states, lanes.drawn, rows, columns, totals, steps)
    elif len(log_factorial):
        _by_ratio_of_uniforms(lanes, rows, columns, totals, log_factorial)
    else:
        for lane in range(len(rows)):
            law = hypergeometric_law(rows[lane], columns[lane], totals[lane])
            lanes.states[lane], lanes.drawn[lane] = draw_hypergeometric(law, lanes.states[lane])


@scalar
def _from_urn(states: Any, drawn: Any, rows: Any, columns: Any, totals: Any, steps: int) -> None:
    for lane in range(len(rows)):
        drawn[lane] = 0.0
    for step in range(steps):
        for lane in range(len(rows)):
            states[lane], u = uniform(states[lane])
            taken, marked = min(rows[lane], columns[lane]), max(rows[lane], columns[lane])
            drawn[lane] += (step < taken) & (u * (totals[lane] - step) < marked - drawn[lane])


@inline
def _log_weight(n11: float, row: float, column: float, total: float, log_factorial: Any) -> Any:
    a, b, c, d = np.uint64(n11), np.uint64(row - n11), np.uint64(column - n11), np.uint64(total - row - column + n11)
    return -(log_factorial[a] + log_factorial[b] + log_factorial[c] + log_factorial[d])


@scalar
def _by_ratio_of_uniforms(lanes: Lanes, rows: Any, columns: Any, totals: Any, log_factorial: Any) -> None:
    states, drawn, centres, widths, peaks, pending = lanes
    waiting = len(rows)
    for lane in range(waiting):
        row, column, total = rows[lane], columns[lane], totals[lane]
        centres[lane], widths[lane] = row * column / max(total, 1.0) + 0.5, hat_width(row, column, total)
    for lane in range(waiting):
        row, column, total = rows[lane], columns[lane], totals[lane]
        mode = np.floor((row + 1.0) * (column + 1.0) / (total + 2.0))
        peaks[lane], pending[lane] = _log_weight(mode, row, column, total, log_factorial), lane
    while waiting:
        tried, waiting = waiting, 0
        for lane in pending[:tried]:
            row, column, total = rows[lane], columns[lane], totals[lane]
            state, u = uniform(states[lane])
            states[lane], v = uniform(state)
            u = 1.0 - u
            reach = np.floor(centres[lane] + widths[lane] * (v - 0.5) / u)
            drawn[lane] = n11 = min(max(reach, row + column - total, 0.0), row, column)
            drop = _log_weight(n11, row, column, total, log_factorial) - peaks[lane]
            # Accept where 2·log u ≤ drop. The ends of u's slice nearly always agree on that.
            place = np.uint32(u * _SLICES)
            accepted = _TWICE_LOG[place + np.uint32(1)] <= drop
            if accepted != (_TWICE_LOG[place] <= drop):
                accepted = 2.0 * math.log(u) <= drop
            pending[np.uint32(waiting)] = lane
            waiting += 1 - (accepted & (n11 == reach))
