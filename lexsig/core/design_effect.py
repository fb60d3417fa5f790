"""Divide a chunk's cells by their design effects, which leaves the table that independent tokens would match."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from lexsig.core.columns import LIMIT, Column
from lexsig.core.errors import CountError
from lexsig.numerics.jit import kernel

_LIMIT = float(LIMIT)


@kernel(numba.float64[:, ::1], numba.float64[:, ::1], numba.int64)
def _divide(effective: Any, cells: Any, rows: int) -> bool:
    """The design effects arrive in the last line of `effective`. Returns whether any is out of range."""
    effects = effective[4]
    bad = False
    for row in range(rows):
        bad |= (effects[row] < 1.0) | (effects[row] > _LIMIT)
    for line in range(4):
        for row in range(rows):
            effective[line, row] = cells[line, row] / effects[row]
    for row in range(rows):
        effective[4, row] = cells[4, row]
    return bad


def load_effective_cells(
    effective: NDArray[np.float64],
    cells: NDArray[np.float64],
    design_effect: Column,
    rows: range,
    locate: Callable[[int], str],
) -> None:
    """Fill `effective` with the divided cells and the family of these rows, or raise for the first bad row."""
    label, values = design_effect
    if not isinstance(values, np.ndarray):
        _require_in_range(label, values, "")
        effective[4, : len(rows)] = values
    else:
        effective[4, : len(rows)] = values[rows.start : rows.stop]
    if _divide(effective, cells, len(rows)):
        for row in rows:
            _require_in_range(label, values[row].item(), locate(row))


def _require_in_range(label: str, effect: float, place: str) -> None:
    if effect < 1:
        raise CountError(f"{label} must be 1 or more, but is {effect}{place}; 1 stands for independent tokens")
    if effect > LIMIT:
        raise CountError(f"{label} is {effect}{place}, which is past the limit of 2^53")
