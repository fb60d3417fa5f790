"""Turn a chunk of counts in any notation into checked cells."""

import math
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from lexsig.core.columns import LIMIT, Column
from lexsig.core.errors import CountError
from lexsig.core.notation import Notation, as_cells
from lexsig.numerics.jit import inline, kernel, reads

_LIMIT = float(LIMIT)
_LARGEST_FLOAT = sys.float_info.max
_NO_COLUMNS = (Column("", 0),) * 4  # for the second row of a binomial
_NO_INTEGERS = np.empty(0, np.int64)
_OK, _AT_LIMIT, _BAD = 0, 1, 2
_ROUNDING = 2.0**52  # up to twice this, a float's last bits are a whole number
_ROUNDING_BITS = int(np.float64(_ROUNDING).view(np.int64))


@inline
def _is_no_count(value: float) -> bool:
    return (value < 0.0) | (value > _LIMIT) | (value > float(np.floor(value)))


@inline
def _is_no_family(value: float) -> bool:
    return (value < 1.0) | (value == math.inf)


@inline
def _spread(line: Any, integers: Any, is_number: bool) -> None:
    if is_number:
        line.fill(line[0])
    for row in range(len(integers)):
        line[row] = integers[row]


@inline
def _small_float(integer: int) -> float:
    """An integer from 0 to 2^52 as a float. Most processors cannot convert several at once in the ordinary way."""
    return float(np.int64(integer | _ROUNDING_BITS).view(np.float64)) - _ROUNDING


@inline
def _load_plain(counts: Any, margins: Any, i0: Any, i1: Any, i2: Any, i3: Any) -> bool:
    """The usual case in one pass: four columns of integers, far below the limit, that make tables. Else False."""
    n11, n12, n21, n22, family = counts[0], counts[1], counts[2], counts[3], counts[4]
    all_bits = faults = 0
    for row in range(len(i0)):
        w, x, y, z = _small_float(i0[row]), _small_float(i1[row]), _small_float(i2[row]), _small_float(i3[row])
        a, b, c, d = as_cells(w, x, y, z, margins)
        n11[row], n12[row], n21[row], n22[row] = a, b, c, d
        all_bits |= i0[row] | i1[row] | i2[row] | i3[row]
        faults += (min(b, c, d) < 0.0) | _is_no_family(family[row])
    return faults == 0 and all_bits >> 50 == 0


@kernel(
    numba.float64[:, ::1], numba.int64, numba.types.UniTuple(numba.int64, 3), numba.int64, *[reads(numba.int64)] * 5
)
def _to_cells(counts: Any, rows: int, margins: Any, numbers: int, i0: Any, i1: Any, i2: Any, i3: Any, i4: Any) -> int:
    """Rewrite counts as cells, with NaN in n11 where any is missing.

    A line is first filled from its first item, if its bit is set in `numbers`, or from its integers, if it has any.
    numpy could do that, but threads would then queue for the GIL after each line.
    """
    _spread(counts[4, :rows], i4, numbers >> 4 == 1)
    if min(len(i0), len(i1), len(i2), len(i3)) > 0 and _load_plain(counts, margins, i0, i1, i2, i3):
        return _OK
    for line, integers in enumerate((i0, i1, i2, i3)):
        _spread(counts[line, :rows], integers, numbers >> line & 1 == 1)
    bad = at_limit = False
    for row in range(rows):  # without a branch, so that it vectorises
        w, x, y, z, family = counts[0, row], counts[1, row], counts[2, row], counts[3, row], counts[4, row]
        _, b, c, d = as_cells(w, x, y, z, margins)
        bad |= _is_no_count(w) | _is_no_count(x) | _is_no_count(y) | _is_no_count(z)
        bad |= (b < 0.0) | (c < 0.0) | (d < 0.0) | (_LIMIT - w - b - c < d) | _is_no_family(family)
        at_limit |= (w == _LIMIT) | (x == _LIMIT) | (y == _LIMIT) | (z == _LIMIT)
        counts[0, row], counts[1, row], counts[2, row], counts[3, row] = (w + 0.0 * d, b + 0.0, c + 0.0, d + 0.0)
    return _BAD if bad else _AT_LIMIT if at_limit else _OK


def load_cells(
    cells: NDArray[np.float64],
    notation: Notation,
    columns: Sequence[Column],
    family: Column,
    rows: range,
    locate: Callable[[int], str],
) -> None:
    """Fill `cells` with n11, n12, n21, n22 and the family of these rows, or raise for the first bad row."""
    numbers, integers = 0, [_NO_INTEGERS] * 5
    for line, (_, values) in enumerate((*columns, *_NO_COLUMNS[len(columns) :], family)):
        if not isinstance(values, np.ndarray):  # a number, which may be too large even for a float
            cells[line, 0], numbers = -1.0 if abs(values) > _LARGEST_FLOAT else values, numbers | 1 << line
        elif values.dtype == np.int64 and values.flags.c_contiguous and values.flags.aligned:
            integers[line] = values[rows.start : rows.stop]
        else:
            cells[line, : len(rows)] = values[rows.start : rows.stop]
    # 2^53 + 1 rounds to the limit, so at the limit too the counts themselves must be looked at.
    if _to_cells(cells, len(rows), notation.margins, numbers, *integers) != _OK:
        for row in rows:
            *counts, divisor = (_at(column.values, row) for column in (*columns, family))
            if not (1 <= divisor <= _LARGEST_FLOAT or divisor != divisor):
                raise CountError(f"{family.label} must be 1 or more, but is {divisor}{locate(row)}")
            if fault := _fault(notation, counts):
                listed = ", ".join(f"{column.label} = {count}" for column, count in zip(columns, counts, strict=True))
                raise CountError(f"{fault}{locate(row)}: {listed}")


def _at(values: Any, row: int) -> Any:
    value = values[row].item() if isinstance(values, np.ndarray) else values
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e18 else value


def _fault(notation: Notation, counts: list[Any]) -> str | None:
    for argument, count in zip(notation.arguments, counts, strict=True):
        if count < 0:
            return f"{argument} is negative"
        if count > LIMIT:
            return f"{argument} is past the limit of 2^53"
        if count % 1 > 0:
            return f"{argument} is not a whole number"
    cells = notation.to_cells(*counts)
    for formula, cell in zip(notation.cells, cells, strict=False):
        if cell < 0:
            return f"impossible counts ({formula} is negative)"
    return "the total is past the limit of 2^53" if sum(cells) > LIMIT else None
