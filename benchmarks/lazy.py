"""Every measure on a lazy polars frame, beside itself on pandas, with all cores."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

import lexsig
from benchmarks.harness import Row, best_time
from lexsig.core.measure import MEASURES

ROWS = 1_000_000
_OPTIONS = {"bayes_lower": {"strength": 20}}


def rows(seed: int, size: int = ROWS, names: tuple[str, ...] = tuple(MEASURES)) -> Iterator[Row]:
    pairs = lexsig.datasets.state_of_the_union().assoc.pairs("w1", "w2").select("f", "f1", "f2", "N")
    counts = pairs[np.random.default_rng(seed).integers(len(pairs), size=size)]
    on_pandas = counts.to_pandas()
    for name in names:
        options = _OPTIONS.get(name, {})
        theirs = best_time(partial(getattr(on_pandas.assoc, name), **options), repeats=3)
        ours = best_time(partial(_collected, counts, name, options), repeats=3)
        yield Row(f"{name}, lazy, {size:,} rows", "itself on pandas", theirs, ours, within=1.3)


def _collected(counts: pl.DataFrame, name: str, options: dict[str, int]) -> pl.DataFrame:
    return getattr(counts.lazy().assoc, name)(**options).collect()
