"""The dispersion of pairs that come counted by document."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexsig.documents.entries import Entries
from lexsig.documents.group_sums import group_sums

DISPERSION = {"design_effect": pl.Float64(), "dp": pl.Float64()}


def dispersed(by_document: pl.DataFrame, documents: pl.DataFrame, groups: Sequence[str]) -> pl.DataFrame:
    """For each pair, its keys with `design_effect` and `dp`.

    Args:
        by_document: The `count` of each pair, by `groups`, `first`, `second` and `doc`.
        documents: The `count` of all pairs, by `groups` and `doc`, and sorted by those.
    """
    keys = [*groups, "first", "second"]
    group = (
        documents.select(pl.struct(groups).rle_id()).to_series() if groups else pl.zeros(documents.height, eager=True)
    )
    units = documents.select(*groups, "doc").with_row_index("unit")
    rows = by_document.join(units, on=[*groups, "doc"], nulls_equal=True).sort("unit")
    pairs = rows.group_by(keys).agg("unit", pl.col("count").cast(pl.Float64))
    if pairs.is_empty():
        return pairs.select(keys).hstack(pl.DataFrame(schema=DISPERSION))
    starts = np.append(0, pairs["unit"].list.len().cast(pl.Int64).cum_sum())
    entries = Entries(starts, pairs["unit"].explode().cast(pl.Int32).to_numpy(), pairs["count"].explode().to_numpy())
    lengths = documents["count"].cast(pl.Float64).to_numpy()
    sums = group_sums(entries, lengths, group.cast(pl.Int32).to_numpy(), group.n_unique())
    return pairs.select(keys).with_columns(design_effect=sums.design_effects, dp=pl.Series(sums.dps, nan_to_null=True))
