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
from lexsig.corpus.interning import Interner
from lexsig.corpus.limits import check_size
from lexsig.corpus.machine import AHEAD, prefetch
from lexsig.corpus.pieces import Splitter
from lexsig.corpus.plain_pieces import Split, split_plain
from lexsig.corpus.rules import split_pieces
from lexsig.corpus.spans import Spans, spans_of
from lexsig.numerics.jit import kernel, reads

# The known pieces are only a short cut, so they are forgotten when they take too much room.
MOST_PIECES = 5 * 2**18 - 2**16
_MOST_PIECE_BYTES = 2**26

_ROW = 4


class _Numbered(NamedTuple):
    """A batch as the numbers of its pieces. Breaks and documents are places among those."""

    size: int  # in bytes
    numbers: Int32s
    is_spaced: Bytes
    breaks: Int64s
    documents: Int64s
    first_new: int  # the number of the first piece that no earlier batch had
    new_pieces: Spans
    plain: Split  # of those
    others: Int64s  # the places of the rest


def add_prose(draft: Draft, batches: Iterable[Batch], sentence_per_line: bool) -> None:
    """Add the tokens and documents of these batches."""
    expansions = _Expansions()

    def learnt(batch: _Numbered) -> tuple[_Numbered, _Tokens]:
        expansions.make_room(batch.first_new, len(batch.new_pieces.starts))
        for pieces, tokens, counts in _splits(batch):
            expansions.learn(batch.first_new + pieces, draft.spelling_numbers(tokens), counts)
        return batch, expansions.tokens

    def add(job: tuple[_Numbered, _Tokens]) -> None:
        batch, tokens = job
        codes, positions = _expanded(batch, tokens)
        draft.start_documents(positions[batch.documents].astype(np.int64))
        draft.add({"token": codes}, positions[batch.breaks].astype(np.int64), at_stops=True)

    numbered = stages.in_order(_PieceNumbers(sentence_per_line), batches)
    list(stages.in_order(add, map(learnt, numbered)))


def series_batches(texts: pl.Series) -> Iterator[Batch]:
    """Batches of whole texts, each a document. Null is an empty one."""
    ends = np.cumsum(texts.str.len_bytes().fill_null(0).to_numpy().astype(np.int64) + len(DOCUMENT_END))
    first = 0
    while first < len(texts):
        before = ends[first - 1] if first else 0
        stop = max(int(np.searchsorted(ends, before + blocks.BATCH_BYTES)), first + 1)
        check_size(unbroken_bytes=int(ends[stop - 1] - before))
        spans = spans_of(texts[first:stop].fill_null("") + DOCUMENT_END)
        yield Batch(spans.text, spans.starts)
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
        new = self._known.spans(first_new)
        return _Numbered(len(batch.text), numbers, is_spaced, breaks, documents, first_new, new, *split_plain(new))


def _splits(batch: _Numbered) -> Iterator[Split]:
    """The tokens of the new pieces. The rules run on the caller's thread, as any other would build them anew."""
    yield batch.plain
    if len(batch.others):
        yield Split(batch.others, *split_pieces(batch.new_pieces.chosen(batch.others)))


class _Tokens(NamedTuple):
    """The tokens of every known piece.

    A piece's row has its number of tokens, and then their codes. If they are too many, it has where they are in `rest`.
    """

    rows: Int32s
    rest: Int32s


class _Expansions:
    """Learns the tokens of new pieces. What it has learnt is never overwritten, so another thread may read it."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self.tokens = _Tokens(np.empty(0, np.int32), np.empty(0, np.int32))
        self._rest_used = 0

    def make_room(self, known: int, new: int) -> None:
        if known == 0:
            self._forget()
        self.tokens = self.tokens._replace(rows=with_room(self.tokens.rows, _ROW * known, _ROW * new))

    def learn(self, pieces: Int64s, spellings: Int32s, counts: Int64s) -> None:
        self.tokens = self.tokens._replace(rest=with_room(self.tokens.rest, self._rest_used, len(spellings)))
        self._rest_used = _learn(pieces, spellings, counts, *self.tokens, self._rest_used)


def _expanded(batch: _Numbered, tokens: _Tokens) -> tuple[Int32s, Int32s]:
    """The codes of the batch's tokens, and the position among them of each piece, and of the end."""
    positions = np.empty(len(batch.numbers) + 1, np.int32)
    codes = np.empty(batch.size + _ROW, np.int32)  # a token has at least one byte
    _expand(batch.numbers, batch.is_spaced, *tokens, positions, codes)
    return codes[: positions[-1]], positions


@kernel(reads(numba.int64), reads(numba.int32), reads(numba.int64), numba.int32[::1], numba.int32[::1], numba.int64)
def _learn(pieces: Int64s, spellings: Int32s, counts: Int64s, rows: Int32s, rest: Int32s, used: int) -> int:
    """Returns how much of `rest` is then used."""
    first = 0
    for piece in range(len(counts)):
        count, row = counts[piece], _ROW * pieces[piece]
        rows[row], rows[row + 1] = count, used
        for k in range(count):
            if count < _ROW:
                rows[row + 1 + k] = 2 * spellings[first + k]
            else:
                rest[used] = 2 * spellings[first + k]
                used += 1
        first += count
    return used


@kernel(
    reads(numba.int32), reads(numba.uint8), reads(numba.int32), reads(numba.int32), numba.int32[::1], numba.int32[::1]
)
def _expand(numbers: Int32s, is_spaced: Bytes, rows: Int32s, rest: Int32s, positions: Int32s, codes: Int32s) -> None:
    position = 0
    for piece in range(len(numbers)):
        prefetch(rows, _ROW * numbers[np.uint64(min(piece + AHEAD, len(numbers) - 1))])
        row = _ROW * numbers[piece]
        count = rows[np.uint64(row)]
        positions[piece] = position
        for k in range(_ROW - 1):  # to copy too much is quicker than to branch
            codes[np.uint64(position + k)] = rows[np.uint64(row + 1 + k)]
        if count >= _ROW:
            for k in range(count):
                codes[position + k] = rest[rows[row + 1] + k]
        position += count
        if count > 0:
            codes[np.uint64(position - 1)] += is_spaced[piece]
    positions[len(numbers)] = position
