"""Read a frame, a Series or a table file, whether it holds texts or tokens."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import column_names
from lexsig.core.progress import show_progress
from lexsig.corpus.coded import Corpus
from lexsig.corpus.describing import described
from lexsig.corpus.frame_columns import FrameColumns
from lexsig.corpus.from_texts import read_list_column, read_texts
from lexsig.corpus.from_tokens import read_token_table
from lexsig.corpus.grouping import regrouped
from lexsig.corpus.metadata import with_metadata
from lexsig.corpus.options import Options
from lexsig.files.reading import open_table
from lexsig.files.sources import Input
from lexsig.schema import columns
from lexsig.schema.contents import first_values, holds_prose
from lexsig.schema.kinds import table_kind

MOST_BYTES_READ_WHOLE = 2**25
_ROWS_AT_ONCE = 2**12


def read_series(series: Any, options: Options) -> Corpus:
    """A Series holds texts if at least half of its strings have spaces. Else it holds running tokens."""
    name = options.token or "token"
    frame = series.to_frame(name)
    strings = [value for value in first_values(frame, name) if isinstance(value, str) and value.strip()]
    spaced = sum(re.search(r"\S\s+\S", value) is not None for value in strings)
    if options.text is not None or holds_prose(frame, name) or 2 * spaced >= max(len(strings), 1):
        return finished(described(_read_rows(FrameColumns(frame).frame(), name, options), "from a Series"), options)
    corpus = read_token_table(FrameColumns(frame), replace(options, token=name), "from a Series")
    return finished(corpus, replace(options, doc=None))


def read_frame(frame: Any, options: Options, note: str = "") -> Corpus:
    """A frame of texts, of token lists or of running tokens. `note` says how its file was read."""
    if not isinstance(frame, pl.LazyFrame):
        frame = FrameColumns(frame).source
    if options.token == "token" and "token" not in column_names(frame):  # which is the counters' default
        options = replace(options, token=None)
    text = _text_column(frame, options)
    if text is None:
        corpus = read_token_table(FrameColumns(frame), options, "")
        return finished(
            replace(corpus, reading="; ".join(filter(None, [corpus.reading, note]))), replace(options, doc=None)
        )
    doc = columns.doc_column(frame, options.doc)
    rows = frame if isinstance(frame, pl.LazyFrame) else FrameColumns(frame).frame()
    corpus = described(_read_rows(rows, str(text), options), f"from column `{text}`", [note])
    return finished(corpus, replace(options, doc=doc))


def read_table_files(groups: Mapping[Any, Input], options: Options) -> Corpus:
    """The keys become the column `group`, unless the only one is None."""
    size = sum(file.stat().st_size for found in groups.values() for file in found.files)
    tables, notes = [], []
    for group, found in groups.items():
        opened = open_table(
            found,
            encoding=found.encoding,
            errors=found.errors,
            separator=options.separator,
            header=options.header,
            columns=options.columns,
            lazily=size > MOST_BYTES_READ_WHOLE,
        )
        tables.append(opened.rows if list(groups) == [None] else opened.rows.with_columns(group=pl.lit(group)))
        notes.append(opened.reading)
    rows = pl.concat(tables, how="diagonal_relaxed")
    return read_frame(rows, replace(options, lowercase=options.folds_case), "; ".join(dict.fromkeys(notes)))


def finished(corpus: Corpus, options: Options) -> Corpus:
    """The corpus with any `metadata=` joined, and then with the documents that `doc=` names."""
    if options.doc is not None and options.doc in corpus.documents.columns:
        corpus, options = regrouped(corpus, options.doc), replace(options, doc=None)
    if options.metadata is not None:
        corpus, note = with_metadata(corpus, options)
        corpus = replace(corpus, reading=f"{corpus.reading}; {note}")
    return corpus if options.doc is None else regrouped(corpus, options.doc)


def _text_column(frame: Any, options: Options) -> str | None:
    """The column of texts or of token lists, or None for a token table."""
    if options.text is not None:
        return columns.text_column(frame, options.text)
    token = options.token or "token"
    if token in column_names(frame):
        return token if _holds_lists(frame, token) else None
    kind = table_kind(frame, token=options.token, doc=options.doc, sentence=options.sentence)
    if kind == "counts" and options.token is None and (columns.named_pair(frame) or columns.frequency_columns(frame)):
        raise ValueError(
            f"this is a table of counts, not of texts or running tokens ({columns.listing(frame)}); "
            "if it is not, name its texts with text= or its tokens with token="
        )
    return columns.text_column(frame) if kind == "texts" else None


def _holds_lists(frame: Any, name: str) -> bool:
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.collect_schema()[name] in (pl.List, pl.Array)
    return any(isinstance(value, list | tuple | np.ndarray) for value in first_values(frame, name))


def _read_rows(rows: pl.DataFrame | pl.LazyFrame, text: str, options: Options) -> Corpus:
    if rows.collect_schema()[text] in (pl.List, pl.Array):
        return read_list_column(rows.lazy().collect(), text, options)
    with show_progress("reading", shown=options.progress):
        return read_texts(_parts(rows), text, options)


def _parts(rows: pl.DataFrame | pl.LazyFrame) -> Iterable[pl.DataFrame]:
    if isinstance(rows, pl.DataFrame):
        yield rows
    elif hasattr(rows, "collect_batches"):  # from polars 1.34
        yield pl.DataFrame(schema=rows.collect_schema())
        yield from rows.collect_batches(chunk_size=_ROWS_AT_ONCE)
    else:
        yield rows.collect()
