"""The group, as `by=` defines it, of each occurrence."""

import dataclasses
from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.coded import Corpus
from lexsig.search.matching import documents_of
from lexsig.search.vocabulary import BLOCK_TOKENS, Positions


def run_starts(corpus: Corpus, by: Sequence[str]) -> Positions:
    """Where a document starts or a column of `by` changes, and last the number of tokens."""
    layers = [corpus.layer(name) for name in by if _is_annotation(corpus, name)]
    starts = [corpus.document_starts]
    for block in corpus.blocks(BLOCK_TOKENS) if layers else []:
        start = max(block.start - 1, 0)
        for layer in layers:
            numbers = layer.numbers[layer.codes[start : block.stop]]
            starts.append(np.flatnonzero(numbers[1:] != numbers[:-1]) + start + 1)
    return np.unique(np.concatenate(starts))


def separated(corpus: Corpus, by: Sequence[str]) -> Corpus:
    """The corpus with a sentence ending wherever the group changes, so that no phrase or window spans two."""
    if not any(_is_annotation(corpus, name) for name in by):
        return corpus
    return dataclasses.replace(corpus, sentence_starts=np.union1d(corpus.sentence_starts, run_starts(corpus, by)))


def column_at(corpus: Corpus, name: str, positions: Positions) -> pl.Series:
    """For each token, its document's metadata or else its own annotation."""
    if _is_annotation(corpus, name):
        return corpus.layer(name).column(positions).alias(name)
    return _metadata(corpus, name).gather(documents_of(corpus, positions))


def in_group(corpus: Corpus, by: Sequence[str], group: Sequence[object], positions: Positions) -> NDArray[np.bool_]:
    """Whether each token has these values of the columns `by`. Text stands for the value that is written so."""
    inside = np.ones(len(positions), np.bool_)
    for name, value in zip(by, group, strict=True):
        inside &= _equals(column_at(corpus, name, positions), value).to_numpy()
    return inside


def check_group(corpus: Corpus, by: Sequence[str], group: Sequence[object]) -> None:
    """Refuse a group that no document is in, which would look like a word that the group never uses."""
    if len(by) != len(group):
        raise ValueError(f"group= needs a value for each column of by=, as in by='decade', group=1990; not {group!r}")
    for name, value in zip(by, group, strict=True):
        values = corpus.layer(name).values if _is_annotation(corpus, name) else _metadata(corpus, name)
        if not _equals(values, value).any():
            present = values.unique(maintain_order=True).head(20).to_list()
            raise ValueError(f"no text has {value!r} as its {name!r}; group= may be {', '.join(map(repr, present))}")


def _is_annotation(corpus: Corpus, name: str) -> bool:
    """Whether this column may change within a document, as a speaker or a relation does."""
    return name in corpus.layers and name not in corpus.documents.columns


def _metadata(corpus: Corpus, name: str) -> pl.Series:
    if name not in corpus.documents.columns:
        raise ValueError(f"there is no column {name!r}; the documents have {', '.join(corpus.documents.columns)}")
    return corpus.documents.get_column(name)


def _equals(column: pl.Series, value: object) -> pl.Series:
    if value is None:
        return column.is_null()
    if column.dtype == pl.Boolean and isinstance(value, str):
        value = value.lower()
    is_text = column.dtype in (pl.String, pl.Categorical, pl.Enum)
    if is_text or isinstance(value, str):
        return column.cast(pl.String).eq_missing(str(value))
    return column.eq_missing(value)
