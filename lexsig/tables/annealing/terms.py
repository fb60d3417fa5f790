"""What each cell adds to the statistic and takes from the log probability, looked up where the counts allow."""

import math
from typing import NamedTuple

import numba
import numpy as np
from numba import complex128, float64, int64
from numpy.typing import NDArray

from lexsig.numerics.jit import inline, kernel, reads
from lexsig.tables.margins import Margins, count_singles
from lexsig.tables.statistic import PROBABILITY, Floats, Integers, block_term, cell_term

_MOST_LISTED = 2**20


class Terms(NamedTuple):
    """Rows or blocks with equal totals are of one kind, and share their lists."""

    rows: Floats
    widths: Floats  # of the blocks: the columns with totals above 1, then the pool of the others, if any
    pool: int  # its place, or -1
    total: float
    power: float
    ceiling: float  # stands in for an infinite term
    row_kinds: Integers
    block_kinds: Integers
    starts: Integers  # in `listed`, by kind of block and of row; -1 where the terms are worked out each time
    listed: NDArray[np.complex128]  # `cell_values` for each count


TERMS = numba.types.NamedTuple(
    [
        float64[::1],
        float64[::1],
        int64,
        float64,
        float64,
        float64,
        int64[::1],
        int64[::1],
        int64[:, ::1],
        complex128[::1],
    ],
    Terms,
)


def block_widths(margins: Margins) -> Floats:
    singles = count_singles(margins.columns)
    return np.append(margins.columns[singles:], [float(singles)] * min(singles, 1))


def list_terms(margins: Margins, power: float, ceiling: float) -> Terms:
    """The shortest lists are made first, as far as the room goes."""
    widths = block_widths(margins)
    pool = len(widths) - 1 if margins.columns[0] == 1.0 else -1
    signed = np.where(np.arange(len(widths)) == pool, -widths, widths)  # the pool is of its own kind
    _, some_rows, row_kinds = np.unique(margins.rows, return_index=True, return_inverse=True)
    _, some_blocks, block_kinds = np.unique(signed, return_index=True, return_inverse=True)
    lengths = np.minimum.outer(widths[some_blocks], margins.rows[some_rows]) + 1.0
    order = np.argsort(lengths, axis=None, kind="stable")
    stops = np.cumsum(lengths.ravel()[order])
    kept = order[stops <= _MOST_LISTED]
    starts = np.full(lengths.shape, -1, np.int64)
    starts.flat[kept] = stops[: len(kept)] - lengths.flat[kept]
    listed = np.empty(int(lengths.flat[kept].sum()), np.complex128)
    kinds = row_kinds.astype(np.int64), block_kinds.astype(np.int64)
    terms = Terms(margins.rows.copy(), widths, pool, margins.total, power, ceiling, *kinds, starts, listed)
    _fill_lists(terms, some_rows.astype(np.int64), some_blocks.astype(np.int64))
    return terms


@inline
def _work_out(terms: Terms, block: int, row: int, n: int) -> complex:
    count, height, width = float(n), terms.rows[row], terms.widths[block]
    term = block_term(count, height, width, np.int64(block) == terms.pool, terms.total, terms.power)
    surprise = 0.5 * cell_term(count, height, width, terms.total, PROBABILITY)
    return complex(term if term < math.inf else terms.ceiling, surprise)


@inline
def list_start(terms: Terms, block: int, row: int) -> int:
    return int(terms.starts[np.uint64(terms.block_kinds[block]), np.uint64(terms.row_kinds[row])])


@inline
def cell_values(terms: Terms, block: int, row: int, n: int) -> complex:
    """A cell's term and its surprise, -log of its Poisson probability, as one number that adds in one step."""
    start = list_start(terms, block, row)
    if start < 0:
        return _work_out(terms, block, row, n)
    return complex(terms.listed[np.uint64(start + n)])


@kernel(TERMS, reads(int64), reads(int64))
def _fill_lists(terms: Terms, some_rows: Integers, some_blocks: Integers) -> None:
    for block in some_blocks:
        for row in some_rows:
            start = list_start(terms, block, row)
            for n in range(int(min(terms.widths[block], terms.rows[row])) + 1 if start >= 0 else 0):
                terms.listed[start + n] = _work_out(terms, block, row, n)
