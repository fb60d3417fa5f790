"""Pool many groups of tables, each by the quicker method."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import float64, int64

from lexsig.core.threads import run_in_threads
from lexsig.formulas.sides import GREATER, LESS, TWO_SIDED
from lexsig.numerics.jit import inline, kernel, reads
from lexsig.numerics.level import tail_log_odds
from lexsig.numerics.normal import log_expit, normal_quantile
from lexsig.numerics.saddle_point import determinant
from lexsig.tables.pooling.convolution import MOST_TERMS, by_convolution
from lexsig.tables.pooling.inversion import by_inversion
from lexsig.tables.pooling.spectrum import MOST_FREQUENCIES, SPECTRUM_ROWS
from lexsig.tables.pooling.strata import Inference, Strata, cells_of
from lexsig.tables.pooling.tilted_strata import MOST_WEIGHTS
from lexsig.tables.statistic import Floats, Integers

_ROWS_AT_ONCE = 8192


class Pooled(NamedTuple):
    """A value for each group, which is NaN where a count or the family is missing."""

    odds_ratio: Floats
    odds_lower: Floats
    odds_upper: Floats
    mantel_haenszel: Floats
    log_p: Floats


def pool_groups(
    cells: Sequence[Floats], order: Integers, starts: Integers, alpha: float, families: Floats, alternative: int
) -> Pooled:
    """`cells` are four columns. `order` has their rows by group, and `starts` each group's first place in it."""
    results = np.empty((len(Pooled._fields), len(families)))

    def pool(groups: tuple[int, int]) -> None:
        first, stop = groups
        tables = np.empty((2, np.diff(starts[first : stop + 1]).max(), 4))
        scratch = np.zeros((3, max(MOST_WEIGHTS, 2 * MOST_TERMS))), np.empty((SPECTRUM_ROWS, MOST_FREQUENCIES))
        rows = order[starts[first] : starts[stop]]
        own = np.stack([column.take(rows) for column in cells], axis=1)
        _pool(own, starts, first, stop, alpha, families, alternative, results, tables, *scratch)

    edges = np.searchsorted(starts[:-1], np.arange(0, len(order) + 1, _ROWS_AT_ONCE))
    run_in_threads(pool, list(pairwise(sorted({*edges.tolist(), len(families)}))))
    return Pooled(*results)


@inline
def _informative(cells: Floats, kept: Floats) -> tuple[Strata, bool, float]:
    """The strata with no empty margin, whether their columns were exchanged, and Mantel and Haenszel's ratio."""
    count, below, above, excess, agreeing, opposing = 0, 0.0, 0.0, 0.0, 0.0, 0.0
    for row in range(len(cells)):
        a, b, c, d = cells_of(cells, row)
        if min(a, d) + min(b, c) > 0.0:
            kept[count, 0], kept[count, 1], kept[count, 2], kept[count, 3] = a, b, c, d
            count, below, above, share = count + 1, below + min(a, d), above + min(b, c), 1.0 / (a + b + c + d)
            agreeing, opposing = agreeing + a * d * share, opposing + b * c * share
            excess += determinant(a, b, c, d) * share
    ratio = agreeing / opposing
    if below <= above:
        rough = ratio if below > 0.0 else 0.5 / opposing
        return Strata(kept[:count], below, above, -excess, rough), False, ratio
    for row in range(count):
        kept[row, 1], kept[row, 0], kept[row, 3], kept[row, 2] = cells_of(kept, row)
    return Strata(kept[:count], above, below, excess, 1.0 / ratio if above > 0.0 else 0.5 / agreeing), True, ratio


@inline
def _is_missing(cells: Floats) -> bool:
    total = 0.0
    for row in range(len(cells)):
        total += cells[row, 0] + cells[row, 1] + cells[row, 2] + cells[row, 3]
    return math.isnan(total)


@kernel(
    *(reads(float64, 2), reads(int64), int64, int64, float64, reads(float64), int64),
    *(float64[:, ::1], float64[:, :, ::1], float64[:, ::1], float64[:, ::1]),
)
def _pool(
    cells: Floats,
    starts: Integers,
    first: int,
    stop: int,
    alpha: float,
    families: Floats,
    alternative: int,
    results: Floats,
    tables: Floats,
    scratch: Floats,
    lanes: Floats,
) -> None:
    family, log_odds, z = 0.0, 0.0, 0.0
    for group in range(first, stop):
        rows = cells[starts[group] - starts[first] : starts[group + 1] - starts[first]]
        if _is_missing(rows) or math.isnan(families[group]):
            results[:, group].fill(math.nan)
            continue
        if families[group] != family:
            family, log_odds = families[group], tail_log_odds(alpha, families[group])
            z = -normal_quantile(min(log_odds, 0.0))
        strata, is_turned, mantel_haenszel = _informative(rows, tables[0])
        side = GREATER + LESS - alternative if is_turned and alternative != TWO_SIDED else alternative
        found = Inference(math.nan, -math.inf, math.inf, 0.0)
        if len(strata.cells):
            found = by_convolution(strata, log_odds, z, side, scratch)
        if math.isnan(found.log_p):
            cuts = tables[1, : len(strata.cells)]
            found = by_inversion(strata, log_expit(log_odds), z, side, cuts, scratch[0], lanes)
        if is_turned:
            found = Inference(-found.estimate, -found.upper, -found.lower, found.log_p)
        results[0, group], results[1, group] = math.exp(found.estimate), math.exp(found.lower)
        results[2, group], results[3, group], results[4, group] = math.exp(found.upper), mantel_haenszel, found.log_p
