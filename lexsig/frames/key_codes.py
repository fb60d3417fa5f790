"""Columns of keys as whole numbers, which are several times quicker to join and to group."""

import numpy as np
import polars as pl

from lexsig.corpus.coded import NO_VALUE
from lexsig.corpus.layers import column_layer


def key_codes(column: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Codes that sort as the keys do, with null last, and the key that each code stands for."""
    if column.dtype == pl.String:
        layer = column_layer(column)
        numbers = np.where(layer.numbers == NO_VALUE, len(layer.values), layer.numbers).astype(np.uint32)
        return pl.Series(column.name, numbers.take(layer.codes)), layer.values.extend_constant(None, 1)
    if column.dtype.is_integer() and len(column) and not column.has_nulls():
        values = column.to_numpy()
        least, most = int(values.min()), int(values.max())
        if least >= 0 and most < len(values):
            return column.cast(pl.UInt32), pl.int_range(most + 1, dtype=pl.UInt32, eager=True).cast(column.dtype)
    keys = column.drop_nulls().unique().sort()
    codes = column.rank("dense").fill_null(len(keys) + 1).cast(pl.UInt32) - 1
    return codes, keys.extend_constant(None, 1)
