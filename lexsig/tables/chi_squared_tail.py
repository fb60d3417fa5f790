"""The χ² approximation with a measure of its error, for tables so full or so extreme that it is the best answer."""

import math

import numpy as np

from lexsig.tables.monte_carlo import Estimate, TailQuestion
from lexsig.tables.statistic import G2, PROBABILITY

_FRACTION_TERMS = 40


def log_chi_squared_tail(statistic: float, freedom: float) -> float:
    """Past the range of floats it comes from Legendre's continued fraction, which converges quickly there."""
    from scipy.special import chdtrc

    if (p := chdtrc(freedom, max(statistic, 0.0))) > 1e-300:
        return math.log(p)
    shape, x, rest = 0.5 * freedom, 0.5 * statistic, 0.0
    for k in range(_FRACTION_TERMS, 0, -1):
        rest = k * (k - shape) / (x + 2 * k + 1 - shape - rest)
    return shape * math.log(x) - x - math.lgamma(shape) - math.log(x + 1.0 - shape - rest)


def chi_squared_tail(question: TailQuestion, statistic: float) -> Estimate | None:
    """Its error is the size of the first terms that the approximation leaves out. None where those do not lead."""
    rows, columns, total = question.margins
    cells, freedom = len(rows) * len(columns), (len(rows) - 1) * (len(columns) - 1)
    if not 0.0 < statistic < 1e100:
        return None
    # Each cell's squared deviation over its expected count is the small quantity. Its root is the lattice's share.
    smallness = statistic * total * float(np.mean(1.0 / rows) * np.mean(1.0 / columns))
    if question.power in (G2, PROBABILITY):
        # A table's probability is exp(-G²/2) to within a factor N^cells, and there are fewer tables than that.
        error = min(smallness + math.sqrt(smallness), 0.5 * cells * math.log(total))
    else:
        # Other statistics differ from G² by the cubes of the deviations, which must not gather in one cell.
        one_cell = abs(question.power) * statistic**1.5 / math.sqrt(rows[0] * columns[0] / total)
        if one_cell > freedom / 4.0:
            return None
        error = smallness * (1.0 + question.power**2 * (1.0 + statistic / freedom) ** 2) + math.sqrt(smallness)
    log_p = max(log_chi_squared_tail(statistic, freedom), question.log_least)
    return Estimate(log_p, error, "asymptotic", 0, False) if error < 0.1 * -log_p else None
