"""The options that say how to read the input, and whether it is a corpus or a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import polars as pl
import typer

from lexsig.cli.groups import Group
from lexsig.corpus import scan_corpus, tokenize
from lexsig.corpus.reading import Corpus
from lexsig.files.reading import holds_counts

Encoding = Annotated[str, typer.Option(metavar="NAME", help="Of text files, such as cp1252 or utf-16.")]
Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="PATH", help="Text, CoNLL-U or VRT files or folders, or count tables."),
]
Demo = Annotated[bool, typer.Option("--demo", help="Use the State of the Union addresses since 1901.")]


def reading_option(about: str, *flags: str, metavar: str | None = None) -> Any:
    return typer.Option(*flags, help=about, metavar=metavar, rich_help_panel="Reading")


@dataclass
class Reading(Group):
    """How to read corpora, and lists of words or pairs."""

    encoding: Encoding = "utf-8"
    format: Annotated[
        Literal["text", "conllu", "vrt", "table"] | None,
        reading_option("By default it is told from each file's name and first lines."),
    ] = None
    token: Annotated[
        str | None, reading_option("The words: `lemma` in a corpus, or a list's column.", metavar="COLUMN")
    ] = None
    count: Annotated[
        str | None,
        reading_option("A table's frequencies, or `none` if each row is one occurrence.", metavar="COLUMN"),
    ] = None
    keep_case: Annotated[bool, reading_option("Do not put a corpus in lower case.", "--keep-case")] = False
    sentence_per_line: Annotated[
        bool, reading_option("End a sentence at each line end of plain text.", "--sentence-per-line")
    ] = False
    vrt_columns: Annotated[
        str | None, reading_option("What a VRT file holds, such as token,pos,-,lemma.", metavar="LIST")
    ] = None

    def are_tables(self, paths: Sequence[Path]) -> bool:
        """Whether these paths hold count tables, and not a corpus."""
        if self.format:
            return self.format == "table"
        kinds = {holds_counts(path, self.encoding): path for path in paths}
        if len(kinds) > 1:
            raise ValueError(f"{kinds[True]} is a table and {kinds[False]} is not; give one kind, or --format")
        return True in kinds

    def corpus(self, paths: Sequence[Path]) -> Corpus:
        """The files, to be read a batch at a time."""
        names = [None if name == "-" else name for name in self.vrt_columns.split(",")] if self.vrt_columns else None
        kind = None if self.format == "table" else self.format
        return scan_corpus(paths, kind, self.encoding, not self.keep_case, names, self.sentence_per_line)

    def spelt(self, word: str) -> str:
        """A typed word as the tokenizer would have it."""
        tokens: pl.Series = tokenize(word, lowercase=not self.keep_case)["token"]
        return str(tokens[0]) if len(tokens) == 1 else word if self.keep_case else word.lower()


def check_input(paths: Sequence[Path] | None, demo: bool) -> None:
    """Refuse a command with no input, or with two."""
    if bool(paths) == demo:
        raise ValueError("give files or --demo, not both" if demo else "give the files to read, or try --demo")
