"""Tokenize running text into a draft.

A kernel splits the text into pieces and numbers them. The rules run once for each distinct piece. A second kernel
then writes, for each piece in the text, the codes of its tokens.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numba
import numpy as np
import polars as pl

from lexsig.corpus import blocks, stages
from lexsig.corpus.arrays import Bytes, Int32s, Int64s, with_room
from lexsig.corpus.blocks import DOCUMENT_END, Batch
from lexsig.corpus.draft import Draft
from lexsig.corpus.interning import Interner, Spans, spans_of
from lexsig.corpus.pieces import Splitter
from lexsig.corpus.rules import split_pieces
from lexsig.numerics.jit import kernel, reads

# The known pieces are only a short cut, so they are forgotten when they take too much room.
MOST_PIECES = 3 * 2**19
_MOST_PIECE_BYTES = 2**26


class _Numbered(NamedTuple):
    """A batch as the numbers of its pieces. Breaks and documents are places among those."""

    numbers: Int32s
    is_spaced: Bytes
    breaks: Int64s
    documents: Int64s
    first_new: int  # the number of the first piece that no earlier batch had
    new_pieces: pl.Series


def add_prose(draft: Draft, batches: Iterable[Batch], sentence_per_line: bool) -> None:
    """Add the tokens and documents of these batches."""
    numbered = stages.in_order(_PieceNumbers(sentence_per_line), batches)
    expansions = _Expansions()
    for batch, tokens, counts in stages.in_parallel(_with_new_tokens, numbered):
        expansions.learn(batch.first_new, draft.spelling_numbers(tokens), counts)
        codes, positions = expansions.expand(batch.numbers, batch.is_spaced)
        draft.start_documents(positions[batch.documents])
        draft.add({"token": codes}, positions[batch.breaks], at_stops=True)


def series_batches(texts: pl.Series) -> Iterator[Batch]:
    """Batches of whole texts, each a document. Null is an empty one."""
    ends = np.cumsum(texts.str.len_bytes().fill_null(0).to_numpy().astype(np.int64) + len(DOCUMENT_END))
    first = 0
    while first < len(texts):
        before = ends[first - 1] if first else 0
        stop = max(int(np.searchsorted(ends, before + blocks.BATCH_BYTES)), first + 1)
        spans = spans_of(texts[first:stop].fill_null("") + DOCUMENT_END)
        yield Batch(bytearray(spans.text[: spans.ends[-1]].data), spans.starts)
        first = stop


class _PieceNumbers:
    def __init__(self, sentence_per_line: bool) -> None:
        self._splitter = Splitter(sentence_per_line, at_ideographs=True)
        self._known = Interner()

    def __call__(self, batch: Batch) -> _Numbered:
        if len(self._known) > MOST_PIECES or self._known.stored_bytes > _MOST_PIECE_BYTES:
            self._known = Interner()
        first_new = len(self._known)
        spans, is_spaced, breaks = self._splitter.split(batch.text)
        numbers = self._known.numbers(spans)
        documents = np.searchsorted(spans.starts, batch.offsets)
        return _Numbered(numbers, is_spaced, breaks, documents, first_new, self._known.strings(first_new))


def _with_new_tokens(batch: _Numbered) -> tuple[_Numbered, Spans, Int64s]:
    tokens, counts = split_pieces(batch.new_pieces)
    return batch, spans_of(tokens), counts


class _Expansions:
    """The tokens of every known piece: those of piece p have the codes `codes[offsets[p] : offsets[p + 1]]`."""

    def __init__(self) -> None:
        self._offsets = np.zeros(1, np.int64)
        self._codes = np.empty(0, np.int32)

    def learn(self, first_piece: int, spellings: Int32s, counts: Int64s) -> None:
        used = int(self._offsets[first_piece])
        self._offsets = with_room(self._offsets, first_piece + 1, len(counts))
        self._offsets[first_piece + 1 :][: len(counts)] = used + np.cumsum(counts)
        self._codes = with_room(self._codes, used, len(spellings))
        self._codes[used:][: len(spellings)] = 2 * spellings

    def expand(self, numbers: Int32s, is_spaced: Bytes) -> tuple[Int32s, Int64s]:
        """The codes of these pieces' tokens, and the position of each piece among them, and of the end."""
        positions = np.empty(len(numbers) + 1, np.int64)
        codes = np.empty(_place(numbers, self._offsets, positions), np.int32)
        _expand(numbers, is_spaced, self._offsets, self._codes, positions, codes)
        return codes, positions


@kernel(reads(numba.int32), reads(numba.int64), numba.int64[::1])
def _place(numbers: Int32s, offsets: Int64s, positions: Int64s) -> int:
    position = 0
    for piece in range(len(numbers)):
        positions[piece] = position
        position += offsets[np.uint32(numbers[piece] + 1)] - offsets[np.uint32(numbers[piece])]
    positions[len(numbers)] = position
    return position


@kernel(
    reads(numba.int32), reads(numba.uint8), reads(numba.int64), reads(numba.int32), reads(numba.int64), numba.int32[::1]
)
def _expand(
    numbers: Int32s, is_spaced: Bytes, offsets: Int64s, known_codes: Int32s, positions: Int64s, codes: Int32s
) -> None:
    for piece in range(len(numbers)):
        source = offsets[np.uint32(numbers[piece])]
        position, last = positions[piece], positions[piece + 1] - 1
        while position < last:
            codes[np.uint64(position)] = known_codes[np.uint64(source)]
            position += 1
            source += 1
        if position == last:
            codes[np.uint64(position)] = known_codes[np.uint64(source)] + is_spaced[piece]
