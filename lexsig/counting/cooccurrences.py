"""Count all pairs of words that share a window, a sentence or a document."""

import functools
import operator
from typing import Any, Literal, Unpack

from lexsig.corpus.coded import Corpus
from lexsig.counting.baskets import Baskets
from lexsig.counting.options import Columns, Options, Shared, StopWords
from lexsig.counting.pair_counts import PairCounts, Sampler
from lexsig.counting.sample import check_punctuation
from lexsig.counting.sliding_windows import SlidingWindows
from lexsig.counting.sources import pair_table
from lexsig.search.tags import Tags, WordTags, tags_of_pair

_USUAL_WINDOW = 5


def count_cooccurrences(
    tokens: Any,
    window: int | None = None,
    *,
    within: Literal["sentence", "doc"] | None = None,
    token: str = "token",
    doc: str | None = None,
    punctuation: Literal["skip", "keep"] = "skip",
    min_count: int = 1,
    min_docs: int = 0,
    by: Columns | None = None,
    pos: WordTags | None = None,
    collocate_pos: Tags | None = None,
    stopwords: StopWords | None = None,
    dispersion: bool = False,
    text: str | None = None,
) -> Any:
    """Count all words that occur together: `w1`, `w2`, `f`, `f1`, `f2`, `N`, `family` and `docs`, in both orders.

    Args:
        tokens: A corpus, or anything that `load_corpus` reads. A Dask frame stays distributed.
        window: Count the pairs of tokens in a sentence that are at most so many words apart; 5 by default.
            The totals count those pairs.
        within: Count instead the sentences or documents that hold both of two different words. `f1` and `f2`
            count those that hold each, and `N` all of them.
        punctuation: Whether it is skipped over, or is kept as a word.
        token, doc, min_count, min_docs, by, pos, collocate_pos, stopwords, dispersion, text: As for `count_bigrams`.

    >>> baskets = [["tea", "milk"], ["tea", "milk", "tea"], ["tea"], ["jam"]]
    >>> lexsig.count_cooccurrences(baskets, within="doc").rows()
    [('milk', 'tea', 2, 2, 3, 4, 6, 2), ('tea', 'milk', 2, 3, 2, 4, 6, 2)]
    """
    sampler = _sampler(window, within, token, punctuation, tags_of_pair(pos, collocate_pos))
    options = Options.of(by, stopwords, dispersion, min_count, min_docs)
    return pair_table(tokens, sampler, options, [pos, collocate_pos], token=token, doc=doc, text=text)


def cooccurrence_counts(
    corpus: Corpus,
    window: int | None = None,
    *,
    within: str | None = None,
    token: str = "token",
    punctuation: str = "skip",
    pos: WordTags | None = None,
    collocate_pos: Tags | None = None,
    **shared: Unpack[Shared],
) -> PairCounts:
    """`count_cooccurrences`, on codes."""
    sampler = _sampler(window, within, token, punctuation, tags_of_pair(pos, collocate_pos))
    return PairCounts.of(corpus, sampler, Options.of(**shared))


def _sampler(window: int | None, within: str | None, token: str, punctuation: str, tags: list[Tags | None]) -> Sampler:
    check_punctuation(punctuation, "skip", "keep")
    if within is not None:
        if window is not None:
            raise ValueError("give window= or within=, but not both")
        if within not in ("sentence", "doc"):
            raise ValueError(f"within= must be 'sentence' or 'doc', not {within!r}")
        return functools.partial(Baskets, token=token, punctuation=punctuation, tags=tags, within=within)
    reach = _USUAL_WINDOW if window is None else operator.index(window)
    if reach < 1:
        raise ValueError(f"window= is a number of words, at least 1, not {window}")
    return functools.partial(SlidingWindows, token=token, punctuation=punctuation, tags=tags, reach=reach)
