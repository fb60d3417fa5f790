"""Every statistic as a sum of one term per cell.

No term is negative, so a sum keeps its relative accuracy at any total and ties can be told by a relative
tolerance. Σ n·log n, the usual form of G², has only five digits left at cells of 1e9.

A statistic is named by its `power`: Cressie and Read's λ, or `PROBABILITY`.
"""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexsig.numerics.divergence import cell_divergence
from lexsig.numerics.jit import inline, scalar
from lexsig.numerics.logarithms import deviance
from lexsig.numerics.saddle_point import LOG_ROOT_TWO_PI, determinant, stirling_error

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

G2, X2, PROBABILITY = 0.0, 1.0, math.inf


@inline
def _factorial_rest(n: float) -> float:
    """log n! - n·log n + n. With a cell's deviance, it makes -log of the cell's Poisson probability."""
    return stirling_error(n) + LOG_ROOT_TWO_PI + (0.5 * math.log(n) if n > 1.0 else 0.0)


@scalar
def cell_term(n: float, row: float, column: float, total: float, power: float) -> float:
    """What a cell adds to the statistic. At n = 0 it is linear in `row`, so empty cells can share a call."""
    mean, excess = row * column / total, determinant(n, row, column, total) / total
    if power == PROBABILITY:
        return 2.0 * (deviance(n, mean, excess) + _factorial_rest(n))
    return 2.0 * (deviance(n, mean, excess) if power == G2 else cell_divergence(n, mean, excess, power))


@scalar
def block_term(n: float, row: float, width: float, pooled: bool, total: float, power: float) -> float:
    """The same in a block of `width` observations: one column or, if `pooled`, all the columns of total 1."""
    if not pooled:
        return cell_term(n, row, width, total, power)
    return n * cell_term(1.0, row, 1.0, total, power) + cell_term(0.0, row, width - n, total, power)


@inline
def log_multinomial(cells: Floats, rows: Floats, width: float, total: float) -> float:
    """The log probability of a block's cells, if each observation chose a row in proportion to its total.

    A table's probability is the product of these over its blocks, divided by that of the row totals.
    """
    log_p = _factorial_rest(width)
    for i in range(len(rows)):
        log_p -= 0.5 * cell_term(cells[i], rows[i], width, total, PROBABILITY)
    return log_p


@inline
def column_term(cells: Floats, rows: Floats, width: float, pooled: bool, total: float, power: float) -> float:
    """What a block's cells add to the statistic."""
    term = 0.0
    for i in range(len(rows)):
        term += block_term(cells[i], rows[i], width, pooled, total, power)
    return term


def tie_threshold(observed: Floats, terms: Any) -> Floats:
    """The least that a sum of so many terms can come to, through rounding, for a table that ties."""
    return observed * (1.0 - 1e-12 - 1e-16 * np.minimum(terms, 1e6))  # type: ignore[no-any-return]
