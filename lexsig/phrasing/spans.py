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
from lexsig.phrasing.stream import GAP, word_stream


class Spans(NamedTuple):
    """Runs of tokens that do not overlap, in the order of the text."""

    starts: NDArray[np.int64]
    lengths: NDArray[np.int64]


class _Trie(NamedTuple):
    """Nodes below the size of the vocabulary are first words. Each later one is reached by one edge, in their order."""

    edge_starts: NDArray[np.int64]  # for each node, and last the number of edges
    edge_words: NDArray[np.int32]  # rising, among a node's edges
    ranks: NDArray[np.int32]  # for each node: the priority of the phrase that ends there, from 0, or -1


def chosen_spans(corpus: Corpus, token: str, phrases: pl.Series, barred: NDArray[np.bool_] | None = None) -> Spans:
    """The occurrences to merge: of longer phrases first, then of earlier ones in the list, then from the left.

    `barred` marks codes of the layer `token` that may join no phrase.
    """
    stream = word_stream(corpus, token, "keep")
    words = stream.words
    if barred is not None and barred.any():
        words = np.where(stream.beside(corpus, "token", barred), np.int32(GAP), words)
    phrase_words, lengths = _numbered(phrases, stream.values, corpus.lowercase)
    trie = _trie(phrase_words, lengths, len(stream.values))

    matches = np.empty((len(words) // 4, 2), np.int32)
    while (count := _match(words, *trie, matches)) > len(matches):
        matches = np.empty((count, 2), np.int32)
    by_priority = np.sort(matches[:count, 0].astype(np.int64) << 32 | matches[:count, 1])
    claims = np.zeros(len(words), np.int32)
    _claim(by_priority, lengths, claims)

    places = np.flatnonzero(claims > 0)
    gaps = corpus.sentence_starts + np.arange(len(corpus.sentence_starts))
    return Spans(places - np.searchsorted(gaps, places), claims[places].astype(np.int64))


def _numbered(
    phrases: pl.Series, values: pl.Series, lowercase: bool | None
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The words, end to end, and the lengths, of the phrases that could occur, in order of priority."""
    if lowercase is not None:
        phrases = spelt(phrases, lowercase)
    listed = pl.DataFrame({"word": phrases.str.extract_all(r"\S+")}).with_columns(n=pl.col("word").list.len())
    listed = listed.filter(pl.col("n") > 1).sort("n", descending=True, maintain_order=True)
    lengths = listed["n"].to_numpy().astype(np.int64)
    vocabulary = pl.DataFrame({"word": values.cast(pl.String), "number": np.arange(len(values), dtype=np.int32)})
    if listed.is_empty():
        return np.empty(0, np.int32), lengths
    found = listed.select("word").explode("word").join(vocabulary, on="word", how="left", maintain_order="left")
    words = found["number"].fill_null(GAP).to_numpy()
    is_known = np.minimum.reduceat(words, np.cumsum(lengths) - lengths) != GAP
    return words[np.repeat(is_known, lengths)], lengths[is_known]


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
