"""Find words, phrases and wildcards in a corpus.

One pass over the codes gathers the places of each query's rarest word. The rest of a phrase is checked from there.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numba import boolean, int32, int64
from numpy.typing import NDArray

from lexsig.corpus.arrays import starts_of
from lexsig.corpus.coded import Corpus
from lexsig.numerics.jit import kernel, reads
from lexsig.search.queries import slots_of
from lexsig.search.tags import WordTags, has_tag, tags_by_word
from lexsig.search.vocabulary import BLOCK_TOKENS, Numbers, Positions, Vocabulary, vocabulary_of


class Matches(NamedTuple):
    """Match i is the tokens from `starts[i]` up to `stops[i]`. Both rise; matches may overlap."""

    starts: Positions
    stops: Positions

    def take(self, chosen: NDArray[np.bool_] | Positions) -> "Matches":
        """Some of the matches, by a flag for each or by their places."""
        return Matches(self.starts[chosen], self.stops[chosen])


def find(
    corpus: Corpus, query: object, token: str = "token", punctuation: str = "break", pos: WordTags | None = None
) -> Matches:
    """Every occurrence of a word, a phrase ("public health") or a wildcard ("secur*"), as n-grams are counted.

    A phrase crosses no sentence and no null token. Punctuation breaks it, is skipped over, or is kept as a word,
    which a wildcard then matches too. `pos` gives the tags of each word.
    """
    return next(find_each(corpus, [query], token, punctuation, pos))


def find_each(
    corpus: Corpus,
    queries: Iterable[object],
    token: str = "token",
    punctuation: str = "break",
    pos: WordTags | None = None,
) -> Iterator[Matches]:
    """`find` for each query, from one pass over the corpus."""
    if punctuation not in ("break", "skip", "keep"):
        raise ValueError(f"punctuation must be 'break' or 'skip' or 'keep', not {punctuation!r}")
    vocabulary = vocabulary_of(corpus, token)
    phrases = [slots_of(corpus, query, token, punctuation) for query in queries]
    anchors = [int(np.argmin([vocabulary.frequencies[slot].sum() for slot in slots])) for slots in phrases]
    index = _Index(corpus, vocabulary, [slots[anchor] for slots, anchor in zip(phrases, anchors, strict=True)])
    for slots, anchor in zip(phrases, anchors, strict=True):
        words = _phrases_at(corpus, vocabulary, slots, anchor, index.places(slots[anchor]), punctuation == "skip")
        for word, tags in enumerate(tags_by_word(pos, len(slots))):
            if tags is not None:
                words = words[:, has_tag(corpus, tags)[corpus.layers["pos"].codes[words[word]]]]
        yield Matches(np.ascontiguousarray(words[0]), words[-1] + 1)


def sentences_of(corpus: Corpus, positions: Positions) -> Matches:
    """The sentence that holds each token."""
    following = np.searchsorted(corpus.sentence_starts, positions, side="right")
    return Matches(corpus.sentence_starts[following - 1], corpus.sentence_starts[following])


def documents_of(corpus: Corpus, positions: Positions) -> Positions:
    """The row of `corpus.documents` for each token."""
    return np.searchsorted(corpus.document_starts, positions, side="right").astype(np.int64) - 1


class _Index:
    """The positions of some of the values, by a counting sort."""

    def __init__(self, corpus: Corpus, vocabulary: Vocabulary, slots: list[Numbers]) -> None:
        is_wanted = np.zeros(len(vocabulary.values), np.bool_)
        for slot in slots:
            is_wanted[slot] = True
        self._edges = starts_of(vocabulary.frequencies * is_wanted)
        self._positions = np.empty(self._edges[-1], np.int64)
        if len(self._positions) == 0:
            return
        next_free, is_wanted_code = self._edges.copy(), vocabulary.by_code(is_wanted)
        for block in corpus.blocks(BLOCK_TOKENS):
            codes = vocabulary.codes[block.start : block.stop]
            _gather(codes, block.start, is_wanted_code, vocabulary.numbers, next_free, self._positions)

    def places(self, slot: Numbers) -> Positions:
        """The rising positions of these values."""
        runs = [self._positions[self._edges[number] : self._edges[number + 1]] for number in slot.tolist()]
        return runs[0] if len(runs) == 1 else np.sort(np.concatenate([self._positions[:0], *runs]))


@kernel(reads(int32), int64, reads(boolean), reads(int32), int64[::1], int64[::1])
def _gather(
    codes: Numbers,
    offset: int,
    is_wanted: NDArray[np.bool_],
    numbers: Numbers,
    next_free: Positions,
    positions: Positions,
) -> None:
    for i in range(len(codes)):
        code = np.uint32(codes[i])  # unsigned, which spares the test for a negative index
        if is_wanted[code]:
            positions[next_free[numbers[code]]] = offset + i
            next_free[numbers[code]] += 1


def _phrases_at(
    corpus: Corpus, vocabulary: Vocabulary, slots: list[Numbers], anchor: int, places: Positions, skips: bool
) -> Positions:
    """A column for each occurrence whose anchor is at one of these places, with the position of each word."""
    words = places[np.newaxis]
    before = [(-1, slot) for slot in reversed(slots[:anchor])]
    after = [(1, slot) for slot in slots[anchor + 1 :]]
    for direction, slot in before + after:
        beside = words[0 if direction < 0 else -1] + direction
        if skips:
            _pass_punctuation(vocabulary.codes, vocabulary.is_punctuation_code, direction, beside)
        fits = (beside >= 0) & (beside < len(corpus))
        fits &= np.isin(vocabulary.numbers_at(np.where(fits, beside, 0)), slot)
        words = np.vstack([beside[fits], words[:, fits]] if direction < 0 else [words[:, fits], beside[fits]])
    if len(slots) == 1:
        return words
    return words[:, words[-1] < sentences_of(corpus, words[0]).stops]


@kernel(reads(int32), reads(boolean), int64, int64[::1])
def _pass_punctuation(codes: Numbers, is_punctuation: NDArray[np.bool_], direction: int, places: Positions) -> None:
    """Move each place on to the nearest token that is no punctuation, or off the end."""
    for i in range(len(places)):
        while 0 <= places[i] < len(codes) and is_punctuation[codes[places[i]]]:
            places[i] += direction
