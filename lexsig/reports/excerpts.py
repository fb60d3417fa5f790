"""The rows that a report shows, which every form then sets in its own way."""

from typing import NamedTuple

import polars as pl

from lexsig.reports.cells import Column, plain_column, typeset_column
from lexsig.reports.record import Report
from lexsig.schema.names import WORDS

RULE = "not significant"

_FEWEST_OF_A_GROUP = 5


class Excerpt(NamedTuple):
    """The top of a report's table, or of each of its groups."""

    report: Report
    rows: pl.DataFrame
    starts_group: list[bool]  # for each row: whether another group ends just above it
    below_rule: list[bool]  # for each row: whether the significant rows of its group end just above it

    def plain_columns(self) -> list[Column]:
        """The columns to be shown, for a terminal."""
        return [plain_column(self.rows, name) for name in dict.fromkeys(self.report.shown)]

    def typeset_columns(self) -> list[Column]:
        """The same for a page. A group or a word such as 1990 is a name, and no number."""
        return [
            plain_column(self.rows, name)._replace(is_number=False)
            if name in self.report.groups or name in WORDS
            else typeset_column(self.rows, name)
            for name in dict.fromkeys(self.report.shown)
        ]

    def extent(self) -> str:
        """A sentence that says so, if these are not all of the rows."""
        shown, total = self.rows.height, self.report.total_rows
        if shown >= total:
            return ""
        if self.report.groups:
            return f"The top rows of each group are shown: {shown:,} of {total:,}."
        return f"The top {shown:,} of {total:,} rows are shown."


def excerpt(report: Report, rows: int | None) -> Excerpt:
    """The first rows of each group; for None, all of them."""
    table = report.table
    marks = pl.DataFrame({"group": _group_keys(report), "significant": _significant(report)}).with_row_index("row")
    place = pl.int_range(pl.len())
    first_below = pl.when("significant").then(place + 1).max().fill_null(0)
    below_rule, is_kept = place == first_below, place < (table.height if rows is None else min(rows, table.height))
    if report.groups:
        first_of_group = pl.col("row").first().over("group")
        marks = marks.with_columns(group=first_of_group, below_rule=below_rule.over("group"))
        marks = marks.filter(is_kept.over("group")).sort("group", maintain_order=True)
    else:
        marks = marks.with_columns(below_rule=below_rule).filter(is_kept)
    starts_group = (marks["group"] != marks["group"].shift()).fill_null(False)
    return Excerpt(report, table[marks["row"]], starts_group.to_list(), marks["below_rule"].to_list())


def excerpt_for_page(report: Report, rows: int | None, usual: int) -> Excerpt:
    """By default, a table that was cut to its top is shown whole, and else the usual rows, shared among the groups."""
    if rows is None and report.table.height >= report.total_rows:
        groups = _group_keys(report).n_unique()
        rows = max(usual // max(groups, 1), _FEWEST_OF_A_GROUP)
    return excerpt(report, rows or None)


def _group_keys(report: Report) -> pl.Series:
    if not report.groups:
        return pl.repeat(0, report.table.height, eager=True)
    return pl.DataFrame([report.table.get_column(name) for name in report.groups]).to_struct()


def _significant(report: Report) -> pl.Series:
    """What the rule follows. There is none where the column is shown, since its rows are then scattered."""
    table = report.table
    if table.schema.get("significant") == pl.Boolean and "significant" not in report.shown:
        return table["significant"]
    return pl.repeat(True, table.height, eager=True)
