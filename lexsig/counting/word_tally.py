"""Count a corpus's words by document, in two passes: one to make room for each word's entries, one to fill them."""

from typing import Any, NamedTuple

import numba
import numpy as np

from lexsig.corpus.arrays import starts_of
from lexsig.corpus.coded import NO_VALUE, Corpus, Layer
from lexsig.corpus.machine import AHEAD, prefetch
from lexsig.counting.groups import overlapping
from lexsig.counting.taking import items_at
from lexsig.documents.entries import INTEGERS, NUMBERS, Entries, Flags, Floats, Integers, Numbers, read_only
from lexsig.numerics.jit import kernel, reads

_BLOCK = 2**20


class _Tokens(NamedTuple):
    """A block of them."""

    words: Numbers  # for each token: its word, or NO_VALUE if it is none
    tags: Numbers  # for each token; empty where any tag will do
    is_wanted: Flags  # for each tag
    document_starts: Integers


class _Tally(NamedTuple):
    places: Integers  # for each word: its latest entry, and that entry's document
    docs: Numbers  # empty in the first pass
    counts: Floats
    lengths: Floats


def tally_words(corpus: Corpus, layer: Layer, is_word: Flags, wanted_tags: Flags | None) -> tuple[Entries, Floats]:
    """The entries of each of the layer's values, and each document's number of words, whatever their tags."""
    numbers = np.where(np.append(is_word, False)[layer.numbers], layer.numbers, NO_VALUE).astype(np.int32)
    tags, is_wanted = np.empty(0, np.int32), np.empty(0, np.bool_)
    if wanted_tags is not None:
        tags, is_wanted = corpus.layer("pos").codes, wanted_tags

    def one_pass(starts: Integers) -> _Tally:
        places = np.column_stack([starts[:-1] - 1, np.full(len(is_word), -1, np.int64)])
        tally = _Tally(places, np.empty(starts[-1], np.int32), np.zeros(starts[-1]), np.zeros(corpus.documents.height))
        for block in corpus.blocks(_BLOCK):
            docs, edges = overlapping(corpus.document_starts, block)
            span = slice(block.start, block.stop)
            tokens = _Tokens(items_at(numbers, layer.codes[span]), tags[span], is_wanted, edges - block.start)
            _tally(read_only(tokens), docs.start, tally)
        return tally

    starts = starts_of(one_pass(np.zeros(len(is_word) + 1, np.int64)).places[:, 0] + 1)
    tally = one_pass(starts)
    return Entries(starts, tally.docs, tally.counts), tally.lengths


@kernel(
    numba.types.NamedTuple([NUMBERS, NUMBERS, reads(numba.boolean), INTEGERS], _Tokens),
    numba.int64,
    numba.types.NamedTuple([numba.int64[:, ::1], numba.int32[::1], numba.float64[::1], numba.float64[::1]], _Tally),
)
def _tally(tokens: Any, first_doc: int, tally: Any) -> None:
    words, places = tokens.words, tally.places
    for run in range(len(tokens.document_starts) - 1):
        doc, length = first_doc + run, 0
        for position in range(tokens.document_starts[run], tokens.document_starts[run + 1]):
            prefetch(places, 2 * words[np.uint64(min(position + 2 * AHEAD, len(words) - 1))])
            if len(tally.docs):
                later = places[np.uint32(max(words[np.uint64(min(position + AHEAD, len(words) - 1))], 0)), 0] + 1
                prefetch(tally.docs, later)
                prefetch(tally.counts, later)
            word = words[np.uint64(position)]
            if word == NO_VALUE:
                continue
            length += 1
            if len(tokens.tags) and not tokens.is_wanted[tokens.tags[position]]:
                continue
            entry = places[np.uint32(word), 0] + (places[np.uint32(word), 1] != doc)
            places[np.uint32(word), 0], places[np.uint32(word), 1] = entry, doc
            if len(tally.docs):
                tally.docs[np.uint64(entry)] = doc
                tally.counts[np.uint64(entry)] += 1.0
        tally.lengths[doc] += length
