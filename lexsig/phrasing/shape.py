"""How much an n-gram behaves like a whole noun phrase, judged from the corpus alone.

Function words tell where noun phrases begin and end, in any language that has them. One that is nearly always
followed by a content word (*the*, *their*) opens a noun phrase. One that nearly always follows a content word (*of*)
closes it, as punctuation does, and is also the kind that may stand inside a term.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.phrasing.levels import Level, Rows
from lexsig.phrasing.neighbours import neighbours
from lexsig.phrasing.stream import GAP, Stream

_NEARLY_ALWAYS = 4  # the power of a share that leaves *the* (0.96) at 0.85, and *to* (0.63) at 0.16
_PRIOR_OCCURRENCES = 2.0  # that a phrase borrows from its first and last words, since most phrases are rare
_LEAST_SHARE = 0.01  # keeps a word that is never seen at an edge from ruling its phrases out
_NUMBER = 0.1  # the weight of a word with no letter: *30 days* and *article 5* are seldom terms


class Shapes:
    """What each word's neighbours say of it. Arrays by word have a last entry for the gap."""

    def __init__(self, stream: Stream, words: Level, is_function: NDArray[np.bool_]) -> None:
        self._stream = stream
        self._is_function = np.append(is_function, False)
        numbers = stream.words[words.firsts]
        size = len(self._is_function)

        rows = np.flatnonzero(is_function[numbers])
        is_content = np.append(~is_function, False).astype(np.float64)
        seen = neighbours(stream, words, rows, np.stack([is_content, is_content]))
        follows_content, precedes_content = seen.weight / words.counts[rows]
        self._edges = np.zeros((2, size))  # how surely a word opens a noun phrase, and how surely it closes one
        self._edges[0, numbers[rows]] = precedes_content**_NEARLY_ALWAYS
        self._edges[1, numbers[rows]] = follows_content**_NEARLY_ALWAYS
        self._edges[1, GAP] = 1.0

        self._weights = np.where(stream.values.cast(pl.String).str.contains(r"\p{L}").to_numpy(), 1.0, _NUMBER)
        self._weights[numbers[rows]] = follows_content**2 + _LEAST_SHARE

        rows = np.flatnonzero(~is_function[numbers])
        seen = neighbours(stream, words, rows, self._edges)
        self._at_edges = np.zeros((2, size))  # the share of a word's uses that open a noun phrase, and that close one
        self._at_edges[:, numbers[rows]] = seen.weight / words.counts[rows]
        self._leans_right = np.ones(size)  # above 1 for a word that is choosier about what follows than what precedes
        self._leans_right[numbers[rows]] = seen.variety[0] / seen.variety[1]

    def of(self, level: Level, rows: Rows) -> NDArray[np.float64]:
        """A positive weight for each of these n-grams: the higher, the more it is like a term."""
        f = level.counts[rows]
        words = [self._stream.words[level.firsts[rows] + offset] for offset in range(level.n)]
        first, last = words[0], words[-1]
        seen = neighbours(self._stream, level, rows, self._edges, passed_over=self._is_function)

        prior = np.stack([self._at_edges[0, first], self._at_edges[1, last]])
        opened, closed = (seen.weight + _PRIOR_OCCURRENCES * prior) / (f + _PRIOR_OCCURRENCES) + _LEAST_SHARE
        binds_inward = self._leans_right[first] / self._leans_right[last]
        free = (f - seen.commonest.max(axis=0) + 0.5) / f  # near 0 for *street journal*, which has one neighbour
        plain = np.prod([self._weights[word] for word in words], axis=0) / (level.n - 1)
        return np.asarray(np.sqrt(opened * closed * binds_inward) * free * plain)
