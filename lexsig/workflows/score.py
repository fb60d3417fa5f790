"""Add scores to a count file of any size."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from lexsig.core.measure import find_measure
from lexsig.core.options import DESIGN_EFFECT, FAMILY
from lexsig.core.progress import show_progress
from lexsig.files.parquet import stored_record
from lexsig.files.reading import open_table
from lexsig.files.writing import check_target, write_counts
from lexsig.frames.scoring import add_measures, family_for
from lexsig.schema.margins import column_or_number, stated_counts

# polars queues several batches for each of its threads, so more threads must mean smaller batches.
_ROWS_FOR_ALL_THREADS = 100_000


def score_file(
    source: Path,
    output: Path,
    names: Sequence[str],
    counts: Mapping[str, Any],
    options: Mapping[str, Any],
    reading: Mapping[str, Any],
) -> str:
    """Stream a table through the measures, as the accessor would score it. Give how the table was read."""
    measures = list(map(find_measure, dict.fromkeys(names)))
    check_target(output)
    with show_progress("Reading"):
        opened = open_table(source, lazily=True, **reading)
    table = opened.rows
    found = stated_counts(table, counts, binomial=all(measure.binomial for measure in measures))
    keywords = dict(zip(found.notation.arguments, found.sources, strict=True)) | dict(options)
    for name in keywords.keys() & {FAMILY.name, DESIGN_EFFECT.name}:
        keywords[name] = column_or_number(table, keywords[name], name)
    if any(measure.kind == "bound" for measure in measures):
        keywords[FAMILY.name] = family_for(table, keywords.get("alpha"), keywords.get(FAMILY.name))
    scored = add_measures(table, measures, (), keywords, None)

    defaults = {option.name: option.default for measure in measures for option in measure.options}
    record = {"command": "score", "input": source, "measures": list(names), **defaults, **keywords}
    batch_rows = max(4096, _ROWS_FOR_ALL_THREADS // pl.thread_pool_size())
    with pl.Config(streaming_chunk_size=batch_rows), show_progress("Scoring", unit=" rows") as progress:

        def counted(scores: pl.Series) -> pl.Series:
            progress.advance(len(scores))
            return scores

        last = pl.col(measures[-1].columns()[-1]).map_batches(counted, pl.Float64, is_elementwise=True)
        write_counts(scored.with_columns(last), output, options=record | {"earlier": stored_record(source)})
    return opened.reading
