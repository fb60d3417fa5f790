"""A phrase is as strong as its weakest link.

Cut n words into a front and a back. Among all the places in the text where n words follow one another, the front
starts f1, the back ends f2, and f have both. That is a 2 x 2 table, and at n = 2 it is the table of `count_bigrams`.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numba import int32, int64, uint8
from numpy.typing import NDArray

from lexsig.numerics.jit import kernel, reads
from lexsig.phrasing.levels import INTEGERS, Level, Rows
from lexsig.phrasing.stream import GAP, Stream

_MOST_ROOM = 255


@dataclass(frozen=True, eq=False)
class _Pieces:
    """The n-grams of one length, as the fronts and backs of longer ones."""

    prefixes: NDArray[np.int32]  # the row of all words but the last, one level down
    suffixes: NDArray[np.int32]  # and of all but the first
    keys: NDArray[np.int64]  # from the prefix and the last word
    room: NDArray[np.int32]  # [row, side, j]: the occurrences with more than j words before them (0) or after (1)
    fronts: int  # how many could start a phrase
    backs: int  # and how many could end one


class Links:
    """The margins of every cut. `add` each level in turn, from the first."""

    def __init__(self, stream: Stream, longest: int, is_content: NDArray[np.bool_]) -> None:
        self._stream = stream
        self._longest = longest
        self._is_content = is_content
        self._pieces: dict[int, _Pieces] = {}
        self._room = np.empty((len(stream.words), 2), np.uint8)
        _measure_room(stream.words, self._room)

    def add(self, level: Level) -> None:
        first_words = self._stream.words[level.firsts]
        last_words = self._stream.words[level.firsts + (level.n - 1)]
        prefixes = level.prefixes if level.n > 1 else np.zeros(len(level), np.int32)
        if level.n == 1:
            suffixes = prefixes
        else:
            below = self._pieces[level.n - 1]
            suffixes = _rows_of(self._keys(below.suffixes[prefixes], last_words), below.keys)
        is_front, is_back = self._is_content[first_words], self._is_content[last_words]
        room = self._count_room(level, np.flatnonzero(is_front | is_back))
        keys = self._keys(prefixes, last_words)
        self._pieces[level.n] = _Pieces(prefixes, suffixes, keys, room, int(is_front.sum()), int(is_back.sum()))

    def ends(self, n: int, rows: Rows) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The rows, one level down, of these n-grams without their last word and without their first."""
        return self._pieces[n].prefixes[rows], self._pieces[n].suffixes[rows]

    def margins(self, n: int, rows: Rows) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """f1 and f2 of these phrases of n words, with a line for each cut."""
        f1, f2 = np.empty((2, n - 1, len(rows)), np.int32)
        fronts, backs = self.ends(n, rows)
        for length in range(n - 1, 0, -1):
            pieces, rest = self._pieces[length], n - length
            f1[length - 1] = pieces.room[fronts, 1, rest - 1]
            f2[rest - 1] = pieces.room[backs, 0, rest - 1]
            fronts, backs = pieces.prefixes[fronts], pieces.suffixes[backs]
        return f1, f2

    def family(self, lengths: range) -> int:
        """The links that phrases of these lengths could have: each front that is frequent enough, with each back.

        It depends on the margins alone, and not on which fronts and backs were seen together.
        """
        pieces = self._pieces
        return sum(pieces[cut].fronts * pieces[n - cut].backs for n in lengths for cut in range(1, n))

    def _keys(self, prefixes: NDArray[np.int32], last_words: NDArray[np.int32]) -> NDArray[np.int64]:
        return prefixes.astype(np.int64) * len(self._stream.values) + last_words

    def _count_room(self, level: Level, rows: Rows) -> NDArray[np.int32]:
        found = np.zeros((len(level), 2, self._longest - level.n), np.int32)

        def count_part(part: slice, starts: NDArray[np.int32], counts: NDArray[np.int32]) -> None:
            held = np.empty((counts.sum(), 2), np.uint8)
            _tally_room(self._room, level.places, starts, counts, rows[part], level.n, held, found)

        if found.size:
            level.visit(rows, count_part)
        return found


def _rows_of(wanted: NDArray[np.int64], keys: NDArray[np.int64]) -> NDArray[np.int32]:
    """The place of each wanted key among distinct keys, which hold them all."""
    numbered = pl.DataFrame({"key": keys, "row": np.arange(len(keys), dtype=np.int32)})
    return pl.DataFrame({"key": wanted}).join(numbered, on="key", how="left", maintain_order="left")["row"].to_numpy()


@kernel(INTEGERS, uint8[:, ::1])
def _measure_room(words: Any, room: Any) -> None:
    """For each place: the words between it and the gap before, and the words from it to the gap after."""
    before = after = 0
    for place in range(len(words)):
        room[place, 0] = before
        before = 0 if words[place] == GAP else min(before + 1, _MOST_ROOM)
        mirror = len(words) - 1 - place
        after = 0 if words[mirror] == GAP else min(after + 1, _MOST_ROOM)
        room[mirror, 1] = after


@kernel(reads(uint8, 2), INTEGERS, INTEGERS, INTEGERS, reads(int64), int64, uint8[:, ::1], int32[:, :, ::1])
def _tally_room(room: Any, places: Any, starts: Any, counts: Any, rows: Any, n: int, held: Any, found: Any) -> None:
    taken = 0
    for bucket in range(len(rows)):  # apart from the rest, so that the cache misses overlap
        for i in range(starts[bucket], starts[bucket] + counts[bucket]):
            held[taken, 0], held[taken, 1] = room[places[i], 0], room[places[i], 1]
            taken += 1

    width, taken = found.shape[2], 0
    for bucket in range(len(rows)):
        row = rows[bucket]
        for _ in range(counts[bucket]):
            before, after = held[taken, 0], held[taken, 1] - n
            found[row, 0, max(min(before, width) - 1, 0)] += before > 0
            found[row, 1, max(min(after, width) - 1, 0)] += after > 0
            taken += 1
        for j in range(width - 1, 0, -1):
            found[row, 0, j - 1] += found[row, 0, j]
            found[row, 1, j - 1] += found[row, 1, j]
