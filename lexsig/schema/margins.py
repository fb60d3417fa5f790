"""A table's own margins: where they are, in any notation, and which column of words each belongs to."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.kinds import column_names
from lexsig.core.notation import Counts, find_counts, has_counts
from lexsig.schema import columns, names
from lexsig.schema.contents import number_columns, string_columns
from lexsig.schema.counts import with_roles

SUMS = {"f1": "f", "n1": "k1", "n2": "k2"}
"""The totals that a whole list of words sums to, and so may be given as "sum"."""

_ROWS_TO_MATCH = 10_000


def has_margins(frame: Any, given: Mapping[str, Any], count: str | None = None) -> bool:
    """Whether the table comes with margins, or with some of them, so that they must not be summed again."""
    if given or has_counts(column_names(frame)):
        return True
    notation_names = names.COUNTS - {"docs", "family", "node_f"}
    return count is None and sum(str(name).lower() in notation_names for name in number_columns(frame)) > 1


def stated_counts(frame: Any, given: Mapping[str, Any], binomial: bool = False) -> Counts:
    """The column or number that stands for each count. A string is a column in any letter case, a numeral or "sum"."""
    summed = [name for name, source in given.items() if name in SUMS and _asks_for_sum(frame, source)]
    sources = {name: column_or_number(frame, source, name) for name, source in given.items() if name not in summed}
    for name in summed:
        column = columns.given_column(frame, sources.get(SUMS[name], SUMS[name]), SUMS[name])
        require_numbers(frame, column)
        sources[name] = int(with_roles(frame, {"count": column}).cast(pl.Float64).sum().collect().item())
    counts = find_counts(sources, column_names(frame), binomial)
    for source in counts.sources:
        if isinstance(source, str):
            require_numbers(frame, source)
    return counts


def column_or_number(frame: Any, source: Any, argument: str) -> Any:
    """What a typed value stands for: a column of this frame, or else a number such as 1,000,000 or 1e6."""
    if not isinstance(source, str) or source in column_names(frame):
        return source
    if re.fullmatch(r"-?\d+|\d{1,3}([,_]\d{3})+", source):
        return int(source.replace(",", ""))
    if re.fullmatch(r"\d+(\.\d+)?([eE]\+?\d+)?", source):
        return float(source)
    return columns.given_column(frame, source, argument)


def require_numbers(frame: Any, name: str) -> None:
    """Name the first value that keeps this column from being counts."""
    if name not in string_columns(frame):
        return
    values = with_roles(frame, {"value": name}).cast(pl.String).drop_nulls()
    strays = values.filter(~pl.col("value").str.contains("^(0|[1-9][0-9]*)$")).head(1).collect()
    if len(strays):
        raise CountError(f"column {name!r} must hold counts, but has {strays.item()!r}")


def signature(frame: Any, counts: Counts, words: Mapping[str, str]) -> pl.LazyFrame:
    """`f`, `f1`, `f2` and `N` as floats, whatever the notation, beside these columns under their roles."""
    arguments = dict(zip(counts.notation.arguments, counts.sources, strict=True))
    in_columns = {name: source for name, source in arguments.items() if isinstance(source, str)}
    numbers = {name: pl.lit(source, pl.Float64) for name, source in arguments.items() if name not in in_columns}
    rows = with_roles(frame, {**words, **in_columns}).with_columns(**numbers)
    n11, n12, n21, n22 = counts.notation.to_cells(*(pl.col(name).cast(pl.Float64).fill_nan(None) for name in arguments))
    return rows.select(*words, f=n11, f1=n11 + n12, f2=n11 + n21, N=n11 + n12 + n21 + n22)


def in_margin_order(frame: Any, counts: Counts, pair: Sequence[str]) -> list[str]:
    """The column that `f1` belongs to, then the one that `f2` does. The numbers tell; on a tie, the order stays."""
    rows = signature(frame, counts, {"one": pair[0], "other": pair[1]}).head(_ROWS_TO_MATCH).collect()
    if _misfit(rows, "other", "one") < _misfit(rows, "one", "other"):
        return [pair[1], pair[0]]
    return list(pair)


def _misfit(rows: pl.DataFrame, first: str, second: str) -> tuple[int, bool]:
    """How many margins the words have, which should be one each; and whether any is not the sum of its rows."""
    margins, has_gap = 0, False
    for word, margin in ((first, "f1"), (second, "f2")):
        sums = rows.group_by(word, margin, "N").agg(pl.col("f").sum())
        margins += len(sums)
        has_gap |= (sums[margin] != sums["f"]).any()
    return margins, has_gap


def _asks_for_sum(frame: Any, source: Any) -> bool:
    return isinstance(source, str) and source == "sum" and source not in column_names(frame)
