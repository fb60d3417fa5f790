"""The thread runner."""

import threading
import time

import pytest

from lexsig.core import threads


@pytest.fixture(autouse=True, params=[1, 4])
def cores(request, monkeypatch):
    monkeypatch.setattr(threads, "thread_count", lambda: request.param)


def test_results_come_in_order_however_long_each_takes():
    def task(job):
        time.sleep(job % 3 * 1e-3)
        return job or None

    assert list(threads.map_in_threads(task, range(30))) == [None, *range(1, 30)]
    assert list(threads.map_in_threads(task, [])) == []


def test_the_earliest_error_is_raised_and_stops_the_rest():
    started = []

    def task(job):
        started.append(job)
        time.sleep(0.02 if job == 2 else 1e-3)
        if job >= 2:
            raise ValueError(job)

    with pytest.raises(ValueError, match=r"^2$"):
        threads.run_in_threads(task, range(1000))
    assert len(started) < 20


def test_no_job_runs_on_after_the_caller_has_left():
    finished = []
    results = threads.map_in_threads(lambda job: finished.append(time.sleep(1e-3)), range(10_000))
    next(results)
    results.close()
    count = len(finished)
    time.sleep(0.01)
    assert count == len(finished) < 10_000


def test_a_worker_starts_no_threads_and_stops_when_the_caller_has_left():
    seen = []

    def task(steps):
        threads.run_in_threads(lambda _: seen.append(time.sleep(1e-3) or threading.get_ident()), range(steps))

    results = threads.map_ahead(task, [5, 10_000], workers=1, ahead=2)
    next(results)
    results.close()
    assert 5 <= len(seen) < 10_000 and len(set(seen)) == 1
