"""Evaluate measures over arrays: in chunks that stay in the processor's cache, on threads."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexsig.core.cells import load_cells
from lexsig.core.columns import Column
from lexsig.core.design_effect import load_effective_cells
from lexsig.core.request import Request
from lexsig.core.threads import run_in_threads
from lexsig.numerics.level import empty_memo
from lexsig.numerics.series import empty_series

CHUNK_ROWS = 32_760  # not a power of two, so that a row's cells do not compete for one cache set
_CHUNK_MICROSECONDS = 250_000


class _Scratch(NamedTuple):
    """What one thread needs for a chunk."""

    cells: NDArray[np.float64]
    effective: NDArray[np.float64]  # the cells that bounds read: the same array, unless there is a design effect
    series: NDArray[np.float64]


class Workspace:
    """Caches and scratch space for up to so many rows a call. The batches of a stream share one."""

    def __init__(self, rows: int) -> None:
        self._rows = rows
        self.chunk_rows = min(rows, CHUNK_ROWS)
        self.spare: list[_Scratch] = []  # what no thread is using

    @functools.cached_property
    def memo(self) -> NDArray[np.int64]:
        return empty_memo(self._rows)

    def scratch(self, has_design_effect: bool) -> _Scratch:
        try:
            return self.spare.pop()
        except IndexError:
            cells = np.empty((5, self.chunk_rows))
            return _Scratch(cells, np.empty_like(cells) if has_design_effect else cells, empty_series())


def evaluate(
    request: Request,
    inputs: Sequence[Column],
    rows: int,
    locate: Callable[[int], str],
    workspace: Workspace | None = None,
    threads: bool = True,
) -> list[NDArray[np.float64]]:
    """The output columns, in order. `inputs` match `request.sources`, and `locate` words a row for an error.

    A caller that already runs on one of several threads turns `threads` off.
    """
    has_design_effect = request.design_effect is not None
    *counts, family = inputs[:-1] if has_design_effect else inputs
    outputs = [np.empty((3 if measure.statistic else 1, rows)) for measure, _ in request.tasks]
    size = 1 if rows < 2 else max(1, min(CHUNK_ROWS, int(_CHUNK_MICROSECONDS / request.microseconds)))
    shared = workspace or Workspace(rows)

    def score_chunk(start: int) -> None:
        cells, effective, series = scratch = shared.scratch(has_design_effect)
        chunk = range(start, min(start + size, rows))
        load_cells(cells, request.counts.notation, counts, family, chunk, locate)
        if has_design_effect:
            load_effective_cells(effective, cells, inputs[-1], chunk, locate)
        for (measure, options), out in zip(request.tasks, outputs, strict=True):
            if measure.tails:
                alpha = request.alpha / measure.tails
                measure.kernel(effective, len(chunk), out, start, options, alpha, shared.memo, series)
            else:
                measure.kernel(cells, len(chunk), out, start, options)
        shared.spare.append(scratch)

    starts = range(0, rows, size)
    if threads and rows > 1:
        run_in_threads(score_chunk, starts)
    else:
        for start in starts:
            score_chunk(start)
    return [out[line] for out in outputs for line in range(len(out))]
