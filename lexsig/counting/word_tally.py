"""Count a corpus's words by document, in two passes: one to make room for each word's entries, one to fill them."""

from typing import Any, NamedTuple

import numba
import numpy as np

from lexsig.corpus.arrays import starts_of
from lexsig.corpus.coded import NO_VALUE, Corpus, Layer
from lexsig.documents.entries import INTEGERS, NUMBERS, Entries, Flags, Floats, Integers, Numbers, read_only
from lexsig.numerics.jit import kernel, reads

_BLOCK = 2**21


class _Tokens(NamedTuple):
    codes: Numbers
    numbers: Numbers  # for each code: its word, or NO_VALUE if it is none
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
    tokens = read_only(_Tokens(layer.codes, numbers, tags, is_wanted, corpus.document_starts))

    def one_pass(starts: Integers) -> _Tally:
        places = np.column_stack([starts[:-1] - 1, np.full(len(is_word), -1, np.int64)])
        tally = _Tally(places, np.empty(starts[-1], np.int32), np.zeros(starts[-1]), np.zeros(corpus.documents.height))
        for block in corpus.blocks(_BLOCK):
            first_doc = int(np.searchsorted(corpus.document_starts, block.start, side="right")) - 1
            _tally(tokens, block.start, block.stop, first_doc, tally)
        return tally

    starts = starts_of(one_pass(np.zeros(len(is_word) + 1, np.int64)).places[:, 0] + 1)
    tally = one_pass(starts)
    return Entries(starts, tally.docs, tally.counts), tally.lengths


@kernel(
    numba.types.NamedTuple([NUMBERS, NUMBERS, NUMBERS, reads(numba.boolean), INTEGERS], _Tokens),
    *(numba.int64, numba.int64, numba.int64),
    numba.types.NamedTuple([numba.int64[:, ::1], numba.int32[::1], numba.float64[::1], numba.float64[::1]], _Tally),
)
def _tally(tokens: Any, start: int, stop: int, doc: int, tally: Any) -> None:
    while start < stop:
        end = min(tokens.document_starts[doc + 1], stop)
        length = 0
        for position in range(start, end):
            word = tokens.numbers[tokens.codes[position]]
            if word == NO_VALUE:
                continue
            length += 1
            if len(tokens.tags) and not tokens.is_wanted[tokens.tags[position]]:
                continue
            entry = tally.places[word, 0] + (tally.places[word, 1] != doc)
            tally.places[word, 0], tally.places[word, 1] = entry, doc
            if len(tally.docs):
                tally.docs[entry] = doc
                tally.counts[entry] += 1.0
        tally.lengths[doc] += length
        start, doc = end, doc + 1
