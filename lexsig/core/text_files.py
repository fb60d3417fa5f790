"""Open a file that may be compressed, and say which file an error is about."""

import bz2
import codecs
import contextlib
import gzip
import io
import lzma
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO, TextIO

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_ARCHIVES = {".gz": "gzip", ".xz": "xz", ".bz2": "bzip2"}
_NAMED_FILES = 20
_CHUNK = 1 << 20

STREAM_NAMES: dict[Path, str] = {}
"""For each file that holds a copy of a pipe, what the user calls that pipe."""


def shown_name(path: Path) -> str:
    """The file's name in messages and results."""
    return STREAM_NAMES.get(path) or str(path).encode(errors="backslashreplace").decode()


def is_compressed(path: Path) -> bool:
    """Whether the name ends in `.gz`, `.xz` or `.bz2`."""
    return path.suffix.lower() in _OPENERS


def split_suffix(name: str) -> tuple[str, str]:
    """The stem, and the suffix in lower case, of a name without its `.gz`, `.xz` or `.bz2`."""
    stem, suffix = os.path.splitext(name)  # noqa: PTH122 (a Path for each of many files is slow)
    if suffix.lower() in _OPENERS:
        stem, suffix = os.path.splitext(stem)  # noqa: PTH122
    return stem, suffix.lower()


def open_binary(path: Path) -> BinaryIO:
    """The file's bytes, decompressed."""
    opener = _OPENERS.get(path.suffix.lower(), open)
    file: BinaryIO = opener(path, "rb")
    return file


def open_text(path: Path, encoding: str, errors: str = "strict", newline: str | None = "") -> TextIO:
    """The file's text without a byte-order mark. Line ends are as they are, or with `newline=None` Unix's."""
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    codecs.lookup_error(errors)
    return io.TextIOWrapper(open_binary(path), "utf-8-sig" if is_utf8 else encoding, errors, newline)


@contextlib.contextmanager
def explained(path: Path, encoding: str, among: Sequence[Path] = ()) -> Iterator[None]:
    """Turn a failure to read this file into a ValueError that names it. `among` is the corpus that it is part of."""
    name = shown_name(path)
    try:
        yield
    except UnicodeError:
        raise ValueError(_encoding_advice(path, encoding, among)) from None
    except LookupError as error:
        if type(error) is not LookupError:  # a KeyError or an IndexError is no fault of the file's
            raise
        if "error handler" in str(error):
            raise ValueError(f"{error}; try errors='strict', errors='replace' or errors='ignore'") from None
        raise ValueError(f"there is no encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        is_the_systems = isinstance(error, OSError) and error.errno is not None
        if is_the_systems or not is_compressed(path):
            raise
        raise ValueError(f"{name} is not a whole {_ARCHIVES[path.suffix.lower()]} file: {error}") from None
    except ValueError as error:
        raise type(error)(f"{name}: {error}") from None


def _encoding_advice(path: Path, encoding: str, among: Sequence[Path]) -> str:
    """Another `encoding=` mends a corpus only if all of its files are in that encoding."""
    misfits = [file for file in among if file == path or not _decodes(file, encoding)]
    if len(misfits) == len(among):
        return (
            f"{shown_name(path)} is not {encoding} text; name its encoding, such as "
            "encoding='cp1252' for Excel's CSV or encoding='utf-16' for its Unicode Text"
        )
    names = ", ".join(map(shown_name, misfits[:_NAMED_FILES]))
    if len(misfits) > _NAMED_FILES:
        names += f" and {len(misfits) - _NAMED_FILES:,} more"
    advice = f"convert them to {encoding}, or give errors='replace' to lose the letters that do not decode"
    if all(_decodes(file, "ascii") for file in set(among) - set(misfits)):
        advice = f"name their encoding, such as encoding='cp1252', or {advice}"
    return f"{len(misfits):,} of {len(among):,} files are not {encoding} text: {names}; {advice}"


def _decodes(path: Path, encoding: str) -> bool:
    try:
        with open_text(path, encoding) as file:
            # UTF-16 can pass for UTF-8 with nulls in it.
            return not any("\0" in chunk for chunk in iter(lambda: file.read(_CHUNK), ""))
    except UnicodeError:
        return False
