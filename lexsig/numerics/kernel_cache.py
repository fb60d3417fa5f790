"""Keep numba's cache honest: name a kernel by all of its sources, and load only files that are as they were written."""

import contextlib
import functools
import hashlib
import inspect
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"^ *(?:from (lexsig[\w.]*) import (\([^)]*|.*)|import (lexsig[\w.]*))", re.MULTILINE)


def source_digest(functions: Iterable[Callable[..., Any]], settings: object) -> str:
    """A hash of the settings and of all that the functions can reach: their files, and what those import of lexsig."""
    reached: set[Path] = set()
    waiting = [Path(inspect.getfile(function)) for function in functions]
    while waiting:
        file = waiting.pop()
        if file not in reached:
            reached.add(file)
            waiting.extend(_imported_files(file))
    contents = b"".join(file.read_bytes() for file in sorted(reached))
    return hashlib.sha256(contents + repr(settings).encode()).hexdigest()[:12]


def discard_damaged(folder: Path, name: str) -> None:
    """Remove a kernel's files unless they are sealed. numba runs whatever it finds, and damaged code can segfault."""
    for file in _cached_files(folder, name):
        with contextlib.suppress(FileNotFoundError):  # another process was quicker
            if not _seal_of(file).exists():
                file.unlink()


def seal(folder: Path, name: str) -> None:
    """Vouch for a kernel's files, which have just been written."""
    for file in _cached_files(folder, name):
        with contextlib.suppress(OSError):  # unsealed, it is compiled again
            _seal_of(file).touch()


def _seal_of(file: Path) -> Path:
    """An empty file with the checksum in its name, so that processes which seal together cannot undo each other."""
    checksum = hashlib.sha256(file.name.encode() + file.read_bytes()).hexdigest()
    return file.with_name(f"{checksum[:24]}.seal")


def _cached_files(folder: Path, name: str) -> list[Path]:
    return list(folder.glob(f"*.{name}-*.nb[ic]"))


@functools.cache
def _imported_files(file: Path) -> list[Path]:
    """The files of lexsig that this one imports. A pattern finds them in a tenth of a parser's time."""
    files = []
    for package, names, module in _IMPORT.findall(file.read_text(encoding="utf-8")):
        found = _file_of(package or module)
        files.append(found)
        if found is not None and found.name == "__init__.py":  # the names may be modules
            files.extend(_file_of(f"{package}.{name}") for name in re.findall(r"\w+", names))
    return [found for found in files if found is not None]


@functools.cache
def _file_of(module: str) -> Path | None:
    place = _PACKAGE.parent.joinpath(*module.split("."))
    return next((file for file in (place.with_suffix(".py"), place / "__init__.py") if file.is_file()), None)
