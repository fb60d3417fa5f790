"""Tests on a table given as a matrix."""

import math
import sys
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from lexsig.core.columns import LIMIT, as_column
from lexsig.core.errors import CountError
from lexsig.core.kinds import is_pandas
from lexsig.core.totals import without_margins
from lexsig.tables.batch import Batch, batch_of_one
from lexsig.tables.methods import run_tests
from lexsig.tables.null import NullDistribution, sample_null
from lexsig.tables.options import DEFAULT_DRAWS, Method, Options, Statistic


class TableResult(NamedTuple):
    """The test of one table. The shape leaves out empty rows and columns."""

    stat: float
    p: float
    log10p: float
    log10p_se: float
    method: str
    draws: int
    at_floor: bool
    asymptotic_p: float
    n_rows: int
    n_columns: int
    total: int
    cramers_v: float

    @property
    def shape(self) -> tuple[int, int]:
        return self.n_rows, self.n_columns


def table_test(
    matrix: Any, statistic: Statistic = "g2", method: Method = "auto", draws: int | None = None, seed: int = 0
) -> TableResult:
    """Exact conditional test of independence for a table of any shape (Pedersen, Kayaalp and Bruce 1996).

    p is the probability, given the margins, of a statistic at least as large as the observed one. Where
    `at_floor` is true, p is only an upper limit. A missing count makes the result NaN.

    Args:
        matrix: Counts, as nested lists, an array, a scipy sparse matrix or a frame of numbers.
        statistic: "g2", "x2", "probability" (Fisher, Freeman and Halton) or a Cressie-Read λ.
        method: "exact" enumerates, or refuses where that is too much work. "monte_carlo" draws random tables.
            "auto" enumerates where that is cheap, and else samples until `log10p_se` is at most 0.03.
        draws: How many for "monte_carlo" (10,000 by default); for "auto", the most that it may use.
        seed: With the counts, fixes the random tables.

    >>> result = lexsig.table_test([[1, 3, 1, 4], [3, 5, 1, 3]])
    >>> round(result.p, 4), result.method
    (0.7933, 'exact')
    """
    options = Options.checked(statistic, method, draws, seed)
    batch, complete = _read(matrix)
    if not complete:
        nan = math.nan
        return TableResult(nan, nan, nan, nan, "none", 0, False, nan, 0, 0, 0, nan)
    return TableResult(**{name: column.item() for name, column in run_tests(batch, options).items()})


def null_distribution(
    matrix: Any, statistic: Statistic = "g2", draws: int = DEFAULT_DRAWS, seed: int = 0
) -> NullDistribution:
    """The statistics of random tables with this table's margins, to set beside the χ² curve.

    They are the draws that `table_test(method="monte_carlo")` counts. The arguments are the same.

    >>> null = lexsig.null_distribution([[1, 3, 1, 4], [3, 5, 1, 3]], draws=1000)
    >>> len(null.statistics), round(null.observed, 3), null.degrees_of_freedom
    (1000, 1.265, 3)
    """
    options = Options.checked(statistic, "monte_carlo", draws, seed)
    batch, complete = _read(matrix)
    if not complete:
        raise CountError("the table has a missing count; write 0 for a cell that is empty")
    return sample_null(batch, options)


def _read(matrix: Any) -> tuple[Batch, bool]:
    """The known counts, and whether all are known."""
    sparse = sys.modules.get("scipy.sparse")
    if sparse is not None and sparse.issparse(matrix) and matrix.ndim == 2:
        cells = matrix.astype(np.result_type(matrix.dtype, np.int64)).tocsr().tocoo()  # sums repeated cells
        cells.sum_duplicates()
        stored = np.flatnonzero(cells.data)
        row, column, counts = cells.row[stored], cells.col[stored], cells.data[stored]
    else:
        values = _dense(matrix)
        row, column = np.nonzero(values)
        counts = values[row, column]
    known = counts == counts
    bad = np.flatnonzero(known & ((counts < 0) | (counts > np.int64(LIMIT)) | (counts != np.floor(counts))))
    if len(bad):
        raise CountError(
            f"the table holds {counts[bad[0]]} in row {row[bad[0]]}, column {column[bad[0]]}; "
            "counts are whole numbers from 0 to 2^53"
        )
    return batch_of_one(row[known], column[known], counts[known].astype(np.float64)), bool(known.all())


def _dense(matrix: Any) -> Any:
    if isinstance(matrix, pl.DataFrame) and matrix.width:
        values = np.column_stack([as_column(f"column {column.name!r}", column).values for column in matrix])
        return without_margins(values, None, matrix.columns[-1])
    if is_pandas(matrix) and matrix.ndim == 2 and matrix.size:
        return without_margins(_dense(matrix.to_numpy()), matrix.index[-1], matrix.columns[-1])
    if is_pandas(matrix):
        matrix = matrix.to_numpy()
    if isinstance(matrix, list | tuple) and len({np.shape(row) for row in matrix}) > 1:
        raise CountError("the table's rows differ in length; write 0 for a cell that is empty")
    values = np.asarray(as_column("the table", matrix).values)
    if values.ndim != 2:
        raise CountError(
            f"a table has rows and columns, such as [[1, 2, 3], [4, 5, 6]], but this has the shape {values.shape}"
        )
    return values
