"""Count a source into a file, for ranking or scoring later."""

from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import polars as pl

from lexsig.core.kinds import as_list
from lexsig.corpus import Corpus
from lexsig.counting.cut import Cut
from lexsig.counting.samples import frequency_lists
from lexsig.counting.word_sources import WordChoice, word_counts
from lexsig.files.writing import check_target, write_counts
from lexsig.schema.pair_tables import Scorable
from lexsig.workflows.inputs import CountTable, Source
from lexsig.workflows.options import Reading, record_of, refuse_given
from lexsig.workflows.pair_choice import PairChoice
from lexsig.workflows.pair_rows import PairJob, TableChoice
from lexsig.workflows.ranking import refuse_input

Record = TypeVar("Record", Reading, PairChoice, TableChoice, Cut)


def count_to_file(source: Source, path: Path, words: bool = False, **options: Any) -> tuple[int, str]:
    """Write the pairs with their margins, or a frequency list. Give the number of rows, and how the input was read.

    The options are those of `collocations` that decide its rows.
    """
    check_target(path)
    job = _job(options)
    read, files = job.read(source)
    refuse_input(path, [files])
    record = record_of("count", source, job.given, {"words": words})
    if words:
        table, reading = _word_list(read, job)
        write_counts(table, path, options=record)
        return len(table), reading
    if isinstance(read, CountTable) and isinstance(job.meaning(read), Scorable):
        raise ValueError("this table has its margins already; give it to `lexsig score` or `collocations`")
    candidates, reading = job.candidates(read)
    sizes: list[int] = []

    def spelt_chunks() -> Iterator[pl.DataFrame]:
        for chunk in candidates.rows.mapped(candidates.rows.spelt):
            sizes.append(len(chunk))
            yield chunk

    write_counts(spelt_chunks(), path, options=record)
    return sum(sizes), reading


def _job(options: dict[str, Any]) -> PairJob:
    def made(record: type[Record]) -> Record:
        return record(**{field.name: options[field.name] for field in fields(record) if field.name in options})

    by, unit = as_list(options.get("by")), options.get("unit", "auto")
    return PairJob(made(Reading), made(PairChoice), made(TableChoice), by, unit, made(Cut))


def _word_list(read: Corpus | CountTable, job: PairJob) -> tuple[pl.DataFrame, str]:
    if not isinstance(read, Corpus):
        raise ValueError("words= needs a corpus, and this is a table of counts")
    of_pairs = {name: value for name, value in job.pairs.given.items() if name not in ("pos", "stopwords")}
    refuse_given("chooses pairs, and does not go with words=", **of_pairs)
    by = list(job.by)
    counts = word_counts(read, WordChoice(**job.reading.given("token"), **job.pairs.given), by)
    table = frequency_lists(counts, by)
    if not by:  # with its total beside it, the list can be cut and still be compared
        table = table.with_columns(N=pl.lit(int(counts.lengths.sum()), pl.Int64))
    return job.cut.apply(table, "count"), read.reading
