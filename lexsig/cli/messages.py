"""Lines on standard error. The library's messages name Python's keywords, and here those become flags."""

import re
import sys
from collections.abc import Collection

import polars as pl

from lexsig.cli.groups import flag
from lexsig.core.notation import NOTATION_OF, NOTATIONS
from lexsig.reports import printable

_VALUE = r"""'[^']*'|"[^"]*"|\[[^\]]*\]|True|False|[-+]?\d(?:[\w.+-]*\w)?|\.\.\."""
_SWITCHES = {"whole=True": "--whole", "lowercase=False": "--keep-case", "sentence_per_line=True": "--sentence-per-line"}


def note(message: str) -> None:
    """A line on standard error."""
    print(printable(message), file=sys.stderr)


def error_line(error: BaseException, keywords: Collection[str]) -> str:
    """Whatever went wrong, in one line."""
    if hasattr(error, "format_message"):  # a mistake in the command line itself
        return f"{error.format_message()} (see --help)"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    first_paragraph = str(error).strip().partition("\n\n")[0]  # polars goes on to print its query plan
    if isinstance(error, ValueError | TypeError | ImportError | OSError | pl.exceptions.PolarsError):
        return in_flags(first_paragraph, keywords)
    return f"{type(error).__name__}: {first_paragraph}"


def in_flags(message: str, keywords: Collection[str]) -> str:
    """The message, with `text='review'` as `--text review`."""
    if re.match(r"found no .*; give (all of )?\(", message):
        return _without_counts(message)
    for keyword, switch in _SWITCHES.items():
        message = message.replace(keyword, switch)
    names = "|".join(map(re.escape, {*keywords, *NOTATION_OF}))
    message = re.sub(rf"^'({names})' is not", lambda match: f"{flag(match[1])} is not", message)
    message = re.sub(rf"(=(?:{_VALUE})), (?=(?:{names})=)", r"\1 ", message)
    message = re.sub(rf"(?<![\w'\"/-])({names})=({_VALUE})?", _as_flag, message)
    return re.sub(r"(--[\w-]+) or \1\b", r"\1", message)


def _as_flag(match: re.Match[str]) -> str:
    if match[2] is None:
        return flag(match[1])
    items = [item.strip(" '\"") for item in match[2].strip("[]").split(",")] if match[2][0] == "[" else None
    value = ",".join("-" if item == "None" else item for item in items) if items else match[2]
    is_plain = re.fullmatch(r"""['"][\w.-]+['"]""", value)
    return f"{flag(match[1])} {value[1:-1] if is_plain else value}"


def _without_counts(message: str) -> str:
    forms = " or ".join(" ".join(map(flag, notation.arguments)) for notation in NOTATIONS[:-1])
    return (
        f"{message.partition('; give ')[0]}; give a column or a number for each of {forms} "
        "(--f1 sum adds up a whole list), or build margins with `lexsig count`"
    )
