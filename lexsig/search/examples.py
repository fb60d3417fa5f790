"""A few lines of text for each row of a ranking."""

import itertools
from collections.abc import Sequence

import numpy as np
import polars as pl

from lexsig.corpus.coded import Corpus
from lexsig.search.groups import in_group
from lexsig.search.lines import lines_of
from lexsig.search.matching import documents_of
from lexsig.search.occurrences import Occurrences, Search, concatenated, occurrences
from lexsig.search.queries import Verbatim
from lexsig.search.vocabulary import Positions

LINES = 5
CONTEXT_WORDS = 8


def examples(
    corpus: Corpus, rows: pl.DataFrame, words: Sequence[str], search: Search, by: Sequence[str] = ()
) -> list[pl.DataFrame]:
    """For each row, some of its lines, from as many documents as can be. A pair's `match` runs from word to word.

    Args:
        words: The rows' columns of words: one that holds a word or a phrase, or the two of a pair.
        by: Columns of the rows that name each one's group.
    """
    spelt = rows.select(rows.get_column(name) for name in words).rows()
    is_adjacent = len(words) > 1 and not search.has_partners
    queries = [Verbatim(row) if is_adjacent else row[0] for row in spelt]
    partners = [Verbatim(row[-1:]) for row in spelt]
    chosen = []
    for row, found in enumerate(occurrences(corpus, search, queries, partners, by)):
        if by:
            group = [rows.get_column(name)[row] for name in by]
            found = found.take(in_group(corpus, by, group, found.partners))
        chosen.append(found.take(_spread(corpus, found)))
    lines = lines_of(corpus, concatenated(chosen).stretches(), CONTEXT_WORDS, CONTEXT_WORDS)
    edges = np.cumsum([0, *(len(found.partners) for found in chosen)]).tolist()
    return [lines[start:stop] for start, stop in itertools.pairwise(edges)]


def _spread(corpus: Corpus, found: Occurrences) -> Positions:
    """The first occurrence in each of some evenly spaced documents, and others if there are too few documents."""
    is_first = np.diff(documents_of(corpus, found.partners), prepend=-1) != 0
    firsts = _evenly(np.flatnonzero(is_first), LINES)
    others = _evenly(np.flatnonzero(~is_first), LINES - len(firsts))
    return np.sort(np.concatenate([firsts, others]))


def _evenly(places: Positions, most: int) -> Positions:
    if len(places) <= most:
        return places
    return places[(2 * np.arange(most) + 1) * len(places) // max(2 * most, 1)]
