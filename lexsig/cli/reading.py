"""The arguments that name the input, and the options that say how to read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from lexsig import datasets
from lexsig.cli.groups import Group
from lexsig.schema.formats import FORMATS

Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="PATH", help="Files, folders or globs: texts, annotated corpora or tables. - is a pipe."),
]
Demo = Annotated[bool, typer.Option("--demo", help="Use the State of the Union addresses since 1901.")]

_SEPARATORS = {"tab": "\t", r"\t": "\t", "space": " "}
_ANSWERS = {"true": True, "yes": True, "false": False, "no": False, "none": False}


def _option(about: str, *flags: str, metavar: str | None = None) -> Any:
    return typer.Option(*flags, help=about, metavar=metavar, rich_help_panel="Reading")


@dataclass
class TableReading(Group):
    """How to read the file of a table."""

    encoding: Annotated[str | None, _option("Such as cp1252 or utf-16; by default UTF-8.", metavar="NAME")] = None
    errors: Annotated[str | None, _option("For bytes that do not decode: replace or ignore.", metavar="WORD")] = None
    separator: Annotated[str | None, _option("Between a table's fields, such as ; or tab.", metavar="MARK")] = None
    header: Annotated[str | None, _option("A table's header: yes, no, or its line.", metavar="LINE")] = None
    columns: Annotated[
        str | None,
        _option("What the columns hold, such as token,pos,-,lemma.", "--columns", "--vrt-columns", metavar="LIST"),
    ] = None

    @property
    def options(self) -> dict[str, Any]:
        options = super().options
        if self.separator is not None:
            options["separator"] = _SEPARATORS.get(self.separator, self.separator)
        if self.header is not None:
            options["header"] = _header(self.header)
        if self.columns is not None:
            options["columns"] = [None if name == "-" else name for name in self.columns.split(",")]
        return options


@dataclass
class Reading(TableReading):
    """How to read any source."""

    format: Annotated[
        str | None, _option(f"{', '.join(FORMATS)}. By default, by name and first lines.", metavar="NAME")
    ] = None
    text: Annotated[str | None, _option("A table's column of texts.", metavar="COLUMN")] = None
    token: Annotated[str | None, _option("The words: `lemma` in a corpus, or a column.", metavar="COLUMN")] = None
    doc: Annotated[str | None, _option("A table's column of documents.", metavar="COLUMN")] = None
    sentence: Annotated[str | None, _option("A token table's column of sentences.", metavar="COLUMN")] = None
    count: Annotated[
        str | None, _option("A table's frequencies, or `none` if each row is one occurrence.", metavar="COLUMN")
    ] = None
    metadata: Annotated[Path | None, _option("A table about the files, joined by file name.", metavar="FILE")] = None
    lowercase: Annotated[
        bool | None, _option("By default, all but token tables are put in lower case.", "--lowercase/--keep-case")
    ] = None
    sentence_per_line: Annotated[
        bool | None, _option("End a sentence at each line end of plain text.", "--sentence-per-line")
    ] = None


def source_of(paths: Sequence[Path] | None, demo: bool, reading: Reading) -> tuple[Any, dict[str, Any]]:
    """The source that the command was given, and the keywords with which to read it."""
    if bool(paths) == demo:
        raise ValueError("give files or --demo, not both" if demo else "give the files to read, or try --demo")
    if demo:
        return datasets.state_of_the_union_texts(), {"doc": "speech"} | reading.options
    return paths, reading.options


def _header(typed: str) -> bool | int:
    if typed.isdecimal():
        return int(typed)
    if typed.lower() not in _ANSWERS:
        raise ValueError(f"--header is yes, no or the number of a line, not {typed!r}")
    return _ANSWERS[typed.lower()]
