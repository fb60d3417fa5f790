"""Timing, and the record that every benchmark yields."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

# A child's peak memory starts from its parent's, so a small process stands between it and the benchmark.
_REPORT_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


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


def as_installed() -> dict[str, str]:
    """An environment in which Python keeps its bytecode, as it does for an installed package."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def new_process(*arguments: object) -> tuple[float, float]:
    """Seconds and peak bytes of a new Python process."""
    start = time.perf_counter()
    command = [sys.executable, "-c", _REPORT_PEAK, sys.executable, *map(str, arguments)]
    peak = int(subprocess.run(command, check=True, stdout=subprocess.PIPE, env=as_installed()).stdout)
    return time.perf_counter() - start, peak * (1 if sys.platform == "darwin" else 1024)


@contextlib.contextmanager
def threads(count: int) -> Iterator[None]:
    """Cap lexsig's threads. Outside this block a benchmark has all cores."""
    os.environ["LEXSIG_THREADS"] = str(count)
    try:
        yield
    finally:
        del os.environ["LEXSIG_THREADS"]
