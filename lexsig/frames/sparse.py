"""A table of pairs as a sparse matrix."""

from typing import Any, NamedTuple

import polars as pl

from lexsig.core.kinds import column_names
from lexsig.core.measure import MEASURES
from lexsig.counting.groups import numbered
from lexsig.frames.scoring import add_measures
from lexsig.schema.columns import listing, word_columns
from lexsig.schema.counts import with_roles


class WordMatrix(NamedTuple):
    """A `scipy.sparse.csr_array`, with the word of each row and of each column."""

    matrix: Any
    rows: list[Any]
    columns: list[Any]


def word_matrix(frame: Any, value: str, first: str | None, second: str | None) -> WordMatrix:
    """See `df.assoc.to_sparse`."""
    from scipy.sparse import csr_array

    words = word_columns(frame, first, second, besides=[value])
    if len(words) != 2:
        raise ValueError(f"name the two columns of words with first= and second=; {listing(frame)}")
    if value not in column_names(frame) and value in MEASURES:
        frame = add_measures(frame, [MEASURES[value]], (), {}, None)
    table = with_roles(frame, {"row": words[0], "column": words[1], "value": value}).collect()
    if not (table["value"].dtype.is_numeric() or table["value"].dtype == pl.Boolean):
        raise ValueError(f"column {value!r} holds {table['value'].dtype}, and a matrix needs numbers")
    (rows, row_places), (columns, column_places) = numbered(table["row"]), numbered(table["column"])
    values = table["value"].cast(pl.Int64 if table["value"].dtype.is_integer() else pl.Float64).to_numpy()
    matrix = csr_array((values, (row_places, column_places)), shape=(len(rows), len(columns)))
    if matrix.nnz < table.height:  # scipy has summed some rows, which would be wrong for a score
        pairs = table.select("row", "column")
        raise ValueError(
            f"the pair {pairs.filter(pairs.is_duplicated()).row(0)} has several rows; "
            "keep one group of the table, or sum the counts with df.assoc.pairs"
        )
    matrix.eliminate_zeros()
    return WordMatrix(matrix, rows.to_list(), columns.to_list())
