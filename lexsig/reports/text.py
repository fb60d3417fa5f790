"""A report for a terminal."""

import polars as pl

from lexsig.core.printable import printable
from lexsig.reports.cells import Column, plain_column
from lexsig.reports.excerpts import RULE, excerpt
from lexsig.reports.record import Report


def as_text(report: Report, rows: int | None = 20) -> str:
    """The title and the first rows of each group, or all rows for None. A rule ends the significant ones."""
    shown = excerpt(report, rows)
    heading, dashes, *body = _lines(shown.plain_columns())
    lines = [*map(printable, report.title), ""] if report.title else []
    lines += [heading, dashes]
    for line, starts_group, below_rule in zip(body, shown.starts_group, shown.below_rule, strict=True):
        if starts_group:
            lines.append("")
        if below_rule:
            lines.append(f"-- {RULE} ".ljust(len(dashes), "-"))
        lines.append(line)
    return "\n".join(lines)


def table_text(table: pl.DataFrame, names: list[str]) -> str:
    """These columns of any table."""
    return "\n".join(_lines([plain_column(table, name) for name in dict.fromkeys(names)]))


def padded(column: Column) -> list[str]:
    """The heading and the cells at one width on the screen: words to the left and numbers to the right."""
    from rich.cells import cell_len

    cells = [column.name, *column.cells]
    width = max(map(cell_len, cells))
    gaps = (" " * (width - cell_len(cell)) for cell in cells)
    return [gap + cell if column.is_number else cell + gap for cell, gap in zip(cells, gaps, strict=True)]


def _lines(columns: list[Column]) -> list[str]:
    """No cell is cut or wrapped, so the lines can be piped."""
    from rich.cells import cell_len

    aligned = [padded(column) for column in columns]
    for cells in aligned:
        cells.insert(1, "-" * cell_len(cells[0]))
    return ["  ".join(cells).rstrip() for cells in zip(*aligned, strict=True)]
