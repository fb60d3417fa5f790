"""Divide the first lines of a file into fields, to see whether and how they make a table."""

import functools
import re
from collections import Counter
from collections.abc import Iterable

SEPARATORS = "\t,;|"
SPACES = " "  # as a separator: any run of them
NUMBER = re.compile(r"[-+]?\d[\d.,'’\s]*([eE][-+]?\d+)?")
_MOST_RECORDS = 200


def split_records(start: str, separator: str) -> dict[int, list[str]]:
    """The bare fields of the first records, by the line that each starts on, from 1.

    Quotes are read as CSV has them or as words, whichever divides more of the lines evenly.
    """
    lines = start.split("\n", _MOST_RECORDS)[:_MOST_RECORDS]
    by_line = {number: _split_line(line, separator) for number, line in enumerate(lines, start=1)}
    if '"' not in start or separator == SPACES:
        return by_line
    by_quotes = _split_csv(start, separator)
    return max(by_quotes, by_line, key=_evenness)


def commonest_width(records: Iterable[list[str]]) -> tuple[int, int]:
    """The number of fields that most records have, if more than one, and how many have it. Later ones win a tie."""
    widths = Counter(len(cells) for cells in reversed(list(records)) if len(cells) > 1 and any(cells))
    return widths.most_common(1)[0] if widths else (1, 0)


def _evenness(records: dict[int, list[str]]) -> float:
    filled = [cells for cells in records.values() if any(cells)]
    return max(Counter(map(len, filled)).values(), default=0) / max(len(filled), 1)


def _split_line(line: str, separator: str) -> list[str]:
    fields = re.split(" +", line.strip()) if separator == SPACES else line.split(separator)
    return [_bare(field) for field in fields]


def _split_csv(start: str, separator: str) -> dict[int, list[str]]:
    records: dict[int, list[str]] = {}
    line = next_line = 1
    for match in _field_pattern(separator).finditer(start):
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
    quoted = r' *"(?:[^"]++|"")*+(?:" *|\Z)'
    return re.compile(rf"(?P<field>{quoted}|[^{mark}\n]*+)(?:(?P<separator>{mark})|\n|\Z)")


def _bare(field: str) -> str:
    field = field.strip(" ")
    is_quoted = len(field) > 1 and field[0] == field[-1] == '"'
    return field[1:-1].replace('""', '"') if is_quoted else field
