"""Show how far long work is, where someone is watching."""

import contextlib
import os
import sys
import threading
import time
import warnings
from collections.abc import Iterator

DELAY_SECONDS = 2.0
_REFRESH_SECONDS = 0.25
_WITHOUT_COUNT = "{desc} [{elapsed}]"


class Progress:
    """What the display says. Any thread may change it, at the cost of setting an attribute."""

    def __init__(self, description: str, total: float | None, unit: str | None) -> None:
        self.description, self.total, self.unit = description, total, unit
        self.done: float = 0
        self._lock = threading.Lock()

    def advance(self, amount: float = 1) -> None:
        """Count finished work."""
        with self._lock:
            self.done += amount


@contextlib.contextmanager
def show_progress(
    description: str, total: float | None = None, unit: str | None = None, shown: bool = True
) -> Iterator[Progress]:
    """A line on standard error, from two seconds on, which is erased at the end.

    It shows on a terminal or in a notebook, unless TQDM_DISABLE is set. With no total and no unit it gives only
    the description and the time. Its clock runs by itself, so the work need not report.
    """
    progress = Progress(description, total, unit)
    if not (shown and _is_watched()):
        yield progress
        return
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=(progress, finished), name="lexsig progress", daemon=True)
    painter.start()
    try:
        yield progress
    finally:
        finished.set()
        painter.join()


def _is_watched() -> bool:
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    return (on_terminal or "ipykernel" in sys.modules) and not os.environ.get("TQDM_DISABLE")


def _paint(progress: Progress, finished: threading.Event) -> None:
    started = time.time()
    if DELAY_SECONDS > 0.0 and finished.wait(DELAY_SECONDS):
        return
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a notebook without widgets gets a text bar, and needs no warning
        from tqdm.auto import tqdm

    is_counted = progress.total is not None or progress.unit is not None
    with tqdm(
        desc=progress.description,
        total=progress.total,
        unit=progress.unit or "",
        unit_scale=progress.total is None or progress.total >= 1000,
        bar_format=None if is_counted else _WITHOUT_COUNT,
        smoothing=0.0,
        leave=False,
    ) as bar:
        bar.start_t = started
        while True:
            bar.n, bar.total = progress.done, progress.total
            bar.set_description_str(progress.description)  # which repaints
            if finished.wait(_REFRESH_SECONDS):
                return
