"""How many hypotheses a table with margins could have held."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl

from lexsig.core.notation import Counts
from lexsig.schema import columns
from lexsig.schema.contents import number_columns
from lexsig.schema.margins import column_or_number, signature


class Family(NamedTuple):
    """What divides alpha, and that in words."""

    size: float | str  # a number, or a column of them
    phrase: str

    @classmethod
    def of(cls, size: float) -> "Family":
        """A family that is known exactly."""
        return cls(max(size, 1), f"a family of {max(size, 1):,.0f}")


def stated_family(table: pl.DataFrame, given: float | str | None) -> Family | None:
    """The family that the user gave, or else the table's own column; None if there is neither."""
    if given is None:
        given = columns.named_column(table, ["family"])
        if given not in number_columns(table):
            return None
    source = column_or_number(table, given, "family")
    if not isinstance(source, str):
        return Family(source, f"a family of {source:,.0f}")
    sizes = table[source].unique().drop_nulls()
    return Family(source, f"a family of {sizes[0]:,.0f}" if len(sizes) == 1 else f"the families in column {source}")


def family_of_rows(table: pl.DataFrame) -> Family:
    """For a list of single words, whose margins do not show how many words are missing."""
    return Family(max(len(table), 1), f"these {len(table):,} rows (if the list was cut, give the family)")


def family_from_margins(table: Any, counts: Counts, pair: Sequence[str]) -> Family:
    """Distinct first words × distinct second words, or an upper limit on that.

    A table that was cut does not show the words it lost, but they are no more than the tokens that its margins
    leave unexplained. That limit keeps the bounds valid, and is exact for a whole table.
    """
    rows = signature(table, counts, {"first": pair[0], "second": pair[1]}).collect()
    size, is_cut = 1.0, False
    for word, margin in (("first", "f1"), ("second", "f2")):
        seen = rows.unique([word, margin])
        unexplained = seen.select(pl.col("N").max() - pl.col(margin).sum()).item()
        was_chosen = len(seen) == 1  # a lone node word is picked beforehand
        unseen = 0 if was_chosen else max(unexplained or 0, 0)
        size *= len(seen) + unseen
        is_cut |= unseen > 0
    if is_cut:
        return Family(size, f"a family of at most {size:,.0f} (the table is cut; give the family if you know it)")
    return Family.of(size)
