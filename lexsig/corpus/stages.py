"""Let the stages of reading work on different batches at once."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from lexsig.core.threads import map_ahead, thread_count

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_THREADS = 4  # each holds a batch, and the stages that must keep their order could not feed more


def in_order(task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Each job's result, from a task with a memory: one job after another, a little ahead of the caller."""
    return map_ahead(task, jobs, workers=1, ahead=2)


def in_parallel(task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Each job's result, in order, from a task that may work on several at once."""
    workers = min(max(thread_count() - 1, 1), _MOST_THREADS)
    return map_ahead(task, jobs, workers, ahead=workers + 1)
