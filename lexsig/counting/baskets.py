"""The pairs of different words that share a basket: a sentence or a document."""

import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from numba import int32, int64

from lexsig.corpus.arrays import starts_of
from lexsig.corpus.coded import Corpus
from lexsig.counting import sample
from lexsig.counting.buckets import Occurrences, ranges_within
from lexsig.counting.groups import Codes, Groups, Integers
from lexsig.counting.margins import Margins, sum_by
from lexsig.counting.numbering import Numbering, Uses
from lexsig.counting.running_words import RunningWords
from lexsig.numerics.jit import kernel, reads
from lexsig.search.tags import Tags


class _Members(NamedTuple):
    """The distinct words of some baskets, sorted by basket."""

    basket: Integers
    word: Codes
    unit: Codes


class Baskets(sample.Sample):
    """A basket is a sentence's or a document's part in one group. It belongs to the block in which that starts."""

    def __init__(
        self, corpus: Corpus, groups: Groups, token: str, punctuation: str, tags: list[Tags | None], within: str
    ) -> None:
        if within == "doc" and not corpus.has_documents:
            raise ValueError("within='doc' needs documents; name their column with doc=")
        super().__init__(corpus, groups, token)
        self._running = RunningWords(corpus, groups, token, punctuation, tags)
        self._is_symmetric = tags[0] == tags[1]
        self._are_documents = within == "doc"
        self._starts = corpus.document_starts if self._are_documents else corpus.sentence_starts

    def occurrences(self, block: range) -> Iterator[Occurrences]:
        words = Numbering(self.layer.values)
        return self.coded_occurrences(block, words, words, range(len(words)))

    def coded_occurrences(
        self, block: range, firsts: Numbering, seconds: Numbering, wanted: range
    ) -> Iterator[Occurrences]:
        """Pairs far outnumber words, so the words are coded and chosen before they are paired."""
        members = self._members(block, 0)
        partners = members if self._is_symmetric else self._members(block, 1)
        codes = firsts.encode(members.word, members.unit, self.groups.unit_groups)
        partner_codes = seconds.encode(partners.word, partners.unit, self.groups.unit_groups)
        starts, stops = (partners.basket.searchsorted(members.basket, side) for side in ("left", "right"))
        stops = np.where((wanted.start <= codes) & (codes < wanted.stop), stops, starts)
        edges = starts_of(stops - starts)
        for batch in ranges_within(edges, range(len(codes)), sample.BLOCK_PAIRS):
            chosen = (column[batch.start : batch.stop] for column in (members.word, codes, members.unit, starts, stops))
            pairs = np.empty((3, edges[batch.stop] - edges[batch.start]), np.int32)
            found = _list_pairs(*chosen, partners.word, partner_codes, pairs)
            yield Occurrences(*pairs[:, :found])

    def numberings(self) -> tuple[Numbering, Numbering]:
        words = self.layer.values
        return Numbering.of(words, self.groups, self._uses(0)), Numbering.of(words, self.groups, self._uses(1))

    def margins(self, of_pairs: Margins) -> Margins:
        f1 = of_pairs.firsts.totals(self._uses(0), of_pairs.unit_groups)
        f2 = f1 if self._is_symmetric else of_pairs.seconds.totals(self._uses(1), of_pairs.unit_groups)
        return dataclasses.replace(of_pairs, f1=f1, f2=f2, unit_sizes=self._baskets_by_unit(), has_diagonal=False)

    def _members(self, block: range, place: int) -> _Members:
        start, stop = self._starts.searchsorted([block.start, block.stop])
        whole = range(self._starts[start], self._starts[stop])
        words, units = self._running.words(whole, place), self.groups.units_in(whole)
        spans = np.repeat(np.arange(stop - start, dtype=np.int64), np.diff(self._starts[start : stop + 1]))
        is_word = words >= 0
        distinct, baskets = np.unique((spans << 32 | units)[is_word], return_inverse=True)
        members = pl.Series(baskets.astype(np.int64) << 32 | words[is_word]).unique().sort().to_numpy()
        basket = distinct[members >> 32]
        return _Members(basket, members.astype(np.int32), basket.astype(np.int32))

    def _uses(self, place: int) -> Uses:
        for block in self.blocks():
            members = self._members(block, place)
            yield members.word, members.unit

    def _baskets_by_unit(self) -> Integers:
        units = len(self.groups.unit_groups)
        if self._are_documents:
            return np.ones(units, np.int64)
        parts = self.corpus.sentence_starts[:-1]  # these are cut where the group changes
        sentences = self._starts.searchsorted(parts, side="right").astype(np.int64)
        return sum_by(np.unique(sentences << 32 | self.groups.units_at(parts)) & 0xFFFFFFFF, 1, units)


@kernel(*[reads(int32)] * 3, reads(int64), reads(int64), reads(int32), reads(int32), int32[:, ::1])
def _list_pairs(
    words: Codes,
    codes: Codes,
    units: Codes,
    starts: Integers,
    stops: Integers,
    partner_words: Codes,
    partner_codes: Codes,
    pairs: Codes,
) -> int:
    """Pair each word with the partners from its start up to its stop, but not with itself."""
    found = 0
    for i in range(len(words)):
        for j in range(starts[i], stops[i]):
            partner, row = np.uint64(j), np.uint64(found)
            pairs[0, row], pairs[1, row], pairs[2, row] = codes[i], partner_codes[partner], units[i]
            found += words[i] != partner_words[partner]
    return found
