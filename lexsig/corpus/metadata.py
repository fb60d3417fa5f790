"""Join a table of metadata to the documents of a corpus."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

import polars as pl

from lexsig.core.text_files import split_suffix
from lexsig.corpus.coded import Corpus
from lexsig.corpus.describing import number_of
from lexsig.corpus.frame_columns import FrameColumns
from lexsig.corpus.options import Options
from lexsig.files.reading import open_table


def with_metadata(corpus: Corpus, options: Options, files: pl.Series | None = None) -> tuple[Corpus, str]:
    """The corpus with the columns of `options.metadata`, and a note on the join. `files` has each document's file.

    The key is the column that names the most documents: by `doc`, or by the file's name, stem or end of its path.
    """
    given = options.metadata
    if isinstance(given, str | os.PathLike):
        given = open_table(given, encoding=options.encoding, errors=options.errors).rows
    table = FrameColumns(given).frame()
    keys = [_as_names(column) for column in table if not column.dtype.is_nested()]
    # A name that two files share, such as a/1.txt and b/1.txt, can stand for neither.
    owners = corpus.documents["doc"] if files is None else files
    forms = [form for form in _names(corpus.documents["doc"], files) if form.n_unique() >= owners.n_unique()]
    pairs = [(key, form) for key in keys for form in forms]
    matches = [int(form.is_in(key.implode()).sum()) for key, form in pairs]
    if not any(matches):
        raise ValueError(
            f"no column of metadata= names the documents; it needs one with values such as {owners.head(1).to_list()}, "
            f"and it has {', '.join(table.columns)}"
        )
    key, form = pairs[matches.index(max(matches))]
    is_used = key.is_in(form.implode()).fill_null(False)
    key, rows = key.filter(is_used), table.filter(is_used).drop(key.name)
    if key.is_duplicated().any():
        raise ValueError(f"metadata= has several rows for {key.filter(key.is_duplicated())[0]!r} in `{key.name}`")
    places = form.replace_strict(key, pl.int_range(len(key), eager=True), default=None, return_dtype=pl.Int64)
    joined = [column.gather(places) for column in rows if column.name != "doc"]
    lacking = f", which lacks {number_of(places.null_count(), 'text')}" if places.has_nulls() else ""
    return replace(corpus, documents=corpus.documents.with_columns(joined)), f"metadata by `{key.name}`{lacking}"


def _as_names(column: pl.Series) -> pl.Series:
    return column.cast(pl.String).str.strip_chars().str.replace_all("\\", "/", literal=True).str.strip_prefix("./")


def _names(docs: pl.Series, files: pl.Series | None) -> Iterator[pl.Series]:
    """Each way in which a table might name the documents."""
    yield _as_names(docs)
    if files is None:
        return
    yield _as_names(docs.str.extract("#(.*)"))
    parts = [PurePath(file).parts for file in files]
    for depth in range(1, max(map(len, parts), default=0) + 1):
        ends = [PurePath(*path[-depth:]).as_posix() for path in parts]
        yield pl.Series(ends)
        yield pl.Series([split_suffix(end)[0] for end in ends])
