"""Tally pairs without a hash of pairs.

A counting sort puts each occurrence in the bucket of its first word, and each bucket is then tallied in one array
the size of the vocabulary. Buckets keep the corpus's order, so documents are counted on the way, and the rows come
out sorted. Memory is bounded by filling only a range of the buckets in each pass over the corpus.
"""

import functools
import itertools
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from lexsig.core.threads import map_ahead, map_in_threads, thread_count
from lexsig.corpus.arrays import starts_of
from lexsig.counting.bucket_kernels import Rows, Shares, Tally, add_up, scatter
from lexsig.counting.groups import Codes, Integers

Result = TypeVar("Result")

PASS_ENTRIES = 2**25  # of 8 bytes each
_LEAST_PASS_ENTRIES = 2**23
_PASS_ENTRIES_A_WORD = 64
JOB_ENTRIES = 2**19
_LEAST_JOB_ENTRIES = 2**18
_SCATTERED_AT_ONCE = 1024
_MOST_PASSES = 16  # or so. Beyond that the passes grow, so that time stays linear


class Occurrences(NamedTuple):
    """A batch of pairs, as they occur."""

    first: Codes
    second: Codes
    unit: Codes


Lane = Callable[[range], Iterator[Occurrences]]
"""A stretch of the corpus, for one thread to walk. It may leave out the first words that are not in the range.

Over all lanes, a first word's units must never fall.
"""


class Buckets:
    """The occurrences of pairs. Making this walks them once, for the totals.

    The memory for those that stream from a file follows the vocabulary, and not the length of the text.
    """

    def __init__(self, lanes: Sequence[Lane], firsts: int, seconds: int, units: int, streams: bool = False) -> None:
        self._lanes = lanes
        self._pass_entries = PASS_ENTRIES
        if streams:
            self._pass_entries = min(PASS_ENTRIES, max(_LEAST_PASS_ENTRIES, _PASS_ENTRIES_A_WORD * seconds))
        totals = map_in_threads(functools.partial(_totals, sizes=(firsts, seconds, units)), lanes)
        self._lane_f1, lane_f2, lane_sizes = zip(*totals, strict=True)
        self.f1: Integers = functools.reduce(np.add, self._lane_f1)
        self.f2: Integers = functools.reduce(np.add, lane_f2)
        self.unit_sizes: Integers = functools.reduce(np.add, lane_sizes)

    def tallied(self, shares: Shares | None, finish: Callable[[Rows], Result]) -> Iterator[Result]:
        """`finish` of the rows of each range of first words, in order, made on threads shortly before it is asked for.

        There is always one range. With `shares`, the rows have their dispersion.
        """
        edges = starts_of(self.f1)
        passes = ranges_within(edges, range(len(self.f1)), max(self._pass_entries, int(edges[-1]) // _MOST_PASSES))
        entries = np.empty(max(edges[words.stop] - edges[words.start] for words in passes), np.int64)
        workers = thread_count()
        job_entries = min(JOB_ENTRIES, max(len(entries) // (2 * workers) + 1, _LEAST_JOB_ENTRIES))
        local = threading.local()

        def job(words: range, offset: int) -> Result:
            if not hasattr(local, "tally"):
                local.tally = Tally(len(self.f2))
            held = entries[edges[words.start] - offset : edges[words.stop] - offset]
            return finish(local.tally.rows(held, words, self.f1[words.start : words.stop], shares))

        for words in passes:
            offset = int(edges[words.start])
            self._fill(entries, words, edges[words.start : words.stop] - offset)
            jobs = ranges_within(edges, words, job_entries)
            yield from map_ahead(functools.partial(job, offset=offset), jobs, workers, ahead=workers + 1)

    def _fill(self, entries: Integers, words: range, bucket_starts: Integers) -> None:
        """Each lane has its own part of every bucket, so the threads share nothing."""
        counts = (f1[words.start : words.stop] for f1 in self._lane_f1[:-1])
        lane_starts = list(itertools.accumulate(counts, initial=bucket_starts))

        def fill(lane: int) -> None:
            scratch = np.empty((2, _SCATTERED_AT_ONCE), np.int64)
            for batch in self._lanes[lane](words):
                scatter(*batch, words.start, lane_starts[lane], entries, *scratch)

        list(map_in_threads(fill, range(len(self._lanes))))


def _totals(lane: Lane, sizes: tuple[int, int, int]) -> list[Integers]:
    firsts, seconds, units = sizes
    margins, unit_sizes = np.zeros(2 * max(firsts, seconds), np.int64), np.zeros(units, np.int64)
    for batch in lane(range(firsts)):
        add_up(*batch, margins, unit_sizes)
    return [margins[0::2][:firsts].copy(), margins[1::2][:seconds].copy(), unit_sizes]


def ranges_within(edges: Integers, words: range, most: int) -> list[range]:
    """The words in ranges whose buckets hold no more than `most` entries, but for a single bucket that does."""
    ranges, start = [], words.start
    while start < words.stop:
        fitting = int(edges.searchsorted(edges[start] + most, side="right")) - 1
        ranges.append(range(start, min(max(fitting, start + 1), words.stop)))
        start = ranges[-1].stop
    return ranges or [words]
