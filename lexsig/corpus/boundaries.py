"""Find the documents and sentences of a token table. The manual gives these rules under "Token tables"."""

from typing import Any, NamedTuple

import numpy as np
import polars as pl

from lexsig.core.kinds import is_pandas
from lexsig.corpus.arrays import Int64s
from lexsig.corpus.frame_columns import FrameColumns
from lexsig.corpus.grouping import by_first_appearance, changes
from lexsig.schema.columns import doc_column


class Boundaries(NamedTuple):
    """Whether each token starts a document or a sentence, once the rows of each document are together."""

    rows: Int64s | None  # the order that brings them together, if they were not
    documents: pl.Series
    sentences: pl.Series
    labels: pl.Series  # of the documents
    note: str = ""


def find_boundaries(table: FrameColumns, doc: str | None, sentence: str | None) -> Boundaries:
    """The boundaries that these columns give."""
    labels = _exploded_rows(table.source) if doc is None else table.column(doc)
    numbers = None if sentence is None else table.column(sentence)
    runs = changes(labels)
    breaks = runs if numbers is None else runs | changes(numbers)
    if (own := doc_column(table.source)) not in (None, doc):
        breaks = breaks | changes(table.column(str(own)))
    is_scattered = labels.filter(runs).is_duplicated().any()
    lone_rows = runs & runs.shift(-1, fill_value=True)
    is_interleaved = is_scattered and 2 * lone_rows.sum() > runs.sum()
    may_be_stacked = (doc, sentence) == ("doc", "sentence") and not is_interleaved
    if may_be_stacked and numbers is not None and _is_stacked(labels, numbers, breaks):
        documents = runs | (breaks & numbers.eq_missing(0))
        note = "`doc` and `sentence` start again, so the documents were numbered anew"
        return Boundaries(None, documents, breaks, pl.Series(np.arange(int(documents.sum()), dtype=np.int64)), note)
    if not is_scattered:
        return Boundaries(None, runs, breaks, labels.filter(runs))
    groups = by_first_appearance(labels.filter(runs))[runs.cum_sum().to_numpy() - 1]
    rows = np.argsort(groups, kind="stable")
    documents = changes(pl.Series(groups[rows]))
    names = labels.gather(rows).filter(documents)
    if not is_interleaved:
        return Boundaries(rows, documents, breaks.gather(rows), names, "no pair spans two stretches of a document")
    breaks = documents if numbers is None else documents | changes(numbers.gather(rows))
    return Boundaries(rows, documents, breaks, names, "the rows of each document were gathered")


def _is_stacked(labels: pl.Series, numbers: pl.Series, breaks: pl.Series) -> bool:
    """Whether the table is several results of `tokenize`, one below the other, each of which counts from 0."""
    if not (labels.dtype.is_integer() and numbers.dtype.is_integer()):
        return False
    sentences = pl.DataFrame({"doc": labels.filter(breaks), "sentence": numbers.filter(breaks)})
    return sentences.is_duplicated().any()


def _exploded_rows(frame: Any) -> pl.Series:
    """pandas' `explode` repeats the index for each token of a row. Any other table without `doc` is one text."""
    if is_pandas(frame) and not frame.index.is_unique:
        starts = changes(pl.Series(frame.index.factorize()[0]))
        if not starts.all():
            return starts.cum_sum().cast(pl.Int64) - 1
    return pl.zeros(len(frame), pl.Int64, eager=True)
