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
from typing import Any, BinaryIO, TextIO, TypeAlias

File: TypeAlias = Path | str
"""A corpus's many files go by their names, since to make a Path takes as long as to read a short text."""

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_ARCHIVES = {".gz": "gzip", ".xz": "xz", ".bz2": "bzip2"}
_NAMED_FILES = 20
_CHUNK = 1 << 20

STREAM_NAMES: dict[str, str] = {}
"""For each file that holds a copy of a pipe, what the user calls that pipe."""


def shown_name(path: File) -> str:
    """The file's name in messages and results."""
    name = str(path)
    return STREAM_NAMES.get(name) or name.encode(errors="backslashreplace").decode()


def is_compressed(path: File) -> bool:
    """Whether the name ends in `.gz`, `.xz` or `.bz2`."""
    return _suffix(str(path)) in _OPENERS


def split_suffix(name: str) -> tuple[str, str]:
    """The stem, and the suffix in lower case, of a name without its `.gz`, `.xz` or `.bz2`."""
    suffix = _suffix(name)
    if suffix in _OPENERS:
        name = name[: -len(suffix)]
        suffix = _suffix(name)
    return name[: name.rindex(".")] if suffix else name, suffix


def _suffix(name: str) -> str:
    """As `Path.suffix`, in lower case and several times as fast."""
    dot = name.rfind(".")
    return name[dot:].lower() if dot > name.rfind(os.sep) + 1 else ""


def open_binary(path: File) -> BinaryIO:
    """The file's bytes, decompressed."""
    opener = _OPENERS.get(_suffix(str(path)), open)
    file: BinaryIO = opener(path, "rb")
    return file


def open_text(path: File, encoding: str, errors: str = "strict", newline: str | None = "") -> TextIO:
    """The file's text without a byte-order mark. Line ends are as they are, or with `newline=None` Unix's."""
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    codecs.lookup_error(errors)
    return io.TextIOWrapper(open_binary(path), "utf-8-sig" if is_utf8 else encoding, errors, newline)


@contextlib.contextmanager
def explained(path: File, encoding: str, among: Sequence[File] = ()) -> Iterator[None]:
    """Turn a failure to read this file into a ValueError that names it. `among` is the corpus that it is part of."""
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
        raise ValueError(f"{shown_name(path)} is not a whole {_ARCHIVES[_suffix(str(path))]} file: {error}") from None
    except ValueError as error:
        raise type(error)(f"{shown_name(path)}: {error}") from None


@contextlib.contextmanager
def whole_characters() -> Iterator[None]:
    """Explain a string that holds half a character, as a tweet that was cut short may."""
    try:
        yield
    except UnicodeEncodeError as error:
        place = ascii(error.object[max(error.start - 30, 0) : error.end])
        raise ValueError(
            f"a text holds half a character (a lone surrogate), at the end of {place}; "
            "mend each text with text.encode(errors='replace').decode()"
        ) from None


def _encoding_advice(path: File, encoding: str, among: Sequence[File]) -> str:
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


def _decodes(path: File, encoding: str) -> bool:
    try:
        with open_text(path, encoding) as file:
            # UTF-16 can pass for UTF-8 with nulls in it.
            return not any("\0" in chunk for chunk in iter(lambda: file.read(_CHUNK), ""))
    except UnicodeError:
        return False
