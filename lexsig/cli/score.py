"""The commands `score` and `measures`."""

from pathlib import Path
from typing import Annotated

import typer

from lexsig.cli.groups import flag
from lexsig.cli.measure_options import Counts, Measures
from lexsig.cli.messages import note
from lexsig.cli.output import TABLE_FORMATS
from lexsig.cli.reading import TableReading
from lexsig.core.measure import find_measure
from lexsig.frames.listing import measures as measure_table
from lexsig.reports import table_text
from lexsig.workflows.score import score_file


def score(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A count table: a file, a glob or a folder.")],
    output: Annotated[Path, typer.Argument(metavar="OUT", help=f"The file to write: {TABLE_FORMATS}. It may be IN.")],
    measures: Measures,
    counts: Counts,
    reading: TableReading,
) -> None:
    """Add scores to a count table of any size, keeping its rows and their order.

    Example: lexsig score counts.parquet scored.parquet -m odds_lower -m exact_g2 --alpha 1e-4
    """
    if not measures.names:
        raise ValueError("name a measure, as in -m odds_lower; `lexsig measures` lists them")
    how_read = score_file(source, output, measures.names, counts.options, measures.own_options, reading.options)
    note(f"Read {how_read}")
    note(f"Wrote {output}")


def measures(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="The measure to explain.")] = None,
) -> None:
    """List the measures and tests, or explain one."""
    if name is None:
        print(table_text(measure_table(), ["name", "kind", "summary"]))
        return
    measure = find_measure(name)
    print(measure.doc.partition(">>>")[0].rstrip(), end="\n\n" if measure.options else "\n")
    for taken in measure.options:
        print(f"{flag(taken.name):16} {taken.kind.help}")
