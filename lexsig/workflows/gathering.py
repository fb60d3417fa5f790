"""Put the rows of a large table, which came in many chunks, in another order."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.threads import map_in_threads

_FEW_ROWS = 2**16


def gathered(table: pl.DataFrame, rows: NDArray[np.uint32]) -> pl.DataFrame:
    """`table[rows]`. polars gathers from one chunk five times quicker than from many, and fresh memory is slow too.

    So each column is joined in turn, in the room that the last one left.
    """
    if len(rows) <= _FEW_ROWS:
        return table[rows]
    places = pl.Series(rows)

    def gather(column: pl.Series) -> pl.Series:
        if column.dtype.is_integer() and not column.has_nulls() and column.min() == column.max():  # as N is
            return column.new_from_index(0, len(places))
        return column.rechunk().gather(places)

    return pl.DataFrame(list(map_in_threads(gather, table.get_columns())))
