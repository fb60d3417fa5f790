"""Rank the phrases of a corpus."""

import functools
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import polars as pl

from lexsig.core.options import checked_alpha
from lexsig.core.version import __version__
from lexsig.corpus import Corpus
from lexsig.counting.cut import Cut
from lexsig.phrasing.finding import Found, Search, find_phrases
from lexsig.phrasing.lengths import Lengths, checked_lengths
from lexsig.phrasing.merged_files import MergedFiles
from lexsig.phrasing.merging import Merger, check_separator
from lexsig.reports import Report
from lexsig.search import occurrences
from lexsig.search.examples import examples
from lexsig.workflows.inputs import Source, files_of, read_corpus_only
from lexsig.workflows.method import cut_in_words
from lexsig.workflows.options import checked_top, record_of, refuse_given, sorted_options
from lexsig.workflows.ranking import Ranking
from lexsig.workflows.units import Unit, UnitChoice, check_unit, unit_of_corpus

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DRAWN_ROWS = 20


def phrases(
    source: Source,
    n: Lengths = (2, 5),
    language: str | None = None,
    stopwords: str | Iterable[str] | None = None,
    alpha: float = 0.05,
    family: float | None = None,
    unit: UnitChoice = "auto",
    min_count: int = 2,
    min_docs: int = 0,
    top: int | None = None,
    *,
    merge_into: str | os.PathLike[str] | None = None,
    merge_with: str = "_",
    **options: Any,
) -> Ranking:
    """Find terms, names and other fixed phrases: `phrase`, `n`, `f`, `docs`, `odds_lower`, `score`, `significant`.

    `odds_lower` is the weakest link: the least bound on the odds ratio over the ways to cut the phrase in two.
    `score` ranks, by how much a phrase behaves like a term. Both are above 1 just where it is significant.

    Args:
        source: Anything that `load_corpus` reads.
        n: A number of words, or the least and the most.
        language, stopwords: The function words, which may stand inside a phrase but not at its edges: a language's,
            your own, or both. By default the tags tell them, or else the list of the language that fits best.
        alpha, family: The chance of any false link, and what it is divided by: by default, all possible links.
        unit: "document" makes the bounds hold for other texts, and "token" takes tokens as independent.
            "auto" is the first from 10 documents on.
        min_count, min_docs: Leave out rarer phrases.
        top: Keep so many rows.
        merge_into, merge_with: Write the text to this folder, with the words of all significant phrases joined so.
        options: Those of `load_corpus`, such as token="lemma".

    >>> texts = lexsig.datasets.state_of_the_union_texts()
    >>> lexsig.phrases(texts, n=4).table.select("phrase", "significant").row(0)
    ('state of the union', True)
    """
    reading, counts, of_measures = sorted_options("phrases", options)
    refuse_given(
        "does not apply to phrases, which are counted in a corpus", count=reading.count, **counts, **of_measures
    )
    lengths, alpha, top = checked_lengths(n, least=2), checked_alpha(alpha), checked_top(top)
    check_unit(unit)
    check_separator(merge_with)
    if isinstance(family, str) or not (family is None or family >= 1):
        raise ValueError(f"family= is a number of hypotheses, from 1 up, not {family!r}")
    files = files_of(source, reading)
    output = None if merge_into is None else MergedFiles.planned(merge_into, source, files)

    corpus, _ = read_corpus_only(files or source, reading.given())
    in_force = unit_of_corpus(unit, corpus)
    token, cut = reading.token or "token", Cut(min_count, min_docs)
    search = Search(lengths, cut, token, language, stopwords, in_force.is_document, alpha, family)
    found = find_phrases(corpus, search)

    report = _report(corpus, search, found, in_force, top)
    if output is not None:
        merger = Merger(found.table(found.significant)["phrase"], merge_with, reading.token)
        report.title.append(output.write(source, corpus, merger, reading.given()))
    chosen = {"n": [lengths[0], lengths[-1]], "lowercase": corpus.lowercase, "function_words": found.function_words}
    level = {"alpha": alpha, "family": found.family, "unit": in_force.name, "top": top}
    return Ranking(report, record_of("phrases", source, reading.given(), chosen, vars(cut), level), source, [files])


def _report(corpus: Corpus, search: Search, found: Found, unit: Unit, top: int | None) -> Report:
    table = found.table(top)
    shortest, longest = search.lengths[0], search.lengths[-1]
    words = f"{shortest} words" if shortest == longest else f"{shortest} to {longest} words"
    level = f"alpha {search.alpha:g} over a family of {found.family:,.0f}"
    layer = "" if search.token == "token" else f", by {search.token},"
    sentences = [
        f"The input was {corpus.reading}.",
        f"Phrases are runs of {words}{layer} with no punctuation, and no function word at either end.",
        f"Function words came from {found.function_words}.",
        f"Fragments of a longer phrase were left out.{cut_in_words(search.cut)}",
        "A phrase's odds_lower is the least exact lower bound on the odds ratio, over the ways to cut it in two.",
        f"It is significant where that exceeds 1 at {level}, by Bonferroni's correction;",
        f"{found.significant:,} of {len(found.rows):,} are.",
        "Those come first, ranked by a score of frequency, association and the words around them.",
        unit.sentence,
        f"Computed with lexsig {__version__}; nothing is random.",
    ]
    return Report(
        title=[
            f"{len(found.rows):,} phrases of {words}, ranked by score",
            f"Read {corpus.reading}; function words from {found.function_words}",
            f"{found.significant:,} significant by odds_lower at {level}, {unit.phrase}",
        ],
        method=" ".join(sentences),
        table=table,
        shown=[name for name in table.columns if name not in ("design_effect", "significant")],
        total_rows=len(found.rows),
        figure=functools.partial(_figure, table, top or _DRAWN_ROWS),
        examples=functools.partial(examples, corpus, words=["phrase"], search=occurrences.Search(search.token)),
    )


def _figure(table: pl.DataFrame, rows: int) -> "Axes":
    from lexsig import plot

    return plot.phrases(table, top=rows)
