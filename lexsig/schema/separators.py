"""Divide the first lines of a file into fields, to see whether and how they make a table."""

import functools
import re
from collections import Counter
from collections.abc import Iterable

SEPARATORS = "\t;|,"  # in a tie the earlier wins, as words and numbers are likelier to hold the later
SPACES = " "  # as a separator: any run of them
NUMBER = re.compile(r"[-+]?\d[\d.,'’\s]*([eE][-+]?\d+)?")
_MOST_RECORDS = 200


def split_records(start: str, separator: str) -> dict[int, list[str]]:
    """The bare fields of the first records, by the line that each starts on, from 1.

    Quotes are read as CSV has them or as words, whichever divides more of the lines evenly.
    """
    lines = start.split("\n", _MOST_RECORDS)[:_MOST_RECORDS]
    by_line = {number: _split_line(line, separator) for number, line in enumerate(lines, start=1)}
    if '"' not in start or separator not in start:
        return by_line
    by_quotes = _split_csv(start, separator)
    quotes_are_words = even_share(by_line.values()) >= even_share(by_quotes.values(), least_width=1)
    return by_line if quotes_are_words else by_quotes


def commonest_width(records: Iterable[list[str]]) -> tuple[int, int]:
    """The number of fields that most records have, if more than one, and how many have it. Later ones win a tie."""
    widths = Counter(len(cells) for cells in reversed(list(records)) if len(cells) > 1 and any(cells))
    return widths.most_common(1)[0] if widths else (1, 0)


def even_share(records: Iterable[list[str]], least_width: int = 2) -> float:
    """The share of the records, blank ones apart, that have the commonest number of fields."""
    widths = Counter(len(cells) for cells in records if any(cells))
    most = max((number for width, number in widths.items() if width >= least_width), default=0)
    return most / max(widths.total(), 1)


def _split_line(line: str, separator: str) -> list[str]:
    fields = re.split(" +", line.strip()) if separator == SPACES else line.split(separator)
    return list(map(_bare, fields)) if '"' in line else [field.strip(" ") for field in fields]


def _split_csv(start: str, separator: str) -> dict[int, list[str]]:
    records: dict[int, list[str]] = {}
    line = next_line = 1
    for match in _field_pattern(separator).finditer(start):
        if match["open"] is not None:
            records.pop(line, None)
            break
        records.setdefault(line, []).append(_bare(match["field"]))
        next_line += match[0].count("\n")
        if not match["separator"]:
            line = next_line
            if len(records) == _MOST_RECORDS or match.end() == len(start):
                break
    return records


@functools.cache
def _field_pattern(separator: str) -> re.Pattern[str]:
    """A field in quotes, which the end of the sample may have cut short, or any other; and what ends it."""
    mark = re.escape(separator)
    padding = "" if separator == SPACES else " *"
    quoted = rf'{padding}"(?:[^"]++|"")*+(?:"{padding}|(?P<open>\Z))'
    return re.compile(rf"(?P<field>{quoted}|[^{mark}\n]*+)(?:(?P<separator>{mark})|\n|\Z)")


def _bare(field: str) -> str:
    field = field.strip(" ")
    is_quoted = len(field) > 1 and field[0] == field[-1] == '"'
    return field[1:-1].replace('""', '"') if is_quoted else field
