"""Sum rows that arrive in batches, in memory for the distinct keys only."""

from typing import Any

import polars as pl

_LEAST_BACKLOG = 2**20


class Tally:
    """Sums of every other column by key."""

    def __init__(self, *keys: str) -> None:
        self._keys = keys
        self._parts: list[pl.DataFrame] = []
        self._summed = self._backlog = 0

    def add(self, rows: pl.DataFrame) -> None:
        # Summing only when the backlog outgrows the sums keeps the total work linear.
        if self._backlog > max(self._summed, _LEAST_BACKLOG):
            self._parts = [self.total()]
            self._summed, self._backlog = self._parts[0].height, 0
        self._parts.append(rows)
        self._backlog += rows.height

    def total(self) -> pl.DataFrame:
        """A row per key, in no order. Something must have been added."""
        rows = pl.concat(self._parts, rechunk=False).lazy()
        return rows.group_by(self._keys).agg(pl.all().sum()).collect(engine="streaming")


class DocumentTally:
    """A tally of rows with a `count` that, if they have a `doc`, also counts each key's `docs`.

    Only the document that a batch ends in may go on in the next, so only its rows are kept apart.
    """

    def __init__(self, *keys: str) -> None:
        self._keys = keys
        self._closed = Tally(*keys)
        self._open: Tally | None = None
        self._open_doc: Any = None

    def add(self, rows: pl.DataFrame) -> None:
        """Add rows that are in the order of the corpus."""
        if "doc" not in rows.columns:
            self._closed.add(rows)
            return
        self._open = self._open or Tally(*self._keys, "doc")
        self._open.add(rows)
        if rows.is_empty():
            return
        if self._open_doc is not None and rows["doc"][-1] != self._open_doc:
            by_document = self._open.total()
            goes_on = by_document["doc"] == rows["doc"][-1]
            self._close(by_document.filter(~goes_on))
            self._open = Tally(*self._keys, "doc")
            self._open.add(by_document.filter(goes_on))
        self._open_doc = rows["doc"][-1]

    def total(self) -> pl.DataFrame:
        """A row per key, in no order. Something must have been added."""
        if self._open is not None:
            self._close(self._open.total())
            self._open = None
        return self._closed.total()

    def _close(self, by_document: pl.DataFrame) -> None:
        self._closed.add(by_document.drop("doc").with_columns(docs=(pl.col("count") > 0).cast(pl.Int64)))
