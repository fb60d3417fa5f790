"""Spell out matches and their context, as the text has them."""

import weakref
from typing import NamedTuple

import numpy as np
import polars as pl
from numba import boolean, int32, int64, uint8
from numpy.typing import NDArray

from lexsig.corpus.coded import Corpus
from lexsig.corpus.machine import STRIDE
from lexsig.corpus.spans import Spans, column_of, spans_of
from lexsig.numerics.jit import kernel, reads
from lexsig.search.matching import Matches, documents_of
from lexsig.search.vocabulary import Numbers, Positions, vocabulary_of
from lexsig.search.windows import reach

# Punctuation is shown but is no word of context. This limit keeps a page of dashes out of every line within it.
_TOKENS_PER_WORD = 8
_STEP = 12  # bytes, fewer than STRIDE. A loop that ended with each word would be mispredicted once a word
_SPACE = ord(" ")


class _Spellings(NamedTuple):
    """Each code's text in UTF-8, and STRIDE bytes to spare at the end."""

    offsets: Positions
    text: NDArray[np.uint8]


_KNOWN: weakref.WeakKeyDictionary[Corpus, _Spellings] = weakref.WeakKeyDictionary()


def lines_of(corpus: Corpus, matches: Matches, left: int, right: int, showing: Matches | None = None) -> pl.DataFrame:
    """`doc`, `left`, `match` and `right`, with so many words of the same document on each side.

    Each line is widened, where it must be, to take in its span of `showing`.
    """
    documents = documents_of(corpus, matches.starts)
    vocabulary = vocabulary_of(corpus, "token")
    left, right = min(left, len(corpus)), min(right, len(corpus))
    floors = np.maximum(corpus.document_starts[documents], matches.starts - _TOKENS_PER_WORD * left)
    ceilings = np.minimum(corpus.document_starts[documents + 1], matches.stops + _TOKENS_PER_WORD * right)
    firsts = reach(vocabulary.codes, vocabulary.is_punctuation_code, matches.starts, floors, left, direction=-1)
    lasts = reach(vocabulary.codes, vocabulary.is_punctuation_code, matches.stops, ceilings, right, direction=1)
    if showing is not None:
        firsts, lasts = np.minimum(firsts, showing.starts), np.maximum(lasts, showing.stops)
    return pl.DataFrame(
        {
            "doc": corpus.documents["doc"].gather(documents),
            "left": text_of(corpus, firsts, matches.starts),
            "match": text_of(corpus, matches.starts, matches.stops),
            "right": text_of(corpus, matches.stops, lasts),
        }
    )


def text_of(corpus: Corpus, starts: Positions, stops: Positions) -> pl.Series:
    """The text of each span of tokens. Any white space within it is one space."""
    codes, spellings = corpus.layer("token").codes, _spellings_of(corpus)
    offsets = np.zeros(len(starts) + 1, np.int64)
    _measure(codes, spellings.offsets, corpus.space_after, starts, stops, offsets)
    text = np.empty(offsets[-1] + STRIDE, np.uint8)
    _copy(codes, spellings.offsets, spellings.text, corpus.space_after, starts, stops, offsets, text)
    return column_of(Spans(text, offsets[:-1], offsets[1:]))


def _spellings_of(corpus: Corpus) -> _Spellings:
    if corpus not in _KNOWN:
        spans = spans_of(corpus.spellings.cast(pl.String).fill_null(""))
        _KNOWN[corpus] = _Spellings(np.append(spans.starts[:1], spans.ends), spans.text)
    return _KNOWN[corpus]


@kernel(reads(int32), reads(int64), reads(boolean), reads(int64), reads(int64), int64[::1])
def _measure(
    codes: Numbers,
    edges: Positions,
    space_after: NDArray[np.bool_],
    starts: Positions,
    stops: Positions,
    offsets: Positions,
) -> None:
    for span in range(len(starts)):
        size = 0
        for position in range(starts[span], stops[span]):
            code = codes[position]
            size += edges[code + 1] - edges[code] + (space_after[code] & (position + 1 < stops[span]))
        offsets[span + 1] = offsets[span] + size


@kernel(reads(int32), reads(int64), reads(uint8), reads(boolean), reads(int64), reads(int64), reads(int64), uint8[::1])
def _copy(
    codes: Numbers,
    edges: Positions,
    spellings: NDArray[np.uint8],
    space_after: NDArray[np.bool_],
    starts: Positions,
    stops: Positions,
    offsets: Positions,
    text: NDArray[np.uint8],
) -> None:
    """Each token is copied in whole steps and given a space. What is too much, the next token writes over."""
    for span in range(len(starts)):
        end = offsets[span]
        for position in range(starts[span], stops[span]):
            code = codes[position]
            first, size = edges[code], edges[code + 1] - edges[code]
            for done in range(0, size, _STEP):
                for byte in range(_STEP):  # unsigned indices spare the test for a negative one
                    text[np.uint64(end + done + byte)] = spellings[np.uint64(first + done + byte)]
            text[end + size] = _SPACE
            end += size + space_after[code]
