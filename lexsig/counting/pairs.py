"""From rows of co-occurrences to one row per pair, with its frequency signature."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from lexsig.core.kinds import column_names, is_pandas
from lexsig.counting.options import Options
from lexsig.counting.pair_dispersion import DISPERSION, dispersed
from lexsig.schema.counts import checked_counts, checked_total, exact_sum, with_roles


@dataclass(frozen=True)
class Pairing:
    """The steps of `df.assoc.pairs`, apart, so that they can also run on one partition at a time.

    Between `rows` and `table` the columns have fixed names, which no name of the user's can clash with.
    """

    first: str
    second: str
    count: str | None
    doc: str | None
    options: Options

    def __post_init__(self) -> None:
        self.options.check((self.first, self.second), has_documents=self.doc is not None)

    @property
    def groups(self) -> list[str]:
        return [f"by{position}" for position in range(len(self.options.by))]

    @property
    def keys(self) -> dict[str, str]:
        """The user's name for each column that identifies a pair."""
        return {**dict(zip(self.groups, self.options.by, strict=True)), "first": self.first, "second": self.second}

    @property
    def sources(self) -> dict[str, str]:
        """The user's name for each column that is read."""
        optional = {"doc": self.doc, "count": self.count}
        return self.keys | {role: name for role, name in optional.items() if name is not None}

    def rows(self, frame: Any) -> pl.LazyFrame:
        """The user's columns under the fixed names, with checked counts."""
        if self.count == "count" and "count" not in column_names(frame):
            raise ValueError(
                f"there is no column 'count' among {column_names(frame)}; "
                "name it with count=, or pass count=None if each row is one occurrence"
            )
        rows = with_roles(frame, self.sources)
        if self.count is None:
            return rows.with_columns(count=pl.lit(1, pl.Int64))
        return checked_counts(rows, self.count, lazy=isinstance(frame, pl.LazyFrame))

    def summed(self, rows: pl.LazyFrame, documents: pl.DataFrame | None = None) -> pl.LazyFrame:
        """One row per pair. `count` sums what is known, and `missing` says that a count was not.

        Dispersion needs the `margin` of `doc`, which must be given as `documents` if these are not all the rows.
        """
        count = pl.col("count")
        sums = {"count": exact_sum(count), "missing": count.null_count() > 0}
        if self.doc is None:
            return rows.group_by(*self.keys).agg(**sums)
        by_document = rows.group_by(*self.keys, "doc").agg(**sums)

        def by_pair(counts: pl.DataFrame | pl.LazyFrame) -> pl.LazyFrame:
            docs = (count > 0).sum().cast(pl.Int64)
            return counts.lazy().group_by(*self.keys).agg(count.sum(), pl.col("missing").any(), docs=docs)

        def with_dispersion(counts: pl.DataFrame) -> pl.DataFrame:
            sizes = self.margin(counts.lazy(), "doc").collect() if documents is None else documents
            spreads = dispersed(counts, sizes, self.groups)
            return by_pair(counts).collect().join(spreads, on=list(self.keys), nulls_equal=True)

        if not self.options.dispersion:
            return by_pair(by_document)
        schema = {**by_pair(by_document).collect_schema(), **DISPERSION}
        return by_document.map_batches(
            with_dispersion, schema=schema, predicate_pushdown=False, projection_pushdown=False, slice_pushdown=False
        )

    def margin(self, pairs: pl.LazyFrame, word: str) -> pl.LazyFrame:
        """Each first word's, second word's or document's `count` and sorted `rank`, and its group's `N` and `types`."""
        keys = [*self.groups, word]
        total, types = pl.col("count").sum(), pl.len().cast(pl.Int64)
        if self.groups:
            total, types = total.over(self.groups), types.over(self.groups)
        words = pairs.group_by(keys).agg(exact_sum(pl.col("count"))).sort(keys, nulls_last=True)
        return words.with_columns(N=total, types=types).with_columns(
            pl.col("count").cast(pl.Int64, strict=False),
            checked_total(pl.col("N")),
            rank=pl.int_range(pl.len(), dtype=pl.UInt64),
        )

    def table(self, pairs: pl.LazyFrame, firsts: pl.LazyFrame, seconds: pl.LazyFrame) -> pl.LazyFrame:
        """The pairs that pass the cut, beside their margins, sorted and under the user's names."""
        known = pl.when(~pl.col("missing"))
        return (
            self.options.cut.apply(pairs, known.then("count"))
            .join(firsts, on=[*self.groups, "first"], how="left", suffix="1", nulls_equal=True)
            .join(seconds.drop("N"), on=[*self.groups, "second"], how="left", suffix="2", nulls_equal=True)
            .sort(pl.col("rank") * 2**32 + pl.col("rank2"))
            .select(
                *(pl.col(role).alias(str(name)) for role, name in self.keys.items()),
                known.then(pl.col("count").cast(pl.Int64, strict=False)).alias("f"),
                pl.col("count1").alias("f1"),
                pl.col("count2").alias("f2"),
                "N",
                (pl.col("types") * pl.col("types2")).alias("family"),
                *(["docs"] if self.doc is not None else []),
                *(known.then(name) for name in DISPERSION if self.options.dispersion),
            )
        )

    def to_pandas(self, table: pl.DataFrame, dtypes: Any) -> Any:
        """The table in pandas, its keys with the labels and types that they came with."""
        if table["f"].has_nulls():
            table = table.with_columns(pl.col("f").cast(pl.Float64))
        frame = table.to_pandas(integer_object_nulls=True)
        frame.columns = [*self.keys.values(), *table.columns[len(self.keys) :]]
        for name in self.keys.values():
            column = frame[name].astype(dtypes[name])
            # astype takes the same categories in another order for the same type, and leaves them so.
            frame[name] = column.cat.set_categories(dtypes[name].categories) if column.dtype == "category" else column
        return frame


def count_pairs(frame: Any, pairing: Pairing) -> Any:
    """The table of pairs of a pandas or polars frame, as the same kind of frame."""
    pairs = pairing.summed(pairing.rows(frame))
    lazy = isinstance(frame, pl.LazyFrame)
    pairs = pairs.cache() if lazy else pairs.collect().lazy()
    table = pairing.table(pairs, pairing.margin(pairs, "first"), pairing.margin(pairs, "second"))
    if lazy:
        return table
    return pairing.to_pandas(table.collect(), frame.dtypes) if is_pandas(frame) else table.collect()
