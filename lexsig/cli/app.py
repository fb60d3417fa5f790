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
from lexsig.cli.concordance import concordance
from lexsig.cli.groups import with_groups
from lexsig.cli.keywords import keywords
from lexsig.cli.messages import error_line, in_flags, note
from lexsig.cli.phrases import phrases
from lexsig.cli.score import measures, score
from lexsig.core.threads import awaited
from lexsig.core.version import __version__
from lexsig.files.writing import discard_drafts

_COMMANDS = (collocations, keywords, compare, phrases, concordance, count, score, measures)


def _application(arguments: Sequence[str]) -> tuple[typer.Typer, set[str]]:
    """The program, and its commands' keywords. To build the options of all commands would take a tenth of a second."""
    app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
    app.callback(invoke_without_command=True)(_start)
    asked = [command for command in _COMMANDS if [command.__name__] == arguments[:1]]
    names: set[str] = set()
    for command in map(with_groups, asked or _COMMANDS):
        app.command()(command)
        names.update(command.__annotations__)
    return app, names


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
            return awaited(pool.submit(_run, sys.argv[1:] if arguments is None else list(arguments)))
        except KeyboardInterrupt:
            _stop(signal.SIGINT)
        finally:
            signal.signal(signal.SIGTERM, previous)


def _stop(signal_number: int, _frame: object = None) -> NoReturn:
    discard_drafts()
    os._exit(128 + signal_number)


def _run(arguments: Sequence[str]) -> int:
    """Whatever goes wrong is one line on standard error."""
    app, names = _application(arguments)

    def warn(message: Warning | str, *_: object, **__: object) -> None:
        note(f"lexsig: warning: {in_flags(str(message), names)}")

    try:
        with warnings.catch_warnings():
            warnings.showwarning = warn
            # lexsig expands globs itself. On Windows typer would too, even quoted ones.
            status = app(arguments, prog_name="lexsig", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
        return int(status or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits
        return 1
    except (Exception, pl.exceptions.PanicException) as error:
        note(f"lexsig: {error_line(error, names)}")
        return getattr(error, "exit_code", 1)
