"""Run kernels on threads.

Threads are started per call: a shared pool hangs after a fork, and numba's own parallel mode kills forked
children or aborts under polars' threads.
"""

import itertools
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


class _Worker(threading.local):
    """Set on the threads of `map_ahead`. They fill the cores already, so their tasks start no more."""

    is_stopped: threading.Event | None = None


_WORKER = _Worker()


def thread_count() -> int:
    """The cores that this process may use, capped by LEXSIG_THREADS."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    cap = os.environ.get("LEXSIG_THREADS", "").strip()
    if not cap:
        return cores
    if not cap.isdecimal() or int(cap) < 1:
        raise ValueError(f"LEXSIG_THREADS must be a whole number from 1 up, not {cap!r}")
    return min(cores, int(cap))


def awaited(future: Future[Result]) -> Result:
    """The result of a long job. Once polars is imported, a wait with no timeout sleeps through Ctrl-C."""
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


def map_in_threads(task: Callable[[Job], Result], jobs: Sequence[Job]) -> Generator[Result, None, None]:
    """Yield each job's result, in order. The caller works too, and no thread is woken between jobs.

    After an error or Ctrl-C no job starts, and the error of the earliest job is raised. The jobs that are running
    are waited for, so keep them short.
    """
    if _WORKER.is_stopped is not None:
        for job in jobs:
            if _WORKER.is_stopped.is_set():
                raise CancelledError
            yield task(job)
        return
    waiting = enumerate(jobs)
    results: dict[int, Result] = {}
    errors: dict[int, BaseException] = {}
    stopped = False

    def work(until: int | None) -> None:
        """Take jobs until none is left, or the job at this position is done."""
        while not (stopped or errors or until in results) and (taken := next(waiting, None)):
            position, job = taken
            try:
                results[position] = task(job)
            except BaseException as error:
                errors[position if isinstance(error, Exception) else -1] = error

    def wait_for_others() -> None:
        for thread in others:
            thread.join()

    others = [threading.Thread(target=work, args=[None]) for _ in range(min(thread_count(), len(jobs)) - 1)]
    for thread in others:
        thread.start()
    try:
        for position in range(len(jobs)):
            work(until=position)
            if errors or position not in results:
                wait_for_others()
            if errors:
                raise errors[min(errors)]
            yield results.pop(position)
    finally:
        stopped = True
        wait_for_others()


def run_in_threads(task: Callable[[Job], None], jobs: Sequence[Job]) -> None:
    """Do jobs that have no result."""
    list(map_in_threads(task, jobs))


def map_ahead(task: Callable[[Job], Result], jobs: Iterable[Job], workers: int, ahead: int) -> Iterator[Result]:
    """Yield each job's result, in order, while the caller is busy with the last. At most `ahead` results wait.

    With one worker the jobs run one after another, so the task may have a memory.
    """
    rest = iter(jobs)
    first = deque(itertools.islice(rest, 2))
    is_worth_threads = len(first) > 1 and thread_count() > 1
    every_job = itertools.chain((first.popleft() for _ in range(len(first))), rest)
    if not is_worth_threads:
        yield from map(task, every_job)
        return
    is_stopped = threading.Event()
    pool = ThreadPoolExecutor(workers, "lexsig", setattr, (_WORKER, "is_stopped", is_stopped))
    running: deque[Future[Result]] = deque()
    try:
        for job in every_job:
            running.append(pool.submit(task, job))
            while running and (len(running) > ahead or running[0].done()):
                yield awaited(running.popleft())
        while running:
            yield awaited(running.popleft())
    finally:
        is_stopped.set()
        pool.shutdown(cancel_futures=True)
