"""Exact p-values, by the network algorithm (Mehta and Patel 1983).

A table is a path that fills one block after another. A node says how much of each row is used, and knows the
least and the most that the remaining blocks can add. Paths that reach a node with the same statistic merge,
and a path is followed only while its outcome is open. Probabilities are logs, since p can be far below 1e-308.
"""

import math
from typing import Any

import numba
import numpy as np
from numba import float64, int32, int64

from lexsig.numerics.jit import inline, kernel, reads, scalar
from lexsig.numerics.random import random_bits, seeded
from lexsig.tables.batch import Batch
from lexsig.tables.margins import Margins, block, count_blocks, count_singles, needs_turning
from lexsig.tables.statistic import Floats, Integers, column_term, log_multinomial

CHEAP, UTMOST = 2**17, 2**23
"""Limits on the steps spent on a table: a few milliseconds, and most of a second."""

_KEY = [("code", "i8"), ("tag", "i8"), ("slot", "i8")]
# A node's code holds the used part of each row, and its tag is the block to fill next.
_NODE = np.dtype([*_KEY, ("first", "i4"), ("stop", "i4"), ("least", "f8"), ("most", "f8"), ("log_rest", "f8")])
# A path's code is its node, and its tag is its statistic, rounded.
_PATH = np.dtype([*_KEY, ("statistic", "f8"), ("log_p", "f8")])
_ARC = np.dtype([("child", "i8"), ("term", "f8"), ("log_p", "f8")])
_END, _ROOT = 0, 1


def enumerate_tables(batch: Batch, tables: Integers, thresholds: Floats, power: float, steps: int) -> Floats:
    """log P(statistic ≥ threshold) for these tables, or NaN where that would take more than so many steps."""
    log_p = np.empty(len(tables))
    rows, columns = batch.rows, batch.columns
    height = np.minimum(rows.lengths[tables], columns.lengths[tables]).max()
    _enumerate_each(
        *(rows.values, rows.starts, columns.values, columns.starts, tables, thresholds, power, log_p),
        *(np.empty(steps // 16, _NODE), np.empty(steps // 2, _ARC), np.empty(steps // 4, _PATH)),
        *(np.empty(steps // 2, np.int32), np.empty((4, height))),
    )
    return log_p


@inline
def _find(slots: Any, entries: Any, count: int, code: int, tag: int) -> int:
    """The entry with this key; it is number `count` if it is new.

    A slot is taken only if its entry points back to it, so the slots never need clearing.
    """
    mask = len(slots) - 1
    slot = int(np.int64(random_bits(seeded(code) ^ np.uint64(tag))[1] >> np.uint64(1))) & mask
    while 0 <= slots[slot] < count and entries[slots[slot]].slot == slot:
        if entries[slots[slot]].code == code and entries[slots[slot]].tag == tag:
            return int(slots[slot])
        slot = (slot + 1) & mask
    slots[slot], entry = count, entries[count]
    entry.code, entry.tag, entry.slot = code, tag, slot
    return count


@inline
def _fill_from_end(cells: Floats, room: Floats, first: int, amount: float) -> None:
    for i in range(len(cells) - 1, first - 1, -1):
        cells[i] = min(room[i], amount)
        amount -= cells[i]


@inline
def _advance(cells: Floats, room: Floats) -> bool:
    """Move to the next way to spread the same sum over the cells, if there is one."""
    later = cells[-1]
    for i in range(len(cells) - 2, -1, -1):
        if later > 0.0 and cells[i] < room[i]:
            cells[i] += 1.0
            _fill_from_end(cells, room, i + 1, later - 1.0)
            return True
        later += cells[i]
    return False


@inline
def _encode(room: Floats, rows: Floats, radices: Floats) -> int:
    """A node's code. Rows with equal totals are interchangeable, so `room` is first sorted among them."""
    for i in range(1, len(rows)):
        while i > 0 and rows[i - 1] == rows[i] and room[i - 1] > room[i]:
            room[i - 1], room[i] = room[i], room[i - 1]
            i -= 1
    code = 0
    for i in range(len(rows) - 2, -1, -1):
        code = code * int(radices[i]) + int(rows[i] - room[i])
    return code


@inline
def _decode(code: int, remaining: float, rows: Floats, radices: Floats, room: Floats) -> None:
    for i in range(len(rows) - 1):
        room[i] = rows[i] - code % int(radices[i])
        code, remaining = code // int(radices[i]), remaining - room[i]
    room[-1] = remaining


@scalar
def _build(margins: Margins, power: float, nodes: Any, arcs: Any, slots: Any, scratch: Floats) -> int:
    """Lay out the network, a block at a time. The number of nodes, or 0 if it does not fit."""
    rows, columns, total = margins
    height, singles = len(rows), count_singles(columns)
    room, cells, after, radices = scratch[0, :height], scratch[1, :height], scratch[2, :height], scratch[3]
    last = count_blocks(columns, singles) - 1
    last_width, last_pooled = block(columns, singles, last)
    codes = 1.0
    for i in range(height - 1):
        radices[i] = min(rows[i], total - last_width - block(columns, singles, last - 1)[0]) + 1.0
        codes *= radices[i]
    if codes > 2.0**62:
        return 0
    nodes[_END].slot = nodes[_ROOT].slot = -1
    nodes[_ROOT].code, stop, count, arc, remaining = 0, _ROOT, _ROOT + 1, 0, total
    most_arcs = 3 * len(arcs) // max(height, 3)
    for position in range(last):
        width, start, stop, arcs_before = block(columns, singles, position)[0], stop, count, arc
        if min(width, remaining - width, total - rows[-1]) > most_arcs:
            return 0
        for index in range(start, stop):
            node = nodes[index]
            _decode(node.code, remaining, rows, radices, room)
            node.first, node.log_rest = arc, log_multinomial(room, rows, remaining, total)
            _fill_from_end(cells, room, 0, width)
            while True:
                if arc == most_arcs or count == len(nodes):
                    return 0
                term = column_term(cells, rows, width, False, total, power)
                log_p, child = log_multinomial(cells, rows, width, total), _END
                for i in range(height):
                    after[i] = room[i] - cells[i]
                if position == last - 1:  # the last block takes what is left
                    term += column_term(after, rows, last_width, last_pooled, total, power)
                    log_p += log_multinomial(after, rows, last_width, total)
                else:
                    child = _find(slots, nodes, count, _encode(after, rows, radices), position + 1)
                    count = max(count, child + 1)
                arcs[arc].child, arcs[arc].term, arcs[arc].log_p = child, term, log_p
                arc += 1
                if not _advance(cells, room):
                    break
            node.stop = arc
            if (arc - arcs_before) * (stop - start) > 2 * most_arcs * (index - start + 1):
                return 0  # at this rate the block cannot fit
        remaining -= width
    return count


@scalar
def _bound(nodes: Any, count: int, arcs: Any) -> None:
    nodes[_END].least = nodes[_END].most = nodes[_END].log_rest = 0.0
    for index in range(count - 1, _END, -1):
        least, most = math.inf, 0.0
        for arc in arcs[nodes[index].first : nodes[index].stop]:
            least = min(least, arc.term + nodes[arc.child].least)
            most = max(most, arc.term + nodes[arc.child].most)
        nodes[index].least, nodes[index].most = least, most


@scalar
def _follow(nodes: Any, arcs: Any, paths: Any, slots: Any, threshold: float) -> float:
    """The log probability of the paths that reach the threshold, or NaN if too many stay open."""
    paths[0].code, paths[0].slot, paths[0].statistic, paths[0].log_p = _ROOT, -1, 0.0, -nodes[_ROOT].log_rest
    index, count, steps, log_unit, units = 0, 1, 4 * len(paths), -math.inf, 0.0
    while index < count:
        path, node = paths[index], nodes[paths[index].code]
        index, steps = index + 1, steps - (node.stop - node.first)
        if steps < 0 or count + node.stop - node.first >= len(paths):
            return math.nan
        for arc in arcs[node.first : node.stop]:
            child, statistic, log_p = nodes[arc.child], path.statistic + arc.term, path.log_p + arc.log_p
            if statistic + child.least >= threshold:
                log_p += child.log_rest
                if log_p > log_unit:
                    log_unit, units = log_p, units * math.exp(log_unit - log_p)
                units += math.exp(log_p - log_unit)
            elif statistic + child.most >= threshold:
                found = _find(slots, paths, count, arc.child, int(statistic / threshold * 1e13))
                if found == count:
                    paths[found].statistic, paths[found].log_p, count = statistic, log_p, count + 1
                else:
                    paths[found].log_p = np.logaddexp(paths[found].log_p, log_p)
    return min(log_unit + math.log(units), 0.0)


@kernel(
    *(reads(float64), reads(int64), reads(float64), reads(int64), reads(int64), reads(float64), float64),
    *(float64[::1], *(numba.from_dtype(record)[::1] for record in (_NODE, _ARC, _PATH))),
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
        count = _build(Margins(rows, columns, rows.sum()), power, nodes, arcs, slots, scratch)
        if count == 0:
            log_p[place] = math.nan
            continue
        _bound(nodes, count, arcs)
        if nodes[_ROOT].least < thresholds[table]:
            log_p[place] = _follow(nodes, arcs, paths, slots, thresholds[table])
