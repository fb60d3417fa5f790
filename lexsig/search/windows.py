"""The union of the windows around matches, which `count_windows` counts and a concordance shows."""

import operator
from typing import NamedTuple

import numpy as np
from numba import boolean, int32, int64
from numpy.typing import NDArray

from lexsig.corpus.coded import Corpus
from lexsig.numerics.jit import kernel, reads
from lexsig.search.matching import Matches, sentences_of
from lexsig.search.vocabulary import Numbers, Positions, Vocabulary, vocabulary_of

_WIDEST = 2**62


class Window(NamedTuple):
    """How many words a window reaches on each side, and whether punctuation is skipped over or kept as a word."""

    left: int
    right: int
    punctuation: str

    @classmethod
    def checked(cls, left: int, right: int, punctuation: str) -> "Window":
        """A window from a user's arguments."""
        if punctuation not in ("skip", "keep"):
            raise ValueError(f"punctuation must be 'skip' or 'keep', not {punctuation!r}")
        left, right = (min(operator.index(reach), _WIDEST) for reach in (left, right))
        if min(left, right) < 0 or left + right == 0:
            raise ValueError(
                f"left and right are numbers of words, at least one of them above 0, not {left} and {right}"
            )
        return cls(left, right, punctuation)


class Neighbours(NamedTuple):
    """The tokens that are counted in windows."""

    positions: Positions  # rising, and each once
    matches: Positions  # for each: a match in whose window it lies


def windows_around(corpus: Corpus, matches: Matches, window: Window, token: str = "token") -> Neighbours:
    """The tokens in any window, less those of the matches themselves.

    Windows stop at the ends of a sentence. A null token takes up a place in a window, and is not counted.
    """
    vocabulary = vocabulary_of(corpus, token)
    is_skipped = skipped_codes(vocabulary, window)
    sentences = sentences_of(corpus, matches.starts)
    # Beyond the next match, its window covers all that this one's would. So each token is walked over twice at most.
    ceilings = np.minimum(sentences.stops, np.append(matches.starts[1:], len(corpus)))
    lasts = reach(vocabulary.codes, is_skipped, matches.stops, ceilings, window.right, direction=1)
    floors = np.maximum(sentences.starts, np.append(0, lasts[:-1]))
    firsts = reach(vocabulary.codes, is_skipped, matches.starts, floors, window.left, direction=-1)
    starts = np.column_stack([firsts, matches.stops]).ravel()
    stops = np.column_stack([matches.starts, lasts]).ravel()
    positions, sides = _counted(vocabulary, window, starts, stops)
    return Neighbours(positions, sides >> 1)


def tokens_of(corpus: Corpus, matches: Matches, window: Window, token: str = "token") -> Positions:
    """The matches' own tokens, each once, but for those that such windows skip."""
    vocabulary = vocabulary_of(corpus, token)
    starts = np.maximum(matches.starts, np.append(0, matches.stops[:-1]))
    return _counted(vocabulary, window, starts, matches.stops)[0]


def reach(
    codes: Numbers, is_skipped: NDArray[np.bool_], edges: Positions, limits: Positions, words: int, direction: int
) -> Positions:
    """Each edge between tokens, moved over so many words to the right (1) or left (-1), but not past its limit."""
    moved = edges.copy()
    _move(codes, is_skipped, limits, min(words, _WIDEST), direction, moved)
    return moved


@kernel(reads(int32), reads(boolean), reads(int64), int64, int64, int64[::1])
def _move(
    codes: Numbers, is_skipped: NDArray[np.bool_], limits: Positions, words: int, direction: int, edges: Positions
) -> None:
    behind = 1 if direction < 0 else 0
    for i in range(len(edges)):
        edge, passed = edges[i], 0
        while passed < words and (limits[i] - edge) * direction > 0:
            passed += 0 if is_skipped[codes[edge - behind]] else 1
            edge += direction
        edges[i] = edge


def skipped_codes(vocabulary: Vocabulary, window: Window) -> NDArray[np.bool_]:
    """For each code: whether it takes up no place in such a window."""
    skips = window.punctuation == "skip"
    return vocabulary.is_punctuation_code if skips else np.zeros(len(vocabulary.numbers), np.bool_)


def _counted(
    vocabulary: Vocabulary, window: Window, starts: Positions, stops: Positions
) -> tuple[Positions, Positions]:
    """The tokens of these spans that are neither skipped nor null, and the span of each."""
    is_counted = vocabulary.is_word_code if window.punctuation == "skip" else vocabulary.has_value
    room = int((stops - starts).sum())
    positions, spans = np.empty(room, np.int64), np.empty(room, np.int64)
    found = _list_tokens(vocabulary.codes, is_counted, starts, stops, positions, spans)
    return positions[:found], spans[:found]


@kernel(reads(int32), reads(boolean), reads(int64), reads(int64), int64[::1], int64[::1])
def _list_tokens(
    codes: Numbers,
    is_counted: NDArray[np.bool_],
    starts: Positions,
    stops: Positions,
    positions: Positions,
    spans: Positions,
) -> int:
    found = 0
    for span in range(len(starts)):
        for position in range(starts[span], stops[span]):
            positions[found], spans[found] = position, span
            found += 1 if is_counted[codes[position]] else 0
    return found
