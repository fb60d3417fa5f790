"""Read a table from a file, a glob or a folder."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from lexsig.core.text_files import explained, shown_name, split_suffix
from lexsig.files.delimited import open_delimited
from lexsig.files.json_lines import is_json, open_json
from lexsig.files.options import TableOptions
from lexsig.files.parquet import is_parquet, open_parquet
from lexsig.files.part import Part
from lexsig.files.sources import Input, Paths, find_input
from lexsig.files.workbook import open_workbook
from lexsig.schema.formats import JSON_SUFFIXES, WORKBOOK_SUFFIXES


@dataclass(frozen=True)
class OpenedTable:
    """The rows of one or more files, in order."""

    rows: pl.LazyFrame
    input: Input
    _parts: Sequence[Part]

    @property
    def reading(self) -> str:
        """A phrase that says how the files were read, and what was left out."""
        phrases = [f"{len(self._parts):,} files"] if len(self._parts) > 1 else []
        phrases += dict.fromkeys(phrase for part in self._parts for phrase in part.phrases)
        return ", ".join(filter(None, [*phrases, self.input.skipped_note]))

    @cached_property
    def parts(self) -> tuple[int, ...]:
        """The number of rows from each of `input.files`."""
        return tuple(part.count_rows() for part in self._parts)

    def locate(self, row: int) -> str:
        """Where a row, counted from 0, stands: "list.csv, line 2"."""
        for file, part, size in zip(self.input.files, self._parts, self.parts, strict=True):
            if row < size:
                return f"{shown_name(file)}, {part.place_of(row)}"
            row -= size
        raise IndexError("the table has no such row")


def read_counts(
    path: Paths,
    *,
    encoding: str = "utf-8",
    errors: str = "strict",
    separator: str | None = None,
    header: bool | int | None = None,
    columns: Sequence[str | None] | None = None,
) -> pl.DataFrame:
    """Read a table.

    It may be Parquet, CSV or TSV as spreadsheets save them, a workbook, JSON Lines, NSP counts (as
    `w1, w2, f, f1, f2, N`), a UCS data set, or a list from AntConc or `uniq -c` (as `token, count`). Words and
    margins come back as the file has them.

    Args:
        path: Files, globs or folders; "-" is standard input. Text may be compressed as .gz, .xz or .bz2.
        encoding: Of text files, such as "cp1252" or "utf-16".
        errors: What the decoder does with bytes that are not in that encoding, such as "replace".
        separator: Between fields. By default, the one that divides the lines evenly.
        header: True if the first line names the columns, False if none does, or that line's number, from 1.
        columns: Names for a text table's or a sheet's columns, in order, with None for one to leave out.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "words.csv")
    >>> _ = path.write_text("My word list\\n\\nword;count\\nnull;12\\n007;3\\n")
    >>> lexsig.read_counts(path).rows()
    [('null', 12), ('007', 3)]
    """
    table = open_table(path, encoding=encoding, errors=errors, separator=separator, header=header, columns=columns)
    return _rows_with_warning(table).collect()


def scan_counts(
    path: Paths,
    *,
    encoding: str = "utf-8",
    errors: str = "strict",
    separator: str | None = None,
    header: bool | int | None = None,
    columns: Sequence[str | None] | None = None,
) -> pl.LazyFrame:
    """Like `read_counts`, but lazy, for tables larger than memory.

    A text file is read through once now, to check every row and settle the types of the columns.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "bigrams.cnt")
    >>> _ = path.write_text("1000\\nred<>tape<>4 9 5\\n")
    >>> lexsig.scan_counts(path).collect().to_dicts()
    [{'w1': 'red', 'w2': 'tape', 'f': 4, 'f1': 9, 'f2': 5, 'N': 1000}]
    """
    table = open_table(
        path, encoding=encoding, errors=errors, separator=separator, header=header, columns=columns, lazily=True
    )
    return _rows_with_warning(table)


def open_table(
    source: Paths | Input,
    *,
    encoding: str | None = None,
    errors: str | None = None,
    separator: str | None = None,
    header: bool | int | None = None,
    columns: Sequence[str | None] | None = None,
    lazily: bool = False,
) -> OpenedTable:
    """The rows of files with the same columns. The arguments are `read_counts`'s; an `Input` has its own encoding."""
    found = find_input(source, format="table")
    options = TableOptions(encoding or found.encoding, errors or found.errors, separator, header, columns)
    if all(map(is_parquet, found.files)):
        parts = open_parquet(found.files, found.roots)
    else:
        parts = [_open_file(file, found, options, lazily) for file in found.files]
    return OpenedTable(_one_table(parts, found.files), found, parts)


def _rows_with_warning(table: OpenedTable) -> pl.LazyFrame:
    if table.input.skipped:
        warnings.warn(table.input.skipped_note, stacklevel=3)
    return table.rows


def _open_file(file: Path, found: Input, options: TableOptions, lazily: bool) -> Part:
    if is_parquet(file):
        return open_parquet([file], [file.parent])[0]
    suffix = split_suffix(file.name)[1]
    with explained(file, options.encoding, among=found.files):
        if suffix in WORKBOOK_SUFFIXES:
            return open_workbook(file, options)
        if suffix in JSON_SUFFIXES or is_json(file):
            return open_json(file, options, lazily)
        return open_delimited(file, options, lazily)


def _one_table(parts: Sequence[Part], files: Sequence[Path]) -> pl.LazyFrame:
    """The parts one below the other, each column in a type that holds the values of all."""
    if len(parts) == 1:
        return parts[0].rows
    names = parts[0].rows.collect_schema().names()
    for file, part in zip(files, parts, strict=True):
        if set(part.rows.collect_schema()) != set(names):
            raise ValueError(f"{file} does not have the columns of {files[0]}: {', '.join(names)}")
    table = pl.concat([part.rows for part in parts], how="diagonal_relaxed")
    try:
        table.collect_schema()
    except pl.exceptions.PolarsError as error:
        raise ValueError(f"{files[0]} and the other files have columns of different kinds: {error}") from None
    return table
