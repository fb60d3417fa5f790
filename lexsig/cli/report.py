"""Which rows of a result are wanted, and showing or writing them."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import polars as pl
import typer

from lexsig.cli.figures import check_figure, save_figure
from lexsig.cli.groups import Group
from lexsig.cli.terminal import note, print_table, printable, progress
from lexsig.files import write_counts
from lexsig.files.writing import check_target

FORMATS = ".parquet, .tsv, .csv or .xlsx"
SHOWN = 20


@dataclass
class Cut(Group):
    """Rows that are too rare to list. They still count towards the margins and the family."""

    min_count: Annotated[int, typer.Option(metavar="NUMBER", help="Leave out what is seen less often.")] = 0
    min_docs: Annotated[int, typer.Option(metavar="NUMBER", help="Leave out what fewer documents have.")] = 0

    def apply(self, table: pl.DataFrame, frequency: str, docs: str = "docs") -> pl.DataFrame:
        """The rows that pass, and those whose count is missing."""
        if self.min_docs > 1 and docs not in table:
            raise ValueError("--min-docs needs documents, and this table has none")
        for column, least in ((frequency, self.min_count), (docs, self.min_docs)):
            if least > 0 and column in table:
                table = table.filter((table[column] >= least).fill_null(True))
        return table


@dataclass
class Report(Group):
    """Where a ranking goes."""

    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help=f"Write the whole table as {FORMATS}.")
    ] = None
    top: Annotated[
        int | None,
        typer.Option(min=0, metavar="ROWS", help=f"How many rows; 0 for all. {SHOWN} on screen, all in a file."),
    ] = None
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a figure, as .pdf, .svg or .png.")] = None

    def __post_init__(self) -> None:
        if self.output:
            check_target(self.output)
        if self.plot:
            check_figure(self.plot)

    def draw(self, figure: Callable[[], Any]) -> None:
        """Save the axes that `figure` makes, if a figure is wanted."""
        if self.plot:
            with progress("Drawing"):
                save_figure(figure, self.plot)
            note(f"Drew {self.plot}")

    def deliver(self, table: pl.DataFrame, shown: list[str], title: list[str], record: dict[str, Any]) -> None:
        """Write every column with the record of the run, or print the title and the columns to be shown."""
        if self.output:
            for line in title:
                note(line)
            save(table.head(self.top) if self.top else table, self.output, record)
            return
        print(*map(printable, title), "", sep="\n")
        print_table(table[: SHOWN if self.top is None else self.top or None], shown)


def save(table: pl.DataFrame, path: Path, record: dict[str, Any]) -> None:
    """Write a table, and say so."""
    with progress("Writing"):
        write_counts(table, path, options=record)
    note(f"Wrote {len(table):,} rows to {path}")


def run_record(command: str, paths: Sequence[Path] | None, *groups: Any) -> dict[str, Any]:
    """The command, its input and the options in force, for a Parquet file's metadata."""
    options = {name: value for group in groups for name, value in asdict(group).items() if value is not None}
    return {"command": command, "input": paths or "demo", **options}
