"""Compare the company that two words keep."""

import functools
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from lexsig.counting.samples import context_samples
from lexsig.frames.family_methods import FamilyMethods
from lexsig.frames.table_methods import TableMethods
from lexsig.reports import Report, format_p
from lexsig.schema.families import Family
from lexsig.search.tags import Tags, WordTags
from lexsig.tables.options import Method, Options, Statistic
from lexsig.workflows import figures
from lexsig.workflows.candidates import SAMPLE_COUNTS, Candidates, WholeTable
from lexsig.workflows.contexts import Side, Uses, uses_of
from lexsig.workflows.inputs import Source
from lexsig.workflows.method import method_paragraph, ranked_by, verdict
from lexsig.workflows.options import checked_top, record_of, sorted_options
from lexsig.workflows.ordering import rank
from lexsig.workflows.pair_choice import PairChoice
from lexsig.workflows.pair_rows import PairJob, TableChoice
from lexsig.workflows.ranking import Ranking
from lexsig.workflows.scoring import Scoring
from lexsig.workflows.units import UnitChoice, choose_unit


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
    uses = uses_of(read, job, [word, other], context)
    tests = TableMethods(uses.rows)
    roles: dict[str, Any] = {"word": "word", "context": "context", "whole": whole}
    contrast = tests.contrast(*uses.words, **roles)
    tested = tests.context_test([uses.words], **roles, statistic=statistic, method=method, draws=draws, seed=seed)
    whole_table = tested.row(0, named=True)
    candidates = _contexts(contrast, uses, unit).with_family(family)

    place = "around" if choice.node is not None else uses.side
    first_size, second_size = contrast.select("n1", "n2").row(0)
    heading = f"{word} ({first_size:,}) against {other} ({second_size:,}), by the {len(contrast):,} words {place} them"
    null = functools.partial(tests.null_distribution, *uses.words, **roles, statistic=statistic, seed=seed)
    report = _report(uses, candidates, scoring, heading, _test_in_words(whole_table), checked_top(top))
    compared = {"words": uses.words, "context": uses.side, "statistic": statistic, "top": top}
    record = record_of("compare", source, job.given, scoring.record(candidates), compared)
    figure = functools.partial(figures.of_comparison, null)
    return Ranking(replace(report, figure=figure), record | {"whole_table": whole_table}, source, [files])


def _report(uses: Uses, of: Candidates, scoring: Scoring, heading: str, whole_table: str, top: int | None) -> Report:
    ranked = rank(of, scoring, None)
    table = ranked.table
    for measure in scoring.measures:
        if measure.is_test:
            table = FamilyMethods(table).adjust(measure.name, "holm", of.family.size)
    title = [
        heading,
        f"Read {uses.reading}",
        f"Whole table: {whole_table}",
        f"Contexts by {ranked_by(scoring, of)}; k1 counts {uses.words[0]} and k2 counts {uses.words[1]}",
    ]
    counted = f"The input was {uses.reading}. The comparison is of {heading}."
    remark = (
        "The whole table had the exact conditional test of Pedersen, Kayaalp and Bruce (1996), which takes tokens "
        f"as independent: {whole_table}. The contexts' own p-values take tokens as independent too, and were "
        "adjusted by Holm's method."
    )
    shown = [re.sub("_p$", "_adjusted_p", name) for name in scoring.shown(table)]
    return Report(
        title=[*title, *verdict(ranked, scoring, of)],
        method=method_paragraph(counted, ranked, scoring, of, remark),
        table=table[:top],
        shown=[uses.context_name, "k1", "k2", *shown],
        total_rows=ranked.rows,
    )


def _contexts(contrast: pl.DataFrame, uses: Uses, choice: UnitChoice) -> Candidates:
    documents = []
    if "doc" in uses.rows:
        documents = [uses.rows.filter(word=word)["doc"].n_unique() for word in uses.words]
    unit = choose_unit(choice, *documents)
    if unit.is_document:
        spread = context_samples(uses.rows, *uses.words).select("context", "docs1", "docs2", "design_effect")
        contrast = contrast.join(spread, on="context", how="left", maintain_order="left")
    table = contrast.rename({"context": uses.context_name})
    return Candidates(WholeTable(table), SAMPLE_COUNTS, [uses.context_name], Family.of(len(table)), unit)


def _test_in_words(test: dict[str, Any]) -> str:
    p = f"p {'≤' if test['at_floor'] else '='} {format_p(test['log10p'])}"
    sampling = f", {test['draws']:,} draws, ± {test['log10p_se']:.2g} in log10" if test["draws"] else ""
    return f"statistic {test['stat']:.5g}, {p} ({test['method']}{sampling})"
