"""Find where sentences start, 64 tokens at a time, with a bit for each."""

import numba
import numpy as np

from lexsig.corpus.arrays import Bytes, Int32s, Int64s
from lexsig.corpus.machine import STRIDE, bytes_within, count_bits, write_places
from lexsig.corpus.rules import CLOSER, SIGN, STOP, WORD
from lexsig.numerics.jit import kernel, reads

_ONE = np.uint64(1)


class SentenceFinder:
    """Takes one batch of tokens after another, and counts their words too."""

    def __init__(self) -> None:
        self.words = 0
        self._is_due = True  # whether the next token starts a sentence, whatever it is
        self._is_stopped = False  # whether the last tokens were a stop and any closers

    def starts(self, codes: Int32s, kinds: Bytes, breaks: Int64s, at_stops: bool) -> Int64s:
        """A sentence starts at each break and, if `at_stops`, after each full stop. `kinds` are those of spellings."""
        is_break = np.zeros(len(codes) + STRIDE, np.uint8)
        is_break[breaks] = 1
        is_break[0] |= self._is_due
        self._is_due = bool(is_break[len(codes)])
        starts, scratch = np.empty(len(codes), np.int64), np.empty(STRIDE, np.uint8)
        count, words, self._is_stopped = _find(codes, kinds, is_break, at_stops, self._is_stopped, scratch, starts)
        self.words += words
        return starts[:count]


@kernel(
    *(reads(numba.int32), reads(numba.uint8), reads(numba.uint8), numba.boolean, numba.boolean),
    *(numba.uint8[::1], numba.int64[::1]),
)
def _find(
    codes: Int32s, kinds: Bytes, is_break: Bytes, at_stops: bool, is_stopped: bool, own_kinds: Bytes, starts: Int64s
) -> tuple[int, int, bool]:
    """Returns the numbers of starts and of words, and `is_stopped` for the next batch."""
    count = words = 0
    for first in range(0, len(codes), STRIDE):
        some = codes[first : first + STRIDE]
        for k in range(len(some)):
            own_kinds[k] = kinds[np.uint32(some[k] >> 1)]
        present = ~np.uint64(0) >> np.uint64(STRIDE - len(some))
        breaks = bytes_within(is_break, first, 1, 1)
        stops = bytes_within(own_kinds, 0, STOP, int(at_stops))
        closers = bytes_within(own_kinds, 0, CLOSER, 1) & ~breaks
        first_closers = (stops << _ONE | np.uint64(is_stopped)) & closers
        stopped = stops | (closers & ~(closers + first_closers))  # the carry clears each run that follows a stop
        after_stops = (stopped << _ONE | np.uint64(is_stopped)) & bytes_within(own_kinds, 0, WORD, SIGN - WORD + 1)
        count = write_places((breaks | after_stops) & present, first, starts, count)
        words += count_bits(bytes_within(own_kinds, 0, WORD, 1) & present)
        is_stopped = stopped >> np.uint64(len(some) - 1) & _ONE != 0
    return count, words, is_stopped
