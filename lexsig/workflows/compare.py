"""Compare the company that two words keep."""

import functools
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import polars as pl

from lexsig.corpus import Corpus
from lexsig.corpus.spelling import spelt
from lexsig.counting.samples import context_samples
from lexsig.frames.family_methods import FamilyMethods
from lexsig.frames.table_methods import TableMethods
from lexsig.reports import Report, format_p
from lexsig.schema.families import Family
from lexsig.schema.margins import signature
from lexsig.schema.pair_tables import Occurrences
from lexsig.search.tags import Tags, WordTags
from lexsig.tables.options import Method, Options, Statistic
from lexsig.workflows import figures
from lexsig.workflows.candidates import SAMPLE_COUNTS, Candidates
from lexsig.workflows.inputs import CountTable, Source
from lexsig.workflows.method import method_paragraph, ranked_by, verdict
from lexsig.workflows.options import checked_top, record_of, sorted_options
from lexsig.workflows.ordering import rank
from lexsig.workflows.pair_choice import PairChoice
from lexsig.workflows.pair_rows import PairJob, TableChoice
from lexsig.workflows.ranking import Ranking
from lexsig.workflows.scoring import Scoring
from lexsig.workflows.units import UnitChoice, choose_unit

Side = Literal["before", "after"]


class _Uses(NamedTuple):
    """The pairs that hold either word."""

    rows: pl.DataFrame  # `word`, `context`, then `count` and perhaps `doc`, or else a table's own signature
    words: list[Any]  # as the rows spell them
    context_name: str
    side: Side
    reading: str


def compare(
    word: str,
    other: str,
    source: Source,
    context: Side | None = None,
    measures: str | Sequence[str] | None = None,
    alpha: float = 0.05,
    family: float | str | None = None,
    unit: UnitChoice = "auto",
    top: int | None = None,
    *,
    relation: str | Sequence[str] | None = None,
    head_pos: Tags | None = None,
    dependent_pos: Tags | None = None,
    node: str | Sequence[str] | None = None,
    left: int | None = None,
    right: int | None = None,
    pos: WordTags | None = None,
    first: str | None = None,
    second: str | None = None,
    whole: bool = False,
    statistic: Statistic = "g2",
    method: Method = "auto",
    draws: int | None = None,
    seed: int = 0,
    **options: Any,
) -> Ranking:
    """Test whether two words keep different company, and rank the contexts in which they differ.

    The whole table has Pedersen's test, which takes tokens as independent. The contexts are ranked by `lrc`, a bound
    on log2 of a context's rate with `word` over its rate with `other`; beside it stands `exact_g2`, adjusted by Holm.

    Args:
        word, other: The two words. `k1` counts the first, and `k2` the second.
        source: Anything that `load_corpus` reads, or a whole table of pairs or its file.
        context: The word "before" them, which is the default, or the word "after". With `relation`, their head
            or their dependent.
        measures, alpha, family, top: As for `collocations`. The family is by default the number of contexts.
        unit: As for `collocations`. "auto" takes documents if each word is in 5 or more.
        relation, head_pos, dependent_pos, node, left, right, pos, first, second, whole: As for `collocations`.
            With `left` or `right`, the contexts are all the words in that window.
        statistic, method, draws, seed: For the whole table, as in `table_test`.
        options: As for `collocations`.

    >>> texts = lexsig.datasets.state_of_the_union_texts()
    >>> lexsig.compare("strong", "powerful", texts).table.select("w1", "k1", "k2", "significant").row(0)
    ('most', 0, 22, True)
    """
    shared = sorted_options("compare", options)
    scoring = Scoring.checked(measures, ["lrc", "exact_g2"], alpha, shared.of_measures, either_way=True).with_seed(seed)
    Options.checked(statistic, method, draws, seed)
    if context not in (None, "before", "after"):
        raise ValueError(f"context= must be 'before' or 'after', not {context!r}")
    if node is None and (left, right) != (None, None):
        node = [word, other]
    choice = PairChoice(node, left, right, relation, head_pos, dependent_pos, pos=pos)
    job = PairJob(shared.reading, choice, TableChoice(first, second, shared.counts, whole=whole), unit=unit)

    read, files = job.read(source)
    if isinstance(read, Corpus):
        uses = _of_corpus(read, job, [word, other], context)
    else:
        uses = _of_table(read, job, [word, other], context)
    tests = TableMethods(uses.rows)
    roles: dict[str, Any] = {"word": "word", "context": "context", "whole": whole}
    contrast = tests.contrast(*uses.words, **roles)
    test = tests.context_test([uses.words], **roles, statistic=statistic, method=method, draws=draws, seed=seed)
    candidates = _contexts(contrast, uses, unit).with_family(family)
    ranked = rank(candidates, scoring, None)
    table = _adjusted(ranked.table, scoring, candidates).head(checked_top(top) or len(ranked.table))

    sizes = [f"{name} ({size:,})" for name, size in zip(uses.words, contrast.select("n1", "n2").row(0), strict=True)]
    place = "around" if choice.node is not None else uses.side
    heading = f"{sizes[0]} against {sizes[1]}, by the {ranked.rows:,} words {place} them"
    whole_table = _test_in_words(test.row(0, named=True))
    title = [
        heading,
        f"Read {uses.reading}",
        f"Whole table: {whole_table}",
        f"Contexts by {ranked_by(scoring, candidates)}; k1 counts {uses.words[0]} and k2 counts {uses.words[1]}",
    ]
    remark = (
        f"The whole table had the exact conditional test of Pedersen, Kayaalp and Bruce (1996), which takes tokens "
        f"as independent: {whole_table}. The contexts' own p-values take tokens as independent too, and were "
        "adjusted by Holm's method."
    )
    counted = f"The input was {uses.reading}. The comparison is of {heading}."
    shown = [name.replace("_p", "_adjusted_p") if name.endswith("_p") else name for name in scoring.shown(table)]
    null = functools.partial(tests.null_distribution, *uses.words, **roles, statistic=statistic, seed=seed)
    report = Report(
        title=[*title, *verdict(ranked, scoring, candidates)],
        method=method_paragraph(counted, ranked, scoring, candidates, remark),
        table=table,
        shown=[uses.context_name, "k1", "k2", *shown],
        total_rows=ranked.rows,
        figure=functools.partial(figures.of_comparison, null),
    )
    level = {"alpha": alpha, "family": candidates.family.size, "unit": candidates.unit.name, "top": top, "seed": seed}
    compared = {"words": uses.words, "context": uses.side, "statistic": statistic}
    record = record_of("compare", source, job.given, scoring.record, level, compared)
    return Ranking(report, record | {"whole_table": test.row(0, named=True)}, source, [files])


def _of_corpus(corpus: Corpus, job: PairJob, typed: list[str], side: Side | None) -> _Uses:
    counts = job.pairs.counted(corpus, job.reading.token, by=["doc"] if corpus.has_documents else [])
    own, around, side = _roles(counts.words, side)
    words = [corpus.spelt(word) for word in typed]
    rows = pl.concat(
        counts.spelt(chunk.select(*counts.groups, own, around, "f")).filter(pl.col(own).is_in(words))
        for chunk in counts.chunks()
    )
    rows = rows.select(*counts.groups, word=own, context=around, count="f")
    _require(rows, words)
    return _Uses(rows, words, around, side, corpus.reading)


def _of_table(table: CountTable, job: PairJob, typed: list[str], side: Side | None) -> _Uses:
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
    return _Uses(rows, words, around, side, f"{meaning.reading} ({table.reading})")


def _roles(pair: Sequence[str], side: Side | None) -> tuple[str, str, Side]:
    """The column of the words and that of their contexts. Around a node, the node is the word."""
    side = side or ("after" if pair[0].lower() == "node" else "before")
    return (pair[1], pair[0], side) if side == "before" else (pair[0], pair[1], side)


def _require(rows: pl.DataFrame, words: Sequence[str]) -> None:
    for word in words:
        if word not in rows["word"]:
            raise ValueError(f"found no context of {word!r}")


def _contexts(contrast: pl.DataFrame, uses: _Uses, choice: UnitChoice) -> Candidates:
    documents = []
    if "doc" in uses.rows:
        documents = [uses.rows.filter(word=word)["doc"].n_unique() for word in uses.words]
    unit = choose_unit(choice, *documents)
    if unit.is_document:
        spread = context_samples(uses.rows, *uses.words).select("context", "docs1", "docs2", "design_effect")
        contrast = contrast.join(spread, on="context", how="left", maintain_order="left")
    table = contrast.rename({"context": uses.context_name})
    return Candidates(lambda: [table], SAMPLE_COUNTS, [uses.context_name], Family.of(len(table)), unit)


def _adjusted(table: pl.DataFrame, scoring: Scoring, of: Candidates) -> pl.DataFrame:
    for measure in scoring.measures:
        if measure.is_test:
            table = FamilyMethods(table).adjust(measure.name, "holm", of.family.size)
    return table


def _test_in_words(test: dict[str, Any]) -> str:
    p = f"p {'≤' if test['at_floor'] else '='} {format_p(test['log10p'])}"
    sampling = f", {test['draws']:,} draws, ± {test['log10p_se']:.2g} in log10" if test["draws"] else ""
    return f"statistic {test['stat']:.5g}, {p} ({test['method']}{sampling})"
