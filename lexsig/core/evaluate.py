"""Evaluate measures over arrays: in chunks that stay in the processor's cache, on threads."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from lexsig.core.cells import load_cells
from lexsig.core.columns import Column
from lexsig.core.request import Request
from lexsig.core.threads import run_in_threads
from lexsig.numerics.level import empty_memo
from lexsig.numerics.series import empty_series

_CHUNK_ROWS = 32_760  # not a power of two, so that a row's cells do not compete for one cache set
_CHUNK_MICROSECONDS = 250_000


class Workspace:
    """Caches and scratch space for up to so many rows a call. The batches of a stream share one."""

    def __init__(self, rows: int) -> None:
        self.memo = empty_memo(rows)
        self.chunk_rows = min(rows, _CHUNK_ROWS)
        self.spare: list[tuple[NDArray[np.float64], NDArray[np.float64]]] = []  # what no thread is using


def evaluate(
    request: Request,
    inputs: Sequence[Column],
    rows: int,
    locate: Callable[[int], str],
    workspace: Workspace | None = None,
) -> list[NDArray[np.float64]]:
    """The output columns, in order. `inputs` match `request.sources`, and `locate` words a row for an error."""
    *counts, family = inputs
    outputs = [np.empty((3 if measure.statistic else 1, rows)) for measure, _ in request.tasks]
    size = 1 if rows < 2 else max(1, min(_CHUNK_ROWS, int(_CHUNK_MICROSECONDS / request.microseconds)))
    shared = workspace or Workspace(rows)

    def score_chunk(start: int) -> None:
        try:
            cells, series = shared.spare.pop()
        except IndexError:
            cells, series = np.empty((5, shared.chunk_rows)), empty_series()
        chunk = range(start, min(start + size, rows))
        load_cells(cells, request.counts.notation, counts, family, chunk, locate)
        for (measure, options), out in zip(request.tasks, outputs, strict=True):
            level = (request.alpha / measure.tails, shared.memo, series) if measure.tails else ()
            measure.kernel(cells, len(chunk), out, start, options, *level)
        shared.spare.append((cells, series))

    if rows == 1:
        score_chunk(0)
    else:
        run_in_threads(score_chunk, range(0, rows, size))
    return [out[line] for out in outputs for line in range(len(out))]
