"""What a user can say about how a table file is to be read."""

from collections.abc import Sequence
from dataclasses import dataclass

SEPARATOR_NAMES = {"\t": "tab", ",": "comma", ";": "semicolon", "|": "bar", " ": "space"}


@dataclass(frozen=True)
class TableOptions:
    """None leaves a matter to the rules. A column that is to be left out has the name None."""

    encoding: str = "utf-8"
    errors: str = "strict"
    separator: str | None = None
    header: bool | int | None = None
    columns: Sequence[str | None] | None = None

    def __post_init__(self) -> None:
        if self.separator is not None:
            object.__setattr__(self, "separator", _checked_separator(self.separator))
        is_line = isinstance(self.header, int) and self.header >= 1
        if not (self.header is None or self.header is False or is_line):
            raise ValueError(f"header must be True, False or the number of a line, from 1; not {self.header!r}")
        if self.columns is not None:
            names = [name for name in self.columns if name is not None]
            are_names = not isinstance(self.columns, str) and all(isinstance(name, str) and name for name in names)
            if not (names and are_names and len(set(names)) == len(names)):
                raise ValueError(f"columns must list different names, as in ['token', 'count']; not {self.columns!r}")


def _checked_separator(given: str) -> str:
    by_name = {name: separator for separator, name in SEPARATOR_NAMES.items()} | {"\\t": "\t"}
    separator = by_name.get(given, given)
    is_ascii = isinstance(separator, str) and len(separator) == 1 and separator.isascii()
    if not is_ascii or separator.isalnum() or separator in '"\r\n':
        raise ValueError(f"separator must be one ASCII mark, as in separator=';' or 'tab'; not {given!r}")
    return separator
