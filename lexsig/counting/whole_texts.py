"""Move the rows of a Dask frame so that no document, or else no sentence, is split between partitions.

Each goes to the partition in which it starts. That keeps their order, and so the order in which floats are summed.
"""

from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus import load_corpus
from lexsig.corpus.coded import units_of
from lexsig.corpus.frame_columns import FrameColumns
from lexsig.corpus.grouping import changes
from lexsig.counting.dask_steps import DESTINATION, Delayed, dealt, running_starts
from lexsig.counting.groups import Integers

SENTENCE = "__lexsig_sentence"
_DOCUMENT = "__lexsig_document"
_ORDER = "__lexsig_order"
_OUTLINE_ROWS = 3  # of a stretch, which show that it is no single row among those of other documents

Flags = NDArray[np.bool_]


class Labels(NamedTuple):
    """The columns that mark documents and sentences. With no `doc`, a run of one index value is a document."""

    doc: str | None
    sentence: str | None


class _Reading(NamedTuple):
    """For each row of a partition's outline."""

    documents: Integers
    origins: Integers  # the partition in which that document starts
    starts_sentence: Flags


def with_row_numbers(parts: list[Delayed], name: str) -> list[Delayed]:
    """With a column that numbers the rows of all partitions."""
    from dask.delayed import delayed

    starts = running_starts([delayed(len)(part) for part in parts])
    return [delayed(_numbered)(part, name, start) for part, start in zip(parts, starts, strict=True)]


def whole_documents(parts: list[Delayed], meta: Any, labels: Labels) -> list[Delayed]:
    """The rows with each document in one stretch, and with their sentences numbered in the column SENTENCE.

    What a label that comes back means is for `load_corpus` to say. It is shown an outline of the whole frame.
    """
    from dask.delayed import delayed

    read = delayed(_read_outline)([delayed(_outline)(part, labels) for part in parts], labels)
    parts = with_row_numbers(parts, _ORDER)
    marked = [delayed(_by_document)(part, labels, read[0][place]) for place, part in enumerate(parts)]
    meta = meta.assign(**{_ORDER: 0, _DOCUMENT: 0, SENTENCE: False})
    return [delayed(_gathered)(part, labels.doc or "doc", read[1]) for part in dealt(marked, meta)]


def whole_sentences(parts: list[Delayed], meta: Any, sentence: str | None) -> list[Delayed]:
    """For tokens that have no documents."""
    from dask.delayed import delayed

    origins = delayed(_sentence_origins)([delayed(_outer_sentences)(part, sentence) for part in parts])
    parts = with_row_numbers(parts, _ORDER)
    marked = [delayed(_by_sentence)(part, sentence, place, origins[place]) for place, part in enumerate(parts)]
    return [delayed(_in_order)(part) for part in dealt(marked, meta.assign(**{_ORDER: 0}))]


def _numbered(rows: Any, name: str, start: int) -> Any:
    return rows.assign(**{name: np.arange(start, start + len(rows), dtype=np.int64)})


def _sentences(rows: Any, sentence: str | None) -> pl.Series:
    return pl.Series(np.zeros(len(rows))) if sentence is None else FrameColumns(rows).column(sentence)


def _is_in_outline(rows: Any, labels: Labels) -> Flags:
    """The first rows and the last of each stretch of a document. Sentence 0 may start a new document."""
    documents = pl.Series(rows.index.factorize()[0]) if labels.doc is None else FrameColumns(rows).column(labels.doc)
    sentences = _sentences(rows, labels.sentence)
    starts = changes(documents)
    if sentences.dtype.is_integer():
        starts |= changes(sentences) & sentences.eq_missing(0)
    edges = np.append(starts.arg_true().to_numpy().astype(np.int64), len(rows))
    stretch = units_of(edges, range(len(rows)))
    places = np.arange(len(rows))
    is_kept: Flags = (places < edges[stretch] + _OUTLINE_ROWS) | (places == edges[stretch + 1] - 1)
    return is_kept


def _outline(rows: Any, labels: Labels) -> Any:
    return rows.loc[_is_in_outline(rows, labels), [name for name in labels if name is not None]]


def _read_outline(outlines: list[Any], labels: Labels) -> tuple[list[_Reading], bool]:
    """How each outline is read, and whether the documents were given new numbers."""
    import pandas as pd

    outline = pd.concat(outlines).assign(**{_ORDER: 0})
    corpus = load_corpus(outline, token=_ORDER, doc=labels.doc, sentence=labels.sentence)
    places = np.arange(len(corpus)) if corpus.rows is None else np.argsort(corpus.rows)
    documents = units_of(corpus.document_starts, range(len(corpus)))[places]
    sizes = [len(part) for part in outlines]
    origins = np.repeat(np.arange(len(sizes)), sizes)[np.unique(documents, return_index=True)[1]]
    columns = (documents, origins[documents], np.isin(places, corpus.sentence_starts))
    parts = zip(*(np.split(column, np.cumsum(sizes)[:-1]) for column in columns), strict=True)
    names = corpus.documents["doc"].gather(documents)
    are_renumbered = labels.doc is None or not names.equals(FrameColumns(outline).column(labels.doc))
    return [_Reading(*part) for part in parts], are_renumbered


def _by_document(rows: Any, labels: Labels, reading: _Reading) -> Any:
    is_in_outline = _is_in_outline(rows, labels)
    starts_sentence = changes(_sentences(rows, labels.sentence)).to_numpy(writable=True)
    follows_gap = np.append(False, ~is_in_outline[:-1])[: len(rows)]  # the outline cannot know about these
    starts_sentence[is_in_outline & ~follows_gap] = reading.starts_sentence[~follows_gap[is_in_outline]]
    latest = np.cumsum(is_in_outline) - 1
    documents, origins = reading.documents[latest], reading.origins[latest].astype(np.int64)
    return rows.assign(**{_DOCUMENT: documents, SENTENCE: starts_sentence, DESTINATION: origins})


def _gathered(rows: Any, doc: str, are_renumbered: bool) -> Any:
    rows = rows.sort_values([_DOCUMENT, _ORDER], ignore_index=True)
    numbers = {SENTENCE: rows[SENTENCE].cumsum()} | ({doc: rows[_DOCUMENT]} if are_renumbered else {})
    return rows.assign(**numbers).drop(columns=[_DOCUMENT, _ORDER])


def _outer_sentences(rows: Any, sentence: str | None) -> list[object]:
    """The first and the last, or the only one, or none."""
    runs = _sentences(rows, sentence).rle().struct.field("value")
    return runs.to_list() if len(runs) < 2 else [runs[0], runs[-1]]


def _sentence_origins(outer_sentences: list[list[object]]) -> list[int]:
    """For each partition, the one in which its first sentence starts."""
    origins: list[int] = []
    open_sentence: list[object] = []
    open_origin = 0
    for place, outer in enumerate(outer_sentences):
        origins.append(open_origin if outer[:1] == open_sentence else place)
        if outer:
            open_sentence, open_origin = outer[-1:], origins[-1] if len(outer) == 1 else place
    return origins


def _by_sentence(rows: Any, sentence: str | None, place: int, origin: int) -> Any:
    is_in_first = _sentences(rows, sentence).rle_id().to_numpy() == 0
    return rows.assign(**{DESTINATION: np.where(is_in_first, origin, place).astype(np.int64)})


def _in_order(rows: Any) -> Any:
    return rows.sort_values(_ORDER, ignore_index=True).drop(columns=_ORDER)
