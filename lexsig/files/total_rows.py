"""Gather, as a table's rows stream by, the sums by which core/totals.py knows a row of totals."""

from collections import Counter
from collections.abc import Mapping

import polars as pl

from lexsig.core.totals import Suspect, is_total, refuse_subtotals
from lexsig.files.columns import Column
from lexsig.files.layout import Layout
from lexsig.files.records import LINE
from lexsig.schema.names import WORDS

_SHORT_LIST = 10  # rows whose order is looked at


class TotalRows:
    """The first and last rows of a table, and its rows that lack a word. `columns` are kept up by the caller."""

    def __init__(self, layout: Layout, columns: Mapping[str, Column]) -> None:
        self.row_count = 0
        self._columns = columns
        self._may_be_ours = layout.may_be_ours
        self._start = self._last = pl.DataFrame()
        self._gaps: Counter[str] = Counter()
        self._first_gap: dict[str, int] = {}
        self._sums_at_gaps: dict[str, Counter[str]] = {}

    def see(self, rows: pl.DataFrame) -> None:
        """Take more rows into account, after the columns have."""
        if rows.is_empty():
            return
        if self.row_count < _SHORT_LIST:
            self._start = pl.concat([self._start, rows.head(_SHORT_LIST)]) if self.row_count else rows.head(_SHORT_LIST)
        self._last = rows.tail(1)
        self.row_count += len(rows)
        for key in self._word_keys():
            if rows[key].has_nulls():
                gaps = rows.filter(rows[key].is_null())
                self._gaps[key] += len(gaps)
                self._first_gap.setdefault(key, gaps[LINE][0])
                sums = self._sums_at_gaps.setdefault(key, Counter())
                sums.update({count: int(self._seen(gaps, count).total) for count in self._count_keys()})

    def take_out(self) -> list[int]:
        """The lines of totals. The columns forget them."""
        if self.row_count < 3:
            return []
        if not self._may_be_ours:
            self._refuse_subtotals()
        first, last = self._start.head(1), self._last
        totals = [row for row, other in ((first, last), (last, first)) if self._is_total(row, other)]
        for row in totals:
            for key, column in self._columns.items():
                column.forget(self._seen(row, key))
        return [row[LINE][0] for row in totals]

    def _word_keys(self) -> list[str]:
        """The columns that are named as words, or else the first two that hold any."""
        named = [key for key, column in self._columns.items() if column.name.lower() in WORDS]
        return named or [key for key, column in self._columns.items() if column.has_words][:2]

    def _count_keys(self) -> list[str]:
        named = [key for key, column in self._columns.items() if column.is_count]
        return named or [key for key, column in self._columns.items() if column.name and not column.has_words]

    def _seen(self, rows: pl.DataFrame, key: str) -> Column:
        column = Column(self._columns[key].name, self._columns[key].separator)
        column.see(rows[key], rows[LINE])
        return column

    def _value(self, row: pl.DataFrame, key: str) -> float:
        cell = str(row[key][0] or 0)
        return float(cell) if cell.isascii() and cell.isdecimal() else self._seen(row, key).total

    def _refuse_subtotals(self) -> None:
        for key in self._word_keys()[1:]:
            for count, with_gap in self._sums_at_gaps.get(key, {}).items():
                without = self._columns[count].total - with_gap
                refuse_subtotals(f"line {self._first_gap[key]}", self._gaps[key], with_gap, without)

    def _is_total(self, row: pl.DataFrame, other_end: pl.DataFrame) -> bool:
        # A label stands among the words, or in the first column, whatever that holds.
        cells = [row[key][0] for key in dict.fromkeys([next(iter(self._columns)), *self._word_keys()])]
        labels = [cell for cell in cells if isinstance(cell, str) and not cell.isdecimal()]
        has_gap = any(row[key][0] is None and self._gaps[key] <= 1 + (other_end[key][0] is None) for key in self._gaps)
        for key in self._count_keys():
            value = self._value(row, key)
            others = self._columns[key].total - value
            if others == 2 * value and self.row_count > 3 and row.drop(LINE).equals(other_end.drop(LINE)):
                others = value  # the total stands both above and below
            is_notable = 2 * value >= others and bool(labels or has_gap)
            if is_notable:
                falling = row is self._last and self._falls(key)
                suspect = Suspect(f"line {row[LINE][0]}", labels, value, others, self.row_count - 1, has_gap, falling)
                if is_total(suspect, self._may_be_ours):
                    return True
        return False

    def _falls(self, key: str) -> bool:
        """Whether the counts of a short list fall, down to its last row but one."""
        above = self._start.head(self.row_count - 1)
        values = [self._value(above.slice(position, 1), key) for position in range(len(above))]
        return values == sorted(values, reverse=True) and values[0] > values[-1]
