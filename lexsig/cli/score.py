"""The commands `score` and `measures`."""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from lexsig.cli.corpora import Encoding
from lexsig.cli.report import FORMATS
from lexsig.cli.scoring import CountColumns, Scoring, flag
from lexsig.cli.terminal import note, print_table, progress
from lexsig.core.measure import find_measure
from lexsig.files import scan_counts, write_counts
from lexsig.files.parquet import stored_record
from lexsig.files.writing import check_target
from lexsig.frames.listing import measures as measure_table

# polars queues several batches for each of its threads, so more threads must mean smaller batches.
_ROWS_FOR_ALL_THREADS = 100_000


def score(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A count table: a file, a glob or a folder.")],
    output: Annotated[Path, typer.Argument(metavar="OUT", help=f"The file to write: {FORMATS}. It may be IN.")],
    scoring: Scoring,
    columns: CountColumns,
    encoding: Encoding = "utf-8",
) -> None:
    """Add scores to a count table of any size, keeping its rows and their order.

    Example: lexsig score counts.parquet scored.parquet -m odds_lower -m exact_g2 --alpha 1e-4
    """
    if not scoring.measures:
        raise ValueError("name a measure, as in -m odds_lower; `lexsig measures` lists them")
    check_target(output)
    with progress("Reading"):
        table = scan_counts(source, encoding=encoding)
        counts = columns.find(table, scoring.binomial)
    record = {"command": "score", "input": source, **counts, **scoring.record, "earlier": stored_record(source)}
    batches: list[int] = []

    def tally(scores: pl.Series) -> pl.Series:
        batches.append(len(scores))
        return scores

    last = pl.col(scoring.measures[-1].columns()[-1])
    scored = scoring.apply(table, counts).with_columns(last.map_batches(tally, pl.Float64, is_elementwise=True))
    small_batches = pl.Config(streaming_chunk_size=max(4096, _ROWS_FOR_ALL_THREADS // pl.thread_pool_size()))
    with small_batches, progress("Scored", lambda: f" {sum(batches):,} rows"):
        write_counts(scored, output, options=record)
    note(f"Wrote {output}")


def measures(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="The measure to explain.")] = None,
) -> None:
    """List the measures and tests, or explain one."""
    if name is None:
        print_table(measure_table(), ["name", "kind", "summary"])
        return
    measure = find_measure(name)
    print(measure.doc.partition(">>>")[0].rstrip(), end="\n\n" if measure.options else "\n")
    for taken in measure.options:
        print(f"{flag(taken.name):16}{taken.kind.help}")
