"""Expand a path, a glob or a folder into files, and choose those of a folder that are to be read."""

import atexit
import functools
import glob
import itertools
import os
import re
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from lexsig.core.text_files import STREAM_NAMES, split_suffix
from lexsig.schema.formats import (
    ANNOTATED_SUFFIXES,
    CORPUS_SUFFIXES,
    PARQUET_SUFFIXES,
    TABLE_SUFFIXES,
    Format,
    refuse_foreign,
)

_PAPERWORK = re.compile(r"(?i)readme(\..*)?|(licen[cs]e|contributing|copying)(\.(txt|md|rst))?")
_WRITERS_MARK = re.compile(r"_(SUCCESS|temporary|(common_)?metadata|(started|committed)_.*)|__MACOSX|~\$.*")
_DIGITS = re.compile(r"([0-9]+)")


class Found(NamedTuple):
    """A file, the folder that it was found from, and its path without links, which tells it from every other."""

    path: str
    root: Path
    real_path: str
    name: str
    stem: str  # the path without its suffix and any compression
    suffix: str

    @classmethod
    def at(cls, path: Path, root: Path) -> "Found":
        return cls(str(path), root, os.path.realpath(path), path.name, *split_suffix(str(path)))


def expand(given: str | os.PathLike[str], format: Format | None) -> tuple[list[Found], list[Path]]:
    """The files that a path stands for, and those in its folders that are left out."""
    name = os.path.expanduser(given)  # noqa: PTH111 (Path would read "" as this folder)
    if name in ("-", "/dev/stdin"):
        copy = _copy_of_standard_input(sys.stdin.buffer)
        return [Found.at(copy, copy.parent)], []
    found: list[Found] = []
    skipped: list[Path] = []
    for path, root in _matches(name):
        if path.is_dir():
            chosen, others = _folder_files(path, root, format)
            found += chosen
            skipped += others
        elif path.is_file():
            found.append(Found.at(path, root))
        else:
            with path.open("rb") as pipe:
                copy = _copy_of(pipe, name, "".join(path.suffixes))
            found.append(Found.at(copy, copy.parent))
    return found, skipped


def is_writers_mark(name: str) -> bool:
    """Whether this is a file such as `_SUCCESS`, which a program leaves beside the data."""
    return _WRITERS_MARK.fullmatch(name) is not None


def _natural_key(name: str) -> list[str | int]:
    """Sorts part-2 before part-10."""
    parts: list[Any] = _DIGITS.split(name)
    parts[1::2] = map(int, parts[1::2])
    return parts


def _matches(name: str) -> list[tuple[Path, Path]]:
    """The path itself if it exists, whatever characters it has, and else what it matches. Each has its root."""
    path = Path(name)
    if os.path.exists(name):  # noqa: PTH110 (Path raises for a name that is too long)
        return [(path, path if path.is_dir() else path.parent)]
    names = glob.glob(name, recursive=True) if glob.has_magic(name) else []  # noqa: PTH207
    if not names:
        hint = "; for text, use lexsig.tokenize, and for tokens, a Series" if " " in name else ""
        raise FileNotFoundError(f"there is no file or folder {name[:200]!r}{hint}")
    root = Path(*itertools.takewhile(lambda part: not glob.has_magic(part), path.parts))
    matches = sorted(map(Path, names), key=lambda match: list(map(_natural_key, match.parts)))
    return [(match, root) for match in matches if not any(map(is_writers_mark, match.parts[len(root.parts) :]))]


def _folder_files(folder: Path, root: Path, format: Format | None) -> tuple[list[Found], list[Path]]:
    """A folder's texts; if it has none its Parquet files; and if it has none of those its other tables."""
    files = list(_visible_files(folder, root, os.path.realpath(folder)))
    data = [file for file in files if not _PAPERWORK.fullmatch(file.name)]
    # A treebank often has the raw text beside each annotated file, and that would count it twice.
    annotated = {file.stem for file in files if file.suffix in ANNOTATED_SUFFIXES}
    data = [file for file in data if file.suffix in ANNOTATED_SUFFIXES or file.stem not in annotated]
    for suffixes in _preferences(format):
        chosen = [file for file in data if file.suffix in suffixes]
        if chosen:
            kept = {file.path for file in chosen}
            return chosen, [Path(file.path) for file in files if file.path not in kept]
    if not data:
        raise FileNotFoundError(f"{folder} holds no texts and no tables")
    suffix = statistics.mode(file.suffix for file in data)
    example = next(file for file in data if file.suffix == suffix)
    refuse_foreign(example.path, suffix)
    wanted = "tables" if format == "table" else ".txt, .conllu or .vrt files"
    pattern = folder / "**" / f"*{suffix}"
    raise FileNotFoundError(f"{folder} holds no {wanted}; to read files such as {example.name}, name '{pattern}'")


def _preferences(format: Format | None) -> list[frozenset[str]]:
    tables = [frozenset(PARQUET_SUFFIXES), frozenset(TABLE_SUFFIXES) - {".json"}]
    if format is None:
        return [CORPUS_SUFFIXES, *tables]
    return [*tables, CORPUS_SUFFIXES] if format == "table" else [CORPUS_SUFFIXES]


def _visible_files(folder: Path, root: Path, real_folder: str) -> Iterator[Found]:
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: _natural_key(entry.name))
    above = "" if folder == Path() else os.path.join(folder, "")  # noqa: PTH118
    for entry in entries:
        name = entry.name
        if name in ("_delta_log", ".hoodie") or name.endswith(".metadata.json"):
            raise ValueError(
                f"{folder} is a versioned table (Delta Lake, Hudi or Iceberg), whose files include superseded rows; "
                "read it with its own reader, such as polars.read_delta, and pass the frame or save it as Parquet"
            )
        if name.startswith(".") or is_writers_mark(name):
            continue
        real_path = os.path.realpath(entry) if entry.is_symlink() else real_folder + os.sep + name
        if not entry.is_dir():
            yield Found(above + name, root, real_path, name, *split_suffix(above + name))
        elif not Path(real_folder).is_relative_to(real_path):  # a link back up would never end
            yield from _visible_files(folder / name, root, real_path)


@functools.cache
def _copy_of_standard_input(stream: BinaryIO) -> Path:
    return _copy_of(stream, "standard input", "")


def _copy_of(pipe: BinaryIO, name: str, suffix: str) -> Path:
    """A pipe can be read only once, and its format is told before it is read. The copy lasts as long as Python."""
    folder = Path(tempfile.mkdtemp(prefix="lexsig-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = folder / f"input{suffix}"
    with copy.open("wb") as file:
        shutil.copyfileobj(pipe, file)
    STREAM_NAMES[str(copy)] = name
    return copy
