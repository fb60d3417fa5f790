"""Tables on standard output and progress on standard error. Users' words are shown, never acted on."""

import contextlib
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator

import polars as pl
from rich.cells import cell_len

# Control characters, line separators, and the marks that reverse the direction of text.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LOG_SECONDS = 10.0


def printable(text: str) -> str:
    """The text with whatever a terminal would act on spelt out."""
    return _ACTIVE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def note(message: str) -> None:
    """A line on standard error."""
    print(printable(message), file=sys.stderr)


def print_table(table: pl.DataFrame, names: list[str]) -> None:
    """Words to the left and numbers to the right. No cell is cut or wrapped, so the lines can be piped."""
    columns = [_aligned(table[name], _cells(table[name], table)) for name in dict.fromkeys(names)]
    for cells in zip(*columns, strict=True):
        print("  ".join(cells).rstrip())


def format_p(log10p: float) -> str:
    """A p-value from its logarithm, however small."""
    if log10p > -300:
        return f"{10**log10p:.3g}"
    whole, fraction = divmod(log10p, 1)
    digits, _, carry = f"{10**fraction:.2e}".partition("e")
    return f"{digits}e{int(whole) + int(carry)}"


def _cells(column: pl.Series, table: pl.DataFrame) -> list[str]:
    logs = table.get_column(column.name.removesuffix("_p") + "_log10p", default=None)
    if column.name.endswith("_p") and logs is not None and logs.dtype.is_float() and logs.is_finite().all():
        return ["" if value is None else format_p(value) for value in logs]
    return [_cell(value) for value in column]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if 1e4 <= abs(value) < 1e16 else f"{value:.5g}"
    return "" if value is None else printable(str(value))


def _aligned(column: pl.Series, cells: list[str]) -> list[str]:
    cells = [printable(column.name), *cells]
    width = max(map(cell_len, cells))
    cells.insert(1, "-" * width)
    gaps = (" " * (width - cell_len(cell)) for cell in cells)
    return [gap + cell if column.dtype.is_numeric() else cell + gap for cell, gap in zip(cells, gaps, strict=True)]


@contextlib.contextmanager
def progress(work: str, detail: Callable[[], str] = str) -> Iterator[None]:
    """Say what is going on: on a terminal in one line that is then erased, and in a log now and then."""
    done, start, live = threading.Event(), time.monotonic(), sys.stderr.isatty()

    def report() -> None:
        shown = ""
        while not done.wait(0.25 if live else _LOG_SECONDS):
            shown = f"{work}{detail()} ({time.monotonic() - start:.0f} s)"
            print(f"\r{shown}" if live else shown, end="" if live else "\n", file=sys.stderr, flush=True)
        if live and shown:
            print("\r" + " " * len(shown), end="\r", file=sys.stderr, flush=True)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        done.set()
        reporter.join()
