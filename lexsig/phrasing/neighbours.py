"""What stands before and after words and n-grams.

Results have a line for the left side and one for the right. Arrays by word have a last entry for the gap.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import boolean, float32, float64, int32, int64
from numpy.typing import NDArray

from lexsig.core.threads import map_in_threads
from lexsig.numerics.jit import kernel, reads
from lexsig.phrasing.levels import INTEGERS, Level, Rows
from lexsig.phrasing.stream import GAP, Stream

_BATCH_PLACES = 512  # whose surroundings stay in the processor's nearest caches


class Neighbours(NamedTuple):
    """Of some n-grams."""

    weight: NDArray[np.float64]  # the sum of the adjacent words' weights
    commonest: NDArray[np.float64]  # how often the commonest word is the nearest that is not passed over


def weights_beside(stream: Stream, weights: NDArray[np.float32]) -> NDArray[np.float64]:
    """For each word, the sum of the weights of the words beside it. `weights` has a line for each side."""
    sums = np.zeros(weights.shape)
    before, after = stream.words[:-1], stream.words[1:]
    sides = [(after, before, weights[0], sums[0]), (before, after, weights[1], sums[1])]
    list(map_in_threads(lambda side: _sum_beside(*side), sides))
    return sums


def neighbours(
    stream: Stream, level: Level, rows: Rows, weights: NDArray[np.float32], passed_over: NDArray[np.bool_]
) -> Neighbours:
    """Survey both sides of these rows."""
    found = np.empty((len(rows), 2, 2))

    def survey_part(part: slice, starts: NDArray[np.int32], counts: NDArray[np.int32]) -> None:
        scratch = np.empty((2, counts.max() + _BATCH_PLACES), np.int32), np.zeros(len(passed_over), np.int32)
        _survey(stream.words, weights, passed_over, level.places, starts, counts, level.n, *scratch, found[part])

    level.visit(rows, survey_part)
    return Neighbours(*found.T)


@kernel(INTEGERS, INTEGERS, reads(float32), float64[::1])
def _sum_beside(words: Any, beside: Any, weights: Any, sums: Any) -> None:
    for place in range(len(words)):
        sums[words[place]] += weights[beside[place]]


@kernel(
    *(INTEGERS, reads(float32, 2), reads(boolean)),
    *(INTEGERS, INTEGERS, INTEGERS, int64),
    *(int32[:, ::1], int32[::1], float64[:, :, ::1]),
)
def _survey(
    words: Any,
    weights: Any,
    passed_over: Any,
    places: Any,
    starts: Any,
    counts: Any,
    n: int,
    held: Any,
    tally: Any,
    found: Any,
) -> None:
    fetched = taken = 0
    for row in range(len(starts)):
        if row == fetched:  # fetch the next rows' adjacent words together, so that their cache misses overlap
            size = taken = 0
            while fetched < len(starts) and size < _BATCH_PLACES:
                for i in range(starts[fetched], starts[fetched] + counts[fetched]):
                    held[0, size], held[1, size] = words[places[i] - 1], words[places[i] + n]
                    size += 1
                fetched += 1

        for side in range(2):
            offset, step = (n, 1) if side else (-1, -1)
            weight, commonest = 0.0, 0
            for i in range(counts[row]):
                word, place = held[side, taken + i], places[starts[row] + i] + offset
                weight += weights[side, word]
                while passed_over[word]:
                    place += step
                    word = words[place]
                held[side, taken + i] = word
                tally[word] += 1
                commonest = max(commonest, tally[word] * (word != GAP))
            for i in range(counts[row]):
                tally[held[side, taken + i]] = 0
            found[row, side, 0], found[row, side, 1] = weight, commonest
        taken += counts[row]
