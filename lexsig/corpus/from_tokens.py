"""Read tokens that were made elsewhere: a token table, or lists of tokens."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from lexsig.core.kinds import is_pandas
from lexsig.corpus.arrays import Int64s, starts_of
from lexsig.corpus.coded import Corpus, Layer
from lexsig.corpus.describing import described
from lexsig.corpus.frame_columns import FrameColumns
from lexsig.corpus.grouping import by_first_appearance, changes, is_constant
from lexsig.corpus.heads import table_heads
from lexsig.corpus.layers import LazyLayers, coded, column_layer, layer_of
from lexsig.corpus.limits import check_size
from lexsig.corpus.options import Options
from lexsig.corpus.spelling import is_word
from lexsig.schema.columns import doc_column, named_column, sentence_column, token_column

# What CoNLL-U, spaCy, spacyr and UDPipe call each annotation.
_ANNOTATIONS = {
    "lemma": ("lemma", "lemma_"),
    "pos": ("pos", "upos", "pos_", "tag", "xpos", "tag_"),
    "relation": ("relation", "deprel", "dep_rel", "dep", "dep_"),
    "head": ("head", "head_token_id", "head_id", "head_i"),
    "id": ("token_id", "id", "i"),
}
_SAMPLED_ROWS = 1000


class _Boundaries(NamedTuple):
    """Whether each token starts a document or a sentence, once the rows of each document are together."""

    rows: Int64s | None  # the order that brings them together, if they were not
    documents: pl.Series
    sentences: pl.Series
    labels: pl.Series  # of the documents
    note: str = ""


def read_lists(tokens: pl.Series, lengths: Int64s, documents: pl.DataFrame, options: Options) -> Corpus:
    """A document and a sentence for each list, given their items in a row. The caller describes it."""
    starts = starts_of(lengths)
    return _corpus(tokens, np.unique(starts), starts, documents, options.folds_case)


def read_token_table(table: FrameColumns, options: Options, origin: str) -> Corpus:
    """The table's other columns become metadata if they are constant within each document, and else layers."""
    frame = table.source
    check_size(tokens=len(table))
    wanted = token_column(frame, options.token)
    token = "token" if "token" in table.names and options.token is not None else wanted
    doc, sentence = doc_column(frame, options.doc), sentence_column(frame, options.sentence)
    bounds = _boundaries(table, doc, sentence, is_stated=options.doc not in (None, "doc"))
    column = functools.partial(_gathered, table, bounds.rows)
    found = {role: named_column(frame, names) for role, names in _ANNOTATIONS.items()}
    roles = {role: name for role, name in found.items() if name is not None}
    others = [name for name in table.names if name not in ("doc", "sentence", "token", sentence)]
    annotations = {wanted, *(name for role, name in roles.items() if role != "id")}
    metadata = [name for name in others if name not in annotations and _describes_documents(table, name, bounds)]
    documents = pl.DataFrame(
        [bounds.labels.alias("doc"), *(column(name).filter(bounds.documents) for name in metadata)]
    )
    sentence_starts, document_starts = (
        np.append(starts.arg_true().to_numpy().astype(np.int64), len(table))
        for starts in (bounds.sentences, bounds.documents)
    )
    corpus = _corpus(column(token), sentence_starts, document_starts, documents, options.lowercase)
    heads = None
    if "head" in roles:
        tree = pl.DataFrame({role: column(roles[role]) for role in ("head", "id", "relation") if role in roles})
        heads = table_heads(tree, sentence_starts, document_starts, has_sentences=sentence is not None)
    sources = {name: name for name in others if name not in metadata}
    sources |= {role: name for role, name in roles.items() if role != "id"}
    layers: dict[str, Layer | Callable[[], Layer]] = {"token": corpus.layers["token"]}
    for name, source in sources.items():
        lowercase = options.lowercase if name in (wanted, "lemma") else None
        if heads is None or name not in ("head", "id"):
            layers[name] = layers["token"] if source == token else functools.partial(_layer, column, source, lowercase)
    has_documents = doc is not None or documents.height > 1
    corpus = replace(corpus, layers=LazyLayers(layers), heads=heads, rows=bounds.rows, has_documents=has_documents)
    return described(corpus, origin or f"from column `{wanted}`", [bounds.note])


def _corpus(
    tokens: pl.Series, sentence_starts: Int64s, document_starts: Int64s, documents: pl.DataFrame, lowercase: bool | None
) -> Corpus:
    check_size(tokens=len(tokens), documents=documents.height)
    codes, spellings = coded(tokens)
    counts = np.bincount(codes, minlength=len(spellings))
    return Corpus(
        layers={"token": layer_of(codes, spellings, lowercase)},
        spellings=spellings,
        space_after=np.ones(len(spellings), np.bool_),
        heads=None,
        sentence_starts=sentence_starts,
        document_starts=document_starts,
        documents=documents,
        has_documents=True,
        reading="",
        lowercase=lowercase,
        words=int(counts[is_word(spellings).fill_null(False).to_numpy()].sum()),
    )


def _gathered(table: FrameColumns, rows: Int64s | None, name: str) -> pl.Series:
    return table.column(name) if rows is None else table.column(name).gather(rows)


def _layer(column: Callable[[str], pl.Series], name: str, lowercase: bool | None) -> Layer:
    return column_layer(column(name), lowercase)


def _describes_documents(table: FrameColumns, name: str, bounds: _Boundaries) -> bool:
    """The first rows rule most columns out, with no need to convert the rest."""
    if bounds.rows is None and not is_constant(table.column(name, _SAMPLED_ROWS), bounds.documents[:_SAMPLED_ROWS]):
        return False
    return is_constant(_gathered(table, bounds.rows, name), bounds.documents)


def _boundaries(table: FrameColumns, doc: str | None, sentence: str | None, is_stated: bool) -> _Boundaries:
    """The rows of a document may lie apart. The manual gives the rules under "Token tables"."""
    labels = _exploded_rows(table.source) if doc is None else table.column(doc)
    documents = changes(labels)
    numbers = None if sentence is None else table.column(sentence)
    breaks = documents if numbers is None else documents | changes(numbers)
    if (own := doc_column(table.source)) not in (None, doc):
        breaks = breaks | changes(table.column(str(own)))
    is_interleaved = 2 * documents.sum() > len(table) and labels.filter(documents).is_duplicated().any()
    if numbers is not None and (doc, sentence) == ("doc", "sentence") and not (is_interleaved or is_stated):
        if (parts := _stacked_parts(labels, numbers, breaks)) is not None:
            documents = documents | parts
            renumbered = pl.int_range(documents.sum(), eager=True)
            return _Boundaries(
                None, documents, breaks, renumbered, "`doc` and `sentence` start again, so were renumbered"
            )
    names = labels.filter(documents)
    if not names.is_duplicated().any():
        return _Boundaries(None, documents, breaks, names)
    groups = by_first_appearance(names)[documents.cum_sum().to_numpy() - 1]
    rows = np.argsort(groups, kind="stable")
    documents = changes(pl.Series(groups[rows]))
    names = labels.gather(rows).filter(documents)
    if not is_interleaved:
        return _Boundaries(rows, documents, breaks.gather(rows), names, "no pair spans the stretches of a document")
    breaks = documents if numbers is None else documents | changes(numbers.gather(rows))
    return _Boundaries(rows, documents, breaks, names, "the rows of each document were gathered")


def _stacked_parts(labels: pl.Series, numbers: pl.Series, breaks: pl.Series) -> pl.Series | None:
    """Where each of several results of `tokenize` starts, if the table is a stack of those."""
    if not (labels.dtype.is_integer() and numbers.dtype.is_integer()):
        return None
    sentences = pl.DataFrame({"doc": labels.filter(breaks), "sentence": numbers.filter(breaks)})
    if not sentences.is_duplicated().any():
        return None
    return (breaks & (numbers == 0)).fill_null(False)


def _exploded_rows(frame: Any) -> pl.Series:
    """pandas' `explode` repeats the index for each token of a row. Any other table without `doc` is one text."""
    if is_pandas(frame) and not frame.index.is_unique:
        starts = changes(pl.Series(frame.index.factorize()[0]))
        if not starts.all():
            return starts.cum_sum().cast(pl.Int64) - 1
    return pl.zeros(len(frame), pl.Int64, eager=True)
