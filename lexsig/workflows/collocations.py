"""Rank the pairs of words in a corpus or a table."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

import polars as pl

from lexsig.core.kinds import as_list
from lexsig.corpus import Corpus
from lexsig.counting.cut import Cut
from lexsig.reports import Report
from lexsig.search.examples import examples
from lexsig.search.tags import Tags, WordTags
from lexsig.workflows import figures
from lexsig.workflows.candidates import Candidates
from lexsig.workflows.inputs import Source
from lexsig.workflows.method import cut_in_words, method_paragraph, ranked_by, verdict
from lexsig.workflows.options import checked_top, record_of, sorted_options
from lexsig.workflows.ordering import rank
from lexsig.workflows.pair_choice import PairChoice
from lexsig.workflows.pair_rows import PairJob, TableChoice
from lexsig.workflows.ranking import Ranking
from lexsig.workflows.scoring import Scoring
from lexsig.workflows.units import UnitChoice


def collocations(
    source: Source,
    node: str | Sequence[str] | None = None,
    relation: str | Sequence[str] | None = None,
    pos: WordTags | None = None,
    by: str | Sequence[str] | None = None,
    measures: str | Sequence[str] | None = None,
    alpha: float = 0.05,
    family: float | str | None = None,
    unit: UnitChoice = "auto",
    min_count: int = 1,
    min_docs: int = 0,
    top: int | None = None,
    *,
    left: int | None = None,
    right: int | None = None,
    head_pos: Tags | None = None,
    dependent_pos: Tags | None = None,
    collocate_pos: Tags | None = None,
    window: int | None = None,
    within: Literal["sentence", "doc"] | None = None,
    stopwords: str | Iterable[str] | None = None,
    first: str | None = None,
    second: str | None = None,
    margins: Source | None = None,
    size: int | None = None,
    whole: bool = False,
    **options: Any,
) -> Ranking:
    """Rank pairs of words by `odds_lower`, a lower bound on the odds ratio that holds for all possible pairs at once.

    Args:
        source: Anything that `load_corpus` reads, or a table of counts or its file.
        node, left, right: Take the words around these words, phrases or wildcards; 5 on each side by default.
        relation, head_pos, dependent_pos: Take the heads and dependents in this relation, such as "obj".
        window, within: Take all pairs up to so many words apart, or within a "sentence" or a "doc".
        pos, collocate_pos: Only words with these tags, as in ("ADJ", "NOUN").
        stopwords: Words to leave out, or a language whose function words they are.
        by: Columns whose groups are each ranked, such as "decade". The family covers them all.
        measures: Other measures. The first one ranks.
        alpha, family: The chance of any false row, and what it is divided by: by default, all possible pairs.
        unit: "document" makes the bounds hold for other texts, and "token" takes tokens as independent.
            "auto" is the first from 10 documents on.
        min_count, min_docs: Leave out rarer pairs, after the margins and the family are taken.
        top: Keep so many rows of each group.
        first, second: A table's columns of words, where their names do not show them.
        margins, size: For a table of pairs that was cut: a word list of its corpus, and that corpus's size.
        whole: Take a table as whole, although it has no count of 1.
        options: Those of `load_corpus`; a table's `count`, or its counts in any notation, such as f="in_pattern",
            f1="sum"; and those of the measures.

    >>> texts = lexsig.datasets.state_of_the_union_texts()
    >>> lexsig.collocations(texts, node="tape", left=1, right=0).table.select("collocate", "significant").row(0)
    ('red', True)
    """
    shared = sorted_options("collocations", options)
    scoring = Scoring.checked(measures, ["odds_lower"], alpha, shared.of_measures)
    choice = PairChoice(
        node, left, right, relation, head_pos, dependent_pos, window, within, pos, collocate_pos, stopwords
    )
    table = TableChoice(first, second, shared.counts, margins, size, whole)
    job = PairJob(shared.reading, choice, table, as_list(by), unit, Cut(min_count, min_docs))
    top = checked_top(top)

    read, files = job.read(source)
    candidates, reading = job.candidates(read, scoring.binomial)
    candidates = candidates.with_family(family)
    ranked = rank(candidates, scoring, top)

    rows = ("pair" if len(candidates.labels) > 1 else "row") + ("" if ranked.rows == 1 else "s")
    title = [f"{ranked.rows:,} {rows}, ranked by {ranked_by(scoring, candidates)}", f"Read {reading}"]
    counted = f"The input was {reading}."
    if isinstance(read, Corpus):
        counted += f" The pairs are {choice.in_words(shared.reading.token)}."
    report = Report(
        title=[*title, *verdict(ranked, scoring, candidates)],
        method=method_paragraph(counted + cut_in_words(job.cut, job.by), ranked, scoring, candidates),
        table=ranked.table,
        shown=_shown(ranked.table, candidates, scoring),
        total_rows=ranked.rows,
        figure=functools.partial(figures.of_collocations, ranked.table, candidates, scoring, top),
        examples=_examples(read, job, candidates) if isinstance(read, Corpus) else None,
        groups=list(candidates.groups),
    )
    record = record_of("collocations", source, job.given, scoring.record(candidates), {"top": top})
    return Ranking(report, record, source, [files])


def _shown(table: pl.DataFrame, of: Candidates, scoring: Scoring) -> list[str]:
    counts = [name for name in (*of.counts.values(), "docs") if name in table.columns]
    return [*of.groups, *of.labels, *counts, *scoring.shown(table)]


def _examples(corpus: Corpus, job: PairJob, of: Candidates) -> Callable[..., list[pl.DataFrame]] | None:
    search = job.pairs.search(job.reading.token)
    if search is None:
        return None
    return functools.partial(examples, corpus, words=of.labels, search=search, by=of.groups)
