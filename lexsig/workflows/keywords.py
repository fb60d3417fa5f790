"""Rank the words of one sample against another."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import polars as pl

from lexsig.core.kinds import as_list
from lexsig.counting.cut import Cut
from lexsig.counting.document_test import run_document_test
from lexsig.counting.samples import each_group, two_samples
from lexsig.counting.sides import documents_by_side
from lexsig.documents.entries import Numbers
from lexsig.frames.family_methods import FamilyMethods
from lexsig.reports import Report
from lexsig.schema.families import Family, stated_family
from lexsig.search.examples import examples
from lexsig.search.occurrences import Search
from lexsig.search.tags import Tags
from lexsig.workflows import figures
from lexsig.workflows.candidates import SAMPLE_COUNTS, Candidates, WholeTable
from lexsig.workflows.inputs import Source
from lexsig.workflows.keyword_rows import Samples, WordJob
from lexsig.workflows.method import cut_in_words, method_paragraph, ranked_by, verdict
from lexsig.workflows.options import checked_top, record_of, refuse_given, sorted_options
from lexsig.workflows.ordering import rank
from lexsig.workflows.ranking import Ranking
from lexsig.workflows.scoring import Scoring
from lexsig.workflows.units import LEAST_ON_A_SIDE, Unit, UnitChoice, check_unit, choose_unit, unit_of_groups


class _Counted(NamedTuple):
    table: pl.DataFrame
    unit: Unit
    heading: str
    remarks: list[str]  # on the document test


def keywords(
    source: Source,
    reference: Any = None,
    by: str | Sequence[str] | None = None,
    target: Any = None,
    measures: str | Sequence[str] | None = None,
    alpha: float = 0.05,
    family: float | str | None = None,
    unit: UnitChoice = "auto",
    min_count: int = 0,
    min_docs: int = 0,
    top: int | None = None,
    *,
    n: int | tuple[int, int] = 1,
    language: str | None = None,
    pos: Tags | None = None,
    stopwords: str | Iterable[str] | None = None,
    size: int | None = None,
    reference_size: int | None = None,
    whole: bool = False,
    seed: int = 0,
    **options: Any,
) -> Ranking:
    """Rank words by `log_ratio_lower`, a lower bound on log2 of their rate in the target over that in the reference.

    Args:
        source: Anything that `load_corpus` reads, or a word list or its file. Without `by`, it is the target.
        reference: A second source; files that are in both count for the target alone. With `by`, the
            reference's values of that column; by default, all others.
        by, target: A column of groups, and the target's value or values. With no target, every group is set
            against the rest, and the family covers them all.
        measures, alpha, family, top: As for `collocations`. The family is by default the vocabulary.
        unit: As for `collocations`. "auto" takes documents from 5 on each side.
        min_count, min_docs: Leave out words that are rarer in the target, after the totals are taken.
        n, language: With n=(1, 3), phrases of up to three words are ranked beside the words. See `phrases`.
        pos, stopwords: Only words with these tags; and words, or a language's function words, to leave out.
        size, reference_size: The number of words in the corpus of a list that was cut.
        whole: Take a list as whole, although it has no count of 1.
        seed: For the document test, which stands beside the bound where both sides have several documents.
        options: Those of `load_corpus`, a list's `count`, and those of the measures.

    >>> texts = lexsig.datasets.state_of_the_union_texts()
    >>> lexsig.keywords(texts, by="year", target=range(1961, 2100)).table.filter(token="nuclear")["significant"][0]
    True
    """
    shared = sorted_options("keywords", options)
    refuse_given("is not an option of keywords", **shared.counts)
    scoring = Scoring.checked(measures, ["log_ratio_lower"], alpha, shared.of_measures).with_seed(seed)
    job = WordJob(shared.reading, n, language, pos, stopwords, size, reference_size, whole)
    top, cut = checked_top(top), Cut(min_count, min_docs)
    check_unit(unit)

    samples = _samples(job, source, reference, as_list(by), target)
    if samples.sides is None:
        counted = _every_group(samples, unit)
    else:
        counted = _two_sides(samples, samples.sides, unit, alpha, seed)
    kept = cut.apply(counted.table, "k1", docs="docs1")
    vocabulary = stated_family(counted.table, None) or Family.of(1)
    groups = samples.by if samples.sides is None else ()
    candidates = Candidates(WholeTable(kept), SAMPLE_COUNTS, ["token"], vocabulary, counted.unit, groups)
    candidates = candidates.with_family(family)
    ranked = rank(candidates, scoring, top)

    described = f"The input was {samples.reading}. The comparison is of {counted.heading}{job.limits}. {samples.remark}"
    title = [f"{counted.heading}, ranked by {ranked_by(scoring, candidates)}", f"Read {samples.reading}"]
    remarks = [f"{remark}." for remark in counted.remarks]
    report = Report(
        title=[*title, *verdict(ranked, scoring, candidates), *counted.remarks],
        method=method_paragraph(described.rstrip() + cut_in_words(cut), ranked, scoring, candidates, *remarks),
        table=ranked.table,
        shown=_shown(ranked.table, groups, scoring),
        total_rows=ranked.rows,
        figure=functools.partial(figures.of_keywords, candidates, scoring),
        examples=_examples(samples, job),
        groups=list(groups),
    )
    sides = {"by": by, "target": target, "reference": reference, "top": top}
    record = record_of("keywords", source, sides, job.given, vars(cut), scoring.record(candidates))
    return Ranking(report, record, source, samples.files)


def _samples(job: WordJob, source: Source, reference: Any, by: list[str], target: Any) -> Samples:
    if by and target is None and reference is not None:
        raise ValueError("with by=, reference= is a value of that column, and needs a target=")
    if by:
        return job.of_groups(source, by, target, reference)
    refuse_given("is a value of the column that by= names", target=target)
    if reference is None:
        raise ValueError("give a reference to set the target against, or a column of groups with by=")
    return job.of_two_sources(source, reference)


def _two_sides(samples: Samples, sides: Numbers, choice: UnitChoice, alpha: float, seed: int) -> _Counted:
    counts = samples.counts
    ours, theirs = documents_by_side(counts, sides)
    unit = choose_unit(choice, ours, theirs) if counts.has_documents else choose_unit(choice)
    table = two_samples(counts, sides, dispersion=unit.is_document)
    first, second = table.select("n1", "n2").row(0) if len(table) else (0, 0)
    heading = f"{first:,} words against {second:,}"
    if min(ours, theirs) < 2:
        return _Counted(table, unit, heading, [])
    tested, caveat = run_document_test(counts, sides, seed=seed, alpha=alpha)
    table = FamilyMethods(table.hstack(tested.select("^document_test.*$"))).adjust("document_test")
    remark = f"Document test: {ours:,} documents against {theirs:,}, adjusted by Benjamini-Hochberg"
    return _Counted(table, unit, heading, [remark, *([caveat.rstrip(".")] if caveat else [])])


def _every_group(samples: Samples, choice: UnitChoice) -> _Counted:
    """Each group has the unit that it would have as the target."""
    counts, by = samples.counts, list(samples.by)
    documents = counts.documents.filter(counts.lengths > 0).drop_nulls(by)
    sizes = documents.group_by(by).agg(pl.col("doc").n_unique().alias("lexsig size"))["lexsig size"].to_list()
    unit = unit_of_groups(choice, sizes) if counts.has_documents else choose_unit(choice)
    least = LEAST_ON_A_SIDE if choice == "auto" else 0
    table = each_group(counts, counts.documents.select(by), unit.is_document, least)
    return _Counted(table, unit, f"{len(sizes):,} groups by {' and '.join(by)}, each against the rest", [])


def _shown(table: pl.DataFrame, groups: Sequence[str], scoring: Scoring) -> list[str]:
    wanted = [*groups, "token", "k1", "k2", "docs1", "docs2", *scoring.shown(table), "document_test_adjusted_p"]
    return [name for name in wanted if name in table]


def _examples(samples: Samples, job: WordJob) -> Callable[[pl.DataFrame], list[pl.DataFrame]] | None:
    """Lines from the target's texts, or from all texts where the target is several groups."""
    if samples.corpus is None:
        return None
    search = Search(job.reading.token, pos=job.pos)
    lines_of = functools.partial(examples, samples.corpus, words=["token"], search=search)
    if samples.target is None:
        return functools.partial(lines_of, by=samples.by)
    values = samples.target if isinstance(samples.target, list | tuple) else [samples.target]
    if len(values) > 1 or not isinstance(values[0], str | int):
        return lines_of
    in_target = pl.lit(values[0]).alias(samples.by[0])
    return lambda rows: lines_of(rows.with_columns(in_target), by=samples.by)
