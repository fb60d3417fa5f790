"""The `min_count` and `min_docs` cut, which every counter makes after it has taken its totals."""

from dataclasses import dataclass
from typing import TypeVar

import polars as pl

Frame = TypeVar("Frame", pl.DataFrame, pl.LazyFrame)


@dataclass(frozen=True)
class Cut:
    """The least count, and the least number of documents, that a row must have."""

    min_count: int = 1
    min_docs: int = 0

    @property
    def keeps_all_seen(self) -> bool:
        """Whether every row with a count above 0 passes."""
        return self.min_count <= 1 and self.min_docs <= 1

    def check(self, has_documents: bool) -> None:
        """Refuse a cut that cannot be made. Call this before counting, to fail early."""
        if self.min_docs > 1 and not has_documents:
            raise ValueError("min_docs= needs documents; name their column with doc=")

    def apply(self, table: Frame, count: str | pl.Expr = "f", docs: str = "docs") -> Frame:
        """The rows that pass. A missing count passes `min_count`, and `min_docs` reads the column `docs`, if any."""
        has_documents = docs in table.collect_schema()
        self.check(has_documents)
        counts = pl.col(count) if isinstance(count, str) else count
        passes = (counts >= self.min_count).fill_null(True)
        if has_documents:
            passes &= pl.col(docs) >= self.min_docs
        return table.filter(passes)
