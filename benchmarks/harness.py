"""Timing, and the record that every benchmark yields."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One comparison. `ours` and `theirs` share a unit: seconds for the same work, or bytes."""

    work: str
    peer: str
    theirs: float
    ours: float
    at_least: float | None = None  # target for theirs / ours
    within: float | None = None  # target for ours / theirs
    unit: str = "s"


def best_time(work: Callable[[], object], repeats: int = 5) -> float:
    """Seconds for the quickest of several runs, after one that warms the caches."""
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


@contextlib.contextmanager
def threads(count: int) -> Iterator[None]:
    """Cap lexsig's threads. Outside this block a benchmark has all cores."""
    os.environ["LEXSIG_THREADS"] = str(count)
    try:
        yield
    finally:
        del os.environ["LEXSIG_THREADS"]
