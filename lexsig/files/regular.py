"""A short cut for a large file that a program wrote: one row on each line, and plain numbers.

polars parses such a file straight into numbers, several times as fast as the general reader. At any sign of
another kind of file, the general reader takes over.
"""

import codecs
import mmap
from pathlib import Path

import numpy as np
import polars as pl

from lexsig.core.text_files import is_compressed
from lexsig.files.layout import Layout
from lexsig.files.options import TableOptions
from lexsig.files.records import LINE, Block, tidied
from lexsig.schema.names import COUNTS, WORDS

LEAST_BYTES = 1 << 18
_SAMPLE_ROWS = 100
_CHUNK_BYTES = 1 << 19  # stays in the processor's cache
_SCORE = r"^-?[0-9]+\.[0-9]{5}"  # no section number or count looks like this


def regular_block(path: Path, options: TableOptions, layout: Layout) -> Block | None:
    """All the rows, with counts and scores as numbers; or None if the file is not so regular."""
    is_utf8 = codecs.lookup(options.encoding).name in ("utf-8", "utf-8-sig")
    is_delimited = layout.kind == "delimited" and layout.separator != " " and layout.heading.header_line is not None
    if not (is_utf8 and is_delimited) or is_compressed(path) or path.stat().st_size < LEAST_BYTES:
        return None
    as_csv = layout.quotes_words or layout.separator != "\t"
    try:
        sample = _parse(path, layout, as_csv, [pl.String] * len(layout.heading.names), _SAMPLE_ROWS)
        if any(column.str.contains("\n", literal=True).any() for column in sample):
            return None
        rows = _parse(path, layout, as_csv, list(map(_type_of, layout.heading.names, sample)))
    except (pl.exceptions.PolarsError, OSError):
        return None
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        line_count = _count(data, "\n") + (data[-1] != ord("\n"))
        if layout.heading.lines_above_rows + len(rows) != line_count:
            return None
        # polars pads a short row with nulls.
        if rows[:, -1].has_nulls() and not _has_every_separator(data, rows, layout):
            return None
        has_quotes = data.find(b'"') >= 0
        trim = layout.is_padded and data.find(b" ") >= 0
        if as_csv and has_quotes and trim and data.find(layout.separator.encode() + b' "') >= 0:
            return None
    lines = pl.int_range(line_count - len(rows) + 1, line_count + 1, eager=True).alias(LINE)
    rows = tidied(rows.insert_column(0, lines), trim, has_empty_words=trim or (as_csv and has_quotes))
    return Block(rows, has_raw_quotes=has_quotes and not as_csv)


def _parse(
    path: Path, layout: Layout, as_csv: bool, types: list[type[pl.DataType]], most_rows: int | None = None
) -> pl.DataFrame:
    return pl.read_csv(
        path,
        glob=False,
        has_header=False,
        skip_lines=layout.heading.lines_above_rows,
        separator=layout.separator,
        quote_char='"' if as_csv else None,
        schema={str(position): dtype for position, dtype in enumerate(types)},
        n_rows=most_rows,
    )


def _type_of(name: str | None, sample: pl.Series) -> type[pl.DataType]:
    lower = (name or "").lower()
    if lower in WORDS:
        return pl.String
    if sample.str.contains(_SCORE).any():
        return pl.Float64
    return pl.Int64 if lower in COUNTS and sample.str.contains("^[0-9]+$").all() else pl.String


def _count(data: mmap.mmap, character: str, start: int = 0) -> int:
    chunks = (data[at : at + _CHUNK_BYTES] for at in range(start, len(data), _CHUNK_BYTES))
    return sum(int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == ord(character))) for chunk in chunks)


def _has_every_separator(data: mmap.mmap, rows: pl.DataFrame, layout: Layout) -> bool:
    for _ in range(layout.heading.lines_above_rows):
        data.readline()
    words = (column for column in rows if column.dtype == pl.String)
    within_words = sum(int(column.str.count_matches(layout.separator, literal=True).sum()) for column in words)
    return _count(data, layout.separator, data.tell()) == within_words + len(rows) * (rows.width - 1)
