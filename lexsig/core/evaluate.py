"""Evaluate measures over arrays: in chunks that stay in the processor's cache, on threads."""

import threading
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from lexsig.core.cells import load_cells
from lexsig.core.columns import Column
from lexsig.core.request import Request
from lexsig.core.threads import map_in_threads
from lexsig.numerics.level import empty_memo
from lexsig.numerics.series import empty_series

_CHUNK_ROWS = 32_760  # not a power of two, so that a row's cells do not compete for one cache set
_CHUNK_MICROSECONDS = 250_000


def evaluate(
    request: Request, inputs: Sequence[Column], rows: int, locate: Callable[[int], str]
) -> list[NDArray[np.float64]]:
    """The output columns, in order. `inputs` match `request.sources`; `locate` words a row for an error."""
    *counts, family = inputs
    outputs = [np.empty((3 if task.measure.is_test else 1, rows)) for task in request.tasks]
    size = max(1, min(_CHUNK_ROWS, int(_CHUNK_MICROSECONDS / request.microseconds), rows))
    scratches: dict[int, tuple[NDArray[np.float64], ...]] = {}

    def score_chunk(start: int) -> None:
        thread = threading.get_ident()
        if thread not in scratches:
            scratches[thread] = np.empty((5, size)), empty_memo(rows), empty_series()
        cells, memo, series = scratches[thread]
        chunk = range(start, min(start + size, rows))
        load_cells(cells, request.counts.notation, counts, family, chunk, locate)
        for (measure, options), out in zip(request.tasks, outputs, strict=True):
            level = (request.alpha / measure.tails, memo, series) if measure.tails else ()
            measure.kernel(cells, len(chunk), out, start, options, *level)

    for _ in map_in_threads(score_chunk, range(0, rows, size)):
        pass
    return [column for out in outputs for column in out]
