"""How the documents share each n-gram."""

from typing import Any

import numpy as np
import polars as pl
from numba import float64, int64
from numpy.typing import NDArray

from lexsig.documents.dispersion import design_effect_at, deviation_term, dp, group_constants, overlap_term
from lexsig.numerics.jit import kernel, reads
from lexsig.phrasing.levels import INTEGERS, Level, Rows
from lexsig.phrasing.stream import Stream

_STRIDE = 64  # places between the entries of the index of runs


def spread(stream: Stream, level: Level, rows: Rows) -> pl.DataFrame:
    """`docs`, `design_effect` and `dp` for these rows. A document's size is its number of places for an n-gram."""
    groups = stream.groups
    sizes, unit_groups = stream.slots(level.n), groups.unit_groups
    totals = np.maximum(np.bincount(unit_groups, sizes, len(groups)), 1.0)
    of_group = sizes / totals[unit_groups]
    shares = of_group, unit_groups, totals, group_constants(of_group, unit_groups, len(groups))
    runs = _index(stream), stream.run_starts, groups.run_units
    found = np.empty((len(rows), 3))
    level.visit(rows, lambda part, starts, counts: _spread(level.places, starts, counts, *runs, *shares, found[part]))
    return pl.DataFrame({"docs": found[:, 0].astype(np.int64), "design_effect": found[:, 1], "dp": found[:, 2]})


def _index(stream: Stream) -> NDArray[np.int32]:
    """The run at every so many places. The search for a place's run starts there."""
    entries = np.diff(-(-stream.run_starts // _STRIDE))
    return np.repeat(np.arange(len(entries), dtype=np.int32), entries)


@kernel(
    *(INTEGERS, INTEGERS, INTEGERS),
    *(INTEGERS, reads(int64), INTEGERS),
    *(reads(float64), INTEGERS, reads(float64), reads(float64, 2)),
    float64[:, ::1],
)
def _spread(
    places: Any,
    starts: Any,
    counts: Any,
    index: Any,
    run_starts: Any,
    run_units: Any,
    shares: Any,
    unit_groups: Any,
    totals: Any,
    constants: Any,
    found: Any,
) -> None:
    for row in range(len(starts)):
        total = float(counts[row])
        docs = deviations = overlap = count = 0.0
        unit = -1
        stop = starts[row] + counts[row]
        for i in range(starts[row], stop + 1):  # one step past the end closes the last unit
            next_unit = -1
            if i < stop:
                run = index[places[i] // _STRIDE]
                while run_starts[run + 1] <= places[i]:
                    run += 1
                next_unit = run_units[run]
            if next_unit != unit and count > 0.0:
                docs += 1.0
                deviations += deviation_term(count, total, shares[unit])
                overlap += overlap_term(count, total, shares[unit])
                count = 0.0
            if i < stop:
                unit = next_unit
                count += 1.0
        group = unit_groups[unit]
        found[row, 0] = docs
        found[row, 1] = design_effect_at(total / totals[group], deviations, total, docs, constants[group])
        found[row, 2] = dp(overlap, total)
