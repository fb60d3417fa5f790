"""A short cut for a large file that a program wrote: no empty lines, and plain numbers.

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
        rows = _parse(path, layout, as_csv, list(map(_type_of, layout.heading.names, sample)))
    except (pl.exceptions.PolarsError, OSError):
        return None
    lines = _first_lines(rows, layout)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        line_count = _count(data, "\n") + (data[-1] != ord("\n"))
        if lines[-1] != line_count + 1:
            return None
        # polars pads a short row with nulls.
        if rows[:, -1].has_nulls() and not _has_every_separator(data, rows, layout):
            return None
        has_quotes = data.find(b'"') >= 0
        trim = layout.is_padded and data.find(b" ") >= 0
    if as_csv and has_quotes and trim and any(map(_has_padded_quotes, rows)):
        return None
    rows = tidied(rows.insert_column(0, lines[:-1]), trim, has_empty_words=trim or (as_csv and has_quotes))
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


def _first_lines(rows: pl.DataFrame, layout: Layout) -> pl.Series:
    """The line that each row starts on, and the one after the last. Only a table of texts may have longer rows."""
    first = layout.heading.lines_above_rows + 1
    lines = pl.int_range(first, first + len(rows) + 1, eager=True).alias(LINE)
    if not layout.holds_texts:
        return lines
    breaks = rows.select(pl.sum_horizontal(pl.col(pl.String).str.count_matches("\n", literal=True).cast(pl.Int64)))
    return lines + pl.concat([pl.Series([0]), breaks.to_series().cum_sum()])


def _count(data: mmap.mmap, character: str, start: int = 0) -> int:
    chunks = (data[at : at + _CHUNK_BYTES] for at in range(start, len(data), _CHUNK_BYTES))
    return sum(int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == ord(character))) for chunk in chunks)


def _has_padded_quotes(column: pl.Series) -> bool:
    """After a space, polars does not take a quote to enclose its field."""
    return column.dtype == pl.String and column.str.contains('^ +"').any()


def _has_every_separator(data: mmap.mmap, rows: pl.DataFrame, layout: Layout) -> bool:
    for _ in range(layout.heading.lines_above_rows):
        data.readline()
    words = (column for column in rows if column.dtype == pl.String)
    within_words = sum(int(column.str.count_matches(layout.separator, literal=True).sum()) for column in words)
    return _count(data, layout.separator, data.tell()) == within_words + len(rows) * (rows.width - 1)
