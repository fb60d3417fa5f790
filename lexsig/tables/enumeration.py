"""Exact p-values, by following every path through the network of tables.

Paths that reach a node with the same statistic merge, and a path is followed only while its outcome is open.
Where too many stay open, the last nodes list their endings in order, and paths meet those lists in the middle.
Probabilities are logs, since p can be far below 1e-308.
"""

import math
from typing import Any

import numba
import numpy as np
from numba import float64, int32, int64

from lexsig.numerics.jit import inline, kernel, reads, scalar
from lexsig.tables.batch import Batch
from lexsig.tables.margins import Margins, needs_turning
from lexsig.tables.network import ARC, END, KEY, NODE, ROOT, bound, build, find
from lexsig.tables.statistic import Floats, Integers

CHEAP, MODERATE, UTMOST = 2**17, 2**20, 2**23
"""Limits on the steps spent on a table: at worst about 10 ms, 100 ms and a second."""

# A path's code is its node, and its tag is its statistic, rounded.
_PATH = np.dtype([*KEY, ("statistic", "f8"), ("log_p", "f8")])
_ENDING = np.dtype([("statistic", "f8"), ("log_p", "f8"), ("log_at_least", "f8")])
_GRAIN = 1e-13  # statistics that differ by less than this share of the threshold are the same


def enumerate_tables(batch: Batch, tables: Integers, thresholds: Floats, power: float, steps: int) -> Floats:
    """log P(statistic ≥ threshold) for these tables, or NaN where that would take more than so many steps."""
    log_p = np.empty(len(tables))
    rows, columns = batch.rows, batch.columns
    height = np.minimum(rows.lengths[tables], columns.lengths[tables]).max()
    _enumerate_each(
        *(rows.values, rows.starts, columns.values, columns.starts, tables, thresholds, power, log_p),
        *(np.empty(steps // 16, NODE), np.empty(steps // 2, ARC), np.empty(steps // 8, _PATH)),
        *(np.empty(steps // 4, _ENDING), np.empty(steps // 4, np.int32), np.empty((4, height))),
    )
    return log_p


@inline
def _sort(endings: Any) -> None:
    """Shell's sort, by statistic. numba's own sorts allocate."""
    gap = len(endings)
    while gap > 1:
        gap = (gap * 4 // 9) | 1
        for place in range(gap, len(endings)):
            statistic, log_p = endings[place].statistic, endings[place].log_p
            while place >= gap and endings[place - gap].statistic > statistic:
                earlier, later, place = endings[place - gap], endings[place], place - gap
                later.statistic, later.log_p = earlier.statistic, earlier.log_p
            endings[place].statistic, endings[place].log_p = statistic, log_p


@inline
def _tidy(endings: Any, threshold: float) -> int:
    """Sort a node's endings, merge the equal ones, and sum them from the top. Returns how many are left."""
    _sort(endings)
    count = 1
    for ending in endings[1:]:
        if ending.statistic - endings[count - 1].statistic < _GRAIN * threshold:
            endings[count - 1].log_p = np.logaddexp(endings[count - 1].log_p, ending.log_p)
        else:
            endings[count].statistic, endings[count].log_p, count = ending.statistic, ending.log_p, count + 1
    log_at_least = -math.inf
    for place in range(count - 1, -1, -1):
        endings[place].log_at_least = log_at_least = np.logaddexp(log_at_least, endings[place].log_p)
    return count


@scalar
def _list_endings(nodes: Any, count: int, arcs: Any, endings: Any, threshold: float) -> None:
    """List the endings of as many nodes as there is room for, from the last back."""
    nodes[END].first_ending, nodes[END].stop_ending, endings[0].statistic, endings[0].log_p = 0, 1, 0.0, 0.0
    start, steps = 1, len(endings) - 1
    for index in range(count - 1, ROOT, -1):
        node, stop = nodes[index], start
        for arc in arcs[node.first : node.stop]:
            later = endings[nodes[arc.child].first_ending : nodes[arc.child].stop_ending]
            steps -= len(later)
            if steps < 0:
                return
            for ending in later:
                endings[stop].statistic = min(arc.term + ending.statistic, threshold)
                endings[stop].log_p, stop = arc.log_p + ending.log_p, stop + 1
        node.first_ending, node.stop_ending = start, start + _tidy(endings[start:stop], threshold)
        start = node.stop_ending


@inline
def _log_reaching(endings: Any, statistic: float, threshold: float) -> float:
    """The log probability of the endings that take a statistic to the threshold."""
    low, high = 0, len(endings)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if statistic + endings[middle].statistic >= threshold else (middle + 1, high)
    return float(endings[low].log_at_least) if low < len(endings) else -math.inf


@scalar
def _follow(nodes: Any, arcs: Any, endings: Any, paths: Any, slots: Any, threshold: float) -> float:
    """The log probability of the paths that reach the threshold, or NaN if too many stay open."""
    paths[0].code, paths[0].slot, paths[0].statistic, paths[0].log_p = ROOT, -1, 0.0, -nodes[ROOT].log_rest
    index, count, steps, log_unit, units = 0, 1, 6 * len(paths), -1e300, 0.0
    while index < count:
        path, node = paths[index], nodes[paths[index].code]
        index, steps = index + 1, steps - (node.stop - node.first)
        for arc in arcs[node.first : node.stop]:
            child, statistic, log_p = nodes[arc.child], path.statistic + arc.term, path.log_p + arc.log_p
            if statistic + child.most < threshold:
                continue
            if statistic + child.least >= threshold:
                log_p += child.log_rest
            elif child.stop_ending:
                log_p += _log_reaching(endings[child.first_ending : child.stop_ending], statistic, threshold)
            else:
                found = find(slots, paths, count, arc.child, int(statistic / threshold / _GRAIN))
                if found < count:
                    paths[found].log_p = np.logaddexp(paths[found].log_p, log_p)
                    continue
                paths[found].statistic, paths[found].log_p, count = statistic, log_p, count + 1
                if count == len(paths):
                    return math.nan
                continue
            if log_p > log_unit:
                log_unit, units = log_p, units * math.exp(log_unit - log_p)
            units += math.exp(log_p - log_unit)
        if steps < 0 and index < count:
            return math.nan
    return min(log_unit + math.log(units), 0.0)


@kernel(
    *(reads(float64), reads(int64), reads(float64), reads(int64), reads(int64), reads(float64), float64),
    *(float64[::1], *(numba.from_dtype(record)[::1] for record in (NODE, ARC, _PATH, _ENDING))),
    *(int32[::1], float64[:, ::1]),
)
def _enumerate_each(
    row_totals: Floats,
    row_starts: Integers,
    column_totals: Floats,
    column_starts: Integers,
    tables: Integers,
    thresholds: Floats,
    power: float,
    log_p: Floats,
    nodes: Any,
    arcs: Any,
    paths: Any,
    endings: Any,
    slots: Any,
    scratch: Floats,
) -> None:
    for place, table in enumerate(tables):
        rows = row_totals[row_starts[table] : row_starts[table + 1]]
        columns = column_totals[column_starts[table] : column_starts[table + 1]]
        if needs_turning(rows, columns):
            rows, columns = columns, rows
        log_p[place] = 0.0
        if columns[-1] == 1.0 or thresholds[table] == 0.0:  # no table is less extreme
            continue
        count = build(Margins(rows, columns, rows.sum()), power, nodes, arcs, slots, scratch)
        if count == 0:
            log_p[place] = math.nan
            continue
        bound(nodes, count, arcs)
        if nodes[ROOT].least < thresholds[table]:
            log_p[place] = _follow(nodes, arcs, endings, paths[: len(paths) // 16], slots, thresholds[table])
        if math.isnan(log_p[place]):
            _list_endings(nodes, count, arcs, endings, thresholds[table])
            log_p[place] = _follow(nodes, arcs, endings, paths, slots, thresholds[table])
