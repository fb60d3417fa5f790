"""Make one document of all the texts that share a label, such as an author."""

import functools
from dataclasses import replace

import numpy as np
import polars as pl

from lexsig.corpus.arrays import Int64s, starts_of
from lexsig.corpus.coded import Corpus, Layer, units_of
from lexsig.corpus.describing import number_of
from lexsig.corpus.layers import LazyLayers, column_layer
from lexsig.schema.columns import doc_column


def by_first_appearance(labels: pl.Series) -> Int64s:
    """Number the distinct labels from 0. Null is a label like any other."""
    rows = pl.DataFrame({"label": labels}).with_row_index("row")
    first_rows = rows.select(pl.col("row").min().over("label")).to_series()
    return first_rows.rank("dense").to_numpy().astype(np.int64) - 1


def changes(column: pl.Series) -> pl.Series:
    """Whether each row is the first, or differs from the one before."""
    differs = column.ne_missing(column.shift())
    return differs.scatter(0, True) if len(column) else differs


def is_constant(column: pl.Series, starts: pl.Series) -> bool:
    """Whether the column changes only in rows that start a document."""
    return not (changes(column) & ~starts).any()


def regrouped(corpus: Corpus, doc: str) -> Corpus:
    """The corpus whose documents are named by this column. Metadata that then varies within one becomes a layer."""
    labels = corpus.documents[str(doc_column(corpus.documents, doc))]
    groups = by_first_appearance(labels)
    order = np.argsort(groups, kind="stable")
    starts = changes(pl.Series(groups[order]))
    if starts.all():
        return replace(corpus, documents=corpus.documents.with_columns(doc=labels), has_documents=True)
    lengths = np.diff(corpus.document_starts)[order]
    text_starts = starts_of(lengths)
    if np.any(np.diff(groups) < 0):
        shifts = corpus.document_starts[order] - text_starts[:-1]
        corpus = _gathered(corpus, np.arange(len(corpus)) + np.repeat(shifts, lengths))
    metadata = [column.gather(order) for column in corpus.documents.with_columns(doc=labels)]
    constant = {column.name: column.filter(starts) for column in metadata if is_constant(column, starts)}
    varying = {
        column.name: functools.partial(_metadata_layer, column, text_starts)
        for column in metadata
        if column.name not in constant and column.name not in corpus.layers
    }
    known = {name: functools.partial(corpus.layer, name) for name in corpus.layers}
    return replace(
        corpus,
        layers=LazyLayers(known | varying),
        document_starts=np.append(text_starts[:-1][starts.to_numpy()], len(corpus)),
        documents=pl.DataFrame(constant),
        reading=f"{corpus.reading}; {number_of(int(starts.sum()), 'document')} by `{labels.name}`",
    )


def _gathered(corpus: Corpus, rows: Int64s) -> Corpus:
    """The corpus with its tokens in this order, which moves whole texts. Its documents are left to the caller."""
    is_start = np.zeros(len(corpus), np.bool_)
    is_start[corpus.sentence_starts[:-1]] = True
    return replace(
        corpus,
        layers=LazyLayers({name: functools.partial(_gathered_layer, corpus, name, rows) for name in corpus.layers}),
        heads=None if corpus.heads is None else corpus.heads[rows],
        sentence_starts=np.append(np.flatnonzero(is_start[rows]), len(corpus)),
        rows=rows if corpus.rows is None else corpus.rows[rows],
    )


def _gathered_layer(corpus: Corpus, name: str, rows: Int64s) -> Layer:
    layer = corpus.layer(name)
    return layer._replace(codes=layer.codes[rows])


def _metadata_layer(column: pl.Series, text_starts: Int64s) -> Layer:
    layer = column_layer(column)
    return layer._replace(codes=layer.codes[units_of(text_starts, range(text_starts[-1]))])
