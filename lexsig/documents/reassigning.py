"""Count how often a reassignment of documents gives a word as extreme a sum as the true groups do.

All words share the reassignments. These come in tiles of `LANES`, side by side, so the loops vectorise.
"""

import itertools
import math
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from lexsig.core.threads import map_in_threads
from lexsig.documents.entries import FLOATS, INTEGERS, Floats, Integers, read_only
from lexsig.documents.residuals import SCORES, Scores, weight
from lexsig.numerics.jit import fma, inline, kernel, reads, stack_floats
from lexsig.numerics.random import absorb, seeded, uniform

LANES = 64
_ROUND_CELLS = 2**20  # of documents × reassignments: about what a processor's cache holds
_JOB_STEPS = 2**26  # of additions: a few hundredths of a second


class _Round(NamedTuple):
    """Some reassignments, and what it takes to judge a word by them."""

    tiles: NDArray[np.uint8]  # by tile, document and lane: whether the document is chosen
    chosen_lengths: Floats  # by tile, class and lane: the total length of the chosen documents
    draws: int  # the lanes in use
    chosen: int
    enough: int


class Reassignments:
    """Each word's `hits` in its `draws` so far. A word is done at `enough` hits."""

    def __init__(self, scores: Scores, sums: Floats, chosen: int, enough: int) -> None:
        self._scores, self._sums, self._chosen, self._enough = scores, sums, chosen, enough
        self._tiles_drawn = 0
        self.hits = np.zeros(len(sums), np.int64)
        self.draws = np.zeros(len(sums), np.int64)

    def sample(self, words: Integers, draws: int, seed: int) -> None:
        """Give these words that many more random reassignments, or as many as they need."""
        documents = len(self._scores.lengths)
        while draws > 0 and len(words := words[self.hits[words] < self._enough]):
            count = min(draws, max(_ROUND_CELLS // (documents * LANES), 1) * LANES)
            tiles = np.empty((math.ceil(count / LANES), documents, LANES), np.uint8)
            _draw(seed, self._tiles_drawn, self._chosen, np.empty(LANES, np.uint64), np.empty(LANES), tiles)
            self._tiles_drawn += len(tiles)
            self._count(words, tiles, count)
            draws -= count

    def enumerate(self, words: Integers) -> None:
        """Give these words every reassignment."""
        documents = len(self._scores.lengths)
        fewer = min(self._chosen, documents - self._chosen)
        subsets = np.array(list(itertools.combinations(range(documents), fewer)))
        tiles = np.zeros((math.ceil(len(subsets) / LANES), documents, LANES), np.uint8)
        tile, lane = np.divmod(np.arange(len(subsets))[:, None], LANES)
        tiles[tile, subsets, lane] = 1
        self._count(words, tiles if fewer == self._chosen else 1 - tiles, len(subsets))

    def _count(self, words: Integers, tiles: NDArray[np.uint8], count: int) -> None:
        scores = self._scores
        chosen_lengths = np.zeros((len(tiles), len(scores.class_lengths), LANES))
        _sum_lengths(tiles, scores.classes, scores.lengths, chosen_lengths)
        drawn = read_only(_Round(tiles, chosen_lengths, count, self._chosen, self._enough))

        def run(job: Integers) -> None:
            _count_hits(job, scores, drawn, self._sums, np.empty(len(scores.class_lengths)), self.hits, self.draws)

        steps = (scores.starts[words + 1] - scores.starts[words] + len(scores.class_lengths)) * count
        list(map_in_threads(run, jobs_of(words, steps)))


def jobs_of(words: Integers, steps: Integers) -> list[Integers]:
    """Split the words into jobs that are short enough for Ctrl-C, given the steps that each word takes."""
    return np.split(words, np.flatnonzero(np.diff(steps.cumsum() // _JOB_STEPS)) + 1)


@kernel(numba.int64, numba.int64, numba.int64, numba.uint64[::1], numba.float64[::1], numba.uint8[:, :, ::1])
def _draw(seed: int, first_tile: int, chosen: int, states: Any, needed: Any, tiles: Any) -> None:
    """Mark `chosen` documents in each lane, by selection sampling (Knuth's Algorithm S)."""
    documents = tiles.shape[1]
    for tile in range(len(tiles)):
        for lane in range(LANES):
            states[lane] = absorb(seeded(seed), (first_tile + tile) * LANES + lane)
            needed[lane] = chosen
        for doc in range(documents):
            for lane in range(LANES):
                states[lane], u = uniform(states[lane])
                taken = u * (documents - doc) < needed[lane]
                tiles[tile, doc, lane] = taken
                needed[lane] -= taken


@kernel(reads(numba.uint8, 3), INTEGERS, FLOATS, numba.float64[:, :, ::1])
def _sum_lengths(tiles: Any, classes: Any, lengths: Any, chosen_lengths: Any) -> None:
    for tile in range(len(tiles)):
        for doc in range(len(lengths)):
            _add(chosen_lengths[tile, classes[doc]], lengths[doc], tiles[tile, doc])


@kernel(
    *(INTEGERS, SCORES),
    numba.types.NamedTuple([reads(numba.uint8, 3), reads(numba.float64, 3), *[numba.int64] * 3], _Round),
    *(FLOATS, numba.float64[::1], numba.int64[::1], numba.int64[::1]),
)
def _count_hits(words: Any, scores: Scores, drawn: _Round, observed: Any, slopes: Any, hits: Any, draws: Any) -> None:
    sums = stack_floats(LANES)  # unlike an array, it can stay in registers
    for word in words:
        side = math.copysign(1.0, observed[word])
        threshold = abs(observed[word]) - scores.tolerances[word]
        for k in range(len(slopes)):
            slopes[k] = -scores.rates[word] * weight(scores.class_lengths[k], scores.bursts[word])
        hit, tried = hits[word], draws[word]
        for tile in range(len(drawn.tiles)):
            for lane in range(LANES):
                sums[lane] = -scores.means[word] * drawn.chosen
            for entry in range(scores.starts[word], scores.starts[word + 1]):
                _add(sums, scores.weighted[entry], drawn.tiles[tile, scores.docs[entry]])
            for k in range(len(slopes)):
                _add(sums, slopes[k], drawn.chosen_lengths[tile, k])
            lanes = min(LANES, drawn.draws - tile * LANES)
            found = 0
            for lane in range(LANES):
                found += (side * sums[lane] >= threshold) & (lane < lanes)
            if hit + found < drawn.enough:
                hit, tried = hit + found, tried + lanes
                continue
            for lane in range(lanes):  # find the very draw at which there were enough
                tried += hit < drawn.enough
                hit += (side * sums[lane] >= threshold) & (hit < drawn.enough)
            break
        hits[word], draws[word] = hit, tried


@inline
def _add(sums: Any, factor: float, values: Any) -> None:
    for lane in range(LANES):
        sums[lane] = fma(factor, float(values[lane]), sums[lane])
