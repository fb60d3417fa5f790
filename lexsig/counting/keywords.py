"""Count words, and set two samples of them side by side."""

import os
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
import polars as pl

from lexsig.core.kinds import as_list, same_kind
from lexsig.counting import samples
from lexsig.counting.cut import Cut
from lexsig.counting.options import Columns, StopWords
from lexsig.counting.sides import sides_in
from lexsig.counting.word_counts import WordCounts, stacked
from lexsig.counting.word_sources import WordChoice, word_counts
from lexsig.schema.word_lists import word_list
from lexsig.search.tags import Tags

BOTH_COUNTS = pl.col("k1") + pl.col("k2")


def count_words(
    tokens: Any,
    by: Columns | None = None,
    token: str | None = None,
    doc: str | None = None,
    count: str | None = None,
    punctuation: Literal["skip", "keep"] = "skip",
    *,
    text: str | None = None,
    pos: Tags | None = None,
    stopwords: StopWords | None = None,
    dispersion: bool = False,
) -> Any:
    """A frequency list, commonest first: `token`, `count` and `docs`.

    Args:
        tokens: A corpus, anything that `load_corpus` reads, or a table of counts by document.
        by: Columns whose groups each get their own list. `["group", "doc"]` gives all that
            `count_keywords` and `document_test` need.
        token: The column of words, such as "lemma".
        doc, count, text: The columns of documents, counts and texts, where they do not have their usual names.
        punctuation: Whether it is left out, or is kept as a word.
        pos: Count only the words with this part of speech, or with one of these. "NN*" is any tag that starts so.
        stopwords: Words to leave out, or a language whose function words they are.
        dispersion: Add `design_effect` and `dp`, which say how unevenly the documents use each word.

    >>> lexsig.count_words(lexsig.tokenize(["To be, or not to be", "Be"])).rows()
    [('be', 3, 2), ('to', 2, 1), ('not', 1, 1), ('or', 1, 1)]
    """
    names = as_list(by)
    counts = word_counts(tokens, WordChoice(token, punctuation, pos, stopwords), names, doc, count, text)
    return same_kind(samples.frequency_lists(counts, names, dispersion), tokens)


def count_keywords(
    tokens: Any,
    group: str,
    target: Any = None,
    reference: Any = None,
    token: str | None = None,
    doc: str | None = None,
    count: str | None = None,
    punctuation: Literal["skip", "keep"] = "skip",
    min_count: int = 1,
    min_docs: int = 0,
    *,
    text: str | None = None,
    pos: Tags | None = None,
    stopwords: StopWords | None = None,
    dispersion: bool = False,
) -> Any:
    """Each word's count in a target and in the rest: `token`, `k1`, `n1`, `k2`, `n2`, `family`, `docs`.

    `k1` of the target's `n1` words, and `k2` of the reference's `n2`, are this one. `docs1` and `docs2`
    split `docs` likewise. `family` is the number of distinct words.

    Args:
        tokens: A corpus, anything that `load_corpus` reads, or a table of counts by document. The keys of a dict of
            corpus files are the column `group`.
        group: The column that tells the samples apart. Rows where it is null are left out.
        target, reference: A value of that column, or a list of them. By default the reference is the rest. With
            no target, each group's words are set against the rest, and `family` is the groups times the words.
        token: The column of words, such as "lemma".
        doc, count, text: The columns of documents, counts and texts, where they do not have their usual names.
        punctuation: Whether it is left out, or is kept as a word.
        min_count, min_docs: Leave out words that are rarer in both samples together, after the totals.
        pos, stopwords: As for `count_words`. They choose the rows and the family; `n1` and `n2` count all words.
        dispersion: Add `design_effect`, with which a bound holds across documents, and the target's `dp`.

    >>> words = pl.DataFrame({"token": ["tax", "cut", "tax", "war"], "year": [1981, 1981, 1981, 1942]})
    >>> lexsig.count_keywords(words, "year", 1981).rows()
    [('cut', 1, 3, 0, 1, 3), ('tax', 2, 3, 0, 1, 3), ('war', 0, 3, 1, 1, 3)]
    """
    if target is None and reference is not None:
        raise ValueError("reference= needs a target=; give neither to set every group against the rest")
    counts = word_counts(tokens, WordChoice(token, punctuation, pos, stopwords), [group], doc, count, text)
    if target is None:
        table = samples.each_group(counts, counts.documents[group].to_frame(), dispersion)
    else:
        table = samples.two_samples(counts, sides_in(counts, group, target, reference), dispersion)
    return same_kind(Cut(min_count, min_docs).apply(table, BOTH_COUNTS), tokens)


def compare_lists(
    target: Any,
    reference: Any,
    token: str | None = None,
    count: str | None = None,
    min_count: int = 1,
    *,
    size: int | None = None,
    reference_size: int | None = None,
    stopwords: StopWords | None = None,
    dispersion: bool = False,
) -> Any:
    """Two frequency lists side by side: `token`, `k1`, `n1`, `k2`, `n2` and `family`.

    Every entry counts, as it is spelt, and repeats are summed. A word that a whole list lacks has 0 there.
    A list whose size is more than its sum was cut, and a word that it lacks has a null count.

    Args:
        target, reference: Frames with a column of words and one of counts, as `read_counts` and
            `count_words` return them.
        token, count: The names of those columns, where they are not the usual ones.
        min_count: Leave out words that are rarer in both lists together, after the totals are taken.
        size, reference_size: The number of words in each list's corpus. By default it is the list's column `N`,
            or follows from its relative frequencies, or else is its sum.
        stopwords: As for `count_words`.
        dispersion: For whole lists by document: add the last five columns of `count_keywords`.

    >>> ours = pl.DataFrame({"token": ["tax", "cut"], "count": [2, 1]})
    >>> lexsig.compare_lists(ours, pl.DataFrame({"token": ["tax"], "count": [5]}), reference_size=50).rows()
    [('cut', 1, 3, None, 50, 2), ('tax', 2, 3, 5, 50, 2)]
    """
    lists = []
    for frame, stated in ((target, size), (reference, reference_size)):
        if isinstance(frame, str | os.PathLike | list | Mapping):
            raise TypeError(
                "compare_lists takes two frames: use lexsig.read_counts(path) for a word list, "
                "or lexsig.count_words(path) for a corpus"
            )
        lists.append(WordCounts.from_list(word_list(frame, token=token, count=count, size=stated)))
    counts = WordChoice(stopwords=stopwords).without_stopwords(stacked(*lists))
    if dispersion and not counts.has_documents:
        raise ValueError("dispersion=True needs two whole lists by document, as count_words(by='doc') makes them")
    table = samples.two_samples(counts, counts.documents["source"].to_numpy().astype(np.int32), dispersion)
    if not dispersion:
        table = table.drop("docs", "docs1", "docs2", strict=False)
    return same_kind(Cut(min_count).apply(table, BOTH_COUNTS), target)
