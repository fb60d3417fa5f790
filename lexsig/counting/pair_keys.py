"""Pairs of words as single integers, which are counted, sorted and summed far faster than strings."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import is_pandas, same_kind


def packed(first: pl.Expr, second: pl.Expr) -> pl.Expr:
    """Two words' numbers as one key, `pair`."""
    return (first.cast(pl.UInt64) * 2**32 + second).alias("pair")


def unpacked(pairs: pl.DataFrame, words: pl.Series) -> pl.DataFrame:
    """The words' numbers as `first` and `second`, with `count` as `f`, in the order of the words."""
    keys = pairs["pair"].to_numpy()
    first, second = (keys >> 32).astype(np.uint32), keys.astype(np.uint32)
    rank = words.arg_sort().arg_sort().to_numpy()
    order = np.argsort(rank[first].astype(np.uint64) << 32 | rank[second])
    return pairs.drop("pair").rename({"count": "f"}).with_columns(first=first, second=second)[order]


def spelt_out(table: pl.DataFrame, words: pl.Series, names: Sequence[str], given: Any) -> Any:
    """The finished table as the kind that was given, with the words in columns of these names."""
    numbers = dict(zip(names, table.select("first", "second"), strict=True))
    rest = table.drop("first", "second")
    rest = rest.select(pl.exclude("docs"), pl.col("^docs$"))
    if not is_pandas(given):
        spelt = rest.with_columns(words.gather(column).alias(name) for name, column in numbers.items())
        return same_kind(spelt.select(*names, *rest.columns), given)
    import pandas as pd

    strings = words.to_pandas().array  # each word becomes a Python string once, not once in every row
    columns = {name: strings.take(column.to_numpy()) for name, column in numbers.items()}
    return pd.DataFrame(columns | {column.name: column.to_numpy(writable=True) for column in rest}, copy=False)
