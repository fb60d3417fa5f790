"""How much an n-gram behaves like a whole noun phrase, judged from the corpus alone.

Function words tell where noun phrases begin and end, in any language that has them. One that is nearly always
followed by a content word (*the*, *their*) opens a noun phrase. One that nearly always follows a content word (*of*)
closes it, as punctuation does, and is also the kind that may stand inside a term.
"""

import itertools

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.threads import map_in_threads
from lexsig.phrasing.levels import Level, Rows
from lexsig.phrasing.neighbours import neighbours, weights_beside
from lexsig.phrasing.stream import GAP, Stream

_NEARLY_ALWAYS = 4  # the power of a share that leaves *the* (0.96) at 0.85, and *to* (0.63) at 0.16
_PRIOR_OCCURRENCES = 2.0  # that a phrase borrows from its first and last words, since most phrases are rare
_LEAST_SHARE = 0.01  # keeps a word that is never seen at an edge from ruling its phrases out
_SECOND = 0.5  # the weight of a function word that follows another
_NUMBER = 0.1  # the weight of a word with no letter: *30 days* and *article 5* are seldom terms


class Shapes:
    """What each word's neighbours say of it. Arrays by word have a last entry for the gap."""

    def __init__(self, stream: Stream, words: Level, pairs: Level, is_function: NDArray[np.bool_]) -> None:
        self._stream = stream
        self._is_function = np.append(is_function, False)
        size = len(self._is_function)
        uses = np.ones(size)  # the words that are too rare for a level are in no phrase
        uses[stream.words[words.firsts]] = words.counts

        is_content = np.append(~is_function, False).astype(np.float32)
        shares = np.minimum(weights_beside(stream, np.stack([is_content, is_content])) / uses, 1.0)
        follows_content, precedes_content = shares * self._is_function
        # How surely a word opens a noun phrase, and how surely it closes one.
        self._edges = np.stack([precedes_content, follows_content]).astype(np.float32) ** _NEARLY_ALWAYS
        self._edges[1, GAP] = 1.0
        self._at_edges = weights_beside(stream, self._edges) / uses  # the share of a word's uses that are there

        has_letter = np.append(stream.values.cast(pl.String).str.contains(r"\p{L}").to_numpy(), False)
        self._weights = np.where(has_letter, 1.0, _NUMBER)
        self._weights[self._is_function] = follows_content[self._is_function] ** 2 + _LEAST_SHARE

        # Above 1 for a word that is choosier about what follows it than about what precedes it.
        repeats = map_in_threads(lambda side: _repeats(stream, pairs, side, size), (-1, 1))
        on_left, on_right = (np.maximum(uses - repeated, 1.0) for repeated in repeats)
        self._leans_right = on_left / on_right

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
        plain = self._weights[first] / (level.n - 1)
        for before, word in itertools.pairwise(words):
            # The first of two function words speaks for both: *of the* is judged by *of*.
            plain *= np.where(self._is_function[before] & self._is_function[word], _SECOND, self._weights[word])
        return np.asarray(np.sqrt(opened * closed * binds_inward) * free * plain)


def _repeats(stream: Stream, pairs: Level, side: int, size: int) -> NDArray[np.float64]:
    """For each word, its uses with a neighbour on the left (-1) or right (1) that it has had before, or the gap again.

    The rest of its uses are its distinct neighbours.
    """
    in_pairs = np.bincount(stream.words[pairs.firsts + (side < 0)], pairs.counts - 1, size)
    at_gaps = stream.words.take(stream.gaps - side, mode="clip")
    beside_gaps = np.bincount(at_gaps - GAP, minlength=size + 1)[1:]  # a gap beside a gap falls in the first bin
    return np.asarray(in_pairs + np.maximum(beside_gaps - 1, 0))
