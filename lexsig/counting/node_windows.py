"""The union of each node's windows, as a sample of tokens."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from lexsig.corpus.coded import Corpus
from lexsig.counting.buckets import Occurrences
from lexsig.counting.groups import Groups, Integers
from lexsig.counting.margins import Margins, Nodes
from lexsig.counting.numbering import Numbering, Uses
from lexsig.counting.running_words import RunningWords
from lexsig.counting.sample import Sample
from lexsig.search.matching import Matches, find_each
from lexsig.search.tags import Tags, WordTags, has_tag
from lexsig.search.vocabulary import vocabulary_of
from lexsig.search.windows import Window, tokens_of, windows_around

_BLOCKS_AT_ONCE = 8  # each node has a cost in every block, however rare it is


class Surroundings(NamedTuple):
    """Which tokens are a node, and which are its collocates."""

    window: Window
    token: str
    pos: WordTags | None
    collocate_pos: Tags | None


class NodeWindows(Sample):
    """A window belongs to the block in which its sentence starts, so that windows which overlap stay together."""

    names = ("node", "collocate")

    def __init__(self, corpus: Corpus, groups: Groups, nodes: Sequence[object], surroundings: Surroundings) -> None:
        self._window, self._token, pos, collocate_pos = surroundings
        super().__init__(corpus, groups, self._token)
        self.block_tokens *= _BLOCKS_AT_ONCE
        self._nodes = _labels(self.corpus, nodes, self._token)
        in_phrases = "keep" if self._window.punctuation == "keep" else "break"
        self._matches = list(find_each(self.corpus, self._nodes.to_list(), self._token, in_phrases, pos))
        self._has_tag = None if collocate_pos is None else has_tag(corpus, collocate_pos)
        self._running = RunningWords(self.corpus, groups, self._token, self._window.punctuation, [collocate_pos])

    def occurrences(self, block: range) -> Iterator[Occurrences]:
        for node, matches in self._matches_in(block):
            yield self._as_pairs(node, windows_around(self.corpus, matches, self._window, self._token).positions)

    def numberings(self) -> tuple[Numbering, Numbering]:
        firsts = Numbering.of(self._nodes, self.groups, self._node_uses())
        return firsts, Numbering.of(self.layer.values, self.groups, self._tokens())

    def margins(self, of_pairs: Margins) -> Margins:
        firsts, seconds, unit_groups = of_pairs.firsts, of_pairs.seconds, of_pairs.unit_groups
        f2, unit_sizes = np.zeros(len(seconds), np.int64), np.zeros(len(unit_groups), np.int64)
        for words, units in self._tokens():
            np.add.at(f2, seconds.encode(words, units, unit_groups), 1)
            np.add.at(unit_sizes, units, 1)
        return dataclasses.replace(of_pairs, f2=f2, unit_sizes=unit_sizes, nodes=self._node_totals(firsts, seconds))

    def _matches_in(self, block: range) -> Iterator[tuple[int, Matches]]:
        starts = self.corpus.sentence_starts
        edges = starts[starts.searchsorted([block.start, block.stop])]
        for node, matches in enumerate(self._matches):
            start, stop = matches.starts.searchsorted(edges)
            if start < stop:
                yield node, Matches(matches.starts[start:stop], matches.stops[start:stop])

    def _as_pairs(self, node: int, positions: Integers) -> Occurrences:
        """The node with each of these tokens that could be a collocate."""
        if self._has_tag is not None:
            positions = positions[self._has_tag[self.corpus.layer("pos").codes[positions]]]
        words = self.layer.numbers[self.layer.codes[positions]]
        return Occurrences(np.full(len(words), node, np.int32), words, self.groups.units_at(positions))

    def _node_uses(self) -> Uses:
        for node, matches in enumerate(self._matches):
            yield np.full(len(matches.starts), node, np.int32), self.groups.units_at(matches.starts)

    def _tokens(self) -> Uses:
        """All that could be collocates."""
        for block in self.blocks():
            words = self._running.words(block, 0)
            yield words[words >= 0], self.groups.units_in(block)[words >= 0]

    def _node_totals(self, firsts: Numbering, seconds: Numbering) -> Nodes:
        unit_groups, pairs, tokens = self.groups.unit_groups, [], []
        for block in self.blocks():
            for node, matches in self._matches_in(block):
                own = self._as_pairs(node, tokens_of(self.corpus, matches, self._window, self._token))
                first, second, _ = self.encoded(own, firsts, seconds)
                distinct, counts = np.unique(first.astype(np.int64) << 32 | second, return_counts=True)
                pairs.append(distinct)
                tokens.append(counts)
        return Nodes.summed(firsts.totals(self._node_uses(), unit_groups), pairs, tokens)


def _labels(corpus: Corpus, nodes: Sequence[object], token: str) -> pl.Series:
    """The distinct nodes in order, spelt as the corpus would have them."""
    vocabulary = vocabulary_of(corpus, token)
    labels = pl.Series([str(node) for node in nodes], dtype=pl.String)
    if vocabulary.values.dtype.is_numeric():
        numbers = pl.Series(list(nodes), strict=False).cast(vocabulary.values.dtype, strict=False)
        return (labels if numbers.has_nulls() else numbers).unique().sort()
    spelt = [label if len(vocabulary.exactly(label)) else corpus.spelt(label) for label in labels]
    return pl.Series(spelt, dtype=pl.String).unique().sort()
