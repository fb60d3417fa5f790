"""What a table of counts means to a ranking of pairs: rows that have their margins, or occurrences to be summed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.notation import BINOMIAL, Counts
from lexsig.schema import columns, margins, names
from lexsig.schema.contents import string_columns
from lexsig.schema.counts import checked_counts
from lexsig.schema.cuts import is_whole, lacks_rare_rows
from lexsig.schema.families import Family, family_from_margins, family_of_rows
from lexsig.schema.word_lists import require_every_count

_RESERVED = {"f", "f1", "f2", "n", "family", "docs", "count", "doc"}


@dataclass(frozen=True)
class PairRoles:
    """What the user has said about a table's columns."""

    first: str | None = None
    second: str | None = None
    count: str | None = None
    doc: str | None = None
    by: Sequence[str] = ()
    counts: Mapping[str, Any] = field(default_factory=dict)  # in one notation, such as f= and N=


@dataclass(frozen=True)
class Occurrences:
    """Pairs with no margins yet. The columns are the groups, the two `words`, `count`, and perhaps `doc`."""

    rows: pl.DataFrame
    words: list[str]
    reading: str

    def require_whole(self, locate: Callable[[int], str], remedy: str) -> None:
        """Refuse rows whose sums would pass for the margins, and are not."""
        require_every_count(self.rows["count"], locate)
        if lacks_rare_rows(self.rows["count"]):
            raise CountError(
                f"a table of {len(self.rows):,} pairs has no count of 1, so it was cut and its sums are too small; "
                f"{remedy}, or give whole=True if no pair is missing"
            )


@dataclass(frozen=True)
class Scorable:
    """Rows that each spell out a 2 x 2 table."""

    rows: pl.DataFrame
    labels: list[str]  # the columns that name a row
    pair: list[str] | None  # those of them that f1 and f2 belong to; None for a list of single words
    counts: Counts
    reading: str

    def family(self) -> Family:
        """The family that the margins show."""
        if self.pair is None:
            return family_of_rows(self.rows)
        return family_from_margins(self.rows, self.counts, self.pair)


def pair_table(table: pl.DataFrame, roles: PairRoles, binomial: bool = False) -> Occurrences | Scorable:
    """Settle the roles of the columns. `binomial` allows counts that are only `k` and `n`."""
    besides = [*roles.by, *(columns.given_column(table, name, "doc") for name in [roles.doc] if name is not None)]
    words = columns.word_columns(table, roles.first, roles.second, besides)
    if not margins.has_margins(table, roles.counts, roles.count):
        return _occurrences(table, words, roles)
    counts = margins.stated_counts(table, roles.counts, binomial)
    words = [name for name in words if name not in counts.sources]
    pairs = zip(counts.notation.arguments, counts.sources, strict=True)
    reading = "with margins " + ", ".join(name if name == source else f"{name}={source}" for name, source in pairs)
    if not _is_pair(table, words, counts, roles):
        return Scorable(table, words, None, counts, f"a list of {len(table):,} rows {reading}")
    if roles.first is None and roles.second is None:
        words = margins.in_margin_order(table, counts, words)
    return _each_pair_once(Scorable(table, words, words, counts, f"{len(table):,} pairs {reading}"), roles.by)


def _occurrences(table: pl.DataFrame, words: list[str], roles: PairRoles) -> Occurrences:
    firsts_and_seconds = _two_words(table, words)
    doc = columns.doc_column(table, roles.doc)
    keys = [*roles.by, *words, *([] if doc is None else [doc])]
    count = columns.count_column(table, roles.count, besides=keys)
    rows = pl.DataFrame([*(table[name] for name in roles.by), *firsts_and_seconds])
    if doc is not None:
        rows = rows.with_columns(doc=table[doc])
    if count is None:
        rows = rows.with_columns(count=pl.lit(1, pl.Int64))
    else:
        margins.require_numbers(table, count)
        rows = checked_counts(rows.lazy().with_columns(count=table[count]), count, lazy=False).collect()
    counted = "each one occurrence" if count is None else f"counted by `{count}`"
    reading = f"{len(table):,} rows of {' and '.join(f'`{name}`' for name in words)}, {counted}"
    return Occurrences(rows, [column.name for column in firsts_and_seconds], reading)


def _two_words(table: pl.DataFrame, words: list[str]) -> list[pl.Series]:
    """The first and second words, under the table's own names unless those clash with the result's."""
    if len(words) == 2:
        clash = any(name.lower() in _RESERVED for name in words)  # as N for nouns does
        return [table[name].alias(alias) for name, alias in zip(words, ["w1", "w2"] if clash else words, strict=True)]
    if len(words) == 1 and len(table):
        halves = table[words[0]].cast(pl.String).str.split(" ")
        if (halves.list.len() == 2).all():
            return [halves.list.first().alias("w1"), halves.list.last().alias("w2")]
    raise ValueError(
        f"cannot tell the pairs ({columns.listing(table)}); name two columns of words with first= and second=, "
        "or for a list of words its counts, as in f='A', f1='sum', f2='B', N=1000000"
    )


def _is_pair(table: pl.DataFrame, words: list[str], counts: Counts, roles: PairRoles) -> bool:
    """Where all rows share a margin, a second column of strings is likelier to hold tags or remarks than words."""
    if len(words) != 2 or counts.notation is BINOMIAL or table.is_empty():
        return False
    if roles.first is not None or roles.second is not None or columns.named_pair(table):
        return True
    distinct = margins.signature(table, counts, {}).select(pl.col("f1", "f2").drop_nulls().n_unique()).collect()
    return all(number > 1 for number in distinct.row(0))


def _each_pair_once(table: Scorable, by: Sequence[str]) -> Occurrences | Scorable:
    """Whole tables that were stacked are summed. Any other repeat must differ in a tag or a group."""
    rows, words = table.rows, table.labels
    roles = {"first": words[0], "second": words[1]} | {f"by{place}": name for place, name in enumerate(by)}
    signature = margins.signature(rows, table.counts, roles).collect()
    repeats = signature.select(list(roles)).is_duplicated()
    groups = [role for role in roles if role.startswith("by")]
    totals = signature.select(pl.col("N").drop_nulls().n_unique().over(groups or pl.lit(0)).max()).item()
    if not repeats.any() and totals <= 1:
        return table
    tags = _tags(table, signature["N"], by)
    if tags and not rows.select(pl.col(name) for name in [*by, *words, *tags]).is_duplicated().any():
        return Scorable(rows, [*words, *tags], words, table.counts, table.reading)
    if is_whole(signature):
        counted = pl.DataFrame([*(rows[name] for name in (*by, *words)), signature["f"].cast(pl.Int64).alias("count")])
        return Occurrences(counted, words, f"{len(rows):,} rows of several whole tables, summed")
    if not repeats.any():
        return table  # such as the windows of several nodes, which each have their own total
    first, second = signature.filter(repeats).select("first", "second").row(0)
    raise CountError(
        f"the pair {first!r} {second!r} has several rows, and their margins do not show how to sum them; "
        "keep one row for each pair, name the column of groups with by=, or drop the margins to have them summed"
    )


def _tags(table: Scorable, totals: pl.Series, by: Sequence[str]) -> list[str]:
    """The other columns that can tell two rows of a pair apart: strings, and whatever goes with the total."""
    rows, strings = table.rows, string_columns(table.rows)
    taken = {*table.labels, *table.counts.sources, *by, columns.doc_column(rows)}
    others = [name for name in rows.columns if name not in taken and name.lower() not in names.COUNTS]
    tags = [name for name in others if name in columns.label_columns(rows)]
    for name in others:
        if name not in strings and rows[name].dtype.is_integer() and rows[name].n_unique() > 1:
            goes_with_total = pl.DataFrame({"tag": rows[name], "N": totals}).n_unique() == totals.n_unique()
            tags += [name] if goes_with_total else []
    return tags
