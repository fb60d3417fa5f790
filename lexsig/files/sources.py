"""Find what paths hold: which files, and in which format."""

import functools
import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from lexsig.core.text_files import explained, open_binary, shown_name, split_suffix
from lexsig.files.folders import Found, expand, is_writers_mark
from lexsig.schema.formats import DESCRIPTIONS, FORMAT_OF_SUFFIX, FORMATS, Format, format_of_start, refuse_foreign

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_SAMPLE_BYTES = 1 << 13
_SAMPLED_FILES = 64
_SAMPLED_OF_MANY = 16  # where not all can be, a few show their format as well as more would
_NAMED_AS_A_LIST = re.compile(r"freq|count|list|word|vocab|gram|meta")
_DIGITS = re.compile(r"\d+")
_NAMED_SKIPS = 5


@dataclass(frozen=True)
class Input:
    """Files to read. `formats` and `roots` have an entry for each: a root is the folder that it was found from."""

    names: tuple[str, ...]  # the files' paths
    formats: tuple[Format, ...]
    roots: tuple[Path, ...]
    skipped: tuple[Path, ...] = ()
    encoding: str = "utf-8"
    errors: str = "strict"
    real_paths: frozenset[str] = field(default=frozenset(), repr=False)

    @functools.cached_property
    def files(self) -> tuple[Path, ...]:
        return tuple(map(Path, self.names))

    @property
    def format(self) -> Format | Literal["mixed"]:
        """The format of all the files. Only a corpus can be mixed."""
        return self.formats[0] if len(set(self.formats)) == 1 else "mixed"

    @property
    def skipped_note(self) -> str:
        """A phrase that names the files that were left out, or "" if none was."""
        if not self.skipped:
            return ""
        names = ", ".join(map(shown_name, self.skipped[:_NAMED_SKIPS]))
        rest = Counter(split_suffix(file.name)[1] or "other" for file in self.skipped[_NAMED_SKIPS:])
        kinds = ", ".join(f"{number:,} {suffix}" for suffix, number in rest.most_common())
        return f"left out {names} and {rest.total():,} more ({kinds})" if rest else f"left out {names}"

    def holds(self, path: str | os.PathLike[str]) -> bool:
        """Whether this is one of the files, under any name."""
        return os.path.realpath(Path(path).expanduser()) in self.real_paths


def find_input(
    paths: Paths | Input,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    errors: str = "strict",
    without: Input | Iterable[Input] = (),
) -> Input:
    """The files of these paths, each once. Those of a folder or a glob are in natural order: 2 comes before 10.

    Args:
        paths: Files, folders, globs or pipes; "-" is standard input. An `Input` is returned as it is.
        format: By default it is told from each file's name, or else from its first lines.
        encoding: The files' text encoding.
        errors: What the decoder does with bytes that are not in that encoding.
        without: Inputs whose files are left out.
    """
    if isinstance(paths, Input):
        return paths
    stated = _checked(format)
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if len(given) > 1:  # as from a glob that the shell has expanded
        given = [path for path in given if not is_writers_mark(Path(path).name)]
    expanded = [expand(path, stated) for path in given]
    found = {file.real_path: file for files, _ in expanded for file in files}
    if not found:
        raise FileNotFoundError("no files were given")
    others = [without] if isinstance(without, Input) else without
    taken = frozenset().union(*(other.real_paths for other in others))
    kept = [file for real_path, file in found.items() if real_path not in taken]
    if not kept:
        raise ValueError(f"every file of {', '.join(map(str, given[:3]))} is on the other side too; give other files")
    names = tuple(file.path for file in kept)
    skipped = dict.fromkeys(path for _, paths in expanded for path in paths)
    read = set(names) if skipped else set()
    return Input(
        names=names,
        formats=_stated_formats(kept, stated) if stated else _told_formats(kept, encoding),
        roots=tuple(file.root for file in kept),
        skipped=tuple(path for path in skipped if str(path) not in read),
        encoding=encoding,
        errors=errors,
        real_paths=frozenset(file.real_path for file in kept),
    )


def _checked(format: str | None) -> Format | None:
    for known in (*FORMATS, None):
        if format == known:
            return known
    raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")


def _stated_formats(files: Sequence[Found], format: Format) -> tuple[Format, ...]:
    _refuse_foreign_suffixes(file for file in files if "htm" not in file.suffix)  # HTML is text, if the user says so
    return (format,) * len(files)


def _refuse_foreign_suffixes(files: Iterable[Found]) -> None:
    for suffix, path in {file.suffix: file.path for file in files}.items():
        refuse_foreign(shown_name(path), suffix)


def _told_formats(files: Sequence[Found], encoding: str) -> tuple[Format, ...]:
    """The formats that the names declare. The other files are sampled, and all opened only if the samples differ."""
    _refuse_foreign_suffixes(files)
    names = [file.name for file in files]
    formats = [FORMAT_OF_SUFFIX.get(file.suffix) for file in files]
    undeclared = [position for position, format in enumerate(formats) if format is None]
    suspects = [position for position in undeclared if _NAMED_AS_A_LIST.search(names[position].lower())]
    # One of each series, such as 1.txt, 2.txt, so that a file which is named unlike the others is among them.
    series = {_DIGITS.sub("", names[position]): position for position in undeclared}
    anywhere = undeclared if len(undeclared) <= _SAMPLED_FILES else _spread(undeclared, _SAMPLED_OF_MANY)
    sampled = {*anywhere, *_spread(suspects, _SAMPLED_FILES), *_spread(list(series.values()), _SAMPLED_FILES)}
    for position in sorted(sampled):
        formats[position] = _format_of_file(files[position], encoding)
    seen = {formats[position] for position in sampled} - {None}
    if len(seen) > 1:
        for position in sorted(set(undeclared) - sampled):
            formats[position] = _format_of_file(files[position], encoding)
    usual = Counter(formats[position] for position in undeclared if formats[position]).most_common(1)
    told = tuple(format or (usual and usual[0][0]) or "text" for format in formats)
    _refuse_tables_among_texts(files, told)
    return told


def _spread(positions: list[int], most: int) -> list[int]:
    return positions[:: math.ceil(len(positions) / most) or 1]


def _format_of_file(file: Found, encoding: str) -> Format | None:
    with explained(file.path, encoding), open_binary(file.path) as stream:
        start = stream.read(_SAMPLE_BYTES)
        text = start.decode(encoding, errors="replace")  # it is for the reader to object to a wrong encoding
    refuse_foreign(shown_name(file.path), "", start)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if len(start) == _SAMPLE_BYTES and text.count("\n") > 2:
        text = text[: text.rindex("\n") + 1]
    with explained(file.path, encoding):
        return format_of_start(text, file.suffix)


def _refuse_tables_among_texts(files: Sequence[Found], formats: Sequence[Format]) -> None:
    if "table" not in formats or set(formats) == {"table"}:
        return
    table = files[formats.index("table")]
    other, format = next(pair for pair in zip(files, formats, strict=True) if pair[1] != "table")
    raise ValueError(
        f"{shown_name(table.path)} is a table and {shown_name(other.path)} is {DESCRIPTIONS[format]}; name only the "
        f"files of one kind, or give format='{format}' to read them all as {DESCRIPTIONS[format]}"
    )
