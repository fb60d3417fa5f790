"""Load any source into a corpus."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import column_names, is_pandas, to_lazy
from lexsig.corpus import reading
from lexsig.corpus.coded import Corpus, Layer
from lexsig.corpus.spelling import is_word, spelt
from lexsig.corpus.text import joined, tokenize


def load_corpus(source: Any, **options: Any) -> Corpus:
    """Read a source once into integer codes."""
    lowercase = options.get("lowercase") is not False
    token, doc = options.get("token") or "token", options.get("doc") or "doc"
    if isinstance(source, pl.Series) or (is_pandas(source) and source.ndim == 1):
        source = source.to_frame(token)
    if isinstance(source, list) and source and isinstance(source[0], list):
        table = pl.DataFrame({"token": source}).with_row_index("doc").explode("token").drop_nulls()
        return _from_table(table, "token", "doc", lowercase)
    if isinstance(source, str | os.PathLike | list | tuple | Mapping):
        known = ("format", "encoding", "columns", "sentence_per_line")
        source = reading.scan_corpus(source, lowercase=False, **{k: options[k] for k in known if k in options})
    if isinstance(source, reading.Corpus):
        return _from_table(joined(source, pl.String()), "token", "doc", lowercase)
    table = to_lazy(source, column_names(source)).collect()
    text = options.get("text") or "text"
    if token not in table.columns and text in table.columns:
        return _from_table(tokenize(table, text, lowercase=False), "token", doc, lowercase)
    return _from_table(table, token, doc, None)


def as_corpus(source: Any, token: str | None = None, doc: str | None = None, **options: Any) -> Corpus:
    """What every counter and workflow reads."""
    return source if isinstance(source, Corpus) else load_corpus(source, token=token, doc=doc, **options)


def _layer(column: pl.Series, lowercase: bool | None) -> tuple[Layer, pl.Series]:
    column = column if column.dtype.is_numeric() else column.cast(pl.String)
    encoded = column.rechunk().to_arrow().dictionary_encode(null_encoding="encode")
    spellings = pl.Series(encoded.dictionary)
    words = spellings if lowercase is None else spelt(spellings, lowercase)
    numbers = (words.rank("dense").cast(pl.Int32) - 1).fill_null(-1).to_numpy()
    return Layer(encoded.indices.to_numpy(), numbers, words.drop_nulls().unique().sort()), spellings


def _from_table(table: pl.DataFrame, token: str, doc: str, lowercase: bool | None) -> Corpus:
    has_documents = doc in table.columns
    table = table.with_columns(doc=pl.col(doc) if has_documents else 0)
    new_document = table["doc"].rle_id().diff().fill_null(1) > 0
    new_sentence = new_document
    if "sentence" in table.columns:
        new_sentence = new_document | (table["sentence"].rle_id().diff().fill_null(1) > 0)
    others = [name for name in table.columns if name not in ("doc", "sentence", "head", "id")]
    fixed = ("token", token, "lemma", "pos", "relation")
    constant = [c for c in others if c not in fixed and (table[c].eq_missing(table[c].shift()) | new_document).all()]
    first, spellings = _layer(table["token" if "token" in others else token], lowercase)
    layers = {"token": first} | {
        name: _layer(table[name], lowercase if name == "lemma" else None)[0]
        for name in others
        if name not in (*constant, "token")
    }
    heads = None
    if "head" in table.columns:
        place = pl.int_range(1, pl.len() + 1).over(new_sentence.cum_sum())
        offset = pl.when(pl.col("head") > 0).then(pl.col("head") - place).otherwise(0)
        heads = table.select(offset.cast(pl.Int32)).to_series().to_numpy()
    starts = [np.append(new.arg_true().to_numpy(), table.height).astype(np.int64) for new in (new_sentence, new_document)]
    documents = table.filter(new_document).select("doc", *constant)
    line = f"{documents.height:,} texts, {is_word(first.column()).sum():,} words"
    spaces = np.ones(len(spellings), np.bool_)
    return Corpus(layers, spellings, spaces, heads, starts[0], starts[1], documents, has_documents, line, lowercase)
