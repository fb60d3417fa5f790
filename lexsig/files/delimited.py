"""Read a text table in two passes: one that checks the rows and settles the types, and one that converts."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl
from polars.io.plugins import register_io_source

from lexsig.core.text_files import open_text
from lexsig.core.threads import run_in_threads
from lexsig.files.columns import Column
from lexsig.files.layout import SAMPLE_CHARACTERS, Layout, find_layout
from lexsig.files.records import LINE, raw_blocks
from lexsig.files.words import QuoteSigns, unguarded, unquoted

_TOTAL_LABEL = re.compile(r"(Grand [Tt]otal|Totals?|TOTALS?|Sum|SUM|Summe|Gesamt):?")


def read_delimited(path: Path, encoding: str) -> pl.DataFrame:
    """The whole table."""
    layout = _layout(path, encoding)
    blocks = list(raw_blocks(path, encoding, layout))
    return _Survey(layout, blocks).convert(pl.concat(blocks))


def scan_delimited(path: Path, encoding: str) -> pl.LazyFrame:
    """The table, a block at a time."""
    layout = _layout(path, encoding)
    survey = _Survey(layout, raw_blocks(path, encoding, layout))
    path = path.absolute()

    def batches(
        columns: list[str] | None, predicate: pl.Expr | None, limit: int | None, _size: int | None
    ) -> Iterator[pl.DataFrame]:
        for block in raw_blocks(path, encoding, layout):
            batch = survey.convert(block)[:limit]
            limit = None if limit is None else limit - len(batch)
            batch = batch if predicate is None else batch.filter(predicate)
            yield batch if columns is None else batch[columns]
            if limit == 0:
                return

    return register_io_source(batches, schema=survey.convert(survey.last_row).schema)


def _layout(path: Path, encoding: str) -> Layout:
    with open_text(path, encoding) as file:
        return find_layout(file.read(SAMPLE_CHARACTERS))


class _Survey:
    """What a pass over all the raw rows shows, and the conversion that follows from it."""

    def __init__(self, layout: Layout, blocks: Iterable[pl.DataFrame]) -> None:
        self._layout = layout
        self._columns = [Column(name, layout.separator) for name in layout.names]
        self._signs = QuoteSigns()
        self._with_quotes: set[int] = set()
        self._rows = 0
        self.last_row = pl.DataFrame()
        for block in blocks:
            self._see(block)
        self._totals_line = self.last_row[LINE][0] if self._ends_in_totals() else 0
        self._selection = self._select()

    def convert(self, block: pl.DataFrame) -> pl.DataFrame:
        """Raw rows as the table's rows."""
        rows = block.lazy().filter(pl.col(LINE) != self._totals_line)
        if self._layout.quoted or (self._layout.separator in ",;|" or self._signs.quoted):
            rows = rows.with_columns(unquoted(pl.col(str(i))).alias(str(i)) for i in self._with_quotes)
        return rows.select(values.alias(name) for name, values in self._selection.items()).collect()

    def _see(self, block: pl.DataFrame) -> None:
        self._rows += len(block)
        if len(block) or not self.last_row.width:
            self.last_row = block.tail(1)
        run_in_threads(lambda position: self._see_column(block, position), range(len(self._columns)))

    def _see_column(self, block: pl.DataFrame, position: int) -> None:
        values = block[str(position)]
        # One search of the joined values takes a third of the time of a search in each.
        if self._layout.quoted is not False and '"' in values.str.join().item():
            self._with_quotes.add(position)
            if not self._layout.quoted:
                self._signs.see(values)
            if self._layout.quoted or self._layout.separator in ",;|":
                values = block.select(unquoted(pl.col(str(position)))).to_series()
        self._columns[position].see(values, block[LINE])

    def _ends_in_totals(self) -> bool:
        """Whether the last row is labelled as a total, and is the sum of the rows above it."""
        if self._rows < 3:
            return False
        cells = [(cell or "").strip('"') for cell in self.last_row.row(0)[1:]]
        sums = (c.isdecimal() and 0 < 2 * int(c) == col.total for c, col in zip(cells, self._columns, strict=True))
        return any(map(_TOTAL_LABEL.fullmatch, cells)) and any(sums)

    def _select(self) -> dict[str, pl.Expr]:
        layout = self._layout
        if self._totals_line:
            for column, cell in zip(self._columns, self.last_row.row(0)[1:], strict=True):
                column.shapes["word"] -= bool(_TOTAL_LABEL.fullmatch((cell or "").strip('"')))
        # A writer that guards words guards them all, so one bare formula shows that no apostrophe is a guard.
        unguard = layout.separator in ",;" and not any(column.has_formula for column in self._columns)
        names = pl.select(unguarded(pl.lit(pl.Series(layout.names)))).to_series() if unguard else layout.names
        selection = {
            name or f"column_{position + 1}": column.parsed(pl.col(str(position)), unguard)
            for position, (name, column) in enumerate(zip(names, self._columns, strict=True))
            if name or column.shapes.total()
        }
        selection = {name: selection[name] for name in layout.keep or selection}
        # A word list that has been cut no longer sums to the size of its corpus.
        listed = next((column.total for column in self._columns if column.name == "count"), None)
        if layout.total not in (None, listed):
            selection["N"] = pl.lit(layout.total, pl.Int64)
        scores = ("rank", "score") if layout.separator == "<>" else ()
        return dict(sorted(selection.items(), key=lambda item: item[0] in scores))
