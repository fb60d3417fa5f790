"""The list of commands, and how a run ends."""

import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, NoReturn

import polars as pl
import typer

from lexsig.cli.collocations import collocations, count
from lexsig.cli.compare import compare
from lexsig.cli.groups import with_groups
from lexsig.cli.keywords import keywords
from lexsig.cli.score import measures, score
from lexsig.cli.terminal import note
from lexsig.core.threads import awaited
from lexsig.core.version import __version__
from lexsig.files.writing import discard_drafts

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
for command in (collocations, keywords, compare, count, score, measures):
    app.command()(with_groups(command))


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Exact association statistics for sparse counts. Try: lexsig collocations --demo"""
    if version:
        print(f"lexsig {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status.

    The command runs on a thread of its own, since neither polars nor the compiler stops promptly for Ctrl-C.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    previous = signal.signal(signal.SIGTERM, _stop)
    with ThreadPoolExecutor(1) as pool:
        try:
            return awaited(pool.submit(_run, arguments))
        except KeyboardInterrupt:
            _stop(signal.SIGINT)
        finally:
            signal.signal(signal.SIGTERM, previous)


def _stop(signal_number: int, _frame: object = None) -> NoReturn:
    discard_drafts()
    os._exit(128 + signal_number)


def _run(arguments: Sequence[str] | None) -> int:
    """Whatever goes wrong is one line on standard error."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(f"lexsig: warning: {message}")
            status = app(arguments, prog_name="lexsig", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits
        return 1
    except (Exception, pl.exceptions.PanicException) as error:
        note(f"lexsig: {_message(error)}")
        return getattr(error, "exit_code", 1)


def _message(error: BaseException) -> str:
    if hasattr(error, "format_message"):  # a mistake in the command line itself
        return f"{error.format_message()} (see --help)"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    first_paragraph = str(error).strip().partition("\n\n")[0]  # polars goes on to print its query plan
    if isinstance(error, ValueError | TypeError | ImportError | OSError | pl.exceptions.PolarsError):
        return first_paragraph
    return f"{type(error).__name__}: {first_paragraph}"
