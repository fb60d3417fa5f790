"""Find repeated n-grams without a hash: bucket the places by word, then split each bucket by the word that follows.

An n-gram is no more frequent than its first n - 1 words, so only buckets that reach the least count are split.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import int32, int64
from numpy.typing import NDArray

from lexsig.core.threads import map_in_threads, run_in_threads
from lexsig.numerics.jit import kernel, reads
from lexsig.phrasing.stream import Stream

Rows = NDArray[np.intp]
INTEGERS = reads(int32)

_JOB_PLACES = 2**18


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams of one length. Row i starts at each of `places[starts[i]:][:counts[i]]`, which rise.

    All levels share `places`, so a level's occurrences can be read only until the next level is made.
    """

    n: int
    places: NDArray[np.int32]
    starts: NDArray[np.int32]
    counts: NDArray[np.int32]
    prefixes: NDArray[np.int32]  # the row of the first n - 1 words in the level before
    firsts: NDArray[np.int32]  # the first place, which stays good

    def __len__(self) -> int:
        return len(self.counts)

    def visit(self, rows: Rows, task: Callable[[slice, NDArray[np.int32], NDArray[np.int32]], None]) -> None:
        """Call `task(part, starts, counts)` on threads, for parts of `rows` with about as many places each."""
        starts, counts = self.starts[rows], self.counts[rows]
        run_in_threads(lambda part: task(part, starts[part], counts[part]), _parts(counts))


def levels(
    stream: Stream, longest: int, min_count: int, words_at: Callable[[int], NDArray[np.int32]] | None = None
) -> Iterator[Level]:
    """The levels from 1 to `longest`, each group's n-grams apart.

    `words_at(offset)` is the stream with a gap for each word that may not stand at that offset in an n-gram.
    """
    words_at = words_at or (lambda offset: stream.words)
    min_count = max(math.ceil(min_count), 1)
    level = _words(words_at(0), len(stream.values), min_count)
    if len(stream.groups) > 1:
        level = _split(level, stream.group_numbers(), len(stream.groups), 0, min_count)
    yield level
    while level.n < longest:
        level = _split(level, words_at(level.n), len(stream.values), level.n, min_count)
        yield level


def _words(words: NDArray[np.int32], vocabulary: int, min_count: int) -> Level:
    counts = np.zeros(vocabulary, np.int32)
    _count_words(words, counts)
    kept = np.flatnonzero(counts >= min_count).astype(np.int32)
    counts = counts[kept]
    starts = np.cumsum(counts, dtype=np.int32) - counts
    cursors = np.full(vocabulary, -1, np.int32)
    cursors[kept] = starts
    places = np.empty(counts.sum(), np.int32)
    _bucket_words(words, cursors, places)
    return Level(1, places, starts, counts, kept, places[starts])


def _split(level: Level, keys: NDArray[np.int32], key_count: int, offset: int, min_count: int) -> Level:
    """Split each bucket by the key that stands `offset` places after its places."""

    def split_part(part: slice) -> NDArray[np.int32]:
        counts = level.counts[part]
        total, largest = int(counts.sum()), int(counts.max())
        scratch = np.empty(total, np.int32), np.zeros(key_count, np.int32), np.empty((2, largest), np.int32)
        found = np.empty((min(total // min_count, len(counts) * key_count), 3), np.int32)
        size = _split_buckets(keys[offset:], level.places, level.starts[part], counts, min_count, *scratch, found)
        return found[:size].T + np.array([[0], [0], [part.start]], np.int32)

    parts = [np.empty((3, 0), np.int32), *map_in_threads(split_part, _parts(level.counts))]
    starts, counts, prefixes = (np.concatenate([part[line] for part in parts]) for line in range(3))
    return Level(offset + 1, level.places, starts, counts, prefixes, level.places[starts])


def _parts(counts: NDArray[np.int32]) -> list[slice]:
    running = np.cumsum(counts, dtype=np.int64)
    ends = np.searchsorted(running, np.arange(_JOB_PLACES, counts.sum(), _JOB_PLACES))
    edges = np.unique([0, *ends, len(counts)]).tolist()
    return list(map(slice, edges[:-1], edges[1:]))


@kernel(INTEGERS, int32[::1])
def _count_words(words: Any, counts: Any) -> None:
    for word in words:
        if word >= 0:
            counts[word] += 1


@kernel(INTEGERS, int32[::1], int32[::1])
def _bucket_words(words: Any, cursors: Any, places: Any) -> None:
    for place in range(len(words)):
        word = words[place]
        if word >= 0 and cursors[word] >= 0:
            places[cursors[word]] = place
            cursors[word] += 1


@kernel(INTEGERS, int32[::1], INTEGERS, INTEGERS, int64, int32[::1], int32[::1], int32[:, ::1], int32[:, ::1])
def _split_buckets(
    keys: Any, places: Any, starts: Any, counts: Any, least: int, held: Any, tally: Any, spare: Any, found: Any
) -> int:
    """Reorder each bucket by key, and note the start, count and bucket of each key that it holds `least` times."""
    # All keys are fetched first: with no branch between the reads, their cache misses overlap.
    taken = 0
    for bucket in range(len(starts)):
        for i in range(counts[bucket]):
            held[taken + i] = keys[places[starts[bucket] + i]]
        taken += counts[bucket]

    met, unsorted = spare[0], spare[1]
    taken = size = 0
    for bucket in range(len(starts)):
        distinct = 0
        for i in range(counts[bucket]):
            unsorted[i] = places[starts[bucket] + i]
            key = held[taken + i]
            if key >= 0:
                met[distinct] = key
                distinct += tally[key] == 0
                tally[key] += 1

        # A key's tally becomes the cursor of its new bucket, or -1 if it gets none.
        cursor = starts[bucket]
        for i in range(distinct):
            count = tally[met[i]]
            tally[met[i]] = cursor if count >= least else -1
            if count >= least:
                found[size, 0], found[size, 1], found[size, 2] = cursor, count, bucket
                size += 1
                cursor += count

        for i in range(counts[bucket]):
            key = held[taken + i]
            if key >= 0 and tally[key] >= 0:
                places[tally[key]] = unsorted[i]
                tally[key] += 1
        for i in range(distinct):
            tally[met[i]] = 0
        taken += counts[bucket]
    return size
