"""A test for keywords that takes the document, not the token, as the unit."""

import math
import operator
import warnings
from typing import Any, Literal, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.kinds import same_kind
from lexsig.corpus.arrays import starts_of
from lexsig.counting.cut import Cut
from lexsig.counting.options import StopWords
from lexsig.counting.samples import two_samples
from lexsig.counting.sides import TARGET, sides_in, whole_documents
from lexsig.counting.word_counts import WordCounts
from lexsig.counting.word_sources import WordChoice, word_counts
from lexsig.documents.entries import LEFT_OUT, Entries, Floats, Numbers
from lexsig.documents.permutation import least_log_p, permutation_test
from lexsig.search.tags import Tags


class DocumentTest(NamedTuple):
    """The test's result."""

    table: pl.DataFrame  # the rows of `two_samples`, with the columns of `document_test`
    caveat: str | None  # a sentence, if the groups are too small for any of these words to be significant


def document_test(
    tokens: Any,
    group: str,
    target: Any,
    reference: Any = None,
    token: str | None = None,
    doc: str | None = None,
    count: str | None = None,
    punctuation: Literal["skip", "keep"] = "skip",
    min_count: int = 1,
    min_docs: int = 0,
    draws: int | None = None,
    seed: int = 0,
    *,
    text: str | None = None,
    pos: Tags | None = None,
    stopwords: StopWords | None = None,
) -> Any:
    """Test whether each word's rate differs between two groups, by reassigning whole documents.

    Returns `token`, `family`, `document_test_stat` (a z-score, positive where the target's documents use
    the word more), and the two-sided `document_test_p` and `document_test_log10p`. Sampling stops early
    for a word that is plainly null. A p too small to sample is an upper limit, and `document_test_is_limit` marks it.
    There is a warning if the groups have too few documents for any word to be significant.

    Args:
        tokens, group, target, reference, token, doc, count, punctuation, min_count, min_docs, text, pos, stopwords:
            As for `count_keywords`, which gives the same rows. Each document must lie in one group.
        draws: The most reassignments for one word. By default 100,000, and fewer for a large corpus.
        seed: The same seed gives the same result, whatever the order of rows or the number of threads.

    >>> texts = pl.DataFrame({"text": ["tax cut"] * 4 + ["tax war"] * 4, "era": ["new"] * 4 + ["old"] * 4})
    >>> result = lexsig.document_test(texts, "era", "new")
    >>> result.select("token", pl.col("document_test_p").round(4)).rows()
    [('cut', 0.0286), ('tax', 1.0), ('war', 0.0286)]
    """
    counts = word_counts(tokens, WordChoice(token, punctuation, pos, stopwords), [group], doc, count, text)
    if not counts.has_documents:
        raise ValueError("document_test needs the column that names the documents: pass doc=")
    counts, sides = whole_documents(counts, sides_in(counts, group, target, reference))
    _require_separate(counts.documents["doc"].filter(sides != LEFT_OUT))
    tested = run_document_test(counts, sides, draws, seed)
    if tested.caveat:
        warnings.warn(tested.caveat, stacklevel=2)
    found = two_samples(counts, sides).select("docs", total=pl.col("k1") + pl.col("k2"))
    table = Cut(min_count, min_docs).apply(tested.table.hstack(found), "total")
    return same_kind(table.drop(found.columns), tokens)


def run_document_test(
    counts: WordCounts, sides: NDArray[Any], draws: int | None = None, seed: int = 0, alpha: float = 0.05
) -> DocumentTest:
    """The test of the target's documents against the reference's. `alpha` serves the caveat only."""
    if draws is not None and operator.index(draws) < 1:
        raise ValueError(f"draws must be at least 1, not {draws}")
    counts, sides = whole_documents(counts, sides)
    # In order of name, so that the draws do not depend on the order of the input.
    documents = counts.documents.select("doc", side=sides).with_row_index().sort("doc", "side")
    order = documents["index"].to_numpy()
    order = order[(sides[order] != LEFT_OUT) & (counts.lengths[order] > 0)]
    in_target = sides[order] == TARGET
    if in_target.all() or not in_target.any():
        raise ValueError("the target and the reference each need a document with words in it")

    rows = two_samples(counts, sides)
    entries, is_used = _in_documents(counts, order)
    outcome = permutation_test(entries, counts.lengths[order], in_target, draws, operator.index(seed) % 2**63)
    results = pl.DataFrame({"token": counts.words.filter(is_used), **outcome._asdict()})
    rows = rows.join(results, on="token", how="left", maintain_order="left")
    is_known = (pl.col("k1") + pl.col("k2")).is_not_null()
    log_p = pl.when(is_known).then(pl.col("log_p").fill_null(0.0))
    table = rows.select(
        "token",
        "family",
        document_test_stat=pl.when(is_known).then(pl.col("z_scores").fill_null(0.0)),
        document_test_p=log_p.exp(),
        document_test_log10p=log_p / math.log(10),
        document_test_is_limit=pl.when(is_known).then(pl.col("is_limit").fill_null(False)),
    )
    sizes = int(in_target.sum()), int((~in_target).sum())
    return DocumentTest(table, _caveat(outcome.log_p, *sizes, table.height, alpha))


def _require_separate(names: pl.Series) -> None:
    if names.has_nulls():
        raise ValueError("some words have a null document; drop those rows or name their documents")
    if len(shared := names.filter(names.is_duplicated())):
        raise ValueError(f"document {shared[0]!r} is in both groups; give each group's documents their own names")


def _in_documents(counts: WordCounts, order: NDArray[Any]) -> tuple[Entries, NDArray[np.bool_]]:
    """The counts above 0 in these documents, which are numbered anew, and whether each word has any."""
    numbers: Numbers = np.full(len(counts.lengths), LEFT_OUT, np.int32)
    numbers[order] = np.arange(len(order))
    docs, values, sizes = numbers[counts.entries.docs], counts.entries.counts, np.diff(counts.entries.starts)
    kept = (docs != LEFT_OUT) & (values > 0)
    if not kept.all():
        sizes = np.bincount(counts.entries.words()[kept], minlength=len(sizes))
        docs, values = docs[kept], values[kept]
    return Entries(starts_of(sizes[sizes > 0]), docs, values), sizes > 0


def _caveat(log_p: Floats, first: int, second: int, family: int, alpha: float) -> str | None:
    """Say so if a lone keyword could not be significant, and no set of them is, by Benjamini and Hochberg's rule."""
    least = math.exp(least_log_p(first, second))
    if least * family <= alpha or (np.exp(np.sort(log_p)) * family <= alpha * np.arange(1, len(log_p) + 1)).any():
        return None
    return (
        f"The document test cannot find a keyword with so few documents: {first:,} against {second:,} allow no p "
        f"below {least:.2g}, and one word among {family:,} would need {alpha / family:.2g}."
    )
