"""A test for keywords that takes the document, not the token, as the unit."""

import math
import operator
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.kinds import same_kind
from lexsig.counting.keywords import with_sides, word_counts
from lexsig.counting.tokens import Tokens, frequent
from lexsig.documents.chernoff import log_tail_limits
from lexsig.documents.length_floors import log_floor
from lexsig.documents.reassigning import Reassignments
from lexsig.documents.residuals import Floats, Residuals

_MOST_ENUMERATED = 5_000
_ENOUGH_HITS = 100  # p is then known to about a tenth of itself
_FIRST_DRAWS = 1_024
_FEW_HITS = 10
_DRAWS_BUDGET = 3e10  # draws × counts


def document_test(
    tokens: Any,
    group: str,
    target: Any,
    reference: Any = None,
    token: str = "token",
    doc: str | None = None,
    count: str | None = None,
    punctuation: Literal["skip", "keep"] = "skip",
    min_count: int = 1,
    min_docs: int = 0,
    draws: int | None = None,
    seed: int = 0,
) -> Any:
    """Test whether each word's rate differs between two groups, by reassigning whole documents.

    Returns `token`, `family`, `document_test_stat` (a z-score, positive where the target's documents use
    the word more), and the two-sided `document_test_p` and `document_test_log10p`. Sampling stops early
    for a word that is plainly null. A p too small to sample is an upper limit.

    Args:
        tokens, group, target, reference, token, doc, count, punctuation, min_count, min_docs: As for
            `count_keywords`, which gives the same rows. Each document must lie in one group.
        draws: The most reassignments for one word. By default 100,000, and fewer for a large corpus.
        seed: The same seed gives the same result, whatever the order of rows or the number of threads.

    >>> texts = pl.DataFrame({"text": ["tax cut"] * 4 + ["tax war"] * 4, "era": ["new"] * 4 + ["old"] * 4})
    >>> result = lexsig.document_test(lexsig.tokenize(texts), "era", "new")
    >>> result.select("token", pl.col("document_test_p").round(4)).rows()
    [('cut', 0.0286), ('tax', 1.0), ('war', 0.0286)]
    """
    if draws is not None and operator.index(draws) < 1:
        raise ValueError(f"draws must be at least 1, not {draws}")
    source = Tokens(tokens, token)
    if not source.optional("doc", doc):
        raise ValueError(f"document_test needs the column that names the documents: pass doc=, one of {source.columns}")
    counts = word_counts(source, {"group": group, "document": doc or "doc"}, token, doc, count, punctuation)
    counts = with_sides(counts, group, target, reference)
    words = counts.group_by("token").agg(pl.sum("count", "missing", "docs")).sort("token")
    tested = words.filter(pl.col("count") > 0).select("token")
    stat, log_p = _test(*_scored(counts, tested), draws, operator.index(seed) % 2**63)
    results = tested.with_columns(stat=stat, log_p=log_p)
    words = words.join(results, on="token", how="left", maintain_order="left").with_columns(
        pl.when(pl.col("missing") == 0).then(pl.col("count", "stat", "log_p").fill_null(0)),
        family=pl.len().cast(pl.Int64),
    )
    table = frequent(words, pl.col("count"), min_count, min_docs).select(
        "token",
        "family",
        document_test_stat="stat",
        document_test_p=pl.col("log_p").exp(),
        document_test_log10p=pl.col("log_p") / math.log(10),
    )
    return same_kind(table, tokens)


def _scored(counts: pl.DataFrame, words: pl.DataFrame) -> tuple[Residuals, NDArray[np.bool_]]:
    """The scores, and whether each document is in the target."""
    counts = counts.filter(pl.col("count") > 0)
    documents = counts.select("document", "in_target").unique().sort("document")
    if documents["document"].has_nulls():
        raise ValueError("some words have a null document; drop those rows or name their documents")
    if len(shared := documents["document"].filter(documents["document"].is_duplicated())):
        raise ValueError(f"document {shared[0]!r} is in both groups; give each group's documents their own names")
    if documents["in_target"].n_unique() < 2:
        raise ValueError("the target and the reference each need a document with words in it")
    entries = (
        counts.join(words.with_row_index("row"), on="token")
        .join(documents.with_row_index("column"), on="document")
        .group_by(cell=pl.col("row").cast(pl.Int64) * documents.height + pl.col("column"))
        .agg(pl.col("count").sum().cast(pl.Float64))
        .sort("cell")
    )
    rows, columns = np.divmod(entries["cell"].to_numpy(), documents.height)
    return Residuals(rows, columns, entries["count"].to_numpy()), documents["in_target"].to_numpy()


def _test(scores: Residuals, in_target: NDArray[np.bool_], draws: int | None, seed: int) -> tuple[Floats, Floats]:
    """Each word's z-score, and the log of twice the tail on its side."""
    chosen, sums = int(in_target.sum()), scores.sums(in_target)
    fewer = min(chosen, len(in_target) - chosen)
    if fewer < 64 and math.comb(len(in_target), fewer) <= _MOST_ENUMERATED:
        every = Reassignments(scores, sums, chosen, enough=_MOST_ENUMERATED)
        every.enumerate()
        log_tail = np.log(every.hits / every.draws)
    else:
        affordable = int(np.clip(_DRAWS_BUDGET / len(scores.docs), 2_000, 100_000))
        log_tail = _sampled_log_tail(scores, sums, chosen, draws or affordable, seed)
    log_tail = np.maximum(log_tail, log_floor(scores, sums, in_target))
    log_p = np.where(sums == 0.0, 0.0, np.minimum(log_tail + math.log(2), 0.0))
    return sums / scores.deviations(chosen), log_p


def _sampled_log_tail(scores: Residuals, sums: Floats, chosen: int, draws: int, seed: int) -> Floats:
    """Besag and Clifford's (1991) sequential p-value, or an upper limit on the tail where that is less."""
    sampled = Reassignments(scores, sums, chosen, _ENOUGH_HITS)
    sampled.sample(np.arange(len(sums)), min(draws, _FIRST_DRAWS), seed)
    limits = np.zeros(len(sums))
    far = np.flatnonzero((sampled.hits < _FEW_HITS) & (sums != 0.0))
    limits[far] = log_tail_limits(scores, sums, chosen, far)
    sampled.sample(np.flatnonzero(limits > -math.log(draws)), draws - _FIRST_DRAWS, seed)
    unfinished = sampled.hits < _ENOUGH_HITS
    estimates = np.log((sampled.hits + unfinished) / (sampled.draws + unfinished))
    return np.asarray(np.minimum(estimates, limits))
