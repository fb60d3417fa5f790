"""The rows that a workflow has counted and is about to rank."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from lexsig.schema.families import Family, stated_family
from lexsig.workflows.units import Unit

PAIR_COUNTS = {name: name for name in ("f", "f1", "f2", "N")}
SAMPLE_COUNTS = {name: name for name in ("k1", "n1", "k2", "n2")}


@dataclass(frozen=True)
class Candidates:
    """Rows that each spell out a 2 x 2 table. Their words may be codes until `spelt` is given the rows to keep."""

    chunks: Callable[[], Iterable[pl.DataFrame]]  # at least one
    counts: Mapping[str, Any]  # the column or number for each count of a notation, the joint frequency first
    labels: Sequence[str]  # the columns that name a row within its group
    family: Family
    unit: Unit
    groups: Sequence[str] = ()
    spelt: Callable[[pl.DataFrame], pl.DataFrame] = pl.DataFrame.clone

    @property
    def frequency(self) -> Any:
        """The column of the joint frequency, or that number."""
        return next(iter(self.counts.values()))

    def with_family(self, given: float | str | None) -> "Candidates":
        """With the family that the user gave, if they gave one."""
        if given is None:
            return self
        columns = next(iter(self.chunks())) if isinstance(given, str) else pl.DataFrame()
        return replace(self, family=stated_family(columns, given) or self.family)
