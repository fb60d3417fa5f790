"""Whether a table is whole, or has lost rows to a threshold."""

import polars as pl

FEW_DOZEN = 36


def lacks_rare_rows(counts: pl.Series) -> bool:
    """Natural counts end in ones, so a long list that has none was cut."""
    return bool((counts > 0).sum() > FEW_DOZEN and not (counts == 1).any())


def unexplained(signature: pl.LazyFrame, word: str, margin: str) -> pl.LazyFrame:
    """For each `word`, its `total` by the margins and the number of its tokens that are `lost` from the rows.

    The signature has `f` and `N`. A word has a margin in each group of the table, and groups differ in `N`.
    """
    in_groups = signature.group_by(word, margin, "N").agg(pl.col("f").sum())
    totals = in_groups.group_by(word).agg(pl.col("f").sum(), total=pl.col(margin).sum())
    total = pl.max_horizontal("total", "f")
    return totals.select(word, total=total, lost=total - pl.col("f"))


def keeps_a_chance_pair(signature: pl.LazyFrame) -> bool:
    """Whether a pair is seen once where chance would give it once or twice. No cut by count or score keeps one."""
    expected = pl.col("f1").cast(pl.Float64) * pl.col("f2") / pl.col("N")
    by_chance = (pl.col("f") == 1) & expected.is_between(1, 3)
    return bool(signature.select(by_chance.any()).collect().item())


def is_whole(signature: pl.DataFrame) -> bool:
    """Whether the rows sum to `N`, or those of each of several tables to their own."""
    sums = signature.group_by("N").agg(pl.col("f").sum())
    return bool(((sums["f"] > 0) & (sums["f"] % sums["N"] == 0)).all())
