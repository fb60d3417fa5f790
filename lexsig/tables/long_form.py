"""Tests on tables in long form: a frame with a `row`, a `column` and a checked `count` for each cell."""

from collections.abc import Sequence

import polars as pl

from lexsig.tables.batch import batch_of_many
from lexsig.tables.methods import run_tests
from lexsig.tables.options import Options


def results_by_number(cells: pl.DataFrame, tables: int, options: Options) -> pl.DataFrame:
    """A row for each number in the `table` column. It is null for a table with a missing count."""
    incomplete = cells["table"].filter(cells["count"].is_null()).unique().implode()
    columns = run_tests(batch_of_many(cells.filter(~pl.col("table").is_in(incomplete)), tables), options)
    columns["method"] = pl.Series(columns["method"].tolist(), dtype=pl.String)
    known = ~pl.int_range(pl.len(), dtype=pl.UInt32).is_in(incomplete)
    return pl.DataFrame(columns, nan_to_null=True).select(pl.when(known).then(pl.all()).name.keep())


def results_by_group(cells: pl.DataFrame, by: Sequence[str], options: Options) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each group's keys, sorted, and its result. Without groups there is one table."""
    if not by:
        return pl.DataFrame(), results_by_number(cells.with_columns(table=pl.lit(0, pl.UInt32)), 1, options)
    keys = cells.select(by).unique().sort(by, nulls_last=True)
    numbered = cells.join(keys.with_row_index("table"), on=by, nulls_equal=True).drop(by)
    return keys, results_by_number(numbered, len(keys), options)
