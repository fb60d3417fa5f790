"""Which column has which role. An argument wins, then a usual name in any letter case, then the contents.

Each function takes any kind of frame.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from lexsig.core.errors import CountError
from lexsig.core.kinds import column_names
from lexsig.schema import names
from lexsig.schema.contents import first_values, holds_prose, holds_row_numbers, number_columns, string_columns

NO_COUNT = "none"
"""The value of `count=` which says that each row is one occurrence."""

_FREQUENCY = re.compile(r"freq|\bcounts?\b")
RELATIVE = re.compile(r"\brel|norm|\bper\b|million|\bi?pmw?\b|percent|%")
OF_DOCUMENTS = re.compile(r"\bdoc|range|rank")


def listing(frame: Any) -> str:
    """The end of a message about a column that was not found."""
    return f"the columns are {', '.join(map(str, column_names(frame)))}"


def plain_name(name: object) -> str:
    """A column's name as it is compared: in lower case, with spaces for `_` and `.`."""
    return re.sub(r"[_.]", " ", str(name).lower())


def named_column(frame: Any, usual: Iterable[str]) -> str | None:
    """The column with the first of these names that there is."""
    columns = column_names(frame)
    for wanted in usual:
        if wanted in columns:
            return wanted
        for column in columns:
            if str(column).lower() == wanted:
                return str(column)
    return None


def given_column(frame: Any, name: str, argument: str) -> str:
    """The column that an argument names."""
    columns = column_names(frame)
    if name in columns:
        return name
    found = [column for column in columns if str(column).lower() == str(name).lower()]
    if len(found) != 1:
        raise ValueError(f"there is no column {name!r} for {argument}=; {listing(frame)}")
    return str(found[0])


def doc_column(frame: Any, given: str | None = None) -> str | None:
    """The column that names the documents, if there is one."""
    return named_column(frame, names.DOCUMENTS) if given is None else given_column(frame, given, "doc")


def sentence_column(frame: Any, given: str | None = None) -> str | None:
    """The column that numbers the sentences, if there is one."""
    return named_column(frame, names.SENTENCES) if given is None else given_column(frame, given, "sentence")


def prose_columns(frame: Any) -> list[str]:
    """The columns of running text or token lists."""
    numbers = number_columns(frame)
    return [name for name in column_names(frame) if name not in numbers and holds_prose(frame, name)]


def text_column(frame: Any, given: str | None = None) -> str:
    """The column of texts or of token lists."""
    if given is not None:
        return given_column(frame, given, "text")
    named = named_column(frame, names.TEXTS)
    if named is not None and named not in number_columns(frame):
        return named
    found = prose_columns(frame)
    if len(found) > 1:
        raise ValueError(f"both {found[0]!r} and {found[1]!r} hold texts; choose one with text={found[0]!r}")
    if not found:
        raise ValueError(f"name the column of texts with text=; {listing(frame)}")
    return found[0]


def token_column(frame: Any, given: str | None = None) -> str:
    """The column of words in a token table or a frequency list."""
    if given is not None:
        return given_column(frame, given, "token")
    named = named_column(frame, (*names.TOKENS, "text"))
    if named is not None:
        return named
    found = label_columns(frame)
    if len(found) != 1:
        raise ValueError(f"name the column of words with token=; {listing(frame)}")
    return found[0]


def label_columns(frame: Any, besides: Sequence[str] = ()) -> list[str]:
    """The columns of strings, less those that name a document or number the rows."""
    taken = {*besides, doc_column(frame)}
    return [name for name in string_columns(frame) if name not in taken and not holds_row_numbers(frame, name)]


def named_pair(frame: Any) -> list[str] | None:
    """The columns of first and second words, if they have the usual names of a pair."""
    for pair in names.PAIRS:
        first, second = (named_column(frame, [name]) for name in pair)
        if first is not None and second is not None:
            return [first, second]
    return None


def word_columns(
    frame: Any, first: str | None = None, second: str | None = None, besides: Sequence[str] = ()
) -> list[str]:
    """The columns of words that name a row, first word first. A pair has two; there may be fewer or more."""
    first = None if first is None else given_column(frame, first, "first")
    second = None if second is None else given_column(frame, second, "second")
    if first is not None and second is not None:
        return [first, second]
    found = named_pair(frame) or label_columns(frame, besides)
    if first is not None:
        return [first, *(name for name in found if name != first)]
    if second is not None:
        return [*(name for name in found if name != second), second]
    return found


def group_columns_of_pairs(frame: Any, words: Sequence[str]) -> list[str]:
    """The columns that `by=` left in a counter's table: all but its words, its counts and any scores."""
    others = [name for name in column_names(frame) if name not in words and str(name).lower() not in names.COUNTS]
    return [name for name in others if not any(isinstance(value, float | bool) for value in first_values(frame, name))]


def frequency_columns(frame: Any, besides: Sequence[str] = ()) -> list[str]:
    """The columns whose names say that they hold frequencies. `N` is one only where nothing else is."""
    others = [name for name in column_names(frame) if name not in besides]
    exact = [name for name in others if str(name).lower() in names.FREQUENCIES[:-1]]
    if exact:
        return exact
    likely = [name for name in others if _FREQUENCY.search(plain_name(name))]
    absolute = [name for name in likely if not RELATIVE.search(plain_name(name))]
    of_tokens = [name for name in absolute if not OF_DOCUMENTS.search(plain_name(name))]
    return of_tokens or [name for name in others if str(name).lower() == "n" and name in number_columns(frame)]


def count_column(frame: Any, given: str | None = None, besides: Sequence[str] = ()) -> str | None:
    """The column of frequencies, or None where each row is one occurrence. `besides` have other roles."""
    if given == NO_COUNT and given not in column_names(frame):
        return None
    if given is not None:
        return given_column(frame, given, "count")
    found = frequency_columns(frame, besides)
    if len(found) == 1:
        return found[0]
    # A column of numbers that goes by another name could as well be years as counts.
    if found or unexplained_numbers(frame, besides):
        raise CountError(
            f"name the column of frequencies with count= ({listing(frame)}), "
            f"or give count={NO_COUNT!r} if each row is one occurrence"
        )
    return None


def unexplained_numbers(frame: Any, besides: Sequence[str] = ()) -> list[str]:
    """The columns that hold numbers, perhaps among slips of the pen, and have no role yet."""
    taken = {*besides, doc_column(frame), sentence_column(frame)}
    others = [name for name in column_names(frame) if name not in taken and not holds_row_numbers(frame, name)]
    return [name for name in others if any(str(value)[:1].isdigit() for value in first_values(frame, name))]
