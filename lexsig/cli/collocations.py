"""The commands `collocations` and `count`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from lexsig import workflows
from lexsig.cli.choosing import AnyPairs, By, Rows, Unit
from lexsig.cli.groups import given
from lexsig.cli.measure_options import Counts, Measures
from lexsig.cli.messages import note
from lexsig.cli.output import TABLE_FORMATS, Output
from lexsig.cli.reading import Demo, Paths, Reading, source_of
from lexsig.core.progress import show_progress
from lexsig.workflows.count import count_to_file


def collocations(
    paths: Paths = None,
    demo: Demo = False,
    by: By = None,
    unit: Unit = None,
    *,
    output: Output,
    rows: Rows,
    pairs: AnyPairs,
    reading: Reading,
    counts: Counts,
    measures: Measures,
) -> None:
    """Rank word pairs from texts, an annotated corpus or a count table.

    By default they go by odds_lower, a lower bound on the odds ratio that holds for all possible pairs at once.

    lexsig collocations texts/ -o pairs.xlsx

    lexsig collocations treebank.conllu --relation obj --head-pos VERB

    lexsig collocations verbs.tsv --f in_construction --f1 sum --f2 in_corpus --N 100000000
    """
    source, options = source_of(paths, demo, reading)
    options |= given(by=by, unit=unit) | rows.options | pairs.options | counts.options | measures.options
    output.deliver(partial(workflows.collocations, source, **options))


def count(
    paths: Paths = None,
    demo: Demo = False,
    by: By = None,
    unit: Unit = None,
    *,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help=f"The table: {TABLE_FORMATS}.")],
    words: Annotated[bool, typer.Option("--words", help="Make a frequency list of single words.")] = False,
    rows: Rows,
    pairs: AnyPairs,
    reading: Reading,
) -> None:
    """Count a corpus into a table of pairs with their margins, for `collocations` and `score`.

    lexsig count texts/ -o bigrams.parquet

    lexsig count corpus.vrt --node tea --left 3 --right 3 --token lemma -o tea.tsv
    """
    source, options = source_of(paths, demo, reading)
    options |= given(by=by, unit=unit) | rows.options | pairs.options
    with show_progress("Counting"):
        written, how_read = count_to_file(source, output, words, **options)
    note(f"Read {how_read}")
    note(f"Wrote {written:,} rows to {output}")
