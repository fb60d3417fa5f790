"""From any source to a corpus or a table of counts. `schema` says which it is."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import polars as pl

from lexsig.core.kinds import column_names, is_dask, is_pandas, to_lazy
from lexsig.corpus import Corpus, as_corpus
from lexsig.corpus.sources import are_texts
from lexsig.files.reading import open_table
from lexsig.files.sources import Input, find_input
from lexsig.schema.columns import given_column
from lexsig.schema.contents import string_columns
from lexsig.schema.kinds import table_kind
from lexsig.workflows.options import Reading

Source: TypeAlias = Any
"""Paths, a frame, lists of tokens, spaCy documents or a `Corpus`: whatever `load_corpus` reads, or a count table."""

_FILE_OPTIONS = ("format", "encoding", "errors", "separator", "header", "columns")
_CORPUS_OPTIONS = ("text", "token", "doc", "sentence", "lowercase", "sentence_per_line", "metadata", "progress")
_LARGEST_READ_AT_ONCE = 2**28  # bytes; a larger file of texts is read in batches


@dataclass(frozen=True)
class CountTable:
    """A table of counts, whose columns have no roles yet."""

    rows: pl.DataFrame
    reading: str
    locate: Callable[[int], str]  # where a row stands, for a message


def files_of(source: Source, reading: Reading, without: Input | None = None) -> Input | None:
    """The files that a source names, or None if it is not paths."""
    items = source if isinstance(source, list | tuple) else [source]
    are_names = len(items) > 0 and all(isinstance(item, str | os.PathLike) for item in items)
    are_paths = are_names and not (items is source and are_texts(items))
    if not (are_paths or isinstance(source, Input)):
        return None
    return find_input(source, **reading.given("format", "encoding", "errors"), without=without or ())


def read_source(
    source: Source, reading: Reading, by: Sequence[str] = (), is_counts: bool = False, words_only: bool = False
) -> Corpus | CountTable:
    """Read a source, or the `Input` that `files_of` found for it. `is_counts` settles what a table holds."""
    if isinstance(source, Input) and source.format == "table":
        is_large = sum(file.stat().st_size for file in source.files) > _LARGEST_READ_AT_ONCE
        opened = open_table(source, lazily=is_large, **reading.given(*_FILE_OPTIONS[1:]))
        read = _read_table(opened.rows, reading, by, is_counts)
        if isinstance(read, Corpus):
            return replace(read, reading=f"{read.reading} ({opened.reading})")
        return CountTable(read, opened.reading, opened.locate)
    source = _as_frame_of_counts(source)
    if isinstance(source, pl.DataFrame | pl.LazyFrame) or is_dask(source) or (is_pandas(source) and source.ndim == 2):
        read = _read_table(source, reading, by, is_counts)
        return read if isinstance(read, Corpus) else CountTable(read, "a frame", "row {}".format)
    return as_corpus(source, words_only=words_only, **reading.given(*_FILE_OPTIONS, *_CORPUS_OPTIONS))


def read_corpus_only(source: Source, options: Mapping[str, Any]) -> tuple[Corpus, Input | None]:
    """A source that must be a corpus, and its files if it has any. `options` are those of `Reading`."""
    reading = Reading(**options)
    files = files_of(source, reading)
    read = read_source(source if files is None else files, reading)
    if not isinstance(read, Corpus):
        raise ValueError("this needs running text, and was given a table of counts; if it holds texts, give text=")
    return read, files


def group_columns(read: Corpus | CountTable, by: Sequence[str]) -> list[str]:
    """The columns that `by=` names, in any letter case. A corpus's may also be annotations of its tokens."""
    if isinstance(read, CountTable):
        return [given_column(read.rows, name, "by") for name in by]
    return [name if name in read.layers else given_column(read.documents, name, "by") for name in by]


def _as_frame_of_counts(source: Source) -> Source:
    """A `Counter`, or what pandas' `value_counts` gives, as a frame. Any other source stays as it is."""
    is_counter = isinstance(source, Mapping) and source and all(isinstance(count, int) for count in source.values())
    has_words_for_index = is_pandas(source) and source.ndim == 1 and source.index.dtype.kind in "OU"
    if not (is_counter or (has_words_for_index and source.dtype.kind in "iuf")):
        return source
    rows = [(*words, count) if isinstance(words, tuple) else (words, count) for words, count in source.items()]
    names = ["w1", "w2", "count"] if rows and len(rows[0]) == 3 else ["token", "count"]
    return pl.DataFrame(rows, schema=names, orient="row")


def _read_table(frame: Any, reading: Reading, by: Sequence[str], is_counts: bool) -> Corpus | pl.DataFrame:
    roles = reading.given("text", "token", "count", "doc", "sentence")
    if not is_counts and table_kind(frame, **roles, by=by) != "counts":
        return as_corpus(frame, **reading.given(*_CORPUS_OPTIONS))
    if is_pandas(frame) and any(frame.index.names):  # as groupby and value_counts leave the words
        frame = frame.reset_index()
    table = to_lazy(frame, column_names(frame)).collect()
    # Composed as the tokenizer composes them, so that two spellings of é are one word.
    return table.with_columns(table[name].cast(pl.String).str.normalize("NFC") for name in string_columns(table))
