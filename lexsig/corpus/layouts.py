"""What the columns of an annotated file hold: as stated, else as the file declares, else as is usual."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from lexsig.corpus.lines import Markup
from lexsig.schema.formats import Format, format_of_start

Columns: TypeAlias = tuple[str | None, ...]

ROLES = ("token", "lemma", "pos", "head", "relation", "id")
_ROLE_OF_NAME = {
    **{role: role for role in ROLES},
    **{"word": "token", "form": "token", "upos": "pos", "ref": "id", "dephead": "head", "deprel": "relation"},
    "misc": "misc",
}
_SECOND_CHOICES = {"tag": "pos", "xpos": "pos", "lempos": "lemma"}
_CONLLU: Columns = ("id", "token", "lemma", "pos", None, None, "head", "relation", None, "misc")
_CONLL_2009: Columns = ("id", "token", "lemma", None, "pos", None, None, None, "head", None, "relation")
_DECLARATION = re.compile(r"(?m)^[^\S\n]*(?:#\s*global\.columns\s*=(.*)|<!--\s#vrt\spositional-attributes:(.*)-->)")
_CHUNK_TAG = re.compile(r"O|[BIES]-\S+")
_SAMPLED_LINES = 1000


class Layout(NamedTuple):
    """How the lines of a file are to be read."""

    format: Format
    columns: Columns
    markup: Markup
    ends_at_blanks: bool  # whether a blank line ends a sentence
    ends_at_stops: bool  # whether a full stop does, for want of any other sign


def check_columns(columns: Sequence[str | None]) -> None:
    """Refuse a `columns=` that names no token, or something unknown."""
    named = [name for name in columns if name is not None]
    if "token" not in named or not set(named) <= set(ROLES) or len(set(named)) < len(named):
        raise ValueError(
            f"columns= must list 'token' and any of {ROLES[1:]} once each, in the file's order, "
            f"with None for a column to skip, not {columns!r}"
        )


def layout_of(format: Format, start: str, vertical_columns: Columns, is_stated: bool) -> Layout:
    """The layout of a file that starts so. `vertical_columns` are those that were stated, or guessed for all files."""
    declared = declared_columns(start)
    if format in ("vrt", "conll2003"):
        has_sentence_tags = re.search(r"(?m)^ *</?(?:s|sentence)[ >]", start) is not None
        has_blanks = re.search(r"\S[^\S\n]*\n\s*\n\s*\S", start) is not None
        has_tags = re.search(r"(?m)^ *<[A-Za-z][^\t\n]*> *$", start) is not None
        columns = vertical_columns if is_stated else declared or vertical_columns
        return Layout(format, columns, Markup.TAGS, not has_sentence_tags, not (has_tags or has_blanks))
    is_2009 = format == "conll2009" or format_of_start(start[: 2**11]) == "conll2009"
    columns = declared or (_CONLL_2009 if is_2009 else _CONLLU)
    markup = Markup.COMMENTS if columns[0] == "id" else Markup.COMMENTS_WITHOUT_TABS
    return Layout(format, columns, markup, "id" not in columns, ends_at_stops=False)


def declared_columns(start: str) -> Columns | None:
    """The columns that CoNLL-U Plus or a VRT file names."""
    declaration = _DECLARATION.search(start)
    if declaration is None:
        return None
    names = (declaration[1] or declaration[2] or "").lower().split()
    roles: list[str | None] = [None] * len(names)
    for choices in (_ROLE_OF_NAME, _SECOND_CHOICES):
        for place, name in enumerate(names):
            if name in choices and choices[name] not in roles:
                roles[place] = choices[name]
    if "token" in roles:
        return tuple(roles)
    if declaration[2] is None or not roles or roles[0] is not None:
        raise ValueError(f"the declared columns have no word or FORM: {declaration[0].strip()}")
    return ("token", *roles[1:])


def guessed_columns(format: Format, starts: Sequence[str]) -> Columns:
    """The usual layout that fits the first lines of all these vertical files."""
    separator = "\t" if format == "vrt" else None
    lines = [line.strip() for start in starts for line in start.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES]]
    rows = [line.split(separator) for line in lines if not line.startswith(("<", "#", "-DOCSTART-"))]
    rows = [row for row in rows if len(row) > 1]
    if len(rows) > 1 and all(row[0].isdecimal() for row in rows) and rows[0][0] in ("0", "1"):
        return ("id", *_annotated([row[1:] for row in rows], format))
    return _annotated(rows, format)


def _annotated(rows: list[list[str]], format: Format) -> Columns:
    words = [row for row in rows if len(row) > 1 and any(map(str.isalpha, row[0]))]
    if not words or (format == "conll2003" and all(_CHUNK_TAG.fullmatch(row[1]) for row in words)):
        return ("token",)
    # A lemma often repeats its token, perhaps with a suffix for its part of speech, and a tag hardly ever does.
    repeats = sum(row[0].casefold() == re.sub(r"-[a-z]$", "", row[1]).casefold() for row in words)
    second, third = ("lemma", "pos") if repeats > len(words) / 4 else ("pos", "lemma")
    has_third = max(map(len, words)) == 3 and format == "vrt"
    return ("token", second, third) if has_third else ("token", second)
