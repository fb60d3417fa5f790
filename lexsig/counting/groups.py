"""The groups that `by=` makes of a corpus."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.coded import Corpus
from lexsig.search.groups import run_starts

Codes = NDArray[np.int32]
Integers = NDArray[np.int64]

BLOCK_TOKENS = 2**20


@dataclass(frozen=True)
class Groups:
    """Which group and which unit each token is in. A unit is a document, or its part in one group.

    The corpus is a sequence of runs, each of one unit. Units are numbered in the order of their documents.
    """

    table: pl.DataFrame  # a row for each group, sorted, with the `by` columns; with none, there is one group
    run_starts: Integers  # and last the number of tokens
    run_units: Codes
    unit_groups: Codes

    @classmethod
    def of(cls, corpus: Corpus, by: Sequence[str], table: pl.DataFrame | None = None) -> "Groups":
        """The groups of these columns. `table` lists them, where the corpus is part of a larger one."""
        documents = np.arange(corpus.documents.height, dtype=np.int32)
        if not by:
            return cls(pl.DataFrame(), corpus.document_starts, documents, np.zeros_like(documents))
        layers = _varying(corpus, by)
        starts = run_starts(corpus, by) if layers else corpus.document_starts
        if layers:
            documents = (np.searchsorted(corpus.document_starts, starts[:-1], side="right") - 1).astype(np.int32)
        columns = [
            corpus.layer(name).column(starts[:-1]).alias(name)
            if name in layers
            else corpus.documents.get_column(name).gather(documents)
            for name in by
        ]
        values = pl.DataFrame(columns)
        table = distinct_rows(values) if table is None else table
        width = max(table.height, 1)
        units, run_units = np.unique(documents.astype(np.int64) * width + _places(values, table), return_inverse=True)
        return cls(table, starts, run_units.astype(np.int32), (units % width).astype(np.int32))

    def __len__(self) -> int:
        return self.table.height if self.table.width else 1

    def units_at(self, positions: Integers) -> Codes:
        """The unit of each of these tokens, whose positions never fall."""
        if len(positions) == 0:
            return np.empty(0, np.int32)
        runs, edges = overlapping(self.run_starts, range(positions[0], positions[-1] + 1))
        return np.repeat(self.run_units[runs], np.diff(positions.searchsorted(edges)))

    def units_in(self, block: range) -> Codes:
        """The unit of every token in a block."""
        runs, edges = overlapping(self.run_starts, block)
        return np.repeat(self.run_units[runs], np.diff(edges))

    def documents(self) -> Integers:
        """For each group, the number of documents that hold tokens."""
        has_tokens = np.zeros(len(self.unit_groups), np.bool_)
        has_tokens[self.run_units[np.diff(self.run_starts) > 0]] = True
        return np.bincount(self.unit_groups[has_tokens], minlength=len(self)).astype(np.int64)

    def separated(self, corpus: Corpus) -> Corpus:
        """The corpus with a sentence ending wherever the group changes, so that no pair spans two."""
        if self.run_starts is corpus.document_starts:
            return corpus
        return dataclasses.replace(corpus, sentence_starts=np.union1d(corpus.sentence_starts, self.run_starts))


def overlapping(starts: Integers, block: range) -> tuple[slice, Integers]:
    """Which of the spans with these starts reach into a block, and their edges, cut to fit it."""
    first = int(starts.searchsorted(block.start, side="right")) - 1
    last = max(int(starts.searchsorted(block.stop, side="left")), first)
    edges = starts[first : last + 1].copy()
    edges[0], edges[-1] = block.start, block.stop
    return slice(first, last), edges


def distinct_rows(values: pl.DataFrame) -> pl.DataFrame:
    """The groups in these rows, in the order that results have them."""
    distinct = _by_position(values).unique().sort(pl.all(), nulls_last=True)
    distinct.columns = values.columns
    return distinct


def numbered_rows(values: pl.DataFrame) -> tuple[pl.DataFrame, Codes]:
    """The distinct rows in order, with any nulls last, and the place of each row among them."""
    distinct = distinct_rows(values)
    return distinct, _places(values, distinct).astype(np.int32)


def numbered(column: pl.Series) -> tuple[pl.Series, Codes]:
    """Likewise for one column."""
    distinct, places = numbered_rows(column.to_frame())
    return distinct.to_series(), places


def _varying(corpus: Corpus, by: Sequence[str]) -> list[str]:
    """The columns that may change within a document."""
    for name in by:
        if name not in corpus.documents.columns and name not in corpus.layers:
            present = [*corpus.documents.columns, *corpus.layers]
            raise ValueError(f"there is no column {name!r} for by=; the columns are {present}")
    return [name for name in by if name not in corpus.documents.columns]


def _places(values: pl.DataFrame, table: pl.DataFrame) -> Integers:
    groups = _by_position(table)
    rows = _by_position(values).cast(groups.schema)
    found = rows.join(groups.with_row_index("place"), groups.columns, "left", nulls_equal=True, maintain_order="left")
    return found["place"].to_numpy().astype(np.int64)


def _by_position(frame: pl.DataFrame) -> pl.DataFrame:
    """Under names that polars cannot take for patterns."""
    return pl.DataFrame({f"by{position}": column for position, column in enumerate(frame)})
