"""The rows that a workflow has counted and is about to rank."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

import polars as pl

from lexsig.schema.families import Family, stated_family
from lexsig.workflows.units import Unit

Result = TypeVar("Result")

PAIR_COUNTS = {name: name for name in ("f", "f1", "f2", "N")}
SAMPLE_COUNTS = {name: name for name in ("k1", "n1", "k2", "n2")}


class Rows(Protocol):
    """A table that is made a chunk at a time, as `PairCounts` is. Its words may be codes until they are `spelt`."""

    @property
    def most_rows(self) -> int: ...

    @property
    def implied(self) -> Sequence[str]:
        """The columns that need not be kept, since they can be `restored`."""

    def mapped(self, step: Callable[[pl.DataFrame], Result]) -> Iterator[Result]:
        """The step's result for each chunk, of which there is at least one. Steps may run on several threads."""

    def restored(self, frame: pl.DataFrame) -> pl.DataFrame: ...

    def spelt(self, frame: pl.DataFrame) -> pl.DataFrame: ...


@dataclass(frozen=True)
class WholeTable:
    """`Rows` that are all there already."""

    table: pl.DataFrame
    implied = ()

    @property
    def most_rows(self) -> int:
        return len(self.table)

    def mapped(self, step: Callable[[pl.DataFrame], Result]) -> Iterator[Result]:
        yield step(self.table)

    def restored(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame

    def spelt(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame


@dataclass(frozen=True)
class Candidates:
    """Rows that each spell out a 2 x 2 table."""

    rows: Rows
    counts: Mapping[str, Any]  # the column or number for each count of a notation, the joint frequency first
    labels: Sequence[str]  # the columns that name a row within its group
    family: Family
    unit: Unit
    groups: Sequence[str] = ()

    @property
    def frequency(self) -> Any:
        """The column of the joint frequency, or that number."""
        return next(iter(self.counts.values()))

    def with_family(self, given: float | str | None) -> "Candidates":
        """With the family that the user gave, if they gave one."""
        if given is None:
            return self
        columns = next(self.rows.mapped(pl.DataFrame.clone)) if isinstance(given, str) else pl.DataFrame()
        return replace(self, family=stated_family(columns, given) or self.family)
