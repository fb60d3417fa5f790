"""Find the files of a corpus."""

import glob
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

FORMAT_OF_SUFFIX = {".conllu": "conllu", ".conll": "conllu", ".vrt": "vrt", ".vert": "vrt"}
_CORPUS_SUFFIXES = {*FORMAT_OF_SUFFIX, ".txt", ".text", ".md", ""}
_PAPERWORK = re.compile(r"(?i)(readme|licen[cs]e|contributing)(\.|$)")


def corpus_files(paths: Paths) -> list[Path]:
    """Each file once, in the order given; those of a folder or a glob are sorted."""
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    files = {file.resolve(): file for path in given for file in _files(path)}
    if not files:
        raise FileNotFoundError("no corpus files were given")
    return list(files.values())


def uncompressed_name(file: Path) -> Path:
    """The file's name without `.gz`."""
    return file.with_suffix("") if file.suffix.lower() == ".gz" else file


def _files(given: str | os.PathLike[str]) -> Iterator[Path]:
    name = os.path.expanduser(given)  # noqa: PTH111 (Path would read "" as this folder)
    matches = [name] if os.path.exists(name) else sorted(glob.glob(name, recursive=True))  # noqa: PTH110, PTH207
    if not matches:
        hint = "for text, use lexsig.tokenize, and for tokens, a Series"
        raise FileNotFoundError(f"no file or folder matches {name[:200]!r}; {hint}")
    for path in map(Path, matches):
        yield from _folder_files(path) if path.is_dir() else [path]


def _folder_files(folder: Path) -> list[Path]:
    files = [file for file in _visible_files(folder) if not _PAPERWORK.match(file.name)]
    suffixes = {file: uncompressed_name(file).suffix.lower() for file in files}
    stems = {file: uncompressed_name(file).with_suffix("") for file in files}
    # A treebank often has the raw text beside each annotated file, and that would count it twice.
    annotated = {stems[file] for file in files if suffixes[file] in FORMAT_OF_SUFFIX}
    files = [file for file in files if suffixes[file] in FORMAT_OF_SUFFIX or stems[file] not in annotated]
    others = [file for file in files if suffixes[file] not in _CORPUS_SUFFIXES]
    if len(others) == len(files):
        hint = f"; to read files such as {others[0].name} as text, name them with a glob" if others else ""
        raise FileNotFoundError(f"{folder} holds no .txt, .conllu or .vrt files{hint}")
    if others:
        message = f"left out {len(others)} file(s) not named as text, CoNLL-U or VRT, such as {others[0]}"
        warnings.warn(message, stacklevel=2)
    return [file for file in files if suffixes[file] in _CORPUS_SUFFIXES]


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__MACOSX")):
            continue
        if not path.is_dir():
            yield path
        elif not (path.is_symlink() and folder.resolve().is_relative_to(path.resolve())):  # not a loop
            yield from _visible_files(path)
