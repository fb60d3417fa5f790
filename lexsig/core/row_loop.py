"""The loops that carry a formula over the rows of a chunk.

Each reads `cells` (n11, n12, n21, n22, family) and writes `out` from column `start` on.
"""

import inspect
import math
from collections.abc import Callable, Sequence
from typing import Any

import numba

from lexsig.core.table import has_empty_margin, make_table
from lexsig.numerics.jit import Kernel, inline
from lexsig.numerics.level import Level, tail_log_odds
from lexsig.numerics.logarithms import exponential

Function = Callable[..., Any]

_LOG10_E = math.log10(math.e)
_BLOCK = 128
_CHUNK = (numba.float64[:, ::1], numba.int64, numba.float64[:, ::1], numba.int64)


def point_loop(formula: Function, option_types: Sequence[Any]) -> Kernel:
    def loop(cells: Any, rows: int, out: Any, start: int, options: Any) -> None:
        n11, n12, n21, n22, scores = cells[0], cells[1], cells[2], cells[3], out[0, start:]
        for row in range(rows):
            scores[row] = (
                math.nan
                if math.isnan(n11[row])
                else formula(make_table(n11[row], n12[row], n21[row], n22[row]), *options)
            )

    return Kernel(loop, (*_CHUNK, numba.types.Tuple(option_types)), source=formula)


def significance_loop(
    formula: Function, option_types: Sequence[Any], statistic: Function, shortcut: Function | None
) -> Kernel:
    has_shortcut = shortcut is not None
    shared = len(inspect.signature(statistic).parameters) - 1  # how many of the options the statistic takes too

    def loop(cells: Any, rows: int, out: Any, start: int, options: Any) -> None:
        n11, n12, n21, n22 = cells[0], cells[1], cells[2], cells[3]
        stat, p, log10p = out[0, start:], out[1, start:], out[2, start : start + rows]
        for row in range(rows):  # three loops, so that this one vectorises and the calls in the last overlap
            table = make_table(n11[row], n12[row], n21[row], n22[row])
            value = 0.0 if has_empty_margin(table) else statistic(table, *options[:shared])
            stat[row] = math.nan if math.isnan(n11[row]) else value
        log10p[:] = math.nan
        if has_shortcut:
            shortcut((n11, n12, n21, n22), stat, log10p, *options)  # type: ignore[misc]
        for row in range(rows):
            if math.isnan(log10p[row]):
                table = make_table(n11[row], n12[row], n21[row], n22[row])
                settled = math.isnan(n11[row]) or has_empty_margin(table)
                log10p[row] = stat[row] if settled else formula(table, stat[row], *options)
        for row in range(rows):
            root = exponential(0.5 * log10p[row])  # its square underflows as p should
            p[row], log10p[row] = root * root, log10p[row] * _LOG10_E + 0.0  # + 0.0 clears a sign

    return Kernel(loop, (*_CHUNK, numba.types.Tuple(option_types)), source=formula)


@inline
def _run_length(values: Any) -> int:
    """How many values at the start equal the first, and at least 1. Whole blocks are compared at once."""
    length = 1
    while length + _BLOCK <= len(values):
        block, same = values[length:], 0
        for position in range(_BLOCK):
            same += block[position] == values[0]
        if same < _BLOCK:
            break
        length += _BLOCK
    while length < len(values) and values[length] == values[0]:
        length += 1
    return length


def bound_loop(formula: Function, option_types: Sequence[Any], shortcut: Function | None) -> Kernel:
    has_shortcut = shortcut is not None

    def loop(cells: Any, rows: int, out: Any, start: int, options: Any, alpha: float, memo: Any, series: Any) -> None:
        first = 0
        while first < rows:  # over runs of rows with one family, and so one level
            family, last = cells[4, first], first + _run_length(cells[4, first:rows])
            level, scores = Level(tail_log_odds(alpha, family), memo, series), out[0, start + first : start + last]
            scores[:] = math.nan
            if not math.isnan(family):
                n11, n12, n21, n22 = cells[0, first:], cells[1, first:], cells[2, first:], cells[3, first:]
                if has_shortcut:
                    shortcut(n11, n12, n21, n22, level, scores)  # type: ignore[misc]
                for row in range(len(scores)):
                    if math.isnan(scores[row]) and not math.isnan(n11[row]):
                        scores[row] = formula(make_table(n11[row], n12[row], n21[row], n22[row]), level, *options)
            first = last

    level_types = (numba.float64, numba.int64[:, ::1], numba.float64[::1])
    return Kernel(loop, (*_CHUNK, numba.types.Tuple(option_types), *level_types), source=formula)
