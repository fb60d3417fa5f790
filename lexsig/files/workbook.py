"""Write an xlsx workbook in which words are text cells."""

import io
import math
from typing import Any, BinaryIO

import polars as pl

_MOST_ROWS = 1_048_575  # below the header
_MOST_CHARACTERS = 32_767


def write_workbook(table: pl.LazyFrame, file: BinaryIO) -> None:
    """One sheet, with a frozen header that filters."""
    import xlsxwriter

    frame = table.head(_MOST_ROWS + 1).collect()
    if len(frame) > _MOST_ROWS:
        raise ValueError(f"a sheet holds {_MOST_ROWS:,} rows at most; keep fewer, or write .parquet or .csv")
    archive = io.BytesIO()  # on a full disk, xlsxwriter would leave its own half open
    with xlsxwriter.Workbook(archive, {"constant_memory": True}) as book:
        sheet = book.add_worksheet("lexsig")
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
    elif isinstance(value, int | float) and math.isfinite(value):
        sheet.write_number(row, column, value)
    elif value is not None and value == value:  # null and NaN leave the cell empty; infinity is spelt out
        word = str(value)
        if len(word) > _MOST_CHARACTERS:
            raise ValueError(f"a cell holds {_MOST_CHARACTERS:,} characters at most; write .parquet or .csv")
        if word.startswith("<r>") and word.endswith("</r>"):  # xlsxwriter would pass this on as markup
            sheet.write_rich_string(row, column, word[0], word[1], word[2:], text_format)
        else:
            sheet.write_string(row, column, word, text_format)
