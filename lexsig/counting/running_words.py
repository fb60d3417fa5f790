"""A corpus as the words that may pair, for the counters that look at neighbours."""

from typing import NamedTuple

import numpy as np

from lexsig.corpus.coded import NO_VALUE, Corpus
from lexsig.counting.groups import Codes, Groups, Integers, overlapping
from lexsig.counting.taking import items_at
from lexsig.search.tags import Tags, has_tag
from lexsig.search.vocabulary import vocabulary_of
from lexsig.search.windows import reach

GAP = NO_VALUE  # a token that takes up a place, but is in no pair
SKIPPED = -2  # a token that takes up no place


class Stretch(NamedTuple):
    """Some sentences, of which the outer two may be cut short."""

    edges: Integers  # of the sentences, from 0
    units: Codes  # for each sentence
    first_codes: Codes  # for each token, as the first word of a pair
    second_codes: Codes
    numbers: Codes  # for each code: its word, GAP or SKIPPED


class RunningWords:
    """Punctuation is a gap, is skipped, or is kept as a word. A word without the tag of its place is a gap there."""

    def __init__(self, corpus: Corpus, groups: Groups, token: str, punctuation: str, tags: list[Tags | None]) -> None:
        self._corpus, self._groups = corpus, groups
        vocabulary = vocabulary_of(corpus, token)
        self._codes = vocabulary.codes
        self._numbers = np.append(vocabulary.numbers, np.int32(GAP))  # one more code, for the wrong tag
        if punctuation != "keep":
            self._numbers[:-1][vocabulary.is_punctuation_code] = SKIPPED if punctuation == "skip" else GAP
        self._is_skipped = self._numbers == SKIPPED
        self._has_tags = [None if wanted is None else has_tag(corpus, wanted) for wanted in tags]

    def with_context(self, block: range, words: int) -> range:
        """The block, and so many words before it from the same sentence."""
        starts = self._corpus.sentence_starts
        sentence = int(starts.searchsorted(block.start, side="right")) - 1
        if starts[sentence] == block.start:
            return block
        edge = np.array([block.start], np.int64)
        start = reach(self._codes, self._is_skipped, edge, starts[sentence : sentence + 1], words, direction=-1)
        return range(int(start[0]), block.stop)

    def stretch(self, block: range) -> Stretch:
        """The tokens of a block, for a kernel."""
        _, edges = overlapping(self._corpus.sentence_starts, block)
        units = self._groups.units_at(edges[:-1])
        return Stretch(edges - block.start, units, self._codes_in(block, 0), self._codes_in(block, 1), self._numbers)

    def words(self, block: range, place: int) -> Codes:
        """For each token, its number as the first (0) or second (1) word of a pair, or less than 0."""
        return items_at(self._numbers, self._codes_in(block, place))

    def both_words(self, block: range) -> tuple[Codes, Codes]:
        """`words` for both places."""
        first = self.words(block, 0)
        return first, first if all(tags is None for tags in self._has_tags) else self.words(block, 1)

    def _codes_in(self, block: range, place: int) -> Codes:
        codes, has_tags = self._codes[block.start : block.stop], self._has_tags[place]
        if has_tags is None:
            return codes
        stays = has_tags[self._corpus.layer("pos").codes[block.start : block.stop]] | self._is_skipped[codes]
        return np.where(stays, codes, np.int32(len(self._numbers) - 1))
