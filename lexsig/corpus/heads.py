"""Find each token's syntactic head, however a table numbers them."""

from collections.abc import Iterator

import numba
import numpy as np
import polars as pl

from lexsig.corpus.arrays import Int32s, Int64s
from lexsig.corpus.coded import units_of
from lexsig.numerics.jit import kernel, reads

NO_NUMBER = -1  # in place of an id or a head
_FARTHEST_SEARCH = 1000  # for a head whose id is out of step; it keeps a corpus with no sentences linear


def head_offsets(ids: Int32s, heads: Int32s, sentence_starts: Int64s, positions: range) -> Int32s:
    """How far it is from each position to the token of its sentence whose id is its head; 0 if there is none."""
    offsets = np.zeros(len(positions), np.int32)
    sentence = int(np.searchsorted(sentence_starts, positions.start, side="right")) - 1
    _find_heads(ids, heads, sentence_starts, sentence, positions.start, offsets)
    return offsets


def table_heads(
    table: pl.DataFrame, sentence_starts: Int64s, document_starts: Int64s, has_sentences: bool
) -> Int32s | None:
    """The offsets for a table with `head`, and perhaps `id` and `relation`. None if no numbering fits it.

    A head refers to `id` or, failing that, to a place in the sentence, the document or the table, from 1 or from 0.
    A root's head is itself or 0. A numbering fits if it gives every other token a head in its own sentence.
    """
    given = table["head"] if table["head"].dtype.is_numeric() else table["head"].cast(pl.String).replace("_", None)
    heads = _whole_numbers(given)
    if np.count_nonzero(heads == NO_NUMBER) > (given.fill_nan(None) if given.dtype.is_float() else given).null_count():
        return None  # it holds something else, such as the heads' words
    everywhere = range(table.height)
    sentences = units_of(sentence_starts, everywhere)
    ids = _whole_numbers(table["id"]) if "id" in table.columns else None
    if ids is not None and not _are_distinct(ids, sentences):
        ids = None
    is_root = np.zeros(table.height, np.bool_)
    if "relation" in table.columns:
        is_root = table["relation"].cast(pl.String).is_in(["root", "ROOT"]).fill_null(False).to_numpy()
    for numbering in _numberings(ids, sentence_starts, document_starts):
        offsets = head_offsets(numbering, heads, sentence_starts, everywhere)
        heads_itself = (heads == numbering) & (heads != NO_NUMBER)
        is_under_zero = (heads == 0) & (offsets == 0) & ~heads_itself
        is_lost = (offsets == 0) & ~(heads_itself | is_under_zero | (heads == NO_NUMBER))
        is_misplaced = (is_root & (offsets != 0)) | (is_root.any() & ~is_root & heads_itself)
        has_many_trees = not has_sentences and np.any(np.diff(sentences[is_under_zero]) == 0)
        # Where there are ids, rows may have been filtered out, and their dependents are then without a head.
        if numbering is ids or not (is_lost.any() or is_misplaced.any() or has_many_trees):
            return offsets
    return None


def _numberings(ids: Int32s | None, sentence_starts: Int64s, document_starts: Int64s) -> Iterator[Int32s]:
    if ids is not None:
        yield ids
    for starts in (sentence_starts, document_starts, document_starts[[0, -1]]):
        places = (np.arange(starts[-1]) - np.repeat(starts[:-1], np.diff(starts))).astype(np.int32)
        yield places + 1
        yield places


def _whole_numbers(column: pl.Series) -> Int32s:
    castable = column if column.dtype.is_numeric() else column.cast(pl.String)
    return castable.cast(pl.Int32, strict=False).fill_null(NO_NUMBER).to_numpy()


def _are_distinct(ids: Int32s, sentences: Int64s) -> bool:
    """Whether most tokens have an id, and no sentence has one twice."""
    keys = ((sentences << 32) + ids)[ids != NO_NUMBER]
    return 2 * len(keys) > len(ids) and bool(np.all(np.diff(keys) > 0) or len(np.unique(keys)) == len(keys))


@kernel(reads(numba.int32), reads(numba.int32), reads(numba.int64), numba.int64, numba.int64, numba.int32[::1])
def _find_heads(
    ids: Int32s, heads: Int32s, sentence_starts: Int64s, sentence: int, first: int, offsets: Int32s
) -> None:
    for position in range(first, first + len(offsets)):
        if position == sentence_starts[sentence + 1]:
            sentence += 1
        start, stop, head = sentence_starts[sentence], sentence_starts[sentence + 1], np.int64(heads[position])
        if head < 0 or (head == 0 and ids[start] != 0):
            continue
        if ids[position] == NO_NUMBER:  # the head is then a place in the sentence
            offsets[position - first] = start + head - 1 - position if 1 <= head <= stop - start else 0
            continue
        likely = position + head - ids[position]
        if start <= likely < stop and ids[likely] == head:
            offsets[position - first] = likely - position
            continue
        for other in range(max(start, position - _FARTHEST_SEARCH), min(stop, position + _FARTHEST_SEARCH)):
            if ids[other] == head:
                offsets[position - first] = other - position
                break
