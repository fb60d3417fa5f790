"""The scheme of Pedersen, Kayaalp and Bruce (1996): count the random tables that are at least as extreme."""

import hashlib
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexsig.tables.draws_by_cell import CellByCell
from lexsig.tables.draws_by_shuffle import Shuffle
from lexsig.tables.margins import Margins
from lexsig.tables.statistic import Floats
from lexsig.tables.workers import Workers

TARGET_ERROR = 0.03 * math.log(10.0)
"""The relative standard error of p at which sampling may stop."""

_RELATIVE_ERROR = 0.0025

_PIECE_NANOSECONDS, _PIECE_DRAWS = 2e7, 2**16
_SLOWEST_DRAW_NANOSECONDS = 3e8
_PATIENT_DRAWS, _PATIENT_NANOSECONDS = 2**17, 5e8


class TailQuestion(NamedTuple):
    """How likely a table with these margins is to reach the threshold."""

    margins: Margins
    power: float
    threshold: float
    log_least: float  # the observed table's log probability, which p cannot be below
    seed: int
    most_draws: float


class Estimate(NamedTuple):
    log_p: float
    error: float  # the standard error of log_p
    method: str
    draws: int
    at_floor: bool

    @property
    def is_precise(self) -> bool:
        return self.error <= TARGET_ERROR and not self.at_floor


def far_target(log_p: float) -> float:
    """The standard error at which work on a far tail may stop. Four of them are about 0.1 or 1% of log10 p."""
    return max(TARGET_ERROR, _RELATIVE_ERROR * abs(log_p))


def stream(margins: Margins, seed: int, part: int) -> np.uint64:
    """A generator's state that depends on nothing else."""
    content = margins.rows.astype("<f8").tobytes() + margins.columns.astype("<f8").tobytes()
    digest = hashlib.blake2b(content + f"{seed} {part}".encode(), digest_size=8).digest()
    return np.uint64(int.from_bytes(digest))


class RandomTables:
    """Statistics of random tables with these margins. Costs are modelled, never timed, so results repeat."""

    def __init__(self, margins: Margins, power: float, seed: int, workers: Workers) -> None:
        sampler = Shuffle if Shuffle.nanoseconds(margins) < CellByCell.nanoseconds(margins) else CellByCell
        self.nanoseconds = sampler.nanoseconds(margins)
        if self.nanoseconds > _SLOWEST_DRAW_NANOSECONDS:
            raise ValueError(f"a {describe(margins)} is too large to sample; merge or drop its rarest rows and columns")
        self._sampler, self._workers = sampler(margins, power), workers
        self._margins, self._seed, self._drawn = margins, seed, 0

    def draw(self, draws: int) -> Iterator[Floats]:
        """The next statistics, in pieces short enough for Ctrl-C."""
        # Few lanes are slow, so a costly table gets longer pieces.
        ideal = _PIECE_NANOSECONDS / self.nanoseconds
        size, stop = int(np.clip(max(ideal, min(64, 5 * ideal)), 1, _PIECE_DRAWS)), self._drawn + draws

        def piece(start: int) -> Floats:
            statistics = np.empty(min(size, stop - start))
            self._sampler.fill(stream(self._margins, self._seed, start), statistics)
            return statistics

        starts, self._drawn = range(self._drawn, stop, size), stop
        return self._workers.map_draws(piece, starts)


def describe(margins: Margins) -> str:
    """A table's size, for messages."""
    return f"{len(margins.rows):,} x {len(margins.columns):,} table of {margins.total:,.0f} observations"


def sample(tables: RandomTables, threshold: float, draws: int) -> Estimate:
    """Estimate p from exactly so many draws."""
    return _estimate(sum(int(np.count_nonzero(piece >= threshold)) for piece in tables.draw(draws)), draws)


def sample_until_precise(tables: RandomTables, threshold: float, limit: int) -> Estimate:
    """Draw until p is precise, the limit is reached, or the threshold is plainly out of reach."""
    hits, drawn, highest = 0, 0, 0.0
    wanted = min(limit, 4096 if tables.nanoseconds < 1e4 else 256)
    while True:
        for piece in tables.draw(wanted - drawn):
            hits, highest = hits + int(np.count_nonzero(piece >= threshold)), max(highest, piece.max())
        drawn, estimate, usual = wanted, _estimate(hits, wanted), piece.min()
        waited = drawn >= min(_PATIENT_DRAWS, _PATIENT_NANOSECONDS / tables.nanoseconds)
        hopeless = waited and threshold - usual > 3.0 * (highest - usual)
        if estimate.is_precise or drawn == limit or (hits == 0 and hopeless):
            return estimate
        wanted = min(limit, int(drawn * min(1.2 * (estimate.error / TARGET_ERROR) ** 2, 8.0)))


def _estimate(hits: int, draws: int) -> Estimate:
    error = math.sqrt((draws - hits + 1) / ((draws + 2) * (hits + 1)))
    return Estimate(math.log((hits + 1) / (draws + 1)), error, "monte_carlo", draws, hits == 0)
