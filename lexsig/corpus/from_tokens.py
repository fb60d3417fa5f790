"""Read tokens that were made elsewhere: a token table, or lists of tokens."""

import functools
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import polars as pl

from lexsig.corpus.arrays import Int64s, starts_of
from lexsig.corpus.boundaries import Boundaries, find_boundaries
from lexsig.corpus.coded import Corpus, Layer
from lexsig.corpus.describing import described
from lexsig.corpus.frame_columns import FrameColumns
from lexsig.corpus.grouping import is_constant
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


def read_lists(tokens: pl.Series, lengths: Int64s, documents: pl.DataFrame, options: Options) -> Corpus:
    """A document and a sentence for each list, given their items in a row. The caller describes it."""
    starts = starts_of(lengths)
    return _corpus(tokens, starts[np.append(lengths > 0, True)], starts, documents, options.folds_case)


def read_token_table(table: FrameColumns, options: Options, origin: str) -> Corpus:
    """The table's other columns become metadata if they are constant within each document, and else layers."""
    frame = table.source
    check_size(tokens=len(table))
    wanted = token_column(frame, options.token)
    token = "token" if "token" in table.names and options.token is not None else wanted
    doc, sentence = doc_column(frame, options.doc), sentence_column(frame, options.sentence)
    bounds = find_boundaries(table, doc, sentence)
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
        spelling_source=spellings,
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


def _describes_documents(table: FrameColumns, name: str, bounds: Boundaries) -> bool:
    """The first rows rule most columns out, with no need to convert the rest."""
    if bounds.rows is None and not is_constant(table.column(name, _SAMPLED_ROWS), bounds.documents[:_SAMPLED_ROWS]):
        return False
    return is_constant(_gathered(table, bounds.rows, name), bounds.documents)
