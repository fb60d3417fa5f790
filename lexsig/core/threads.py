"""Run kernels on threads.

The pool is made per call: a shared one hangs after a fork, and numba's own parallel mode kills forked
children or aborts under polars' threads.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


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


def map_in_threads(task: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """Yield each job's result, in order. Ctrl-C waits for the running jobs only, so keep them short."""
    workers = min(thread_count(), len(jobs)) if len(jobs) > 1 else 1
    if workers == 1:
        yield from map(task, jobs)
        return
    pool = ThreadPoolExecutor(workers, thread_name_prefix="lexsig")
    try:
        yield from pool.map(task, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def run_in_threads(task: Callable[[Job], None], jobs: Sequence[Job]) -> None:
    """For many brief jobs with no result. The caller works too, and no thread is woken between jobs.

    After an error or Ctrl-C no job starts, and the error of the earliest job is raised.
    """
    waiting = enumerate(jobs)
    errors: dict[int, BaseException] = {}

    def work() -> None:
        position = -1
        try:
            for position, job in waiting:  # noqa: B007
                task(job)
                if errors:
                    return
        except BaseException as error:
            errors[position if isinstance(error, Exception) else -1] = error

    others = [threading.Thread(target=work) for _ in range(min(thread_count(), len(jobs)) - 1)]
    for thread in others:
        thread.start()
    work()
    for thread in others:
        thread.join()
    if errors:
        raise errors[min(errors)]
