"""All pairs of tokens within some distance of each other, in both orders."""

from collections.abc import Iterator

import numpy as np
from numba import int32, int64

from lexsig.corpus.coded import Corpus
from lexsig.counting.buckets import Occurrences
from lexsig.counting.groups import Codes, Groups, Integers
from lexsig.counting.running_words import SKIPPED, RunningWords
from lexsig.counting.sample import Sample
from lexsig.numerics.jit import kernel, reads
from lexsig.search.tags import Tags


class SlidingWindows(Sample):
    """A pair belongs to the block that has the later of its tokens."""

    def __init__(
        self, corpus: Corpus, groups: Groups, token: str, punctuation: str, tags: list[Tags | None], reach: int
    ) -> None:
        super().__init__(corpus, groups, token)
        self._running = RunningWords(self.corpus, groups, token, punctuation, tags)
        self._reach = min(reach, int(np.diff(self.corpus.sentence_starts).max(initial=1)))
        self.block_tokens = max(self.block_tokens // self._reach, 1)

    def occurrences(self, block: range) -> Iterator[Occurrences]:
        wider = self._running.with_context(block, self._reach)
        earlier = np.empty((len(wider), 2), np.int32)
        pairs = np.empty((3, 2 * self._reach * len(block)), np.int32)
        found = _list_pairs(*self._running.stretch(wider), block.start - wider.start, self._reach, earlier, *pairs)
        yield Occurrences(*pairs[:, :found])


@kernel(
    *(reads(int64), reads(int32), reads(int32), reads(int32), reads(int32), int64, int64),
    *(int32[:, ::1], int32[::1], int32[::1], int32[::1]),
)
def _list_pairs(
    edges: Integers,
    units: Codes,
    first_codes: Codes,
    second_codes: Codes,
    numbers: Codes,
    start: int,
    reach: int,
    earlier: Codes,
    first: Codes,
    second: Codes,
    unit: Codes,
) -> int:
    """Pair each token from `start` on with the `earlier` ones of its sentence, held as first and as second words."""
    found = 0
    for sentence in range(len(units)):
        held, here = 0, units[sentence]
        for position in range(edges[sentence], edges[sentence + 1]):
            as_first, as_second = numbers[first_codes[position]], numbers[second_codes[position]]
            if as_first == SKIPPED:
                continue
            for place in range(max(held - reach, 0) if position >= start else held, held):
                other, row = earlier[np.uint64(place), 0], np.uint64(found)
                first[row], second[row], unit[row] = other, as_second, here
                found += 1 if other | as_second >= 0 else 0
                other, row = earlier[np.uint64(place), 1], np.uint64(found)
                first[row], second[row], unit[row] = as_first, other, here
                found += 1 if as_first | other >= 0 else 0
            earlier[held, 0], earlier[held, 1] = as_first, as_second
            held += 1
    return found
