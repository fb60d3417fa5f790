"""Find from its first lines how a text file holds its table: separator, header and first row."""

import functools
import itertools
import re
from collections import Counter
from dataclasses import dataclass, field

from lexsig.core.errors import CountError
from lexsig.schema.names import COUNTS, WORDS

SAMPLE_CHARACTERS = 1 << 16
_SAMPLE_LINES = 200
_HEADER_WITHIN = 50  # lines that are not comments
_SEPARATORS = "\t,;| "
_NUMBER = re.compile(r"[-+]?\d[\d.,'\s]*([eE][-+]?\d+)?")
_NO_NUMBER = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "inf", "-inf"}
_NSP_ROW = re.compile(r"(.+<>)((?:\S+ +)*\d+)\s*")
_NSP_COLUMNS = {
    (1, 1): ["token", "count"],
    (2, 3): ["w1", "w2", "f", "f1", "f2"],
    (2, 5): ["w1", "w2", "rank", "score", "f", "f1", "f2"],
}
# For a file with no header, by which of its columns hold numbers.
_BARE_COLUMNS = {
    (False, True): ["token", "count"],
    (True, False): ["count", "token"],
    (False, False, True): ["w1", "w2", "count"],
    (True, False, False): ["count", "w1", "w2"],
}


@dataclass(frozen=True)
class Layout:
    """Where the rows of a file start and how they divide. A column with no name has the name ""."""

    names: list[str]
    separator: str  # " " stands for any run of spaces; "<>" for NSP, which has spaces between its numbers
    skip: int  # lines above the first row
    quoted: bool | None = None  # None where only the rows can tell
    plainly_counts: bool = True  # no running text could look like this
    keep: list[str] = field(default_factory=list)  # if not empty, the only columns wanted
    total: int | None = None  # the corpus size, where the file states it


@functools.cache
def _field_pattern(separator: str) -> re.Pattern[str]:
    mark = re.escape(separator)
    return re.compile(rf'( *"(?:[^"]|"")*+" *|[^{mark}\n]*?)(?:({mark})|\r?\n|\r?\Z)')


def split_record(text: str, separator: str) -> list[str]:
    """The fields of the first record, still in their quotes. A quote that opens no field is a word."""
    fields = []
    for match in _field_pattern(separator).finditer(text):
        fields.append(match[1])
        if not match[2]:
            break
    return fields


def find_layout(start: str) -> Layout:
    """The layout of a file with this start. A failure is a CountError if the file is plainly a table."""
    sample = start.removeprefix("\ufeff")
    lines = sample.split("\n" if "\n" in sample else "\r")
    whole = lines[:-1] if len(start) >= SAMPLE_CHARACTERS else lines
    lines = [line.rstrip("\r") for line in whole[:_SAMPLE_LINES]]
    if not any(line.strip() for line in lines):
        raise ValueError("the file is empty" if not sample.strip() else "its first line is too long for a table")
    if lines[0].startswith("```"):
        raise ValueError("line 1 is a Markdown code fence; remove it and the closing one")
    return _antconc(lines) or _nsp(lines) or _delimited(_joined(lines))


def _joined(lines: list[str]) -> list[str]:
    """In a file that quotes from its start, move each record that spans lines to its first line."""
    if not lines[0].startswith('"') or lines[0].count('"') % 2:
        return lines
    records, start = list(lines), 0
    for number, line in enumerate(lines[1:], start=1):
        if records[start].count('"') % 2:
            records[start], records[number] = records[start] + line, ""
        else:
            start = number
    return records


def _antconc(lines: list[str]) -> Layout | None:
    """AntConc 3: totals on lines that start with #, then rank, frequency, word and any lemma forms."""
    notes = list(itertools.takewhile(lambda line: line.startswith("#"), lines))
    total = re.search(r"#Word Tokens: *(\d+)", "\n".join(notes))
    if not total:
        return None
    width = max(3, *(line.count("\t") + 1 for line in lines))
    names = ["", "count", "token", *[""] * (width - 3)]
    return Layout(names, "\t", len(notes), quoted=False, keep=["token", "count"], total=int(total[1]))


def _nsp(lines: list[str]) -> Layout | None:
    """Text::NSP: any @ settings, the total, then `w1<>w2<>f f1 f2`, with rank and score first if scored."""
    filled = [(number, line.strip()) for number, line in enumerate(lines) if line.strip()]
    body = list(itertools.dropwhile(lambda item: re.match(r"@\w+\.\w+=", item[1]), filled))
    if body and _NSP_ROW.fullmatch(body[0][1]) and body[0][1].count("<>") > 1:
        raise CountError("NSP counts start with a line that holds the total number of bigrams; add it")
    row = _NSP_ROW.fullmatch(body[1][1]) if len(body) > 1 and body[0][1].isdecimal() else None
    if not row:
        return None
    names = _NSP_COLUMNS.get((row[1].count("<>"), len(row[2].split())))
    if not names:
        raise CountError("only NSP's words, and its bigrams with all three counts (w1<>w2<>f f1 f2), are read")
    return Layout(names, "<>", body[0][0] + 1, quoted=False, total=int(body[0][1]))


def _delimited(lines: list[str]) -> Layout:
    separator, width = _separator(lines)
    rows = {number: _cells(line, separator, width) for number, line in enumerate(lines)}
    rows = {number: cells for number, cells in rows.items() if any(cells)}
    table = {number: cells for number, cells in rows.items() if len(cells) == width}
    if not table:
        raise ValueError("the file has no table")
    numeric = _numeric_columns(list(table.values()))
    terse = sum(max(cell.count(" ") for cell in cells) < 4 for cells in table.values())
    plain = any(numeric) and terse >= max(2, 0.9 * (len(rows) - min(len(rows) // 3, min(table))))
    fault = CountError if plain else ValueError
    header = _header_line(rows, width, numeric)
    if header is None:
        if numeric not in _BARE_COLUMNS:
            raise fault(f"there is no header above line {min(table) + 1}; add a line that names the columns")
        return Layout(_BARE_COLUMNS[numeric], separator, min(table), plainly_counts=plain)
    names = [""] * (width - len(rows[header])) + rows[header]  # R gives its column of row names no name
    repeated = [name for name, times in Counter(names).items() if name and times > 1]
    if repeated:
        raise fault(f"line {header + 1} names the column {repeated[0]!r} twice; rename one")
    if {"Type", "Rank", "Freq", "Range"} <= set(names):  # AntConc 4
        names = [{"Type": "token", "Freq": "count"}.get(name, name) for name in names]
    quoted = True if lines[header].lstrip("\ufeff ").startswith('"') else None
    return Layout(names, separator, header + 1, quoted, plain)


def _separator(lines: list[str]) -> tuple[str, int]:
    """The separator that cuts the most lines into equally many fields, and that number."""
    lines = [line for line in lines if line.strip() and not line.startswith("sep=")]
    lines = [line for line in lines if line.count('"') % 2 == 0] or lines  # others may be parts of a record
    best, best_lines = ("\t", 1), 0
    for separator in _SEPARATORS:
        if separator == " " and best_lines:
            break
        widths = Counter(width for line in reversed(lines) for width in _widths(line, separator))
        del widths[1]
        for width, count in widths.most_common(1):
            if count > best_lines and (separator != " " or 2 * count > len(lines)):
                best, best_lines = (separator, width), count
    return best


def _widths(line: str, separator: str) -> list[int]:
    """How many fields the line has if its quotes enclose fields, and if they are words."""
    plain = line.count(separator) + 1
    return list(dict.fromkeys(len(_cells(line, separator, width)) for width in (0, plain)))


def _cells(line: str, separator: str, width: int = 0) -> list[str]:
    """The bare values of a line. Where plain splitting gives the width, no quote hides a separator."""
    fields = line.split() if separator == " " else line.split(separator)
    if len(fields) != width and separator != " ":
        fields = split_record(line, separator)
    fields = [field.strip() for field in fields]
    return [f[1:-1].replace('""', '"') if len(f) > 1 and f[0] == f[-1] == '"' else f for f in fields]


def _numeric_columns(rows: list[list[str]]) -> tuple[bool, ...]:
    """Which columns are mostly numbers, going by the later rows, which titles do not reach."""
    columns = zip(*rows[len(rows) // 2 :], strict=True)
    values = [[cell for cell in column if cell not in _NO_NUMBER] for column in columns]
    return tuple(2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in column) > len(column) for column in values)


def _header_line(rows: dict[int, list[str]], width: int, numeric: tuple[bool, ...]) -> int | None:
    """The line that names the columns, as against titles, notes and units around it."""
    merits = {}
    under_data = False
    lines = [number for number, cells in rows.items() if not re.match(r"# |##|sep=", cells[0])]
    for number in lines[:_HEADER_WITHIN]:
        cells = rows[number]
        under_data &= number - 1 in rows
        if len(cells) == width - 1 and any(numeric) and number + 1 in rows and len(cells) > 1:
            cells = ["", *cells]
        if len(cells) != width:
            continue
        above_numbers = [cell for cell in itertools.compress(cells, numeric) if cell not in _NO_NUMBER]
        if any(numeric) and all(_NUMBER.fullmatch(cell) for cell in above_numbers):
            under_data = True
            continue
        # In a table of words alone, a row may hold the word "count" and still be no header.
        known = sum(cell.lower() in WORDS or cell.lower() in COUNTS for cell in cells) if any(numeric) else 0
        filled = min(len(set(cells) - {""}), width if any(numeric) else width // 2 + 1)
        if known > 1 or not under_data:
            merits[number] = (known, filled, number + 1 in rows or number + 3 not in rows, -number)
    return max(merits, key=merits.__getitem__, default=None)
