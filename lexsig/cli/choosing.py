"""The options that choose words, pairs and rows."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from lexsig.cli.groups import Group, given
from lexsig.workflows.pair_choice import REACH


def _pairs(about: str, metavar: str | None = None) -> Any:
    return typer.Option(help=about, metavar=metavar, rich_help_panel="Which pairs (by default, adjacent words)")


def _table(about: str, *flags: str, metavar: str | None = None) -> Any:
    return typer.Option(*flags, help=about, metavar=metavar, rich_help_panel="A table of counts")


Whole = Annotated[bool | None, _table("Take it as whole, although it has no count of 1.", "--whole")]
By = Annotated[list[str] | None, typer.Option(metavar="COLUMN", help="A column of groups, such as genre or folder.")]
StopWords = Annotated[
    str | None,
    typer.Option(metavar="LIST", help="Words to leave out: a language such as english, a file, or the,a,of."),
]
Pos = Annotated[
    list[str] | None,
    typer.Option(metavar="TAGS", help="Only these parts of speech, such as ADJ,NOUN. NOUN|PROPN is either."),
]


def tags(typed: list[str] | None) -> Any:
    """`ADJ,NOUN|PROPN` as ("ADJ", ["NOUN", "PROPN"]). A lone entry stands for itself."""
    if typed is None:
        return None
    entries = [entry.split("|") if "|" in entry else entry for text in typed for entry in text.split(",")]
    return entries[0] if len(entries) == 1 else tuple(entries)


def stop_words(typed: str | None) -> str | list[str] | None:
    """The words of a file or of a list, or else the name of a language."""
    if typed is None:
        return None
    if Path(typed).is_file():
        return Path(typed).read_text(encoding="utf-8-sig").split()
    return typed.split(",") if "," in typed else typed


@dataclass
class Pairs(Group):
    """Which pairs to take from a corpus or a table."""

    relation: Annotated[list[str] | None, _pairs("Heads and dependents in a treebank, such as obj.", "NAME")] = None
    head_pos: Annotated[list[str] | None, _pairs("Only heads with this tag, such as VERB.", "TAG")] = None
    dependent_pos: Annotated[list[str] | None, _pairs("Only dependents with this tag.", "TAG")] = None
    node: Annotated[list[str] | None, _pairs('The words around this word, "a phrase" or "wild*".', "WORD")] = None
    left: Annotated[int | None, _pairs(f"The window's reach; {REACH} by default.", "WORDS")] = None
    right: Annotated[int | None, _pairs(f"The window's reach; {REACH} by default.", "WORDS")] = None
    pos: Pos = None
    first: Annotated[str | None, _table("Its first words.", metavar="COLUMN")] = None
    second: Annotated[str | None, _table("Its second words.", metavar="COLUMN")] = None
    whole: Whole = None

    @property
    def options(self) -> dict[str, Any]:
        return super().options | given(pos=tags(self.pos))


@dataclass
class AnyPairs(Pairs):
    """Those, and the choices that only a whole ranking of pairs has."""

    window: Annotated[int | None, _pairs("All pairs up to so many words apart.", "WORDS")] = None
    within: Annotated[Literal["sentence", "doc"] | None, _pairs("All pairs that share one of these.")] = None
    collocate_pos: Annotated[list[str] | None, _pairs("Only second words with this tag.", "TAG")] = None
    stopwords: StopWords = None
    margins: Annotated[Path | None, _table("If it was cut: a word list of its corpus.", metavar="FILE")] = None
    size: Annotated[int | None, _table("If that list was cut too: its corpus's size.", metavar="WORDS")] = None

    @property
    def options(self) -> dict[str, Any]:
        return super().options | given(stopwords=stop_words(self.stopwords))


@dataclass
class Rows(Group):
    """Rows that are too rare to list. They still count towards the margins and the family."""

    min_count: Annotated[int | None, typer.Option(metavar="NUMBER", help="Leave out what is seen less often.")] = None
    min_docs: Annotated[int | None, typer.Option(metavar="NUMBER", help="Leave out what fewer documents have.")] = None


Unit = Annotated[
    Literal["auto", "document", "token"] | None,
    typer.Option(help="What the bounds take as independent. By default documents, where there are enough."),
]
Lengths = Annotated[str | None, typer.Option("--n", "-n", metavar="RANGE", help="The lengths of phrases, such as 2-4.")]


def lengths(typed: str | None) -> int | tuple[int, int] | None:
    """`3` as 3, and `2-4` or `2,4` as (2, 4)."""
    if typed is None:
        return None
    match = re.fullmatch(r"(\d+)(?:[-,:](\d+))?", typed)
    if match is None:
        raise ValueError(f"--n is a number of words or a range such as 2-4, not {typed!r}")
    return int(match[1]) if match[2] is None else (int(match[1]), int(match[2]))
