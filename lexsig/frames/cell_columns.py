"""A frame's counts as checked cells, for code that works on the whole table."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from lexsig.core.kinds import column_names, to_lazy
from lexsig.core.measure import MEASURES
from lexsig.core.notation import CELLS, find_counts
from lexsig.frames.scoring import add_measures


def cell_columns(frame: Any, given: Mapping[str, Any], binomial: bool = False) -> pl.DataFrame:
    """n11, n12, n21 and n22 as floats, from the counts given by name and those found among the columns."""
    notation, sources = find_counts(given, column_names(frame), binomial)
    table = to_lazy(frame, [source for source in sources if isinstance(source, str)]).collect()
    named = dict(zip(notation.arguments, sources, strict=True))
    add_measures(table, [MEASURES["clopper_lower" if binomial else "expected"]], (), named, None)  # refuses bad counts
    counts = [(pl.col(source) if isinstance(source, str) else pl.lit(source)).cast(pl.Float64) for source in sources]
    cells = dict(zip(CELLS.arguments, notation.to_cells(*counts), strict=True))
    return table.with_columns(**cells).select(CELLS.arguments).fill_nan(None)
