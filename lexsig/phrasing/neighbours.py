"""What stands before and after the occurrences of an n-gram."""

from typing import Any, NamedTuple

import numpy as np
from numba import boolean, float64, int32, int64
from numpy.typing import NDArray

from lexsig.numerics.jit import kernel, reads
from lexsig.phrasing.levels import INTEGERS, Level, Rows
from lexsig.phrasing.stream import GAP, Stream


class Neighbours(NamedTuple):
    """Each has a line for the left side and one for the right, and a column for each n-gram."""

    weight: NDArray[np.float64]  # the sum of the adjacent words' weights
    variety: NDArray[np.float64]  # the number of distinct neighbours, the gap among them
    commonest: NDArray[np.float64]  # how often the commonest word is the neighbour


def neighbours(
    stream: Stream, level: Level, rows: Rows, weights: NDArray[np.float64], passed_over: NDArray[np.bool_] | None = None
) -> Neighbours:
    """Survey both sides of these rows. The neighbour is the nearest word that is not `passed_over`.

    `weights` has a line for each side. It and `passed_over` have an entry for each word, and a last one for the gap.
    """
    if passed_over is None:
        passed_over = np.zeros(len(stream.values) + 1, np.bool_)
    found = np.empty((2, len(rows), 3))

    def survey_part(part: slice, starts: NDArray[np.int32], counts: NDArray[np.int32]) -> None:
        scratch = np.empty(counts.sum(), np.int32), np.zeros(len(passed_over), np.int32)
        for side, offset in enumerate((-1, level.n)):
            text = stream.words, weights[side], passed_over
            _survey(*text, level.places, starts, counts, offset, *scratch, found[side, part])

    level.visit(rows, survey_part)
    return Neighbours(found[..., 0], found[..., 1], found[..., 2])


@kernel(
    INTEGERS,
    reads(float64),
    reads(boolean),
    INTEGERS,
    INTEGERS,
    INTEGERS,
    int64,
    int32[::1],
    int32[::1],
    float64[:, ::1],
)
def _survey(
    words: Any,
    weights: Any,
    passed_over: Any,
    places: Any,
    starts: Any,
    counts: Any,
    offset: int,
    held: Any,
    tally: Any,
    found: Any,
) -> None:
    taken = 0
    for row in range(len(starts)):  # apart from the rest, so that the cache misses overlap
        for i in range(counts[row]):
            held[taken + i] = words[places[starts[row] + i] + offset]
        taken += counts[row]

    step = 1 if offset > 0 else -1
    taken = 0
    for row in range(len(starts)):
        weight, variety, commonest = 0.0, 0, 0
        for i in range(counts[row]):
            word, place = held[taken + i], places[starts[row] + i] + offset
            weight += weights[word]
            while passed_over[word]:
                place += step
                word = words[place]
            held[taken + i] = word
            variety += tally[word] == 0
            tally[word] += 1
            commonest = max(commonest, tally[word] * (word != GAP))
        for i in range(counts[row]):
            tally[held[taken + i]] = 0
        found[row, 0], found[row, 1], found[row, 2] = weight, variety, commonest
        taken += counts[row]
