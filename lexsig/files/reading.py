"""Read a count table from a file, a glob or a folder."""

import glob
import os
from pathlib import Path

import polars as pl

from lexsig.files.delimited import read_delimited, scan_delimited
from lexsig.files.layout import find_layout
from lexsig.files.parquet import is_parquet, parquet_files, scan_parquet
from lexsig.files.text import explained, open_text

_TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".tbl", ".ds", ".cnt", ".parquet", ".pq"}
_WORKBOOK_SUFFIXES = {".xlsx", ".xls", ".ods"}


def read_counts(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> pl.DataFrame:
    """Read a count table.

    The format is told from the contents: Parquet (a file, a glob or a partitioned folder), CSV and TSV as
    spreadsheets save them, NSP counts (as `w1, w2, f, f1, f2, N`), UCS data sets, and AntConc word lists (as
    `token, count`). Text files may be gzipped. Words and margins come back as the file has them.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "words.csv")
    >>> _ = path.write_text("My word list\\n\\nword;count\\nnull;12\\n007;3\\n")
    >>> read_counts(path).rows()
    [('null', 12), ('007', 3)]
    """
    return _open(Path(path), encoding, lazily=False).collect()


def scan_counts(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> pl.LazyFrame:
    """Like `read_counts`, but lazy, for tables larger than memory.

    A text file is read through once now, to check every row and settle the types of the columns.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "bigrams.cnt")
    >>> _ = path.write_text("1000\\nred<>tape<>4 9 5\\n")
    >>> scan_counts(path).collect().to_dicts()
    [{'w1': 'red', 'w2': 'tape', 'f': 4, 'f1': 9, 'f2': 5, 'N': 1000}]
    """
    return _open(Path(path), encoding, lazily=True)


def holds_counts(path: Path, encoding: str) -> bool:
    """Whether this file, glob or folder is a table, as against running text or a corpus file."""
    first = matches(path)[0]
    if first.is_dir():
        return bool(parquet_files(first))
    suffix = Path(first.name.lower().removesuffix(".gz")).suffix
    if suffix in _TABLE_SUFFIXES | _WORKBOOK_SUFFIXES or is_parquet(first):
        return True
    if suffix in {".conllu", ".conll", ".vrt"}:
        return False
    with explained(first, encoding), open_text(first, encoding) as file:
        try:
            return find_layout(file).plainly_counts
        except ValueError:
            return False


def matches(path: Path) -> list[Path]:
    """The path itself if it exists, whatever characters it has, and else what it matches as a glob."""
    path = path.expanduser()
    found = [path] if path.exists() else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if not found:
        raise FileNotFoundError(f"there is no file or folder {path}")
    for match in found:
        if not (match.is_file() or match.is_dir()):
            raise ValueError(f"{match} is not a regular file; save what it gives to a file first")
    return found


def _open(path: Path, encoding: str, lazily: bool) -> pl.LazyFrame:
    found = matches(path)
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
