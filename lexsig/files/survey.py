"""Pass once over a table's text fields, to settle its types and its totals; then convert them."""

from collections.abc import Iterable

import polars as pl

from lexsig.core.threads import run_in_threads
from lexsig.files.columns import Column
from lexsig.files.layout import Layout
from lexsig.files.records import LINE, Block
from lexsig.files.total_rows import TotalRows
from lexsig.files.words import FORMULA, QuoteSigns, unguarded, unquoted

_MANY_ROWS = 10_000  # that are worth a thread


class Survey:
    """What all the rows show, and the conversion that follows from it."""

    def __init__(self, layout: Layout, blocks: Iterable[Block]) -> None:
        self._layout = layout
        self._columns = {
            str(position): Column(name, layout.separator)
            for position, name in enumerate(layout.heading.names)
            if name is not None
        }
        self._signs = QuoteSigns()
        # A writer that guards words guards them all, so one bare formula shows that no apostrophe is a guard.
        self._may_be_guarded = layout.kind == "delimited" and layout.separator in ",;"
        self._with_apostrophes: set[str] = set()
        totals = TotalRows(layout, self._columns)
        for block in blocks:
            self._see(block)
            totals.see(block.rows)
        has_no_totals = layout.kind not in ("delimited", "sheet")
        self.total_lines = [] if has_no_totals else totals.take_out()
        self.row_count = totals.row_count - len(self.total_lines)
        self._selection = self._select()

    def kept(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The rows that are no totals."""
        return rows.filter(~pl.col(LINE).is_in(self.total_lines)) if self.total_lines else rows

    def convert(self, rows: pl.DataFrame | None) -> pl.DataFrame:
        """Text fields as the table's rows. None gives a table of no rows."""
        if rows is None:
            rows = pl.DataFrame(schema={LINE: pl.Int64} | dict.fromkeys(self._columns, pl.String))
        return self.kept(rows).select(values.alias(name) for name, values in self._selection.items())

    def _see(self, block: Block) -> None:
        if len(block.rows) >= _MANY_ROWS:
            run_in_threads(lambda key: self._see_column(block, key), list(self._columns))
        else:
            for key in self._columns:
                self._see_column(block, key)

    def _see_column(self, block: Block, key: str) -> None:
        values, column = block.rows[key], self._columns[key]
        column.see(values, block.rows[LINE])
        if not column.shapes["word"]:
            return
        if block.has_raw_quotes:
            self._signs.see(values)
        if self._may_be_guarded:
            marked = values.filter(values < "A")  # as every formula and guard is, and a comparison is quick
            if marked.str.contains(f"^(?:{FORMULA})").any():
                self._may_be_guarded = False
            if marked.str.starts_with("'").any():
                self._with_apostrophes.add(key)

    def _select(self) -> dict[str, pl.Expr]:
        selection = {}
        for (key, column), name in zip(self._columns.items(), self._names(), strict=True):
            if name or column.shapes.total():
                numbers = column.parsed(pl.col(key))
                selection[name or f"column_{int(key) + 1}"] = self._words(key) if numbers is None else numbers
        # A word list that has been cut no longer sums to the size of its corpus.
        listed = next((column.total for column in self._columns.values() if column.name == "count"), None)
        if self._layout.total not in (None, listed):
            selection["N"] = pl.repeat(self._layout.total, pl.len(), dtype=pl.Int64)
        last = {"NSP": ("rank", "score"), "AntConc": ("count", "N")}.get(self._layout.kind, ())
        return dict(sorted(selection.items(), key=lambda item: item[0] in last))

    def _names(self) -> list[str]:
        names = [column.name for column in self._columns.values()]
        if self._may_be_guarded and any(name.startswith("'") for name in names):
            return pl.select(unguarded(pl.lit(pl.Series(names)))).to_series().to_list()
        return names

    def _words(self, key: str) -> pl.Expr:
        if self._signs.quoted:
            return unquoted(pl.col(key))
        return unguarded(pl.col(key)) if self._may_be_guarded and key in self._with_apostrophes else pl.col(key)
