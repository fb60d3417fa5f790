"""A frame's counts as checked cells, for code that works on the whole table."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.cells import load_cells
from lexsig.core.columns import Column, as_columns
from lexsig.core.evaluate import CHUNK_ROWS
from lexsig.core.kinds import column_names, to_lazy
from lexsig.core.notation import CELLS, find_counts
from lexsig.frames.polars_columns import as_series
from lexsig.frames.scoring import is_array


def cell_columns(frame: Any, given: Mapping[str, Any], binomial: bool = False) -> pl.DataFrame:
    """n11, n12, n21 and n22 as floats, from the counts given by name and those found among the columns.

    n11 is null where any count is missing.
    """
    if any(map(is_array, given.values())):
        raise TypeError("give the counts as column names or numbers, and not as arrays, Series or expressions")
    notation, sources = find_counts(given, column_names(frame), binomial)
    table = to_lazy(frame, [source for source in sources if isinstance(source, str)]).collect()
    columns = as_columns(table, dict(zip(notation.arguments, sources, strict=True)))
    height = len(table) if table.width else 1
    cells, chunk = np.empty((4, height)), np.empty((5, min(height, CHUNK_ROWS)))
    for first in range(0, height, CHUNK_ROWS):
        rows = range(first, min(first + CHUNK_ROWS, height))
        load_cells(chunk, notation, columns, Column("family", 1), rows, " in row {}".format)
        cells[:, rows.start : rows.stop] = chunk[:4, : len(rows)]
    return pl.DataFrame(list(map(as_series, CELLS.arguments, cells)))
