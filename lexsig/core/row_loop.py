"""The one loop that carries every formula over the rows of a chunk."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numba

from lexsig.core.table import make_table
from lexsig.numerics.jit import Kernel
from lexsig.numerics.level import Level, tail_log_odds

_LOG10_E = math.log10(math.e)


def row_loop(formula: Callable[..., Any], option_types: Sequence[Any], has_level: bool, is_test: bool) -> Kernel:
    """A kernel that scores the rows of `cells` (n11, n12, n21, n22, family) into `out`, from `start` on."""

    def loop(
        cells: Any, rows: int, out: Any, start: int, alpha: float, tails: int, memo: Any, series: Any, options: Any
    ) -> None:
        family = log_odds = math.nan
        for row in range(rows):
            position = numba.uint64(start + row)  # unsigned, which spares a check for negative indexes
            table = make_table(cells[0, row], cells[1, row], cells[2, row], cells[3, row])
            missing = math.isnan(table.n11)
            if has_level:
                if cells[4, row] != family:
                    family = cells[4, row]
                    log_odds = tail_log_odds(alpha / tails, family)
                missing |= math.isnan(family)
                out[0, position] = math.nan if missing else formula(table, Level(log_odds, memo, series), *options)
            elif is_test:
                stat = log_p = math.nan
                if not missing:
                    stat, log_p = formula(table, *options)
                out[0, position], out[1, position] = stat, math.exp(log_p)
                out[2, position] = log_p * _LOG10_E + 0.0  # adding zero turns -0.0 into 0.0
            else:
                out[0, position] = math.nan if missing else formula(table, *options)

    matrix, whole = numba.float64[:, ::1], numba.int64
    chunk = (matrix, whole, matrix, whole)
    level = (numba.float64, whole, matrix, numba.float64[::1])
    return Kernel(loop, (*chunk, *level, numba.types.Tuple(option_types)), source=formula)
