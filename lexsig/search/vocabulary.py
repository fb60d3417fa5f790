"""What a search needs to know about a layer's values, worked out once for each corpus."""

import bisect
import functools
import re
import weakref
from typing import Any

import numpy as np
import polars as pl
from numba import int32, int64
from numpy.typing import NDArray

from lexsig.corpus.coded import NO_VALUE, Corpus
from lexsig.corpus.spelling import is_word
from lexsig.numerics.jit import kernel, reads

BLOCK_TOKENS = 2**22
WILDCARD = "*"

Numbers = NDArray[np.int32]
Positions = NDArray[np.int64]

_KNOWN: weakref.WeakKeyDictionary[Corpus, dict[str, "Vocabulary"]] = weakref.WeakKeyDictionary()


class Vocabulary:
    """A layer of a corpus, with the frequency of each value and which of them are punctuation."""

    def __init__(self, corpus: Corpus, name: str) -> None:
        layer = corpus.layer(name)
        self.codes, self.numbers, self.values = layer.codes, layer.numbers, layer.values
        self._are_words = layer.are_words
        self._corpus = weakref.proxy(corpus)

    @functools.cached_property
    def frequencies(self) -> NDArray[np.int64]:
        """How many tokens have each value."""
        by_code = np.zeros(len(self.numbers), np.int64)
        for block in self._corpus.blocks(BLOCK_TOKENS):
            _tally(self.codes[block.start : block.stop], by_code)
        return np.bincount(self.numbers[self.has_value], by_code[self.has_value], len(self.values)).astype(np.int64)

    @functools.cached_property
    def is_word(self) -> NDArray[np.bool_]:
        """For each value: whether it has a letter or a digit."""
        return is_word(self.values).to_numpy() if self._are_words is None else self._are_words

    @functools.cached_property
    def is_punctuation_code(self) -> NDArray[np.bool_]:
        """For each code. A null token is no punctuation."""
        return self.by_code(~self.is_word)

    @functools.cached_property
    def is_word_code(self) -> NDArray[np.bool_]:
        """For each code. A null token is no word."""
        return self.by_code(self.is_word)

    @functools.cached_property
    def has_value(self) -> NDArray[np.bool_]:
        """For each code: whether it is not null."""
        return np.not_equal(self.numbers, NO_VALUE)

    def by_code(self, by_value: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """A flag for each value as a flag for each code, false for null tokens."""
        flags: NDArray[np.bool_] = np.append(by_value, False).take(self.numbers)  # NO_VALUE is the last place
        return flags

    def numbers_at(self, positions: Positions) -> Numbers:
        """The value of each of these tokens, or NO_VALUE."""
        return self.numbers[self.codes[positions]]

    def exactly(self, value: object) -> Numbers:
        """The number of this value, if it is there."""
        is_alike = isinstance(value, str) and self.values.dtype == pl.String
        wanted: Any = value if is_alike else pl.Series([value]).cast(self.values.dtype, strict=False).item()
        lost_its_fraction = isinstance(value, float) and self.values.dtype.is_integer() and not value.is_integer()
        if wanted is None or lost_its_fraction:
            return np.empty(0, np.int32)
        place = bisect.bisect_left(self.values, wanted)  # Python orders strings as their UTF-8 bytes are ordered
        is_there = place < len(self.values) and self.values[place] == wanted
        return np.array([place] if is_there else [], np.int32)

    def fitting(self, pattern: str) -> Numbers:
        """The numbers of the values that fit a pattern, in which `*` is any run of characters."""
        parts = [pl.escape_regex(part) for part in re.split(r"\*+", pattern)]
        fits = self.values.cast(pl.String).str.contains(f"(?s)^{'.*'.join(parts)}$")
        return fits.arg_true().to_numpy().astype(np.int32)


def vocabulary_of(corpus: Corpus, name: str) -> Vocabulary:
    """The layer of this name."""
    known = _KNOWN.setdefault(corpus, {})
    if name not in known:
        known[name] = Vocabulary(corpus, name)
    return known[name]


@kernel(reads(int32), int64[::1])
def _tally(codes: Numbers, counts: NDArray[np.int64]) -> None:
    """numpy's `bincount` first copies the codes to 64 bits, and takes three times as long."""
    for code in codes:
        counts[np.uint32(code)] += 1
