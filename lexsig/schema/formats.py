"""Which format a file has: what its name declares, else what its first lines declare, else what they look like."""

import itertools
import math
import re
from collections.abc import Sequence
from typing import Literal, get_args

from lexsig.schema.separators import NUMBER, SEPARATORS, commonest_width, split_records

Format = Literal["table", "text", "conllu", "vrt", "tagged", "conll2003", "conll2009", "numbered"]
FORMATS: tuple[Format, ...] = get_args(Format)
DESCRIPTIONS: dict[Format, str] = {
    "table": "a table",
    "text": "plain text",
    "conllu": "CoNLL-U",
    "vrt": "vertical text",
    "tagged": "word/TAG text",
    "conll2003": "CoNLL-2003",
    "conll2009": "CoNLL-2009",
    "numbered": "numbered sentences",
}

PARQUET_SUFFIXES = (".parquet", ".pq")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".tbl", ".ds", ".cnt", *PARQUET_SUFFIXES, *WORKBOOK_SUFFIXES, *JSON_SUFFIXES)
FORMAT_OF_SUFFIX: dict[str, Format] = {
    **dict.fromkeys(TABLE_SUFFIXES, "table"),
    **dict.fromkeys((".conllu", ".conllup", ".cupt"), "conllu"),
    **dict.fromkeys((".vrt", ".vert", ".vertical"), "vrt"),
}
ANNOTATED_SUFFIXES = frozenset({".conll", *FORMAT_OF_SUFFIX} - {*TABLE_SUFFIXES})
CORPUS_SUFFIXES = ANNOTATED_SUFFIXES | {".txt", ".text", ".md", ""}

_SAVE_AS_TEXT = "save it as plain text"
_STRIP_MARKUP = "take the text out of its markup, or give format='text' to count the markup too"
# What lexsig does not read: its name, its suffixes, its first bytes, and what to do.
_FOREIGN = (
    ("a PDF", (".pdf",), rb"%PDF-", f"{_SAVE_AS_TEXT}, as pdftotext does"),
    ("a Word document", (".docx", ".doc"), rb"\xd0\xcf\x11\xe0", f"{_SAVE_AS_TEXT}, as pandoc does"),
    ("a formatted document", (".odt", ".rtf", ".epub", ".pptx"), rb"\{\\rtf", f"{_SAVE_AS_TEXT}, as pandoc does"),
    ("an archive", (".zip", ".tar", ".tgz", ".7z", ".zst"), rb"PK\x03\x04", "unpack it"),
    ("compressed", (), rb"\x1f\x8b|\xfd7zXZ|BZh\d1AY", "unpack it, or end its name in .gz, .xz or .bz2"),
    ("HTML", (".html", ".htm", ".xhtml"), rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>])", _STRIP_MARKUP),
)

_DECLARATIONS: tuple[tuple[Format, str], ...] = (
    ("conllu", r"# *global\.columns *="),
    ("vrt", r"<!-- #vrt "),
    ("conll2003", r"-DOCSTART-"),
    ("table", r"PAR1\x15|sep=.\s|#Word Types:|\[?\s*\{\s*\"[^\n]*\": *\S"),  # Parquet, Excel, AntConc, JSON
    ("table", r"(?:@.*\n)*(?:\d+\s*\n)?\S.*<>[-\d. ]+\r?$"),  # Text::NSP
    ("conllu", r"(?:#.*\n\s*)*+1(?:-\d+)?(?:\t[^\t\n]+){5}\t(?:\d+|_)(?:\t[^\t\n]+){3}\s*$"),
    ("conll2009", r"(?:#.*\n\s*)*+1(?:\t[^\t\n]+){7}(?:\t(?:\d+|_)){2}\t[^\d\t\n]+(?:\t[^\t\n]+){2,}\s*$"),
    ("vrt", r"(?:<[^\t\n]*>\s*\n)++(?:[^\s<]+\t\S|(?:\S+\r?\n)+</\w+>|(?:\S+\r?\n){20})"),
)
_MOST = 0.9  # of lines or words: enough to settle a format, with room for a title or a slip
_TITLE_LINES = 10
_SAMPLED_WORDS = 200
_TAGGED_WORD = re.compile(r"\S+[/_][^\s/_\d][^\s/_]{0,15}")
_TAG = re.compile(r"[A-Z][A-Z\d$:+|*_.-]*[a-z]{0,8}|[^\w\s]+|\$\S")
_CHUNK_TAG = re.compile(r"O|[BIES]-\S+")
_NUMBERED = re.compile(r"(?!  +\d+ ) *(\d+)[.):]?[\t ]+(\S.*)")  # not as `uniq -c` sets its counts
_COUNTED = re.compile(r" *\d+(?: +\S+){1,5}\s*|(?:\S+ +){1,5}\d+\s*")
_LONGEST_TERM = 4  # words in a cell of a count table


def refuse_foreign(name: str, suffix: str, start: bytes = b"") -> None:
    """Name a format that lexsig does not read, so that it is neither counted nor blamed on the encoding."""
    for kind, suffixes, signature, advice in _FOREIGN:
        if suffix in suffixes or re.match(signature, start):
            raise ValueError(f"{name} is {kind}, which lexsig does not read; {advice}")


def format_of_start(start: str, suffix: str = "") -> Format | None:
    """The format of a file that starts with these whole lines, or None if they are blank."""
    lines = [line for line in start.splitlines() if line.strip()]
    if not lines:
        return None
    for format, pattern in _DECLARATIONS:
        if re.match(pattern, start.lstrip(), re.MULTILINE):
            return format
    if re.match(r"\s*<\?xml", start):
        raise ValueError(f"this is XML, which lexsig does not read; {_STRIP_MARKUP}")
    if vertical := _vertical_format(lines):
        return vertical
    if suffix == ".conll":
        return "conllu"  # whose reader names the first line that is not
    if _are_numbered(lines):
        return "numbered"
    if _are_columns(start, lines):
        return "table"
    return "tagged" if _mostly_match(_TAGGED_WORD, start.split(maxsplit=_SAMPLED_WORDS)[:_SAMPLED_WORDS]) else "text"


def _mostly(facts: list[bool]) -> bool:
    return len(facts) >= 2 and sum(facts) >= _MOST * len(facts)


def _mostly_match(pattern: re.Pattern[str], strings: Sequence[str]) -> bool:
    """`_mostly`, which for prose is settled by the first few."""
    misses = itertools.filterfalse(pattern.fullmatch, strings)
    allowed = len(strings) - math.ceil(_MOST * len(strings))
    return len(strings) >= 2 and next(itertools.islice(misses, allowed, None), None) is None


def _vertical_format(lines: list[str]) -> Format | None:
    """A token on each line, with a tag and no count beside it, and no header above."""
    has_tabs = "\t" in lines[-1]
    separator = "\t" if has_tabs else None
    # A sixth field is enough to tell that a line has too many.
    rows = [line.split(separator, 5) for line in lines if not line.startswith(("<", "# "))]
    if len(rows) < 3 or not 2 <= len(rows[0]) <= 5 or not _mostly([len(row) == len(rows[0]) for row in rows]):
        return None
    columns = list(zip(*(row for row in rows if len(row) == len(rows[0])), strict=True))
    if any(_mostly([cell.strip().isdecimal() for cell in column[1:]]) for column in columns):
        return None
    if all(_CHUNK_TAG.fullmatch(cell) for cell in columns[-1]):
        return "conll2003"
    has_header = rows[0][0].lower() in ("token", "word", "form", "lemma", "w1")
    if has_header or _are_tags(columns[0]) or not any(map(_are_tags, columns[1:3])):
        return None
    return "vrt" if has_tabs else "conll2003"


def _are_tags(cells: tuple[str, ...]) -> bool:
    has_capitals = 2 * sum(cell[:2].isupper() and not cell[1:2].islower() for cell in cells) > len(cells)
    return has_capitals and bool(_TAG.fullmatch(cells[0])) and _mostly_match(_TAG, cells)


def _are_numbered(lines: list[str]) -> bool:
    """Each line is a number that rises, and then more words than a pair has, with no count after them."""
    matches = [match for line in lines if (match := _NUMBERED.fullmatch(line))]
    if len(matches) < max(2, _MOST * len(lines)):
        return False
    rising = [float(after[1]) > float(before[1]) for before, after in itertools.pairwise(matches)]
    texts = [match[2] for match in matches]
    are_sentences = sum(len(text.split()) for text in texts) > 2 * len(texts)
    has_more_columns = _mostly(["\t" in text or text.split()[-1].isdecimal() for text in texts])
    return sum(rising) >= _MOST * len(rising) and are_sentences and not has_more_columns


def _are_columns(start: str, lines: list[str]) -> bool:
    """Under any title, the lines divide evenly, in a way that sentences do not."""
    below_title = lines[min(len(lines) // 3, _TITLE_LINES) :]
    if _mostly_match(_COUNTED, below_title):
        return True
    return any(_divide_evenly(start, separator) for separator in SEPARATORS if separator in start)


def _divide_evenly(start: str, separator: str) -> bool:
    records = [cells for cells in split_records(start, separator).values() if any(cells)]
    width, _ = commonest_width(records)
    if width < 2:
        return False
    first = next(position for position, cells in enumerate(records) if len(cells) == width)
    below_title = records[min(first, len(records) // 2) :]
    if not _mostly([len(cells) == width for cells in below_title]):
        return False
    rows = [cells for cells in below_title if len(cells) == width]
    are_terse = [all(len(cell.split()) <= _LONGEST_TERM for cell in cells) for cells in rows]
    has_numbers = any(all(map(NUMBER.fullmatch, column)) for column in zip(*rows[len(rows) // 2 :], strict=True))
    if separator == "\t":
        return sum(all(cells[:2]) for cells in rows) > len(rows) / 2  # and not an indent
    is_punctuation = separator.join(rows[0]) not in start.replace('"', "")  # which has a space after it
    return (has_numbers and _mostly(are_terse)) or (are_terse[0] and not is_punctuation and rows[0][-1].isascii())
