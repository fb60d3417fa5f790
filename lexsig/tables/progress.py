"""Spread long work over threads, show how far it is, and let Ctrl-C end it."""

import contextlib
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, Self, TypeVar

from lexsig.core.threads import awaited, map_in_threads, thread_count
from lexsig.tables.statistic import Floats

Job = TypeVar("Job")
Result = TypeVar("Result")

DELAY_SECONDS = 2.0


class Progress:
    """Several tables share the threads, and the bar counts tables. A lone table's draws do both instead."""

    def __init__(self, tables: int, draws: int | None = None) -> None:
        self._alone = tables == 1
        self._total, self._unit = (draws, " draws") if self._alone else (tables, " tables")
        self._done, self._started = 0, time.monotonic()
        self._bar: Any = None
        self._lock, self._cancelled = threading.Lock(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def report(self, tables: int = 0, draws: int = 0) -> None:
        """Count finished work. A long task calls this often, since it is also where the task is cancelled."""
        if self._cancelled:
            raise CancelledError
        with self._lock:
            self._done += draws if self._alone else tables
            if self._bar is not None:
                self._bar.update(self._done - self._bar.n)
            elif time.monotonic() - self._started > DELAY_SECONDS:
                self._bar = _open_bar(self._done, self._total, self._unit)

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


def _open_bar(done: int, total: int | None, unit: str) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a notebook without widgets gets a text bar, and needs no warning
        from tqdm.auto import tqdm

    unwatched = {} if sys.stderr.isatty() or "ipykernel" in sys.modules else {"disable": True}
    return tqdm(**unwatched, initial=done, total=total, unit=unit, unit_scale=unit == " draws", leave=False, miniters=0)
