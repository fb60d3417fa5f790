"""The short columns of random two-row tables, which are the bulk of any table of two words.

Each observation comes from an urn for one multiplication and one comparison, in all lanes at once.
"""

from typing import Any

import numpy as np

from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.random import random_bits
from lexsig.tables.margins import Margins, count_blocks, count_singles
from lexsig.tables.statistic import Floats, Integers, cell_term

SHORT = 100
LARGEST_TOTAL = 2**18
"""An observation gets 32 random bits. Up to this total, even the least chance is right to one part in 16,000."""

_TINY, _BYTE = 7, 255


@inline
def _in_first_row(bits: Any, remaining: int, room: int) -> bool:
    """Whether a random place among those remaining is one of the first row's."""
    return bool(np.int64((np.uint64(np.uint32(bits)) * np.uint64(np.uint32(remaining))) >> np.uint64(32)) < room)


@inline
def _take(states: Any, room: Integers, remaining: int, steps: int) -> None:
    """Take so many observations, and reduce `room` by those that fall in the first row."""
    for left in range(remaining, remaining - steps + 1, -2):
        for lane in range(len(room)):
            states[lane], bits = random_bits(states[lane])
            between = room[lane] - _in_first_row(bits >> np.uint64(32), left, room[lane])
            room[lane] = between - _in_first_row(bits, left - 1, between)
    if steps % 2:
        for lane in range(len(room)):
            states[lane], bits = random_bits(states[lane])
            room[lane] -= _in_first_row(bits, remaining - steps + 1, room[lane])


@scalar
def fill_short_columns(
    margins: Margins, power: float, states: Any, whole: Integers, terms: Floats, sums: Floats
) -> tuple[int, int]:
    """Add their terms to `sums`, and leave in `whole[0]` what is left of the first row.

    Returns the number of blocks filled and of observations that remain.
    """
    rows, columns, total = margins
    lanes, singles, remaining = len(sums), count_singles(columns), int(total)
    room, before, tallies = whole[0, :lanes], whole[1, :lanes], whole[2, :lanes]
    for lane in range(lanes):
        room[lane], before[lane], tallies[lane] = rows[0], rows[0], 0
    last, j = singles + count_blocks(columns, singles) - 1, singles
    while j < last and columns[j] <= SHORT:
        width, start = int(columns[j]), j
        for n in range(width + 1):
            terms[n] = cell_term(float(n), rows[0], columns[j], total, power)
            terms[n] += cell_term(float(width - n), rows[1], columns[j], total, power)
        while j < min(last, start + _BYTE) and columns[j] == width:
            _take(states, room, remaining, width)
            j, remaining = j + 1, remaining - width
            if width <= _TINY:  # a look-up cannot be vectorised, so tally the outcomes, a byte for each
                for lane in range(lanes):
                    tallies[lane] += 1 << (8 * (before[lane] - room[lane]))
                    before[lane] = room[lane]
            else:
                for lane in range(lanes):
                    sums[lane] += terms[np.uint64(before[lane] - room[lane])]
                    before[lane] = room[lane]
        if width <= _TINY:
            _add_tallies(tallies, terms[: width + 1], sums)
    return j - singles, remaining


@inline
def _add_tallies(tallies: Integers, terms: Floats, sums: Floats) -> None:
    for term in terms:
        for lane in range(len(sums)):
            tally = tallies[lane] & _BYTE
            sums[lane] += tally * term if tally else 0.0  # the term can be infinite
            tallies[lane] >>= 8
    tallies.fill(0)
