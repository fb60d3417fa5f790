"""From a corpus or a table of pairs to the contexts of two words."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import polars as pl

from lexsig.corpus import Corpus
from lexsig.corpus.spelling import spelt
from lexsig.schema.margins import signature
from lexsig.schema.pair_tables import Occurrences
from lexsig.workflows.inputs import CountTable
from lexsig.workflows.pair_rows import PairJob

Side = Literal["before", "after"]


class Uses(NamedTuple):
    """The pairs that hold either word."""

    rows: pl.DataFrame  # `word`, `context`, then `count` and perhaps `doc`, or else a table's own signature
    words: list[Any]  # as the rows spell them
    context_name: str
    side: Side
    reading: str


def uses_of(source: Corpus | CountTable, job: PairJob, typed: list[str], side: Side | None) -> Uses:
    """The uses of the words, which may be typed in another letter case than the source has them."""
    if isinstance(source, Corpus):
        return _of_corpus(source, job, typed, side)
    return _of_table(source, job, typed, side)


def _of_corpus(corpus: Corpus, job: PairJob, typed: list[str], side: Side | None) -> Uses:
    counts = job.pairs.counted(corpus, job.reading.token, by=["doc"] if corpus.has_documents else [])
    own, around, side = _roles(counts.words, side)
    words = [corpus.spelt(word) for word in typed]
    holds_either = pl.col(own).is_in(counts.codes_of(own, words))
    rows = counts.spelt(pl.concat(counts.mapped(lambda chunk: chunk.filter(holds_either))))
    rows = rows.select(*counts.groups, word=own, context=around, count="f")
    _require(rows, words)
    return Uses(rows, words, around, side, corpus.reading)


def _of_table(table: CountTable, job: PairJob, typed: list[str], side: Side | None) -> Uses:
    meaning = job.meaning(table)
    pair = meaning.words if isinstance(meaning, Occurrences) else meaning.pair
    if pair is None:
        raise ValueError("name the table's two columns of words with first= and second=")
    own, around, side = _roles(pair, side)
    if isinstance(meaning, Occurrences):
        if not job.table.whole:
            meaning.require_whole(table.locate, "compare in the corpus itself")
        rows = meaning.rows.rename({own: "word", around: "context"})
    else:
        rows = signature(meaning.rows, meaning.counts, {"word": own, "context": around}).collect()
    present = rows["word"].cast(pl.String)
    respelt = spelt(pl.Series(typed, dtype=pl.String), lowercase=job.reading.lowercase is not False)
    words = [word if word in present else usual for word, usual in zip(typed, respelt, strict=True)]
    rows = rows.with_columns(word=present)
    _require(rows, words)
    return Uses(rows, words, around, side, f"{meaning.reading} ({table.reading})")


def _roles(pair: Sequence[str], side: Side | None) -> tuple[str, str, Side]:
    """The column of the words and that of their contexts. Around a node, the node is the word."""
    side = side or ("after" if pair[0].lower() == "node" else "before")
    return (pair[1], pair[0], side) if side == "before" else (pair[0], pair[1], side)


def _require(rows: pl.DataFrame, words: Sequence[str]) -> None:
    for word in words:
        if word not in rows["word"]:
            raise ValueError(f"found no context of {word!r}")
