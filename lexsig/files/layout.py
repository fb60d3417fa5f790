"""Find from its first lines how a text file holds its table. The rules are listed in docs/files.md."""

import itertools
import re
from dataclasses import dataclass, replace
from typing import Literal

from lexsig.core.errors import CountError
from lexsig.files.header import COMMENT, Heading, Records, find_heading, number_columns
from lexsig.files.options import SEPARATOR_NAMES, TableOptions
from lexsig.schema.names import COUNTS, TEXTS, TOKENS
from lexsig.schema.separators import SEPARATORS, SPACES, commonest_width, even_share, split_records

_ANTCONC_NOTE = re.compile(r'"?#(?P<name>[\w ]+): *(?P<value>\d+)')
_NSP_SETTING = re.compile(r"@\w+\.\w+=")
_NSP_ROW = re.compile(r"(?P<words>.+<>)(?P<numbers>(?:\S+ +)*\d+)")
# By the number of words and of numbers on a line.
_NSP_NAMES: dict[tuple[int, int], list[str | None]] = {
    (1, 1): ["token", "count"],
    (2, 3): ["w1", "w2", "f", "f1", "f2"],
    (2, 5): ["w1", "w2", "rank", "score", "f", "f1", "f2"],
}
_UNIQ_ROW = re.compile(r"(?P<indent> *)\d+(?: (?P<words>.*))?")
_TERM_ROW = re.compile(r"\S.* \d+ *")


@dataclass(frozen=True)
class Layout:
    """Where the rows of a file start and how they divide."""

    heading: Heading
    separator: str
    kind: Literal["delimited", "sheet", "AntConc", "NSP", "uniq -c", "term and count"] = "delimited"
    quotes_words: bool = False  # its writer puts every word in quotes
    is_padded: bool = True  # spaces around a field are no part of it
    spans_lines: bool = False  # among the first rows is a text of several lines, in quotes
    may_be_ours: bool = False  # lexsig writes such files
    total: int | None = None  # the corpus size, where the file states it

    @property
    def delimiter(self) -> str:
        """What stands between the fields once runs of spaces have become tabs."""
        return "\t" if self.separator == SPACES and not self.quotes_words else self.separator

    @property
    def has_counts(self) -> bool:
        """Whether a column goes by the name of a count."""
        return any(name and name.lower() in COUNTS for name in self.heading.names)

    @property
    def holds_texts(self) -> bool:
        """Whether it is plainly CSV with texts of several lines."""
        return self.spans_lines and not self.has_counts and self.separator != "\t"

    @property
    def has_no_separator(self) -> bool:
        """Whether the format says where fields end. It then has no quotes either."""
        return self.kind in ("NSP", "uniq -c", "term and count")

    def describe(self) -> list[str]:
        """Phrases that say how the file is read."""
        if self.kind not in ("delimited", "sheet"):
            return [f"{self.kind} list"]
        names, header_line, _, titles = self.heading
        separator = SEPARATOR_NAMES.get(self.separator, repr(self.separator))
        phrases = [f"{separator}-separated"] if self.kind == "delimited" and len(names) > 1 else []
        if header_line:
            phrases.append(f"header on line {header_line}")
        else:
            phrases.append(f"no header, read as `{' '.join(name or '-' for name in names)}`")
        if titles:
            phrases.append(f"{titles} title line{'s' * (titles > 1)} skipped")
        return phrases


def find_layout(start: str, options: TableOptions) -> Layout:
    """The layout of a file that starts with these whole lines."""
    lines = start.split("\n")
    if lines[0].startswith("```"):
        raise ValueError("line 1 is a Markdown code fence; remove it and the closing one")
    is_left_to_rules = options.separator is None and not options.header and options.columns is None
    if is_left_to_rules and (export := _antconc(lines) or _nsp(lines) or _uniq(lines) or _terms(lines)):
        return export
    separator = options.separator or _separator(start)
    heading = find_heading(split_records(start, separator), options)
    return _delimited(heading, separator, lines)


def _delimited(heading: Heading, separator: str, lines: list[str]) -> Layout:
    """Whether every word is in quotes shows in the header, or where there is none in all the rows."""
    rows = [line for line in lines[heading.lines_above_rows :] if line.strip()]
    telling = [lines[heading.header_line - 1]] if heading.header_line else rows
    start = ' *"' if heading.header_line else f' *"(?:[^"]|"")+" *{re.escape(separator)}'
    quotes_words = bool(telling) and all(re.match(start, line) for line in telling)
    is_padded = not quotes_words or f'"{separator} ' in telling[0] or f'" {separator}' in telling[0]
    mark = re.escape(separator)
    opens_text = re.compile(f'(?:^|{mark})"[^"{mark}][^"]*$')  # and so is not the word "
    spans_lines = any(line.count('"') % 2 and opens_text.search(line.replace('""', "")) for line in rows[:200])
    return Layout(heading, separator, quotes_words=quotes_words, is_padded=is_padded, spans_lines=spans_lines)


def _antconc(lines: list[str]) -> Layout | None:
    """AntConc 3: totals on lines that start with #, then rank, frequency, word and any lemma forms."""
    notes = {number: note for number, line in enumerate(lines[:10], start=1) if (note := _ANTCONC_NOTE.match(line))}
    total = next((int(note["value"]) for note in notes.values() if note["name"] == "Word Tokens"), None)
    if total is None:
        return None
    rows = "\n".join(lines[max(notes) :])
    separator = _separator(rows)  # a spreadsheet may have saved it again
    width = max(3, *map(len, split_records(rows, separator).values()))
    heading = Heading([None, "count", "token", *[None] * (width - 3)], None, max(notes), titles=0)
    return replace(_delimited(heading, separator, lines), kind="AntConc", total=total)


def _nsp(lines: list[str]) -> Layout | None:
    """Text::NSP: any @ settings, the total, then `w1<>w2<>f f1 f2`, with rank and score first if scored."""
    filled = ((number, line.strip()) for number, line in enumerate(lines, start=1) if line.strip())
    body = itertools.dropwhile(lambda numbered: _NSP_SETTING.match(numbered[1]), filled)
    total_line, total = next(body, (0, ""))
    _, first_row = next(body, (0, ""))
    if _NSP_ROW.fullmatch(total) and total.count("<>") > 1:
        raise CountError("NSP counts start with a line that holds the total number of bigrams; add it")
    row = _NSP_ROW.fullmatch(first_row)
    if not (row and total.isdecimal()):
        return None
    names = _NSP_NAMES.get((row["words"].count("<>"), len(row["numbers"].split())))
    if not names:
        raise CountError("only NSP's words, and its bigrams with all three counts (w1<>w2<>f f1 f2), are read")
    return Layout(Heading(names, None, total_line, titles=0), "\t", "NSP", total=int(total))


def _uniq(lines: list[str]) -> Layout | None:
    """As `uniq -c` prints: a count that is set to the right, a space, and the rest of the line."""
    filled = [line for line in lines if line.strip()]
    rows = [row for line in filled if (row := _UNIQ_ROW.fullmatch(line))]
    if len(rows) < len(filled) or not (any(row["indent"] for row in rows) or _have_spaced_terms(filled)):
        return None
    words = [row["words"].split() for row in rows if row["words"] and row["words"].strip()]
    if all(len(parts) > 1 and parts[-1].isdecimal() for parts in words):  # a rank, a word and its count
        return None
    are_pairs = 10 * sum(len(parts) == 2 for parts in words) >= 9 * len(words)
    names: list[str | None] = ["count", "w1", "w2"] if are_pairs else ["count", "token"]
    return Layout(Heading(names, None, 0, titles=0), "\t", "uniq -c")


def _terms(lines: list[str]) -> Layout | None:
    """A term of any number of words, a space, and its count."""
    filled = [line for line in lines if line.strip()]
    if not (_have_spaced_terms(filled) and all(map(_TERM_ROW.fullmatch, filled))):
        return None
    return Layout(Heading(["token", "count"], None, 0, titles=0), "\t", "term and count")


def _have_spaced_terms(lines: list[str]) -> bool:
    """Whether spaces are the only separator, and do not divide the lines evenly."""
    is_separated = any(all(separator in line for line in lines) for separator in SEPARATORS)
    return not is_separated and len({len(line.split()) for line in lines}) > 1


def _separator(start: str) -> str:
    """The one that a `sep=` line declares, or else the one that divides the most records evenly."""
    if declared := re.match(r'"?sep=(.)"?\s*\n', start):
        return declared[1]
    present = [separator for separator in SEPARATORS if separator in start or separator == ","]
    splits = {separator: _uncommented(split_records(start, separator)) for separator in present}
    best = max(present, key=lambda separator: _evenness(splits[separator]))
    names_one_column = start.partition("\n")[0].strip('" ').lower() in (*TEXTS, *TOKENS)
    if not names_one_column:
        if _evenness(splits[best])[0] >= 0.5:
            return best
        if _are_spaced_columns(_uncommented(split_records(start, SPACES))):
            return SPACES
    # A single column is CSV if its commas are all in quotes.
    return "," if commonest_width(splits[","])[0] == 1 else "\t"


def _uncommented(records: Records) -> list[list[str]]:
    return [cells for cells in records.values() if any(cells) and not COMMENT.match(cells[0])]


def _evenness(records: list[list[str]]) -> tuple[float, float]:
    """First by the later records, which titles do not reach."""
    return even_share(records[len(records) // 2 :]), even_share(records)


def _are_spaced_columns(records: list[list[str]]) -> bool:
    """Spaces part the words of a text too, so they must divide every line evenly, or give a column of numbers."""
    later, overall = _evenness(records)
    width, _ = commonest_width(records)
    has_numbers = any(number_columns([cells for cells in records if len(cells) == width]))
    return overall == 1.0 or (later > 0.5 and has_numbers)
