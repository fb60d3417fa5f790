"""Find which of a table's first lines names its columns, or name them where none does."""

import itertools
import re
from collections import Counter
from typing import NamedTuple

from lexsig.files.options import TableOptions
from lexsig.schema.names import ANNOTATIONS, COUNTS, DOCUMENTS, SENTENCES, TEXTS, WORDS
from lexsig.schema.separators import NUMBER, commonest_width

Records = dict[int, list[str]]  # the fields of a file's first records, by line

COMMENT = re.compile(r"# |##|sep=")
_KNOWN_NAMES = WORDS | COUNTS | {*ANNOTATIONS, *DOCUMENTS, *SENTENCES, *TEXTS}
_MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "inf", "-inf", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?"}
_HEADER_WITHIN = 50  # lines that are not comments
_LONGEST_TERM = 8  # words; a longer cell is a text
# For a list with no header, by which of its columns hold numbers.
_BARE_NAMES = {
    (False, True): ["token", "count"],
    (True, False): ["count", "token"],
    (False, False, True): ["w1", "w2", "count"],
    (True, False, False): ["count", "w1", "w2"],
    (False, False): ["w1", "w2"],
    (False,): ["token"],
}


class Heading(NamedTuple):
    """The columns' names: "" where the file gives none, and None for a column that is left out."""

    names: list[str | None]
    header_line: int | None
    lines_above_rows: int
    titles: int  # filled lines that are skipped


def find_heading(records: Records, options: TableOptions) -> Heading:
    """The heading of a table that starts with these records."""
    filled = {line: cells for line, cells in records.items() if any(cells)}
    if not filled:
        raise ValueError("the file is empty")
    stated = _stated_line(filled, options.header)
    body = {line: cells for line, cells in filled.items() if line == stated or not COMMENT.match(cells[0])}
    body = {line: cells for line, cells in (body or filled).items() if line >= (stated or 0)}
    width, _ = commonest_width(body.values())
    rows = {line: cells for line, cells in body.items() if len(cells) == width}
    numeric = number_columns(list(rows.values()))
    header = stated
    if options.header is None:
        header = _header_above_numbers(body, numeric) if any(numeric) else _header_of_words(rows, options)
    if header is None and any(numeric):
        rows = _below_titles(rows, filled)
    names: list[str | None]
    if options.columns is not None:
        names = list(options.columns)
        if len(names) != width:
            raise ValueError(f"columns= lists {len(names)} names, but line {min(rows)} has {width} fields")
    elif header is None:
        names = _bare_names(rows, numeric)
    else:
        names = [*_header_names(header, body[header], rows)]
    start = header or min(rows)
    return Heading(names, header, header or start - 1, titles=sum(line < start for line in filled))


def number_columns(rows: list[list[str]]) -> tuple[bool, ...]:
    """Which columns are mostly numbers, going by the later rows, which titles do not reach."""
    columns = zip(*rows[len(rows) // 2 :], strict=True)
    values = [[cell for cell in column if cell not in _MISSING] for column in columns]
    return tuple(2 * sum(map(_is_number, column)) > len(column) for column in values)


def _stated_line(filled: Records, header: bool | int | None) -> int | None:
    if header is True:
        return next((line for line, cells in filled.items() if not COMMENT.match(cells[0])), min(filled))
    if header and header not in filled:
        raise ValueError(f"header={header} names a line that is empty, or not among the first")
    return header or None


def _below_titles(rows: Records, filled: Records) -> Records:
    """The rows, less lines without a number that a spreadsheet has padded, and that end above an empty line."""
    titles = list(itertools.takewhile(lambda line: not any(map(_is_number, rows[line])), rows))
    last_title = max((line for line in titles if line + 1 not in filled), default=0)
    return {line: cells for line, cells in rows.items() if line > last_title}


def _is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def _is_known(cell: str) -> bool:
    return cell.lower() in _KNOWN_NAMES


def _header_above_numbers(body: Records, numeric: tuple[bool, ...]) -> int | None:
    """The line that has a name above each column of numbers."""
    width = len(numeric)
    first = dict(itertools.islice(body.items(), _HEADER_WITHIN))
    full = {line: cells for line, cells in first.items() if len(cells) == width}
    named = [line for line, cells in full.items() if _names_the_numbers(cells, numeric)]
    for line in named:
        if any(map(_is_known, itertools.compress(full[line], numeric))):
            return line
    numbers = [line for line, cells in full.items() if any(map(_is_number, itertools.compress(cells, numeric)))]
    first_row = min(numbers, default=max(first) + 1)
    # An export's details can look like rows, but an empty line parts them from the header.
    candidates = [line for line in named if line < first_row or line - 1 not in body]
    if candidates:
        return _only_header(candidates, full)
    for line, cells in first.items():
        lacks_one_name = len(cells) == width - 1 > 1 and not any(map(_is_number, cells))  # as R writes it
        if lacks_one_name and line + 1 == first_row:
            return line
    return first_row if first_row in full and _has_numbers_for_names(full[first_row], numeric) else None


def _names_the_numbers(cells: list[str], numeric: tuple[bool, ...]) -> bool:
    start = 1 if cells[0] == "" and len(cells) > 1 else 0  # row numbers go without a name
    above_numbers = itertools.compress(cells[start:], numeric[start:])
    return not any(cell in _MISSING or _is_number(cell) for cell in above_numbers)


def _has_numbers_for_names(cells: list[str], numeric: tuple[bool, ...]) -> bool:
    """As in `word,1990,2000`, or pandas' `0,1`."""
    names = cells[1:] if cells[0] == "" else cells
    if names == [str(position) for position in range(len(names))]:
        return True
    return numeric not in _BARE_NAMES and (cells[0] == "" or _is_known(cells[0]))


def _only_header(candidates: list[int], full: Records) -> int:
    """Of lines that could each be the header, the lowest, unless the one right above it is as good."""
    complete = [line for line in candidates if all(full[line][1:])] or candidates
    lowest = next(line for line in complete if full[line] == full[complete[-1]])  # a header may come again below
    if lowest - 1 in complete:
        raise ValueError(f"line {lowest - 1} or line {lowest} may name the columns; say which, as in header={lowest}")
    return lowest


def _header_of_words(rows: Records, options: TableOptions) -> int | None:
    """The first full line, unless there is a sign that it is a row or a title."""
    full = [line for line, cells in rows.items() if 2 * sum(map(bool, cells)) > len(cells)] or list(rows)
    line, *below = full
    cells = rows[line]
    if 2 * sum(map(_is_known, cells)) > len(cells) or cells == list(options.columns or ()):
        return line
    if options.columns is not None:
        return None
    if len(below) > 1 and line + 1 not in rows and below[0] + 1 == below[1] and not any(map(_is_known, cells)):
        if any(map(_is_known, rows[below[0]])):
            return below[0]
        raise ValueError(f"line {line} or line {below[0]} may name the columns; say which, as in header={below[0]}")
    for position, cell in enumerate(cells):
        comes_again = any(rows[other][position] == cell for other in below)
        if cell and not _is_known(cell) and (comes_again or len(cell.split()) > _LONGEST_TERM):
            raise ValueError(
                f"line {line} may be the header or a row, as it holds {cell[:40]!r}; give header=True if it names "
                "the columns, and else header=False or their names as columns= (or format='text' for running text)"
            )
    return line


def _header_names(line: int, cells: list[str], rows: Records) -> list[str]:
    below = [row for number, row in rows.items() if number > line]
    unnamed = [""] * (len(below[0]) - len(cells)) if below else []
    ends_in_separator = not any(row[-1] for row in below)
    names = cells + unnamed if ends_in_separator or len(unnamed) > 1 else unnamed + cells
    for name, times in Counter(names).items():
        if name and times > 1:
            raise ValueError(f"line {line} names the column {name!r} twice; rename one, or give columns=")
    if {"Type", "Rank", "Freq", "Range"} <= set(names):  # AntConc 4
        return [{"Type": "token", "Freq": "count"}.get(name, name) for name in names]
    return names


def _bare_names(rows: Records, numeric: tuple[bool, ...]) -> list[str | None]:
    """The names of a list's columns. Ranks before it, and empty columns after it, are left out."""
    columns = list(zip(*rows.values(), strict=True))
    start = 1 if _are_ranks(columns[0]) else 0
    stop = max(position for position, column in enumerate(columns) if any(column)) + 1
    kinds = numeric[start:stop]
    has_texts = any(len(cell.split()) > _LONGEST_TERM for column in columns for cell in column)
    if kinds not in _BARE_NAMES or has_texts or (start and not any(kinds)):
        raise ValueError(
            f"there is no header above line {min(rows)}; name its {len(columns)} columns, as in "
            "columns=['token', 'count'], or give header=True if that line does (or format='text' for running text)"
        )
    return [*[None] * start, *_BARE_NAMES[kinds], *[None] * (len(columns) - stop)]


def _are_ranks(cells: tuple[str, ...]) -> bool:
    """Numbers that count the rows from 0 or 1, where tied rows may share one."""
    if len(cells) < 2 or not all(cell.removesuffix(".").isdecimal() for cell in cells):
        return False
    ranks = [int(cell.removesuffix(".")) for cell in cells]
    steps = enumerate(itertools.pairwise(ranks), start=ranks[0] + 1)
    return ranks[0] <= 1 and ranks[1] > ranks[0] and all(rank in (above, place) for place, (above, rank) in steps)
