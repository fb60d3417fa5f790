"""Cut a text file into blocks of rows of raw fields.

A line that splits into as many fields as the header is one row, whatever quotes it holds. CSV parsers take
the word " for an opening quote instead, and merge the rows up to the next one in silence.
"""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from lexsig.core.text_files import open_text
from lexsig.files.layout import Layout, split_record

LINE = "line"
BLOCK_CHARACTERS = 1 << 22
_RECORD_LINES = 100  # the most lines that a quoted field may span


def raw_blocks(path: Path, encoding: str, layout: Layout) -> Iterator[pl.DataFrame]:
    """Frames of the line number and the fields "0", "1", ..., trimmed but in their quotes. Empty is null."""
    first_line = 1
    for text in _texts(path, encoding):
        lines = pl.Series("text", [text]).str.split("\n")[0].alias("text").to_frame()
        block = lines.with_row_index(LINE).with_columns(pl.col(LINE).cast(pl.Int64) + first_line)
        first_line += len(block)
        rows = _split(block.filter(pl.col(LINE) > layout.skip), layout, has_quotes='"' in text)
        yield _tidied(rows, has_spaces=" " in text or "\r" in text)


def _texts(path: Path, encoding: str) -> Iterator[str]:
    """Runs of whole records, without the last line end."""
    with open_text(path, encoding) as file:
        text = file.read(BLOCK_CHARACTERS).removeprefix("\ufeff")
        line_end = "\n" if "\n" in text else "\r"
        while text:
            text += file.readline()
            quotes = text.count('"') if '"' in text else 0
            for _ in range(_RECORD_LINES):
                if quotes % 2 == 0 and text.endswith(line_end):
                    break
                line = file.readline()
                text, quotes = text + line, quotes + line.count('"')
            yield text.replace(line_end, "\n").removesuffix("\n")
            text = file.read(BLOCK_CHARACTERS)


def _split(lines: pl.DataFrame, layout: Layout, has_quotes: bool) -> pl.DataFrame:
    width = len(layout.names)
    names = [str(position) for position in range(width)]
    text, separator = _separated(layout.separator)
    fields = text.str.splitn(separator, width).struct.rename_fields(names)
    split = lines.lazy().select(LINE, "text", fields.alias("fields")).unnest("fields")
    last = pl.col(names[-1])
    misfit = last.is_null() | last.str.contains(separator, literal=True)
    if layout.quoted is not False and has_quotes:
        is_open = pl.col("text").str.count_matches('"', literal=True) % 2 == 1
        misfit |= is_open if layout.quoted else is_open & misfit.shift(-1, fill_value=False) & _next_has_quote()
    block = split.with_columns(misfit=misfit).collect(engine="streaming")
    misfits = block.drop_in_place("misfit").arg_true()
    return (_mend(block, misfits, layout) if len(misfits) else block).drop("text")


def _tidied(rows: pl.DataFrame, has_spaces: bool) -> pl.DataFrame:
    fields = pl.exclude(LINE)
    trimmed = rows.lazy().with_columns(fields.str.strip_chars(" \r") if has_spaces else [])
    filled = trimmed.with_columns(pl.when(fields != "").then(fields))
    return filled.filter(pl.any_horizontal(fields.is_not_null())).collect()


def _next_has_quote() -> pl.Expr:
    return pl.col("text").str.contains('"', literal=True).shift(-1, fill_value=False)


def _separated(separator: str) -> tuple[pl.Expr, str]:
    """The lines with one single separator between their fields, and that separator."""
    text = pl.col("text")
    if separator == " ":
        return text.str.strip_chars(" \r").str.replace_all(" +", "\t"), "\t"
    if separator == "<>":
        parts = text.str.strip_chars_end().str.extract_groups("^(.*<>)?(.*)$").struct
        return parts[0].fill_null("") + parts[1].str.replace_all(" +", "<>"), "<>"
    return text, separator


def _mend(block: pl.DataFrame, misfits: pl.Series, layout: Layout) -> pl.DataFrame:
    """Split again the lines whose quotes may hide a separator or a line end, and drop the blank ones."""
    width = len(layout.names)
    texts, numbers = block["text"], block[LINE]
    mended, replaced = [], set[int]()
    for row in misfits:
        number, text = numbers[row], texts[row]
        if number in replaced:
            continue
        replaced.add(number)
        if not text.strip(" \t\r" + layout.separator):
            continue
        if layout.separator in (" ", "<>"):
            raise ValueError(f"line {number} does not have the fields {' '.join(layout.names)}: {text[:80]!r}")
        record = "\n".join(texts[row : row + _RECORD_LINES]) if text.count('"') % 2 else text
        fields = text.split("\t") if layout.quoted is False else split_record(record, layout.separator)
        replaced.update(range(number, number + 1 + "".join(fields).count("\n")))
        if "".join(fields[width:]).strip() or any(layout.names[len(fields) :]):
            raise ValueError(f"line {number} has {len(fields)} fields where {width} are expected: {text[:80]!r}")
        mended.append([number, text, *fields[:width], *[""] * (width - len(fields))])
    kept = block.filter(~pl.col(LINE).is_in(list(replaced)))
    return pl.concat([kept, pl.DataFrame(mended, block.schema, orient="row")]).sort(LINE)
