"""Metropolis's moves among the tables with given margins.

Each takes some observations from one row to another in one block, and as many back in a second block.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numba import float64, int64

from lexsig.numerics.jit import inline
from lexsig.numerics.logarithms import log_quotient
from lexsig.numerics.random import State, random_bits
from lexsig.tables.annealing.terms import Terms, cell_values, list_start
from lexsig.tables.statistic import Floats, Integers


class Ramp(NamedTuple):
    """A table's weight is (height/top)^pull, where its height is its statistic less `base`, within these limits."""

    base: float
    bottom: float
    top: float


class Picks(NamedTuple):
    """Lists to draw a move's two blocks from, and what sets the size of its step."""

    firsts: Integers
    seconds: Integers
    row_roots: Floats  # a row's times a block's is the standard deviation of their cell
    block_roots: Floats
    octaves: Integers  # of each block's total


RAMP = numba.types.NamedUniTuple(float64, 3, Ramp)
PICKS = numba.types.NamedTuple([int64[::1], int64[::1], float64[::1], float64[::1], int64[::1]], Picks)


class _Rectangle(NamedTuple):
    """In `block`, observations go from the row `source` to the row `target`. In `partner` they go back."""

    block: Any
    partner: Any
    source: Any
    target: Any


@inline
def height(ramp: Ramp, statistic: float) -> float:
    return min(max(statistic - ramp.base, ramp.bottom), ramp.top)


@inline
def _field(bits: Any, lowest: int, width: int, choices: int) -> Any:
    """One of so many choices, from some of the bits."""
    field = (bits >> np.uint64(lowest)) & np.uint64((1 << width) - 1)
    return (field * np.uint64(choices)) >> np.uint64(width)


@inline
def _two_rows(bits: Any, rows: int) -> tuple[Any, Any]:
    """Different rows, as likely in one order as in the other, from the highest 25 bits."""
    first, second = _field(bits, 39, 12, rows), _field(bits, 51, 12, rows - 1)
    second += np.uint64(second >= first)
    return (first, second) if bits >> np.uint64(63) else (second, first)


@inline
def _worked_out_change(terms: Terms, counts: Integers, at: _Rectangle, step: int) -> complex:
    change = 0j
    for corner in range(8):  # before and after, in a loop, so that the compiled code stays short
        block, row = at.partner if corner & 1 else at.block, at.target if corner & 2 else at.source
        rise = step if (corner & 1) != (corner & 2) // 2 else -step
        values = cell_values(terms, block, row, counts[block, row] + (rise if corner & 4 else 0))
        change += values if corner & 4 else -values
    return change


@inline
def _listed_change(terms: Terms, place: int, step: int) -> complex:
    return complex(terms.listed[np.uint64(place + step)] - terms.listed[np.uint64(place)])


@inline
def _change(terms: Terms, counts: Integers, at: _Rectangle, step: int) -> complex:
    """What a move adds to `cell_values`."""
    a, b = list_start(terms, at.block, at.source), list_start(terms, at.block, at.target)
    c, d = list_start(terms, at.partner, at.source), list_start(terms, at.partner, at.target)
    if min(a, b, c, d) < 0:
        return _worked_out_change(terms, counts, at, step)
    a, b = a + counts[at.block, at.source], b + counts[at.block, at.target]
    c, d = c + counts[at.partner, at.source], d + counts[at.partner, at.target]
    in_block = _listed_change(terms, a, -step) + _listed_change(terms, b, step)
    return in_block + (_listed_change(terms, c, step) + _listed_change(terms, d, -step))


@inline
def _apply(counts: Integers, at: _Rectangle, step: int) -> None:
    counts[at.block, at.source] -= step
    counts[at.block, at.target] += step
    counts[at.partner, at.source] += step
    counts[at.partner, at.target] -= step


@inline
def _is_accepted(ramp: Ramp, pull: float, statistic: float, change: float, surprise: float, bits: Any) -> bool:
    """By the lowest 32 bits."""
    u = (float(np.uint32(bits)) + 0.5) * 2.0**-32
    before, after = height(ramp, statistic), height(ramp, statistic + change)
    return log_quotient(u, 1.0, u - 1.0) + surprise < pull * log_quotient(after, before, after - before)


@inline
def _propose_step(picks: Picks, counts: Integers, at: _Rectangle, bits: Any) -> int:
    """By the highest 32 bits. Whatever its kind, the step back is as likely to be proposed."""
    kind, share = _field(bits, 61, 3, 8), float(np.int64(_field(bits, 32, 21, 1 << 21))) * 2.0**-21
    deviation = min(picks.row_roots[at.source], picks.row_roots[at.target])
    deviation *= min(picks.block_roots[at.block], picks.block_roots[at.partner])
    octave = np.int64(_field(bits, 53, 8, min(picks.octaves[at.block], picks.octaves[at.partner]) + 1))
    # A quarter of the steps are of any size, which lets a chain cross a flat stretch or catch up with the pull.
    step = 1 + int(share * (float(1 << octave) if kind < 2 else 2.0 * deviation))
    # Another quarter exchange the block's two cells, which passes over the valley between two lopsided columns.
    return counts[at.block, at.source] - counts[at.block, at.target] if kind >= 6 else step


@inline
def move_cells(
    terms: Terms, picks: Picks, ramp: Ramp, counts: Integers, pull: float, statistic: float, state: State
) -> tuple[State, float]:
    """Try a move between two rows that are chosen blindly. Returns the next state and the statistic."""
    state, bits = random_bits(state)
    block = np.uint64(picks.firsts[_field(bits, 0, 20, len(picks.firsts))])
    partner = np.uint64(picks.seconds[_field(bits, 20, 19, len(picks.seconds))])
    source, target = _two_rows(bits, counts.shape[1])
    at = _Rectangle(block, partner, source, target)
    state, bits = random_bits(state)
    step = _propose_step(picks, counts, at, bits)
    room = min(counts[block, source], counts[partner, target])
    if (block == partner) | (step < 1) | (step > room):
        return state, statistic
    change = _change(terms, counts, at, step)
    if not _is_accepted(ramp, pull, statistic, change.real, change.imag, bits):
        return state, statistic
    _apply(counts, at, step)
    return state, statistic + change.real


@inline
def swap_observations(
    terms: Terms, observations: Any, ramp: Ramp, counts: Integers, pull: float, statistic: float, state: State
) -> tuple[State, float]:
    """Try to exchange the blocks of two observations, each a (block, row). This never picks an empty cell.

    They are in the order of their rows. The first is never of the last and largest row, which may hold nearly all.
    """
    state, bits = random_bits(state)
    first = _field(bits, 0, 32, len(observations) - int(terms.rows[-1]))
    second = _field(bits, 32, 32, len(observations))
    at = _Rectangle(observations[first, 0], observations[second, 0], observations[first, 1], observations[second, 1])
    if (at.block == at.partner) | (at.source == at.target):
        return state, statistic
    state, bits = random_bits(state)
    change = _change(terms, counts, at, 1)
    if not _is_accepted(ramp, pull, statistic, change.real, 0.0, bits):  # such swaps keep the null law by themselves
        return state, statistic
    _apply(counts, at, 1)
    observations[first, 0], observations[second, 0] = at.partner, at.block
    return state, statistic + change.real
