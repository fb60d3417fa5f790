"""Chains of tables with given margins, which follow a schedule of pulls."""

import math
from typing import Any, NamedTuple

import numpy as np
from numba import float64, int64, uint32, uint64

from lexsig.numerics.jit import kernel, reads, scalar
from lexsig.numerics.random import State, uniform
from lexsig.numerics.sampling import draw_hypergeometric, hypergeometric_law
from lexsig.tables.annealing.moves import PICKS, RAMP, Picks, Ramp, height, move_cells, swap_observations
from lexsig.tables.annealing.terms import TERMS, Terms, cell_values
from lexsig.tables.statistic import Floats, Integers
from lexsig.tables.workers import Workers

_PIECE_NANOSECONDS = 3e7
_MOST_OBSERVATIONS, _FEWEST_SWAPS = 2**22, 100


class Space(NamedTuple):
    """What all chains of one table share. A sweep is about one move for each way in which the table can change."""

    terms: Terms
    picks: Picks
    observations: int  # that a chain keeps one by one; 0 where it moves cells
    sweep_moves: int
    sweep_nanoseconds: float  # modelled, never timed, so that results repeat


def space_of(terms: Terms) -> Space:
    rows, widths = terms.rows, terms.widths
    cells, octaves = len(rows) * len(widths), np.ceil(np.log2(widths)).astype(np.int64)
    # Wide blocks can take up any change, so they are the usual partners. The pool does so whatever the pull.
    shares = widths / terms.total
    if terms.pool >= 0:
        shares[-1] = max(shares[-1], min(widths[-1] / 100.0, 0.5))
    firsts = np.repeat(np.arange(len(widths), dtype=np.int64), octaves + 1)
    seconds = np.repeat(np.arange(len(widths), dtype=np.int64), np.ceil(4 * len(widths) * shares).astype(np.int64))
    picks = Picks(firsts, seconds, np.sqrt(rows / terms.total), np.sqrt(widths), octaves)
    is_listed = terms.starts[terms.block_kinds][:, terms.row_kinds] >= 0
    moves = max(int(terms.total - rows[-1]), _FEWEST_SWAPS)
    if 3 * moves < cells and terms.total <= _MOST_OBSERVATIONS:  # most moves of cells would pick an empty one
        return Space(terms, picks, int(terms.total), moves, moves * (40.0 if cells < 2**17 else 90.0))
    worked_out = 1.0 - is_listed.mean(axis=1)
    moves = 2 * cells
    return Space(
        terms, picks, 0, moves, moves * (32.0 + 150.0 * (worked_out[firsts].mean() + worked_out[seconds].mean()))
    )


class Trace(NamedTuple):
    """A value for each sweep."""

    log_height: Floats  # at its end, over the top
    at_top: Floats  # the share of its moves that ended there
    falls: Floats  # the number that lowered the statistic


class Chain:
    """It starts as a random table under the null hypothesis."""

    def __init__(self, space: Space, state: State, workers: Workers) -> None:
        self._space, self._workers = space, workers
        self._counts = np.zeros((len(space.terms.widths), len(space.terms.rows)), np.int64)
        self._observations = np.empty((space.observations, 2), np.uint32)
        self._state = np.array([state], np.uint64)
        room = space.terms.rows.copy()
        self.statistic: float = _start(space.terms, self._counts, self._observations, room, self._state)

    def walk(self, ramp: Ramp, pulls: Floats) -> Trace:
        """A sweep at each pull."""
        space, trace = self._space, np.empty((len(pulls), len(Trace._fields)))
        at_once = math.ceil(_PIECE_NANOSECONDS / space.sweep_nanoseconds)
        for start in range(0, len(pulls), at_once):
            piece = slice(start, start + at_once)
            table = self._counts, self._observations, self._state
            self.statistic = _walk(
                space.terms, space.picks, ramp, space.sweep_moves, *table, pulls[piece], trace[piece]
            )
            self._workers.report(draws=len(pulls[piece]))
        return Trace(*trace.T)


@scalar
def _statistic(terms: Terms, counts: Integers) -> float:
    statistic = 0.0
    for block in range(counts.shape[0]):
        part = 0.0
        for row in range(counts.shape[1]):
            part += cell_values(terms, block, row, counts[block, row]).real
        statistic += part
    return statistic


@scalar
def _draw_cells(terms: Terms, counts: Integers, room: Floats, state: State) -> State:
    remaining = terms.total
    for block, width in enumerate(terms.widths):
        wanted, among = width, remaining
        for row in range(len(room)):
            state, n = draw_hypergeometric(hypergeometric_law(room[row], wanted, among), state)
            counts[block, row], among, wanted = n, among - room[row], wanted - n
            room[row] -= n
        remaining -= width
    return state


@scalar
def _deal_observations(terms: Terms, counts: Integers, observations: Any, state: State) -> State:
    for side, totals in enumerate((terms.widths, terms.rows)):
        place = 0
        for label, total in enumerate(totals):
            for _ in range(int(total)):
                observations[place, side], place = label, place + 1
    for here in range(len(observations)):
        state, u = uniform(state)
        there = here + int(u * (len(observations) - here))
        observations[here, 0], observations[there, 0] = observations[there, 0], observations[here, 0]
        counts[observations[here, 0], observations[here, 1]] += 1
    return state


@kernel(TERMS, int64[:, ::1], uint32[:, ::1], float64[::1], uint64[::1])
def _start(terms: Terms, counts: Integers, observations: Any, room: Floats, state: Any) -> float:
    if len(observations):
        state[0] = _deal_observations(terms, counts, observations, state[0])
    else:
        state[0] = _draw_cells(terms, counts, room, state[0])
    return _statistic(terms, counts)


@kernel(TERMS, PICKS, RAMP, int64, int64[:, ::1], uint32[:, ::1], uint64[::1], reads(float64), float64[:, ::1])
def _walk(
    terms: Terms,
    picks: Picks,
    ramp: Ramp,
    moves: int,
    counts: Integers,
    observations: Any,
    states: Any,
    pulls: Floats,
    trace: Floats,
) -> float:
    state, statistic, unchecked = states[0], 0.0, counts.size
    for sweep, pull in enumerate(pulls):
        if unchecked >= counts.size:  # rounding errors must not add up, or ties would be lost
            statistic, unchecked = _statistic(terms, counts), 0
        at_top = falls = 0
        for _ in range(moves):
            tied = statistic * (1.0 - 1e-14)
            if len(observations):
                state, statistic = swap_observations(terms, observations, ramp, counts, pull, statistic, state)
            else:
                state, statistic = move_cells(terms, picks, ramp, counts, pull, statistic, state)
            at_top += statistic - ramp.base >= ramp.top
            falls += statistic < tied
        unchecked += moves
        trace[sweep, 0] = math.log(height(ramp, statistic) / ramp.top)
        trace[sweep, 1], trace[sweep, 2] = at_top / moves, falls
    states[0] = state
    return statistic
