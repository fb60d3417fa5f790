"""The exact two-sided G² test for a whole chunk of small counts, on several rows to an instruction.

It adds up each row's distribution from the empty cell on, and judges every outcome as it goes. The rare cell's
share of G² is known exactly, and the other three lie between two multiples of (n11 - E)². Where those limits
leave an outcome in doubt, as at a tie, the row is left NaN, for ordering.py to settle.
"""

import math
from typing import Any

import numpy as np

from lexsig.numerics.cut import Cut, weight_ratio
from lexsig.numerics.jit import fma, inline, scalar, stack_floats
from lexsig.numerics.logarithms import log_quotient
from lexsig.numerics.tail_sums import NEGLIGIBLE

_OUTCOMES = 96
_TERMS_AT_ONCE = 4
_LANES = 32
_QUEUES = 20  # by the length of the sum, in steps of _TERMS_AT_ONCE
_QUEUE_ROWS = _QUEUES * _LANES
_DOUBT = 1e-9  # far more than the rounding in half of G²
_X_LOG_X_LESS_X = np.array([x * math.log(max(x, 1)) - x for x in range(_OUTCOMES)])

# One line of lanes for each of these. B, C and D start as cells, and become the cut below the empty cell.
_A, _B, _C, _D, _OBSERVED, _EXPECTED, _LOG_EXPECTED, _LEAST, _MOST = range(0, 9 * _LANES, _LANES)
_SIGN, _WEIGHT, _TOTAL, _SURE, _POSSIBLE, _FLOATS = range(9 * _LANES, 15 * _LANES, _LANES)


@inline
def _prepare(work: Any, lane: int) -> None:
    """A cell of mean m and excess e adds from e²/2(m + |e|) to the lesser of e²/m and e²/2(m - |e|) to G²/2."""
    a, b, c, d = work[lane + _A], work[lane + _B], work[lane + _C], work[lane + _D]
    share = 1.0 / (a + b + c + d)
    expected = (a + b) * (a + c) * share
    least = most = 0.0
    for mean in ((a + b) * (b + d) * share, (c + d) * (a + c) * share, (c + d) * (b + d) * share):
        least += 0.5 / (mean + _OUTCOMES)
        most += 1.0 / max(mean, 2.0 * (mean - _OUTCOMES))
    work[lane + _B], work[lane + _C], work[lane + _D] = a + b + 1.0, a + c + 1.0, d - a
    work[lane + _EXPECTED], work[lane + _LOG_EXPECTED] = expected, log_quotient(expected, 1.0, expected - 1.0)
    work[lane + _LEAST], work[lane + _MOST] = least, most
    work[lane + _SIGN] = math.copysign(1.0, work[lane + _OBSERVED])
    work[lane + _OBSERVED] = 0.5 * abs(work[lane + _OBSERVED])
    work[lane + _WEIGHT], work[lane + _TOTAL], work[lane + _SURE], work[lane + _POSSIBLE] = 1.0, 0.0, 0.0, 0.0


@inline
def _add_outcomes(work: Any, lane: int, first: int) -> bool:
    """Add the weights that are surely, and possibly, as extreme as the observed one. Returns whether more matter."""
    cut, expected = Cut(0.0, work[lane + _B], work[lane + _C], work[lane + _D]), work[lane + _EXPECTED]
    weight, total, sure, possible = (
        work[lane + _WEIGHT],
        work[lane + _TOTAL],
        work[lane + _SURE],
        work[lane + _POSSIBLE],
    )
    for term in range(_TERMS_AT_ONCE):
        x = float(first) + term
        own = fma(-x, work[lane + _LOG_EXPECTED], _X_LOG_X_LESS_X[first + term])
        gap, square = own + (expected - work[lane + _OBSERVED]), (x - expected) * (x - expected)
        in_near_tail = (x - work[lane + _A]) * work[lane + _SIGN] >= 0.0
        total += weight
        sure += weight if in_near_tail | (fma(work[lane + _LEAST], square, gap) > _DOUBT) else 0.0
        possible += weight if in_near_tail | (fma(work[lane + _MOST], square, gap) > -_DOUBT) else 0.0
        weight *= weight_ratio(cut, x + 1.0)
    matters: bool = weight > NEGLIGIBLE * sure
    work[lane + _WEIGHT] = weight if matters else 0.0
    work[lane + _TOTAL], work[lane + _SURE], work[lane + _POSSIBLE] = total, sure, possible
    return matters


@scalar
def _score_queue(cells: Any, g2: Any, queues: Any, start: int, lanes: int, out: Any) -> None:
    work = stack_floats(_FLOATS)
    n11, n12, n21, n22 = cells
    for lane in range(lanes):
        row = int(queues[start + lane])
        work[lane + _A], work[lane + _B], work[lane + _C], work[lane + _D] = n11[row], n12[row], n21[row], n22[row]
        work[lane + _OBSERVED] = g2[row]
    for lane in range(lanes):
        _prepare(work, lane)
    first, going = 0, 1
    while going and first < _OUTCOMES:
        going = 0
        for lane in range(lanes):
            going += _add_outcomes(work, lane, first)
        first += _TERMS_AT_ONCE
    for lane in range(lanes):
        sure, total = work[lane + _SURE], work[lane + _TOTAL]
        settled = (sure == work[lane + _POSSIBLE]) & (work[lane + _WEIGHT] == 0.0) & (sure > 1e-250)
        work[lane + _SURE] = log_quotient(sure, total, sure - total) if settled else math.nan
    for lane in range(lanes):
        out[int(queues[start + lane])] = work[lane + _SURE]


@scalar
def rare_g2_log_p(cells: Any, g2: Any, out: Any) -> None:
    """Fill `out` with log p where it is found, and else with NaN. `g2` is signed."""
    n11, n12, n21, n22 = cells
    for row in range(len(out)):  # `out` first holds each row's queue
        a, b, c, d = n11[row], n12[row], n21[row], n22[row]
        length = a + 10.0 * math.sqrt((a + b) * (a + c) / (a + b + c + d))  # of the sum, roughly
        suits = (length < _QUEUES * _TERMS_AT_ONCE) & (a <= d) & (g2[row] != 0.0)
        out[row] = length / _TERMS_AT_ONCE if suits else math.nan
    queues, filled = stack_floats(_QUEUE_ROWS), stack_floats(_QUEUES)
    for queue in range(_QUEUES):
        filled[queue] = 0.0
    for row in range(len(out)):
        if not math.isnan(out[row]):
            queue = int(out[row])
            queues[queue * _LANES + int(filled[queue])] = row
            filled[queue] += 1.0
            if filled[queue] == _LANES:
                _score_queue(cells, g2, queues, queue * _LANES, _LANES, out)
                filled[queue] = 0.0
    for queue in range(_QUEUES):
        _score_queue(cells, g2, queues, queue * _LANES, int(filled[queue]), out)
