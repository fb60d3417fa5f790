"""Read a workbook's table, and write an xlsx workbook in which words are text cells."""

import io
import math
import warnings
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from lexsig.core.text_files import open_binary
from lexsig.files.delimited import surveyed
from lexsig.files.header import find_heading
from lexsig.files.layout import Layout
from lexsig.files.options import TableOptions
from lexsig.files.part import Part
from lexsig.files.records import block_of

_SHEET = "lexsig"
_MOST_ROWS = 1_048_575  # below the header
_MOST_CHARACTERS = 32_767
_SAMPLE_ROWS = 200


def open_workbook(path: Path, options: TableOptions) -> Part:
    """By the rules for a text table, the first sheet that is no cover: one at least half the size of the largest."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with open_binary(path) as file:
            book = CalamineWorkbook.from_filelike(file)
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # about merged cells, unused here
            sheets = [book.get_sheet_by_name(name) for name in book.sheet_names]
    except CalamineError as error:
        raise ValueError(f"this cannot be read as a workbook: {error}") from None
    most_cells = max(sheet.height * sheet.width for sheet in sheets)
    if not most_cells:
        raise ValueError("the file is empty")
    sheet = next(sheet for sheet in sheets if 2 * sheet.height * sheet.width >= most_cells)
    rows = [list(map(_as_text, cells)) for cells in sheet.to_python(skip_empty_area=False)]
    sample = {line: [cell.strip() for cell in cells] for line, cells in enumerate(rows[:_SAMPLE_ROWS], start=1)}
    # Numbers are spelt here as in CSV.
    layout = Layout(find_heading(sample, options), ",", "sheet", may_be_ours=sheet.name == _SHEET)
    above = layout.heading.lines_above_rows
    block = block_of(rows[above:], list(range(above + 1, len(rows) + 1)), layout)
    part = surveyed(layout, lambda: iter([block]), lazily=False)
    among = f" of {len(book.sheet_names)}" if len(book.sheet_names) > 1 else ""
    return part._replace(phrases=[f"sheet {sheet.name!r}{among}", *part.phrases])


def _as_text(value: object) -> str:
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) <= 2**53
    return f"{value:.0f}" if is_whole else str(value)


def write_workbook(table: pl.LazyFrame, file: BinaryIO) -> None:
    """One sheet, with a frozen header that filters."""
    import xlsxwriter

    frame = table.head(_MOST_ROWS + 1).collect()
    if len(frame) > _MOST_ROWS:
        raise ValueError(f"a sheet holds {_MOST_ROWS:,} rows at most; keep fewer, or write .parquet or .csv")
    archive = io.BytesIO()  # on a full disk, xlsxwriter would leave its own half open
    with xlsxwriter.Workbook(archive, {"constant_memory": True}) as book:
        sheet = book.add_worksheet(_SHEET)
        # The text format keeps a word from turning into a formula when its cell is edited.
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"num_format": "@", "bold": True})
        for column, name in enumerate(frame.columns):
            sheet.set_column(column, column, max(12, len(name) + 4))
            _write_cell(sheet, 0, column, name, bold)
        for row, values in enumerate(frame.iter_rows(), start=1):
            for column, value in enumerate(values):
                _write_cell(sheet, row, column, value, text)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(frame), max(frame.width - 1, 0))
    file.write(archive.getbuffer())


def _write_cell(sheet: Any, row: int, column: int, value: object, text_format: Any) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float | Decimal) and math.isfinite(value):
        sheet.write_number(row, column, float(value))
    elif value is not None and value == value:  # null and NaN leave the cell empty; infinity is spelt out
        word = str(value)
        if len(word) > _MOST_CHARACTERS:
            raise ValueError(f"a cell holds {_MOST_CHARACTERS:,} characters at most; write .parquet or .csv")
        if word.startswith("<r>") and word.endswith("</r>"):  # xlsxwriter would pass this on as markup
            sheet.write_rich_string(row, column, word[0], word[1], word[2:], text_format)
        else:
            sheet.write_string(row, column, word, text_format)
