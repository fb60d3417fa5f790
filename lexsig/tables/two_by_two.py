"""Exact p-values of a batch's 2 x 2 tables, at any total, from the 2 x 2 tests."""

import math
from typing import Any

import numpy as np
from numba import float64

from lexsig.core.columns import Column
from lexsig.core.evaluate import evaluate
from lexsig.core.measure import find_measure
from lexsig.core.request import make_request
from lexsig.formulas.exact_tests import exact_g2, exact_x2, fisher
from lexsig.numerics.jit import kernel, reads
from lexsig.numerics.saddle_point import determinant
from lexsig.tables.batch import Batch
from lexsig.tables.statistic import G2, PROBABILITY, X2, Floats, Integers, cell_term

_TESTS = {G2: exact_g2, X2: exact_x2, PROBABILITY: fisher}


def two_by_two(batch: Batch, tables: Integers, thresholds: Floats, power: float) -> Floats:
    """log P(statistic ≥ threshold) for these tables."""
    a, b, c, d = cells = np.empty((4, len(tables)))
    _complete(batch.cells.values[batch.cells.starts[tables]], batch.totals[tables], cells)
    if power in _TESTS:
        return _log_p(_TESTS[power], a, b, c, d)
    steps = np.empty(len(tables))
    _steps_to_far_tail(a, b, c, d, thresholds[tables], power, steps)
    reached, steps = steps <= a, np.minimum(steps, a)
    far = _log_p(fisher, a - steps, b + steps, c + steps, d - steps, alternative="less")
    near = _log_p(fisher, a, b, c, d, alternative="greater")
    return np.minimum(np.logaddexp(near, np.where(reached, far, -np.inf)), 0.0)


def _log_p(test: Any, *cells: Floats, alternative: str = "two-sided") -> Floats:
    request = make_request([find_measure(test.__name__)], cells, {"alternative": alternative}, (), lambda _: None)
    inputs = [Column(name, source) for name, source in request.sources.items()]
    return evaluate(request, inputs, len(cells[0]), lambda _: "")[2] * math.log(10.0)


@kernel(reads(float64, 2), reads(float64), float64[:, ::1])
def _complete(known: Floats, totals: Floats, cells: Floats) -> None:
    """Each table from one of its cells. Whichever that is, the result is the same, with n11 at or above its mean."""
    for table, total in enumerate(totals):
        a, b, c = known[table, 0], known[table, 1] - known[table, 0], known[table, 2] - known[table, 0]
        d = total - a - b - c
        if determinant(a, b, c, d) < 0.0:
            a, b, c, d = b, a, d, c
        cells[0, table], cells[1, table], cells[2, table], cells[3, table] = min(a, d), min(b, c), max(b, c), max(a, d)


@kernel(*[reads(float64)] * 5, float64, float64[::1])
def _steps_to_far_tail(
    n11: Floats, n12: Floats, n21: Floats, n22: Floats, thresholds: Floats, power: float, steps: Floats
) -> None:
    """How far n11 must fall to be as extreme again, by bisection: every power divergence is convex in n11."""
    for table in range(len(steps)):
        a, b, c, d = n11[table], n12[table], n21[table], n22[table]
        total = a + b + c + d
        milder, extreme = max(determinant(a, b, c, d) / total // 1.0, 0.0), a + 1.0
        while extreme - milder > 1.0:
            step = milder + (extreme - milder) // 2.0
            top = cell_term(a - step, a + b, a + c, total, power) + cell_term(b + step, a + b, b + d, total, power)
            low = cell_term(c + step, c + d, a + c, total, power) + cell_term(d - step, c + d, b + d, total, power)
            milder, extreme = (milder, step) if top + low >= thresholds[table] else (step, extreme)
        steps[table] = extreme
