"""The pairs of different words that share a basket: a sentence or a document."""

import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexsig.corpus.coded import Corpus
from lexsig.counting import sample
from lexsig.counting.buckets import Occurrences, ranges_within
from lexsig.counting.groups import Codes, Groups, Integers
from lexsig.counting.margins import Margins, sum_by
from lexsig.counting.numbering import Numbering, Uses
from lexsig.counting.running_words import RunningWords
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
        firsts = self._members(block, 0)
        seconds = firsts if self._is_symmetric else self._members(block, 1)
        partner_starts = seconds.basket.searchsorted(firsts.basket, side="left")
        partners = seconds.basket.searchsorted(firsts.basket, side="right") - partner_starts
        edges = np.append(0, np.cumsum(partners))
        for batch in ranges_within(edges, range(len(partners)), sample.BLOCK_PAIRS):
            here = slice(batch.start, batch.stop)
            first, unit = (np.repeat(column[here], partners[here]) for column in (firsts.word, firsts.unit))
            shifts = np.repeat(partner_starts[here] - edges[here], partners[here])
            second = seconds.word[np.arange(edges[batch.start], edges[batch.stop]) + shifts]
            differ = first != second
            yield Occurrences(first[differ], second[differ], unit[differ])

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
        spans = np.repeat(np.arange(stop - start), np.diff(self._starts[start : stop + 1]))
        is_word = words >= 0
        distinct, baskets = np.unique((spans << 32 | units)[is_word], return_inverse=True)
        members = np.unique(baskets.astype(np.int64) << 32 | words[is_word])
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
