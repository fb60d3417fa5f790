"""Spread long work over threads, show how far it is, and let Ctrl-C end it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, Self, TypeVar

from lexsig.core.progress import Progress, show_progress
from lexsig.core.threads import awaited, map_in_threads, thread_count
from lexsig.tables.statistic import Floats

Job = TypeVar("Job")
Result = TypeVar("Result")


class Workers:
    """Several tables share the threads, and the bar counts tables. A lone table's draws do both instead."""

    def __init__(self, tables: int, draws: int | None = None) -> None:
        self._alone, self._cancelled = tables == 1, False
        total, unit = (draws, " draws") if self._alone else (tables, " tables")
        self._display = show_progress("testing", total, unit)
        self._progress = Progress("", None, None)  # shown nowhere, until the context is entered

    def __enter__(self) -> Self:
        self._progress = self._display.__enter__()
        return self

    def __exit__(self, *error: Any) -> None:
        self._display.__exit__(*error)

    def report(self, tables: int = 0, draws: int = 0) -> None:
        """Count finished work. A long task calls this often, since it is also where the task is cancelled."""
        if self._cancelled:
            raise CancelledError
        self._progress.advance(draws if self._alone else tables)

    def map_draws(self, piece: Callable[[int], Floats], starts: Sequence[int]) -> Iterator[Floats]:
        """One table's pieces, in order."""
        threads = self._alone and len(starts) > 1
        at_once = 64 * thread_count() if threads else 1
        for first in range(0, len(starts), at_once):
            pieces: Any = map_in_threads(piece, starts[first : first + at_once])
            with contextlib.closing(pieces):
                for statistics in pieces:
                    self.report(draws=len(statistics))
                    yield statistics

    def map_chains(self, task: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
        """The results of one table's long jobs."""
        return self.map_tables(task, jobs) if self._alone else list(map(task, jobs))

    def map_tables(self, task: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
        """Each job's result. Unlike `map_in_threads`, it stops the running jobs too, so they can be long."""
        if len(jobs) < 2 or thread_count() == 1:
            return list(map(task, jobs))
        with ThreadPoolExecutor(thread_count(), thread_name_prefix="lexsig") as pool:
            try:
                return list(map(awaited, [pool.submit(task, job) for job in jobs]))
            except BaseException:
                self._cancelled = True
                pool.shutdown(cancel_futures=True)
                raise
