"""The union of each node's windows, as a sample of tokens."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from lexsig.corpus.coded import Corpus
from lexsig.corpus.spelling import spelt
from lexsig.counting.bucket_kernels import add_up
from lexsig.counting.buckets import Occurrences
from lexsig.counting.groups import BLOCK_TOKENS, Codes, Groups, Integers
from lexsig.counting.margins import Margins, Nodes
from lexsig.counting.numbering import Numbering, Uses
from lexsig.counting.running_words import RunningWords
from lexsig.counting.sample import Sample
from lexsig.search.matching import Matches, find_each
from lexsig.search.tags import Tags, WordTags, has_tag
from lexsig.search.windows import Window, tokens_of, windows_around

_MOST_BLOCKS_AT_ONCE = 16  # where matches are few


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
        self._has_tag = None if collocate_pos is None else has_tag(corpus, collocate_pos)
        self._running = RunningWords(self.corpus, groups, self._token, self._window.punctuation, [collocate_pos])
        self._labels = _labels(self.corpus, nodes, self._token)
        in_phrases = "keep" if self._window.punctuation == "keep" else "break"
        self._nodes, self._matches = _merged(find_each(self.corpus, self._labels, self._token, in_phrases, pos))
        tokens_a_match = len(corpus) // max(len(self._nodes), 1)
        self.block_tokens *= min(max(tokens_a_match, 2), _MOST_BLOCKS_AT_ONCE)

    def occurrences(self, block: range) -> Iterator[Occurrences]:
        batches = []
        for nodes, matches in self._rounds(block):
            neighbours = windows_around(self.corpus, matches, self._window, self._token)
            batches.append(self._as_pairs(nodes[neighbours.matches], neighbours.positions))
        if len(batches) > 1:
            first, second, unit = map(np.concatenate, zip(*batches, strict=True))
            order = np.argsort(unit, kind="stable")
            batches = [Occurrences(first[order], second[order], unit[order])]
        yield from batches

    def numberings(self) -> tuple[Numbering, Numbering]:
        firsts = Numbering.of(self._labels, self.groups, self._node_uses())
        return firsts, Numbering.of(self.layer.values, self.groups, self._tokens())

    def margins(self, of_pairs: Margins) -> Margins:
        firsts, seconds, unit_groups = of_pairs.firsts, of_pairs.seconds, of_pairs.unit_groups
        both = np.zeros(2 * len(seconds), np.int64)
        unit_sizes = np.zeros(len(unit_groups), np.int64)
        for words, units in self._tokens():
            codes = seconds.encode(words, units, unit_groups)
            add_up(codes, codes, units, both, unit_sizes)
        f2 = both[::2].copy()
        return dataclasses.replace(of_pairs, f2=f2, unit_sizes=unit_sizes, nodes=self._node_totals(firsts, seconds))

    def _rounds(self, block: range) -> Iterator[tuple[Codes, Matches]]:
        """A block's matches, with the node of each, in rounds that have one node's for any sentence.

        Windows end with their sentence, so a round is like the matches of one node, and thousands cost little more.
        """
        starts = self.corpus.sentence_starts
        here = slice(*self._matches.starts.searchsorted(starts[starts.searchsorted([block.start, block.stop])]))
        nodes, matches = self._nodes[here], Matches(self._matches.starts[here], self._matches.stops[here])
        if len(nodes) == 0:
            return
        if len(self._labels) == 1:
            yield nodes, matches
            return
        sentences = starts.searchsorted(matches.starts, side="right").astype(np.int64)
        uses, places = np.unique(sentences << 32 | nodes, return_inverse=True)
        rounds = places - uses.searchsorted(sentences << 32)
        for chosen in np.split(np.argsort(rounds, kind="stable"), np.cumsum(np.bincount(rounds))[:-1]):
            yield nodes[chosen], matches.take(chosen)

    def _as_pairs(self, nodes: Codes, positions: Integers) -> Occurrences:
        """Each node with the token beside it, if that could be a collocate."""
        if self._has_tag is not None:
            fits = self._has_tag[self.corpus.layer("pos").codes[positions]]
            nodes, positions = nodes[fits], positions[fits]
        return Occurrences(nodes, self.layer.numbers[self.layer.codes[positions]], self.groups.units_at(positions))

    def _node_uses(self) -> Uses:
        return [(self._nodes, self.groups.units_at(self._matches.starts))]

    def _tokens(self) -> Uses:
        """All that could be collocates."""
        for block in self.corpus.blocks(BLOCK_TOKENS):
            words = self._running.words(block, 0)
            places = np.flatnonzero(words >= 0)
            yield words.take(places), self.groups.units_at(places + block.start)

    def _node_totals(self, firsts: Numbering, seconds: Numbering) -> Nodes:
        unit_groups, pairs, tokens = self.groups.unit_groups, [], []
        for block in self.blocks():
            for nodes, matches in self._rounds(block):
                positions = tokens_of(self.corpus, matches, self._window, self._token)
                own = self._as_pairs(nodes[matches.starts.searchsorted(positions, side="right") - 1], positions)
                first, second, _ = self.encoded(own, firsts, seconds)
                distinct, counts = np.unique(first.astype(np.int64) << 32 | second, return_counts=True)
                pairs.append(distinct)
                tokens.append(counts)
        return Nodes.summed(firsts.totals(self._node_uses(), unit_groups), pairs, tokens)


def _labels(corpus: Corpus, nodes: Sequence[object], token: str) -> pl.Series:
    """The distinct nodes in order, spelt as the corpus would have them."""
    words = corpus.layer(token).values
    labels = pl.Series([str(node) for node in nodes], dtype=pl.String)
    if words.dtype.is_numeric():
        numbers = labels.cast(words.dtype, strict=False)
        labels = labels if numbers.has_nulls() else numbers
    elif corpus.lowercase is not None:
        is_there = labels.is_in(words.filter(words.is_in(labels.implode())).implode())
        labels = labels.zip_with(is_there, spelt(labels, corpus.lowercase))
    return labels.unique().sort()


def _merged(each_node: Iterable[Matches]) -> tuple[Codes, Matches]:
    """All matches in running order, and the node of each."""
    nothing = np.empty(0, np.int64)
    starts, stops = zip(Matches(nothing, nothing), *each_node, strict=True)
    nodes = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), [len(part) for part in starts[1:]])
    matches = Matches(np.concatenate(starts), np.concatenate(stops))
    order = np.argsort(matches.starts, kind="stable")
    return nodes[order], matches.take(order)
