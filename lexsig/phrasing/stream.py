"""A corpus as one array of words, with a gap wherever no n-gram may cross."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.arrays import starts_of
from lexsig.corpus.coded import NO_VALUE, Corpus, Layer
from lexsig.counting.groups import BLOCK_TOKENS, Groups
from lexsig.search.vocabulary import vocabulary_of

GAP = -1
MOST_PLACES = 2**31 - 1

_SKIPPED = -2

Number = TypeVar("Number", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Stream:
    """Word numbers in the order of the text. It starts and ends with a gap, so no kernel needs to check its ends."""

    words: NDArray[np.int32]  # at each place: a row of `values`, or GAP
    values: pl.Series
    groups: Groups
    run_starts: NDArray[np.int64]  # the place of each of the groups' runs, and last the length of `words`
    skipped: NDArray[np.int64]  # the punctuation that was left out, as places before it was

    def beside(self, corpus: Corpus, layer: str, by_code: NDArray[Number]) -> NDArray[Number]:
        """For each place, what `by_code` says of its code in another layer. It means nothing at a gap."""
        return np.delete(_laid_out(corpus, layer, by_code), self.skipped)

    def slots(self, n: int) -> NDArray[np.int64]:
        """For each unit of the groups, the number of places where n words follow one another."""
        distances, first_gaps = self._stretches
        has_gaps = np.diff(first_gaps) > 0
        in_runs = np.add.reduceat(np.maximum(distances, n) - n, first_gaps[:-1][has_gaps], dtype=np.int64)
        return np.bincount(self.groups.run_units[has_gaps], in_runs, len(self.groups.unit_groups)).astype(np.int64)

    def group_numbers(self) -> NDArray[np.int32]:
        """The group of each place."""
        return np.repeat(self.groups.unit_groups[self.groups.run_units], np.diff(self.run_starts))

    def groups_at(self, places: NDArray[np.int32]) -> NDArray[np.int32]:
        """The group of some places."""
        return self.groups.unit_groups[self.groups.run_units[np.searchsorted(self.run_starts, places, "right") - 1]]

    def alphabetical(self, places: NDArray[np.int32], n: int) -> NDArray[np.uint32]:
        """The order that sorts the n-grams at these places, word by word."""
        words = pl.DataFrame({str(offset): self.words[places + offset] for offset in range(n)})
        return words.select(pl.arg_sort_by(words.columns)).to_series().to_numpy()

    def spelt(self, places: NDArray[np.int32], lengths: NDArray[np.int64]) -> pl.Series:
        """So many words from each of these places on, with spaces between them."""
        return joined(self.values, self.words, places, lengths, " ")

    @cached_property
    def gaps(self) -> NDArray[np.int64]:
        """The places that hold no word."""
        return np.flatnonzero(self.words == GAP)

    @cached_property
    def _stretches(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """For each gap but the last, how far it is to the next. And for each run, its first gap."""
        distances = np.subtract(self.gaps[1:], self.gaps[:-1], dtype=np.int32)
        return distances, np.searchsorted(self.gaps[:-1], self.run_starts)


def word_stream(
    corpus: Corpus, token: str, punctuation: str = "break", groups: Groups | None = None, spaces_break: bool = False
) -> Stream:
    """The words of a layer. Sentence ends and nulls are gaps, and `punctuation` is "break", "skip" or "keep".

    With `groups`, the corpus must be one that they have `separated`.
    """
    groups = Groups.of(corpus, by=()) if groups is None else groups
    layer = corpus.layer(token)
    word_of_value = np.arange(len(layer.values), dtype=np.int32)
    if punctuation != "keep":
        word_of_value[~vocabulary_of(corpus, token).is_word] = _SKIPPED if punctuation == "skip" else GAP
    if spaces_break:
        word_of_value[layer.values.cast(pl.String).str.contains(r"\s").to_numpy()] = GAP
    word_of_code = np.full(len(layer.numbers), GAP, np.int32)
    has_value = layer.numbers != NO_VALUE
    word_of_code[has_value] = word_of_value[layer.numbers[has_value]]

    words = _laid_out(corpus, token, word_of_code)
    run_starts = groups.run_starts + np.searchsorted(corpus.sentence_starts, groups.run_starts)
    run_starts[-1] = len(words)
    if punctuation != "skip":
        return Stream(words, layer.values, groups, run_starts, np.empty(0, np.int64))
    skipped = np.flatnonzero(words == _SKIPPED)
    run_starts -= np.searchsorted(skipped, run_starts)
    return Stream(np.delete(words, skipped), layer.values, groups, run_starts, skipped)


def values_by_code(layer: Layer) -> pl.Series:
    """What each of a layer's codes stands for."""
    return layer._replace(codes=np.arange(len(layer.numbers), dtype=np.int32)).column()


def joined(
    values: pl.Series, codes: NDArray[np.integer], starts: NDArray[np.integer], lengths: NDArray[np.integer], by: str
) -> pl.Series:
    """For each span of `codes`, its values as one string. Nulls are left out, and a span of only those is null."""
    import pyarrow as pa
    import pyarrow.compute

    words = values.cast(pl.String).gather(codes[positions_in(starts, lengths)])
    offsets = starts_of(lengths)
    if words.has_nulls():
        offsets -= np.searchsorted(words.is_null().arg_true().to_numpy(), offsets)
    strings = words.drop_nulls().rechunk().to_arrow(compat_level=pl.CompatLevel.oldest())
    lists = pa.LargeListArray.from_arrays(offsets, strings, mask=pa.array(np.diff(offsets) == 0))
    return pl.Series(pyarrow.compute.binary_join(lists, pa.scalar(by, pa.large_string())))


def positions_in(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    """The positions of some spans, end to end."""
    before = np.cumsum(lengths, dtype=np.int64) - lengths
    return np.asarray(np.arange(lengths.sum(), dtype=np.int64) + np.repeat(starts - before, lengths))


def _laid_out(corpus: Corpus, layer: str, by_code: NDArray[Number]) -> NDArray[Number]:
    """What `by_code` says of each token, with a gap before each sentence and after the last."""
    size = len(corpus) + len(corpus.sentence_starts)
    if size > MOST_PLACES:
        raise ValueError(f"n-grams are counted in up to {MOST_PLACES:,} tokens and sentence ends, not {size:,}")
    codes = corpus.layer(layer).codes
    places = np.empty(size, by_code.dtype)
    places[-1] = GAP
    for block in corpus.blocks(BLOCK_TOKENS):
        first, last = np.searchsorted(corpus.sentence_starts, [block.start, block.stop])
        breaks = corpus.sentence_starts[first:last] - block.start
        tokens = by_code.take(codes[block.start : block.stop])
        places[block.start + first : block.stop + last] = np.insert(tokens, breaks, GAP)
    return places
