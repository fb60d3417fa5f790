"""Tables from counts by document: frequency lists, a target against a reference, or every group against the rest."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.counting.groups import numbered_rows
from lexsig.counting.sides import REFERENCE, TARGET, groups_of, sides_of, whole_documents
from lexsig.counting.word_counts import WordCounts
from lexsig.documents.entries import Flags, Floats, Numbers, sum_by
from lexsig.documents.group_sums import GroupSums, group_sums
from lexsig.documents.word_effects import contrast_effects, rate_effects, rest_of


def frequency_lists(counts: WordCounts, by: list[str], dispersion: bool = False) -> pl.DataFrame:
    """A list for each group, commonest first: the columns `by`, `token`, `count`, and with documents `docs`."""
    _require_documents(counts, dispersion)
    values, groups = pl.DataFrame(), np.zeros(len(counts.lengths), np.int32)
    if by:
        values, groups = numbered_rows(counts.documents[by])
    counts, groups = whole_documents(counts, groups)
    rows = group_sums(counts.entries, counts.lengths, groups, max(values.height, 1))
    found = _whole_numbers(np.where(_is_missing(counts, groups, rows), np.nan, rows.sums.count))
    table = pl.DataFrame({"token": counts.words.gather(rows.words), "count": found})
    if counts.has_documents:
        table = table.with_columns(docs=_whole_numbers(rows.sums.docs))
    if dispersion:
        table = _with_dispersion(table, rate_effects(rows), rows.dps)
    table = _beside_groups(values, rows.groups, table) if by else table
    return table.sort(pl.Series(rows.groups), "count", descending=[False, True], nulls_last=True, maintain_order=True)


def two_samples(counts: WordCounts, sides: NDArray[Any], dispersion: bool = False) -> pl.DataFrame:
    """A row for each word of either side, sorted: `token`, `k1`, `n1`, `k2`, `n2` and `family`.

    With documents there are `docs`, `docs1` and `docs2`, and with `dispersion` `design_effect` and the target's `dp`.
    """
    _require_documents(counts, dispersion)
    counts, sides = whole_documents(counts, sides)
    rows = group_sums(counts.entries, counts.lengths, sides, 2)
    is_new = np.diff(rows.words, prepend=-1) > 0
    words, places = rows.words[is_new], is_new.cumsum() - 1

    def by_side(column: NDArray[Any], absent: float = 0.0) -> Floats:
        table = np.full((2, len(words)), absent)
        table[rows.groups, places] = column
        return table

    found, docs = by_side(np.where(_is_missing(counts, sides, rows), np.nan, rows.sums.count)), by_side(rows.sums.docs)
    if counts.is_cut is not None:
        is_cut = np.isin([TARGET, REFERENCE], sides[counts.is_cut])
        found[is_cut[:, None] & (by_side(np.ones(len(places))) == 0)] = np.nan
    sizes = [np.full(len(words), size) for size in rows.sizes.size]
    table = _table(counts, words, [found[0], sizes[0], found[1], sizes[1]], len(words), list(docs))
    if dispersion:
        effects = contrast_effects(rows)[is_new]  # it is the same from either side
        table = _with_dispersion(table, effects, by_side(rows.dps, np.nan)[TARGET])
    return table


def each_group(
    counts: WordCounts, labels: pl.DataFrame, dispersion: bool = False, least_documents: int = 0
) -> pl.DataFrame:
    """Every group against the rest: the columns of `labels`, which has a row for each document, and those of
    `two_samples`. A group has rows for its own words only, but `family` is all groups times all words.

    Where a group or its rest has fewer than `least_documents`, tokens are the unit: its design effects are 1.
    """
    _require_documents(counts, dispersion)
    values, groups = groups_of(labels)
    if values.height < 2:
        raise ValueError(f"column {labels.columns[0]!r} needs two values or more, to set each against the others")
    counts, groups = whole_documents(counts, groups)
    rows = group_sums(counts.entries, counts.lengths, groups, values.height)
    rest, rest_sizes = rest_of(rows)
    unknown = _is_missing(counts, groups, rows)
    unknown_elsewhere = sum_by(rows.words, unknown)[rows.words] > unknown
    cells = [
        *(np.where(unknown, np.nan, rows.sums.count), rows.sizes.size[rows.groups]),
        *(np.where(unknown_elsewhere, np.nan, rest.count), rest_sizes.size[rows.groups]),
    ]
    family = int(np.count_nonzero(rows.sizes.size)) * int(np.count_nonzero(np.diff(rows.words, prepend=-1)))
    table = _table(counts, rows.words, cells, family, [rows.sums.docs, rest.docs])
    if dispersion:
        has_enough = np.minimum(rows.sizes.documents, rest_sizes.documents) >= least_documents
        table = _with_dispersion(table, np.where(has_enough[rows.groups], contrast_effects(rows), 1.0), rows.dps)
    return _beside_groups(values, rows.groups, table).sort(pl.Series(rows.groups), maintain_order=True)


def context_samples(uses: pl.DataFrame, first: Any, second: Any, dispersion: bool = True) -> pl.DataFrame:
    """The contexts of one word against those of another, as `two_samples` gives them, with `context` for `token`.

    `uses` has `word` and `context`, and perhaps `doc` and checked counts in `count`. A document that uses both words
    is on both sides. What it shares between them then cancels in the ratio, so the bounds err on the safe side.
    """
    uses = uses.filter(pl.col("word").is_in([first, second]))
    labels = uses.select(name for name in ("doc", "word") if name in uses.columns)
    counts = WordCounts.from_rows(uses["context"], uses.get_column("count", default=None), labels)
    sides = sides_of(counts.documents["word"], [first], [second])
    return two_samples(counts, sides, dispersion).rename({"token": "context"})


def _require_documents(counts: WordCounts, dispersion: bool) -> None:
    """Refuse to measure the dispersion of counts that have no documents."""
    if dispersion and not counts.has_documents:
        raise ValueError("dispersion=True needs the column that names the documents: pass doc=")


def _is_missing(counts: WordCounts, groups: Numbers, rows: GroupSums) -> Flags:
    """For each row, whether one of its counts was not given."""
    if counts.missing is None:
        return np.zeros(len(rows.words), np.bool_)
    cells = counts.missing.words().astype(np.int64) << 32 | groups[counts.missing.docs]
    return np.isin(rows.words.astype(np.int64) << 32 | rows.groups, cells)


def _whole_numbers(values: Floats) -> pl.Series:
    """A column of counts, with null for NaN."""
    return pl.Series(values, nan_to_null=True).cast(pl.Int64)


def _with_dispersion(table: pl.DataFrame, effects: Floats, dps: Floats) -> pl.DataFrame:
    """The table with `design_effect` and `dp`."""
    return table.with_columns(design_effect=effects, dp=pl.Series(dps, nan_to_null=True))


def _beside_groups(values: pl.DataFrame, groups: Numbers, table: pl.DataFrame) -> pl.DataFrame:
    """The table, after the columns of each row's group."""
    if clashes := set(values.columns) & set(table.columns):
        raise ValueError(f"the result has a column {min(clashes)!r} of its own; rename the column of groups")
    return values[groups].hstack(table)


def _table(counts: WordCounts, words: Numbers, cells: list[Floats], family: int, docs: list[Floats]) -> pl.DataFrame:
    columns = dict(zip(("k1", "n1", "k2", "n2"), map(_whole_numbers, cells), strict=True))
    columns["family"] = pl.repeat(family, len(words), dtype=pl.Int64, eager=True)
    if counts.has_documents:
        first, second = map(_whole_numbers, docs)
        columns |= {"docs": first + second, "docs1": first, "docs2": second}
    return pl.DataFrame({"token": counts.words.gather(words), **columns})
