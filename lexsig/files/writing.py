"""Write a table, all or nothing."""

import contextlib
import gzip
import json
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from lexsig.core.kinds import is_dask, is_pandas
from lexsig.core.version import __version__
from lexsig.files.parquet import METADATA_KEY, write_batches
from lexsig.files.words import QuoteSigns, guarded
from lexsig.files.workbook import write_workbook
from lexsig.schema.formats import PARQUET_SUFFIXES

_FORMATS = (".parquet", ".pq", ".tsv", ".csv", ".xlsx", ".tsv.gz", ".csv.gz")
_NOT_VERBATIM = r"[\t\n\r]|^ | $"
_drafts: set[Path] = set()


def write_counts(frame: Any, path: str | os.PathLike[str], *, options: Mapping[str, Any] | None = None) -> None:
    """Write a pandas or polars table in the format that the path's extension names. A lazy frame streams,
    and so does an iterator of polars frames with the same columns.

    - `.parquet` keeps the types, and has lexsig's version and your `options` (alpha, seed and so on) as JSON
      under the metadata key `lexsig`.
    - `.tsv` has the words verbatim. Only if one could not be read back so, such as a word with a tab in it,
      are they all quoted.
    - `.csv` and `.xlsx` are for spreadsheets: a word such as `=sum` or `-ing` stays text. In CSV it gets a
      leading apostrophe, which `read_counts` takes off.

    The old file stays as it was until the new one is whole, so the path may be the one that the frame scans.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "words.tsv")
    >>> lexsig.write_counts(pl.DataFrame({"token": ['"', "=sum"], "count": [12, 3]}), path)
    >>> path.read_text()
    'token\\tcount\\n"\\t12\\n=sum\\t3\\n'
    """
    target = Path(path).expanduser()
    extension = check_target(target)
    record = json.dumps({"version": __version__, "options": dict(options or {})}, default=_as_json)
    metadata = {METADATA_KEY: record}
    with replacing(target.resolve()) as draft:
        if not isinstance(frame, Iterator):
            _write(_lazy(frame), draft, extension, metadata)
        elif extension in PARQUET_SUFFIXES:
            write_batches(frame, draft, metadata)
        else:
            with _draft_beside(draft) as spool:  # a TSV file may take a second pass
                write_batches(frame, spool, metadata)
                _write(pl.scan_parquet(spool, glob=False, hive_partitioning=False), draft, extension, metadata)


def check_target(path: Path) -> str:
    """The extension of a path that can be written. Call it before long work, to fail early."""
    extension = next((ending for ending in _FORMATS if path.name.lower().endswith(ending)), None)
    check_writable(path)
    if extension is None:
        raise ValueError(f"cannot tell which format {path} should have; end it in .parquet, .tsv, .csv or .xlsx")
    return extension


def check_writable(path: Path) -> None:
    """Say why a file could not be written here."""
    folder = path.resolve().parent
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is not a regular file; name a file, such as scores.parquet")
    if not folder.is_dir():
        raise FileNotFoundError(f"cannot write {path}: there is no folder {folder}")
    if not all(os.access(place, os.W_OK) for place in (folder, path) if place.exists()):
        raise PermissionError(f"cannot write {path}: it or its folder is read-only")


def discard_drafts() -> None:
    """Remove the files that are still being written, for a process that is about to end."""
    for draft in list(_drafts):
        draft.unlink(missing_ok=True)


def _write(table: pl.LazyFrame, draft: Path, extension: str, metadata: dict[str, str]) -> None:
    # Given a path, polars can create the file after it has failed, when the draft is already removed.
    with draft.open("wb") as file:
        if extension in PARQUET_SUFFIXES:
            table.sink_parquet(file, metadata=metadata)
        elif extension == ".xlsx":
            write_workbook(table, file)
        elif extension.startswith(".csv"):
            _write_csv(_with_plain_words(table), file)
        else:
            _write_tsv(_with_plain_words(table), file)
    if extension.endswith(".gz"):
        _compress(draft)


def _lazy(frame: Any) -> pl.LazyFrame:
    if is_dask(frame):
        frame = frame.compute()
    if is_pandas(frame):
        # An index of words or with a name is data; row numbers are not.
        is_data = any(frame.index.names) or frame.index.dtype.kind not in "iu"
        frame = pl.from_pandas(frame.reset_index() if is_data else frame)
    if not isinstance(frame, pl.DataFrame | pl.LazyFrame):
        raise TypeError(f"write_counts takes a pandas or polars DataFrame, then a path; not {type(frame).__name__}")
    return frame.lazy()


def _as_json(value: Any) -> Any:
    """A numpy number or a path as JSON can hold it."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


@contextlib.contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft beside the target, which takes its place if the block ends well."""
    with _draft_beside(target) as draft:
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)


@contextlib.contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
    _drafts.add(draft)
    try:
        draft.touch(exist_ok=False)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        _drafts.discard(draft)


def _compress(path: Path) -> None:
    with replacing(path) as packed, path.open("rb") as text, packed.open("wb") as file:  # noqa: SIM117
        with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as archive:
            shutil.copyfileobj(text, archive)


def _with_plain_words(table: pl.LazyFrame) -> pl.LazyFrame:
    for name, dtype in table.collect_schema().items():
        if dtype.is_nested():
            raise ValueError(f"column {name!r} is nested ({dtype}); unnest it, or write .parquet")
    return table.with_columns((pl.selectors.categorical() | pl.selectors.enum()).cast(pl.String))


def _write_csv(table: pl.LazyFrame, file: BinaryIO) -> None:
    names = table.collect_schema().names()
    safe_names = pl.DataFrame({"name": names}).select(guarded(pl.col("name"))).to_series()
    table = table.with_columns(guarded(pl.nth(i)) for i in _word_positions(table))
    # Without the byte-order mark, Excel does not take the file for UTF-8.
    table.rename(dict(zip(names, safe_names, strict=True))).sink_csv(file, include_bom=True, quote_style="non_numeric")


def _write_tsv(table: pl.LazyFrame, file: BinaryIO) -> None:
    signs, unfit = QuoteSigns(), []

    def watch(words: pl.Series) -> pl.Series:
        signs.see(words)
        if words.str.contains(_NOT_VERBATIM).any():
            unfit.append(words.name)
        return words

    names = watch(pl.Series(table.collect_schema().names(), dtype=pl.String))
    watched = (pl.nth(i).map_batches(watch, pl.String, is_elementwise=True) for i in _word_positions(table))
    table.with_columns(watched).sink_csv(file, separator="\t", quote_style="never")
    if unfit or signs.quoted or names.str.starts_with('"').any():
        file.seek(0)
        file.truncate(0)
        table.sink_csv(file, separator="\t", quote_style="non_numeric")


def _word_positions(table: pl.LazyFrame) -> list[int]:
    return [position for position, dtype in enumerate(table.collect_schema().dtypes()) if dtype == pl.String]
