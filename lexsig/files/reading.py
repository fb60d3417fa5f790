"""Read a count table from a file, a glob or a folder."""

import glob
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.text_files import explained, open_text
from lexsig.files.delimited import read_delimited, scan_delimited
from lexsig.files.layout import SAMPLE_CHARACTERS, find_layout
from lexsig.files.parquet import is_parquet, parquet_files, scan_parquet
from lexsig.files.paths import FORMAT_OF_SUFFIX, uncompressed_name
from lexsig.files.sources import Input, Paths, find_input
from lexsig.schema.formats import looks_like_conllu, looks_like_vrt

_TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".tbl", ".ds", ".cnt", ".parquet", ".pq"}
_CORPUS_SUFFIXES = {*FORMAT_OF_SUFFIX, ".txt"}
_WORKBOOK_SUFFIXES = {".xlsx", ".xls", ".ods"}


def read_counts(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> pl.DataFrame:
    """Read a count table.

    The format is told from the contents: Parquet (a file, a glob or a partitioned folder), CSV and TSV as
    spreadsheets save them, NSP counts (as `w1, w2, f, f1, f2, N`), UCS data sets, and AntConc word lists (as
    `token, count`). Text files may be gzipped. Words and margins come back as the file has them.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "words.csv")
    >>> _ = path.write_text("My word list\\n\\nword;count\\nnull;12\\n007;3\\n")
    >>> lexsig.read_counts(path).rows()
    [('null', 12), ('007', 3)]
    """
    return _open(Path(path), encoding, lazily=False).collect()


def scan_counts(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> pl.LazyFrame:
    """Like `read_counts`, but lazy, for tables larger than memory.

    A text file is read through once now, to check every row and settle the types of the columns.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "bigrams.cnt")
    >>> _ = path.write_text("1000\\nred<>tape<>4 9 5\\n")
    >>> lexsig.scan_counts(path).collect().to_dicts()
    [{'w1': 'red', 'w2': 'tape', 'f': 4, 'f1': 9, 'f2': 5, 'N': 1000}]
    """
    return _open(Path(path), encoding, lazily=True)


@dataclass(frozen=True)
class OpenedTable:
    """The rows of table files, how they were read, and how many came from each file."""

    rows: pl.LazyFrame
    reading: str
    parts: tuple[int, ...]

    def locate(self, row: int) -> str:
        """Where a row, counted from 0, stands in its file."""
        return f"row {row + 1}"


def open_table(
    source: Paths | Input,
    *,
    encoding: str = "utf-8",
    errors: str = "strict",
    separator: str | None = None,
    header: bool | int | None = None,
    columns: Sequence[str | None] | None = None,
    lazily: bool = False,
) -> OpenedTable:
    """The rows of one or more files with the same columns."""
    found = find_input(source, format="table", encoding=encoding, errors=errors)
    tables = [_open(file, encoding, lazily) for file in found.files]
    parts = tuple(table.select(pl.len()).collect().item() for table in tables)
    return OpenedTable(pl.concat(tables, how="diagonal_relaxed"), "a table", parts)


def holds_counts(path: Path, encoding: str) -> bool:
    """Whether this file, glob or folder is a table, as against running text or a corpus file."""
    first = _matches(path)[0]
    if first.is_dir():  # a table that was saved among texts does not make their folder a table
        text = min((file for file in first.rglob("[!.]*") if _suffix(file) in _CORPUS_SUFFIXES), default=None)
        if text and text.is_file() and holds_counts(text, encoding):
            raise ValueError(f"{text} is a table; name the tables to read, or give --format text")
        return text is None and bool(parquet_files(first))
    if not first.is_file():
        return False
    suffix = _suffix(first)
    if suffix in _TABLE_SUFFIXES | _WORKBOOK_SUFFIXES or is_parquet(first):
        return True
    with explained(first, encoding), open_text(first, encoding) as file:
        start = file.read(SAMPLE_CHARACTERS)
    if suffix in FORMAT_OF_SUFFIX or looks_like_conllu(start) or looks_like_vrt(start):
        return False
    try:
        return find_layout(start).plainly_counts
    except ValueError as error:
        return isinstance(error, CountError)


def _matches(path: Path) -> list[Path]:
    """The path itself if it exists, whatever characters it has, and else what it matches as a glob."""
    path = path.expanduser()
    found = [path] if path.exists() else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if not found:
        raise FileNotFoundError(f"there is no file or folder {path}")
    return found


def _suffix(path: Path) -> str:
    return uncompressed_name(path).suffix.lower()


def _open(path: Path, encoding: str, lazily: bool) -> pl.LazyFrame:
    found = _matches(path)
    if not all(match.is_file() or match.is_dir() for match in found):
        raise ValueError(f"{path} is not a regular file; save what it gives to a file first")
    if all(match.is_dir() or is_parquet(match) for match in found):
        return scan_parquet(path.expanduser(), found)
    tables = [_open_text(match, encoding, lazily) for match in found]
    names = tables[0].collect_schema().names()
    for match, table in zip(found, tables, strict=True):
        if set(table.collect_schema()) != set(names):
            raise ValueError(f"{match} does not have the columns of {found[0]}: {', '.join(names)}")
    return pl.concat(tables, how="diagonal_relaxed") if len(tables) > 1 else tables[0]


def _open_text(path: Path, encoding: str, lazily: bool) -> pl.LazyFrame:
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        raise ValueError(f"{path} is a workbook; save the sheet as CSV (UTF-8) and read that")
    with explained(path, encoding):
        return scan_delimited(path, encoding) if lazily else read_delimited(path, encoding).lazy()
