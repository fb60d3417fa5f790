"""Cut a text file into blocks of rows of text fields.

Quotes either enclose fields, as in CSV, or are words. A CSV parser takes the word " for an opening quote, and merges
the rows up to the next one in silence; so a file can also be read with each line a row, whatever quotes it holds.
"""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.files.layout import Layout
from lexsig.files.tabbing import with_tabs
from lexsig.files.words import unquoted

LINE = "line"
BLOCK_CHARACTERS = 1 << 22
_LOOSE_ROWS = 10_000
_LONGEST_FIELD = 2**31 - 1


class Block(NamedTuple):
    """The column `LINE`, and the fields "0", "1", ... An empty field is null."""

    rows: pl.DataFrame
    has_raw_quotes: bool = False  # only the whole file can tell whether they are words


class MisfitError(ValueError):
    """A line is not a row of the table."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


def read_blocks(file: TextIO, layout: Layout, as_csv: bool) -> Iterator[Block]:
    """The rows below the heading. `as_csv` says that quotes enclose fields."""
    above = list(itertools.islice(file, layout.heading.lines_above_rows))
    line = len(above) + 1
    separator = layout.delimiter
    texts = _whole_records(file, as_csv, ends_in_return=bool(above) and above[-1].endswith("\r"))
    for text in texts:
        text = with_tabs(text, layout)
        has_quotes = '"' in text
        if as_csv and has_quotes and not _is_strict_csv(text, separator):
            yield from _loose_blocks(itertools.chain([text], texts), line, layout)
            return
        rows, lines = _split(text.encode(), line, layout, as_csv and has_quotes)
        line += lines
        are_raw = has_quotes and not as_csv and not layout.has_no_separator
        trim = " " in text and layout.is_padded
        rows = tidied(rows, trim, has_empty_words=trim or (as_csv and '""' in text))
        if are_raw and separator != "\t":
            rows = rows.with_columns(unquoted(pl.col(name)).alias(name) for name in rows.columns[1:])
        yield Block(rows, are_raw and separator == "\t" and layout.kind == "delimited")


def tidied(rows: pl.DataFrame, trim: bool, has_empty_words: bool = True) -> pl.DataFrame:
    """The rows that hold anything, with null for an empty field."""
    if trim:
        rows = rows.with_columns(pl.col(pl.String).str.strip_chars(" "))
    if has_empty_words:
        with_empty = [column.name for column in rows if column.dtype == pl.String and (column == "").any()]
        rows = rows.with_columns(pl.when(pl.col(name) != "").then(name) for name in with_empty)
    may_be_empty = all(column.has_nulls() for column in rows.drop(LINE))
    return rows.filter(pl.any_horizontal(pl.exclude(LINE).is_not_null())) if may_be_empty else rows


def block_of(rows: list[list[str]], lines: list[int], layout: Layout) -> Block:
    """Rows that are already divided into fields."""
    schema = {str(position): pl.String for position in range(len(layout.heading.names))}
    frame = pl.DataFrame(rows, schema, orient="row").insert_column(0, pl.Series(LINE, lines, pl.Int64))
    return Block(tidied(frame, trim=layout.is_padded))


def _whole_records(file: TextIO, as_csv: bool, ends_in_return: bool) -> Iterator[str]:
    """Runs of records, each with its line end."""
    while text := file.read(BLOCK_CHARACTERS):
        pieces = [text, file.readline()]
        quotes = sum(piece.count('"') for piece in pieces) if as_csv else 0
        while quotes % 2 and pieces[-1]:
            pieces.append(file.readline())
            quotes += pieces[-1].count('"')
        text = "".join(pieces)
        if ends_in_return or "\n" not in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        yield text if text.endswith("\n") else text + "\n"


def _is_strict_csv(text: str, separator: str) -> bool:
    """Whether every quote encloses a field, and no lines are enclosed by two quotes that could each be a word."""
    mark = f"\\x{ord(separator):02x}"
    inside = '(?:[^"]|"")*'
    edge = f'(?:[^"{mark}\\r\\n]|"")'
    quoted = f'"(?:{edge}{inside}|{inside}{edge}|(?:[^"\\n]|"")*)"'
    field = f'(?:{quoted}|[^"{mark}\\n]*)'
    return bool(pl.Series([text]).str.contains(f"^(?:{field}(?:{mark}|\\r?\\n))*$").item())


def _split(data: bytes, first_line: int, layout: Layout, as_csv: bool) -> tuple[pl.DataFrame, int]:
    """The rows, and how many lines they took. polars pads a short row in silence, so fields are counted here."""
    width, separator = len(layout.heading.names), layout.delimiter
    codes = np.frombuffer(data, np.uint8)
    is_line_end = codes == ord("\n")
    is_field_end = is_line_end | (codes == ord(separator))
    if as_csv:
        marks = np.flatnonzero(is_field_end | (codes == ord('"')))
        is_quote = codes[marks] == ord('"')
        field_ends = marks[~(is_quote | np.logical_xor.accumulate(is_quote))]
    else:
        field_ends = np.flatnonzero(is_field_end)
    last_fields = np.flatnonzero(is_line_end[field_ends])
    bounds = np.append(0, field_ends[last_fields] + 1)
    line_count = int(np.count_nonzero(is_line_end))
    spans_lines = line_count > len(last_fields)
    offsets = np.searchsorted(np.flatnonzero(is_line_end), bounds[:-1]) if spans_lines else np.arange(line_count)
    lines = offsets.astype(np.int64) + first_line

    misfits = np.flatnonzero(np.diff(last_fields, prepend=-1) != width)
    blank = [row for row in misfits if _is_blank(data[bounds[row] : bounds[row + 1]], lines[row], layout, as_csv)]
    if blank:
        data, lines = _without(codes, bounds, blank), np.delete(lines, blank)
    # Under a header of its own, polars cannot take the first word for a byte-order mark or an archive's signature.
    header = separator.join(map(str, range(width))).encode()
    rows = pl.read_csv(
        header + b"\n" + data,
        separator=separator,
        quote_char='"' if as_csv else None,
        infer_schema=False,
        truncate_ragged_lines=True,
    )
    return rows.insert_column(0, pl.Series(LINE, lines)), line_count


def _without(codes: NDArray[np.uint8], bounds: NDArray[np.intp], records: list[np.intp]) -> bytes:
    kept = np.ones(len(bounds) - 1, bool)
    kept[records] = False
    return bytes(codes[np.repeat(kept, np.diff(bounds))])


def _is_blank(record: bytes, line: int, layout: Layout, as_csv: bool) -> bool:
    """For a record with too few or too many fields. Raises unless it is blank, or those fields do not matter."""
    separator = layout.delimiter
    text = record.decode().rstrip("\r\n")
    if not text.strip(" \t" + separator):
        return True
    fields = next(_csv_reader([text], separator)) if as_csv else text.split(separator)
    may_enclose_separator = not as_csv and '"' in text and layout.kind == "delimited"
    if may_enclose_separator:
        raise _misfit(fields, int(line), layout)
    _fitted(fields, int(line), layout)
    return False


def _fitted(fields: list[str], line: int, layout: Layout) -> list[str]:
    """The fields, less empty ones past the last column, and with empty ones for unnamed columns."""
    names = layout.heading.names
    if "".join(fields[len(names) :]).strip() or any(names[len(fields) :]):
        raise _misfit(fields, line, layout)
    return fields[: len(names)] + [""] * (len(names) - len(fields))


def _misfit(fields: list[str], line: int, layout: Layout) -> MisfitError:
    shown, width = layout.separator.join(fields)[:80], len(layout.heading.names)
    return MisfitError(f"line {line} has {len(fields)} fields where {width} are expected: {shown!r}", line)


def _csv_reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(_LONGEST_FIELD)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _loose_blocks(texts: Iterable[str], line: int, layout: Layout) -> Iterator[Block]:
    """CSV as people type it, with a space before a quoted field or a quote inside a bare one."""
    separator = layout.delimiter
    may_hold_bare_quotes = layout.has_counts and not layout.quotes_words
    rows: list[list[str]] = []
    lines: list[int] = []
    try:
        for fields in _csv_reader((part for text in texts for part in io.StringIO(text, "\n")), separator):
            spanning = [field for field in fields if "\n" in field]
            if may_hold_bare_quotes and any(_holds_rows(field, layout) for field in spanning):
                raise csv.Error
            if "".join(fields).strip():
                rows.append(_fitted(fields, line, layout))
                lines.append(line)
            line += 1 + sum(field.count("\n") for field in spanning)
            if len(rows) == _LOOSE_ROWS:
                yield block_of(rows, lines, layout)
                rows, lines = [], []
    except csv.Error:
        raise MisfitError(f'line {line} has a quote that encloses no field; write the word " as """"', line) from None
    yield block_of(rows, lines, layout)


def _holds_rows(field: str, layout: Layout) -> bool:
    """Whether this field of several lines is rather the rows from one word " to the next."""
    separator = layout.delimiter
    inner_lines = field.split("\n")[1:-1]
    quotes_stand_alone = field[0] in separator + "\r\n" and field[-1] in separator + "\n"
    lines_fit = all(line.count(separator) == len(layout.heading.names) - 1 for line in inner_lines if line.strip())
    return quotes_stand_alone and lines_fit and separator in field
