"""Tables of words by the contexts in which they occur, from a frame of `word`, `context` and checked `count`."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import polars as pl

from lexsig.tables.long_form import results_by_number
from lexsig.tables.options import Options

Totals: TypeAlias = Literal["words", "corpus"]


def word_tuples(words: Iterable[Any]) -> list[tuple[Any, ...]]:
    """A list of tuples of words, from that, from a frame of them, or from a single tuple."""
    if isinstance(words, pl.DataFrame):
        words = words.rows()
    elif hasattr(words, "itertuples"):
        words = words.itertuples(index=False)
    items: list[Any] = [words] if isinstance(words, str) else list(words)
    nested = [isinstance(item, Iterable) and not isinstance(item, str) for item in items]
    if items and not any(nested):
        items, nested = [items], [True]
    tuples = [tuple(item) if is_tuple else (item,) for item, is_tuple in zip(items, nested, strict=True)]
    for group in tuples:
        if len(group) < 2 or len(set(group)) < len(group):
            raise ValueError(f"compare two or more different words, such as ('came', 'went'), not {group!r}")
    return tuples


def context_cells(rows: pl.DataFrame, tuples: Sequence[tuple[Any, ...]]) -> pl.DataFrame:
    """A table in long form for each tuple."""
    members = pl.DataFrame(
        {
            "table": pl.Series([table for table, group in enumerate(tuples) for _ in group], dtype=pl.UInt32),
            "word": pl.Series([word for group in tuples for word in group], dtype=rows["word"].dtype),
        }
    )
    return members.join(rows, on="word", nulls_equal=True).select("table", "count", row="word", column="context")


def context_results(rows: pl.DataFrame, tuples: Sequence[tuple[Any, ...]], options: Options) -> pl.DataFrame:
    """A row for each tuple: its words, then its test."""
    words = [
        pl.Series(f"word{place + 1}", [(*group[place:], None)[0] for group in tuples], rows["word"].dtype)
        for place in range(max(map(len, tuples), default=2))
    ]
    return pl.DataFrame(words).hstack(results_by_number(context_cells(rows, tuples), len(tuples), options))


def contrast_counts(rows: pl.DataFrame, words: tuple[Any, ...], totals: Sequence[int]) -> pl.DataFrame:
    """Two samples for each context of either word, sorted by context."""
    first, second = (pl.col("count").filter(pl.col("word").eq_missing(word)) for word in words)
    sums = {name: pl.when(k.null_count() == 0).then(k.sum()) for name, k in (("k1", first), ("k2", second))}
    seen = rows.filter(pl.col("count").ne_missing(0)).group_by("context").agg(**sums)
    n1, n2 = (pl.lit(total, pl.Int64) for total in totals)
    return seen.sort("context", nulls_last=True).select(
        "context", "k1", n1.alias("n1"), "k2", n2.alias("n2"), family=pl.len().cast(pl.Int64)
    )
