"""Pair up the occurrences of two words, as `count_cooccurrences` does."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexsig.corpus.coded import Corpus
from lexsig.search.groups import column_at
from lexsig.search.matching import Matches, sentences_of
from lexsig.search.vocabulary import Positions, vocabulary_of
from lexsig.search.windows import Window, reach, skipped_codes


def near_each_other(
    corpus: Corpus, firsts: Matches, seconds: Positions, window: Window, token: str
) -> tuple[Positions, Positions]:
    """Every first with every second in its own window: the match's number, and the second's position."""
    vocabulary, sentences = vocabulary_of(corpus, token), sentences_of(corpus, firsts.starts)
    is_skipped = skipped_codes(vocabulary, window)
    starts = reach(vocabulary.codes, is_skipped, firsts.starts, sentences.starts, window.left, direction=-1)
    stops = reach(vocabulary.codes, is_skipped, firsts.stops, sentences.stops, window.right, direction=1)
    earliest = np.searchsorted(seconds, starts)
    counts = np.searchsorted(seconds, stops) - earliest
    matches = np.repeat(np.arange(len(counts), dtype=np.int64), counts)
    partners = seconds[np.arange(len(matches)) + (earliest - (np.cumsum(counts) - counts))[matches]]
    is_other = (partners < firsts.starts[matches]) | (partners >= firsts.stops[matches])
    return matches[is_other], partners[is_other]


def in_one_sentence(
    corpus: Corpus, firsts: Matches, seconds: Positions, by: Sequence[str]
) -> tuple[Positions, Positions]:
    """The same for each sentence that has both within one group, from its earliest occurrence of each."""
    positions = np.concatenate([firsts.starts, seconds])
    keys = [pl.Series(sentences_of(corpus, positions).starts), *(column_at(corpus, name, positions) for name in by)]
    units = pl.DataFrame({f"key{place}": key for place, key in enumerate(keys)}).to_struct().rank("dense").to_numpy()
    count = len(firsts.starts)
    _, matches, places = np.intersect1d(units[:count], units[count:], return_indices=True)
    return matches.astype(np.int64), seconds[places]
