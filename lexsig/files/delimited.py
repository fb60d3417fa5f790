"""Read a text table in two passes: one that checks the rows and settles the types, and one that converts."""

import codecs
import functools
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl
from polars.io.plugins import register_io_source

from lexsig.core.text_files import open_binary, open_text
from lexsig.files.layout import Layout, find_layout
from lexsig.files.options import TableOptions
from lexsig.files.part import Part
from lexsig.files.records import LINE, Block, MisfitError, read_blocks
from lexsig.files.regular import regular_block
from lexsig.files.survey import Survey

_SAMPLE_CHARACTERS = 1 << 16
_OUR_COLUMNS = ({"token", "count"}, {"token", "k1"}, {"w1", "w2", "f"}, {"w1", "w2", "count"}, {"ngram", "f"})

Blocks = Callable[[], Iterator[Block]]


def open_delimited(path: Path, options: TableOptions, lazily: bool) -> Part:
    """The table of a text file. Lazy rows come a block at a time."""
    layout = find_layout(_start(path, options), options)
    layout = replace(layout, may_be_ours=_is_as_we_write(path, layout))
    if not lazily and (block := regular_block(path, options, layout)):
        return surveyed(layout, lambda: iter([block]), lazily)
    misfits = []
    for as_csv in _ways_to_take_quotes(layout):
        blocks: Blocks = functools.partial(_blocks, path.absolute(), options, layout, as_csv)
        try:
            return surveyed(layout, blocks, lazily)
        except MisfitError as misfit:
            misfits.append(misfit)
    raise ValueError(str(max(misfits, key=lambda misfit: misfit.line)))  # the way that got further is the file's


def surveyed(layout: Layout, blocks: Blocks, lazily: bool) -> Part:
    """The table of these blocks of text fields."""
    if lazily:
        survey = Survey(layout, blocks())
        rows = _scan(survey, blocks)
    else:
        held = list(blocks())
        survey = Survey(layout, held)
        rows = survey.convert(pl.concat(block.rows for block in held) if held else None).lazy()

    def place_of(row: int) -> str:
        for block in blocks():
            lines = survey.kept(block.rows)[LINE]
            if row < len(lines):
                return f"line {lines[row]}"
            row -= len(lines)
        return "its end"

    totals = [f"total on line {line} left out" for line in survey.total_lines]
    return Part(rows, layout.describe() + totals, lambda: survey.row_count, place_of)


def _is_as_we_write(path: Path, layout: Layout) -> bool:
    """Whether this is TSV with the columns of one of our counters, or quoted CSV with a byte-order mark."""
    if layout.heading.header_line != 1:
        return False
    if layout.separator == "\t":
        return any(names <= set(layout.heading.names) for names in _OUR_COLUMNS)
    with open_binary(path) as file:
        return layout.quotes_words and file.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8


def _start(path: Path, options: TableOptions) -> str:
    with open_text(path, options.encoding, options.errors, newline=None) as file:
        start = file.read(_SAMPLE_CHARACTERS) + file.readline()
    if start.count("\0") > len(start) // 8:  # UTF-16 without its byte-order mark
        raise UnicodeError
    return start


def _ways_to_take_quotes(layout: Layout) -> tuple[bool, ...]:
    """Whether they enclose fields, in the order to try. The order matters only if the lines fit both ways."""
    if layout.has_no_separator:
        return (False,)
    if layout.quotes_words:
        return (True,)
    return (True, False) if layout.holds_texts else (False, True)


def _blocks(path: Path, options: TableOptions, layout: Layout, as_csv: bool) -> Iterator[Block]:
    with open_text(path, options.encoding, options.errors) as file:
        yield from read_blocks(file, layout, as_csv)


def _scan(survey: Survey, blocks: Blocks) -> pl.LazyFrame:
    def batches(
        columns: list[str] | None, predicate: pl.Expr | None, limit: int | None, _size: int | None
    ) -> Iterator[pl.DataFrame]:
        for block in blocks():
            batch = survey.convert(block.rows)[:limit]
            limit = None if limit is None else limit - len(batch)
            batch = batch if predicate is None else batch.filter(predicate)
            yield batch if columns is None else batch[columns]
            if limit == 0:
                return

    return register_io_source(batches, schema=survey.convert(None).schema)
