"""Find where listed phrases stand in a corpus, and choose among those that overlap."""

from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numba import int32, int64
from numpy.typing import NDArray

from lexsig.corpus.coded import Corpus
from lexsig.corpus.spelling import spelt
from lexsig.numerics.jit import kernel, reads
from lexsig.phrasing.levels import INTEGERS
from lexsig.phrasing.stream import GAP, positions_in, word_stream


class Spans(NamedTuple):
    """Runs of tokens that do not overlap, in the order of the text."""

    starts: NDArray[np.int64]
    lengths: NDArray[np.int64]

    def inner(self) -> NDArray[np.int64]:
        """The positions that are in a span, but not first."""
        return positions_in(self.starts + 1, self.lengths - 1)

    def firsts(self, tokens: int) -> NDArray[np.bool_]:
        """For each of so many tokens, whether a token starts there once the spans are merged."""
        is_first = np.ones(tokens, np.bool_)
        is_first[self.inner()] = False
        return is_first

    def merged_positions(self, positions: NDArray[np.int64]) -> NDArray[np.int64]:
        """Where these tokens, or the spans that hold them, stand once the spans are merged."""
        return positions - np.searchsorted(self.inner(), positions, side="right")


class Occurrences(NamedTuple):
    """Where phrases stand. A phrase's rank is its priority, from 0: longer first, then earlier in the list."""

    ranks: NDArray[np.int32]
    places: NDArray[np.int32]
    rows: NDArray[np.uint32]  # for each rank: the phrase's row in the list
    lengths: NDArray[np.int64]  # for each rank


class _Trie(NamedTuple):
    """Nodes below the size of the vocabulary are first words. Each later one is reached by one edge, in their order."""

    edge_starts: NDArray[np.int64]  # for each node, and last the number of edges
    edge_words: NDArray[np.int32]  # rising, among a node's edges
    ranks: NDArray[np.int32]  # for each node: the rank of the phrase that ends there, or -1


def chosen_spans(corpus: Corpus, token: str, phrases: pl.Series, barred: NDArray[np.bool_] | None = None) -> Spans:
    """The occurrences to merge: of longer phrases first, then of earlier ones in the list, then from the left.

    `barred` marks codes of the layer `token` that may join no phrase.
    """
    stream = word_stream(corpus, token, "keep")
    words = stream.words
    if barred is not None and barred.any():
        words = np.where(stream.beside(corpus, "token", barred), np.int32(GAP), words)
    found = occurrences(words, stream.values, phrases if corpus.lowercase is None else spelt(phrases, corpus.lowercase))
    by_priority = np.sort(found.ranks.astype(np.int64) << 32 | found.places)
    claims = np.zeros(len(words), np.int32)
    _claim(by_priority, found.lengths, claims)

    places = np.flatnonzero(claims > 0)
    gaps = corpus.sentence_starts + np.arange(len(corpus.sentence_starts))
    return Spans(places - np.searchsorted(gaps, places), claims[places].astype(np.int64))


def occurrences(words: NDArray[np.int32], values: pl.Series, phrases: pl.Series) -> Occurrences:
    """Every place in a stream's words where one of the phrases starts."""
    phrase_words, lengths, rows = _numbered(phrases, values)
    trie = _trie(phrase_words, lengths, len(values))
    matches = np.empty((len(words) // 2, 2), np.int32)
    while (count := _match(words, *trie, matches)) > len(matches):
        matches = np.empty((count, 2), np.int32)
    return Occurrences(matches[:count, 0], matches[:count, 1], rows, lengths)


def _numbered(phrases: pl.Series, values: pl.Series) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.uint32]]:
    """The words, end to end, the lengths and the rows of the phrases that could occur, in order of priority."""
    listed = pl.DataFrame({"word": phrases.str.extract_all(r"\S+")}).with_row_index("row")
    listed = listed.with_columns(n=pl.col("word").list.len()).filter(pl.col("n") > 1)
    listed = listed.sort("n", descending=True, maintain_order=True)
    lengths, rows = listed["n"].to_numpy().astype(np.int64), listed["row"].to_numpy()
    if listed.is_empty():
        return np.empty(0, np.int32), lengths, rows
    vocabulary = pl.DataFrame({"word": values.cast(pl.String), "number": np.arange(len(values), dtype=np.int32)})
    found = listed.select("word").explode("word").join(vocabulary, on="word", how="left", maintain_order="left")
    words = found["number"].fill_null(GAP).to_numpy()
    is_known = np.minimum.reduceat(words, np.cumsum(lengths) - lengths) != GAP
    return words[np.repeat(is_known, lengths)], lengths[is_known], rows[is_known]


def _trie(words: NDArray[np.int32], lengths: NDArray[np.int64], vocabulary: int) -> _Trie:
    starts = np.cumsum(lengths) - lengths
    nodes = words[starts].astype(np.int64)
    edges = [np.empty(0, np.int64)]  # each is its node · vocabulary + its word
    size = vocabulary
    for depth in range(1, lengths.max(initial=0)):
        going_on = slice(np.count_nonzero(lengths > depth))  # the longest phrases come first
        keys = nodes[going_on] * vocabulary + words[starts[going_on] + depth]
        distinct, children = np.unique(keys, return_inverse=True)
        nodes[going_on] = size + children
        edges.append(distinct)
        size += len(distinct)
    sources, edge_words = np.divmod(np.concatenate(edges), max(vocabulary, 1))
    ranks = np.full(size, -1, np.int32)
    ends, earliest = np.unique(nodes, return_index=True)
    ranks[ends] = earliest
    return _Trie(np.searchsorted(sources, np.arange(size + 1)), edge_words.astype(np.int32), ranks)


@kernel(INTEGERS, reads(int64), INTEGERS, INTEGERS, int32[:, ::1])
def _match(words: Any, edge_starts: Any, edge_words: Any, ranks: Any, matches: Any) -> int:
    """Count all occurrences, and note the rank and place of as many as there is room for."""
    vocabulary = len(ranks) - len(edge_words)
    count = 0
    for place in range(len(words)):
        node, ahead = words[place], place + 1
        while node != GAP and words[ahead] != GAP:
            edge, choices = edge_starts[node], edge_starts[node + 1] - edge_starts[node]
            while choices > 1:
                half = choices >> 1
                edge += half * (edge_words[edge + half] <= words[ahead])
                choices -= half
            if choices == 0 or edge_words[edge] != words[ahead]:
                break
            node, ahead = vocabulary + edge, ahead + 1
            if ranks[node] >= 0:
                if count < len(matches):
                    matches[count, 0], matches[count, 1] = ranks[node], place
                count += 1
    return count


@kernel(reads(int64), reads(int64), int32[::1])
def _claim(matches: Any, lengths: Any, claims: Any) -> None:
    """Take each match whose places are free: its first place gets its length, and the others -1."""
    for match in matches:
        place, length = match & 0xFFFFFFFF, lengths[match >> 32]
        # No earlier claim is shorter, so none can lie strictly inside this one.
        if claims[place] == 0 and claims[place + length - 1] == 0:
            for inside in range(place + 1, place + length):
                claims[inside] = -1
            claims[place] = length
