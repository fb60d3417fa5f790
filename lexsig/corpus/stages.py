"""Let the stages of reading work on different batches at once."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from lexsig.core.threads import awaited, thread_count

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_THREADS = 4  # each holds a batch, and the stages that must keep their order could not feed more


def in_order(task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Each job's result, from a task with a memory: one job after another, a little ahead of the caller."""
    return _ahead(task, iter(jobs), 1)


def in_parallel(task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Each job's result, in order, from a task that may work on several at once."""
    return _ahead(task, iter(jobs), min(max(thread_count() - 1, 1), _MOST_THREADS))


def _ahead(task: Callable[[Job], Result], jobs: Iterator[Job], workers: int) -> Iterator[Result]:
    first = deque(itertools.islice(jobs, 2))
    is_worth_threads = len(first) > 1 and thread_count() > 1
    jobs = itertools.chain((first.popleft() for _ in range(len(first))), jobs)
    if not is_worth_threads:
        yield from map(task, jobs)
        return
    pool = ThreadPoolExecutor(workers, thread_name_prefix="lexsig")
    running: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            running.append(pool.submit(task, job))
            if len(running) > workers + 1:
                yield awaited(running.popleft())
        while running:
            yield awaited(running.popleft())
    finally:
        pool.shutdown(cancel_futures=True)
