"""Where a ranking goes: the terminal, a file, a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from lexsig.cli.groups import Group
from lexsig.cli.messages import note
from lexsig.core.progress import show_progress
from lexsig.reports import as_text
from lexsig.workflows.ranking import SHOWN_ROWS, Ranking, check_figure, check_output

TABLE_FORMATS = ".parquet, .tsv, .csv or .xlsx"


@dataclass
class Output(Group):
    """The options are checked at once, before any long work."""

    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help=f"Write the whole table as {TABLE_FORMATS}, or a report as .html, .tex or .md.",
        ),
    ] = None
    top: Annotated[
        int | None,
        typer.Option(min=0, metavar="ROWS", help=f"Of each group; 0 for all. {SHOWN_ROWS} on screen, all in a table."),
    ] = None
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a figure, as .pdf, .svg or .png.")] = None

    def __post_init__(self) -> None:
        if self.output:
            check_output(self.output)
        if self.plot:
            check_figure(self.plot)

    def deliver(self, workflow: Callable[..., Ranking]) -> Ranking:
        """Run a workflow for as many rows as are wanted, and print or write them."""
        is_for_screen = self.output is None and self.top is None
        with show_progress("Ranking") as progress:
            ranking = workflow(top=SHOWN_ROWS if is_for_screen else self.top)
            progress.description = "Writing"
            if self.plot:
                ranking.plot(self.plot)
            rows = ranking.write(self.output) if self.output else 0
        if self.plot:
            note(f"Drew {self.plot}")
        if self.output:
            for line in (*ranking.report.title, f"Wrote {rows:,} rows to {self.output}"):
                note(line)
        else:
            print(as_text(ranking.report, None))
        return ranking
