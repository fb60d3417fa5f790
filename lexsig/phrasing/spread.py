"""How the documents share each n-gram."""

from typing import Any

import numpy as np
import polars as pl
from numba import float64, int64
from numpy.typing import NDArray

from lexsig.documents.dispersion import design_effect, deviation_term, dp, group_constants, overlap_term
from lexsig.numerics.jit import kernel, reads
from lexsig.phrasing.levels import INTEGERS, Level, Rows
from lexsig.phrasing.stream import Stream

_STRIDE = 64  # places between the entries of the index of documents


def spread(stream: Stream, level: Level, rows: Rows, groups: NDArray[np.int32] | None = None) -> pl.DataFrame:
    """`docs`, `design_effect` and `dp` for these rows. `groups` has a number for each document."""
    sizes = stream.slots(level.n)
    if groups is None:
        groups = np.zeros(len(sizes), np.int32)
    totals = np.bincount(groups, sizes)
    shares = sizes / np.maximum(totals, 1.0)[groups]
    constants = group_constants(shares, groups, len(totals))
    documents = _index(stream), stream.document_starts, groups, shares, constants
    found = np.empty((len(rows), 3))
    level.visit(rows, lambda part, starts, counts: _spread(level.places, starts, counts, *documents, found[part]))
    return pl.DataFrame({"docs": found[:, 0].astype(np.int64), "design_effect": found[:, 1], "dp": found[:, 2]})


def _index(stream: Stream) -> NDArray[np.int32]:
    """The document at every so many places. A search for a place's document starts there."""
    entries = np.diff(-(-stream.document_starts // _STRIDE))
    return np.repeat(np.arange(len(entries), dtype=np.int32), entries)


@kernel(INTEGERS, INTEGERS, INTEGERS, INTEGERS, reads(int64), INTEGERS, reads(float64), reads(float64, 2), float64[:, ::1])
def _spread(
    places: Any, starts: Any, counts: Any, index: Any, bounds: Any, groups: Any, shares: Any, constants: Any, found: Any
) -> None:
    for row in range(len(starts)):
        total = float(counts[row])
        docs = deviations = overlap = 0.0
        document = 0
        i, stop = starts[row], starts[row] + counts[row]
        while i < stop:
            document = index[places[i] // _STRIDE]
            while bounds[document + 1] <= places[i]:
                document += 1
            count = 0.0
            while i < stop and places[i] < bounds[document + 1]:
                count += 1.0
                i += 1
            docs += 1.0
            deviations += deviation_term(count, total, shares[document])
            overlap += overlap_term(count, total, shares[document])
        found[row, 0] = docs
        found[row, 1] = design_effect(deviations, total, docs, constants[groups[document]])
        found[row, 2] = dp(overlap, total)
