"""All tables with given margins, as paths through a network (Mehta and Patel 1983).

A path fills one block after another, and a node says how much of each row is used. Each arc carries its block's
term and log probability. The arrays are the caller's, and their lengths limit the work.
"""

import math
from typing import Any

import numpy as np

from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.random import random_bits, seeded
from lexsig.tables.margins import Margins, block, count_blocks, count_singles
from lexsig.tables.statistic import Floats, column_term, log_multinomial

KEY = [("code", "i8"), ("tag", "i8"), ("slot", "i8")]
NODE = np.dtype(
    [
        *KEY,  # the code holds the used part of each row, and the tag is the block to fill next
        *[("first", "i4"), ("stop", "i4")],  # its arcs
        *[("first_ending", "i4"), ("stop_ending", "i4")],  # every way on to the end, where they are listed
        *[("least", "f8"), ("most", "f8"), ("log_rest", "f8")],  # what those can add, and their log probability
    ]
)
ARC = np.dtype([("child", "i8"), ("term", "f8"), ("log_p", "f8")])
END, ROOT = 0, 1


@inline
def find(slots: Any, entries: Any, count: int, code: int, tag: int) -> int:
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
def build(margins: Margins, power: float, nodes: Any, arcs: Any, slots: Any, scratch: Floats) -> int:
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
    nodes[END].slot = nodes[ROOT].slot = -1
    nodes[ROOT].code, stop, count, arc, remaining = 0, ROOT, ROOT + 1, 0, total
    most_arcs = 3 * len(arcs) // max(height, 3)
    mirror, used_at_mirror = last - 1, total - last_width - block(columns, singles, last - 1)[0]
    for position in range(last):
        width, start, stop, arcs_before = block(columns, singles, position)[0], stop, count, arc
        if min(width, remaining - width, total - rows[-1]) > most_arcs:
            return 0
        # The nodes are most where half of the total is used. So every block up to this one's mirror has as many.
        while mirror > position and used_at_mirror > remaining:
            mirror -= 1
            used_at_mirror -= block(columns, singles, mirror)[0]
        if (stop - start) * (mirror - position) > len(nodes):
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
                log_p, child = log_multinomial(cells, rows, width, total), END
                for i in range(height):
                    after[i] = room[i] - cells[i]
                if position == last - 1:  # the last block takes what is left
                    term += column_term(after, rows, last_width, last_pooled, total, power)
                    log_p += log_multinomial(after, rows, last_width, total)
                else:
                    child = find(slots, nodes, count, _encode(after, rows, radices), position + 1)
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
def bound(nodes: Any, count: int, arcs: Any) -> None:
    """Tell each node the least and the most that the remaining blocks can add."""
    nodes[END].least = nodes[END].most = nodes[END].log_rest = 0.0
    for index in range(count - 1, END, -1):
        least, most = math.inf, 0.0
        for arc in arcs[nodes[index].first : nodes[index].stop]:
            least = min(least, arc.term + nodes[arc.child].least)
            most = max(most, arc.term + nodes[arc.child].most)
        nodes[index].least, nodes[index].most, nodes[index].stop_ending = least, most, 0
