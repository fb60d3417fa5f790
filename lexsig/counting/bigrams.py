"""Count adjacent words."""

import functools
from collections.abc import Iterator
from typing import Any, Literal, Unpack

import numpy as np
from numba import int8, int32, int64
from numpy.typing import NDArray

from lexsig.corpus.coded import Corpus
from lexsig.counting.buckets import Occurrences
from lexsig.counting.groups import Codes, Groups, Integers, overlapping
from lexsig.counting.options import Columns, Options, Shared, StopWords
from lexsig.counting.pair_counts import PairCounts, Sampler
from lexsig.counting.running_words import GAP, SKIPPED, RunningWords
from lexsig.counting.sample import Sample, check_punctuation
from lexsig.counting.sources import pair_table
from lexsig.numerics.jit import kernel, reads
from lexsig.search.tags import Tags, WordTags, tags_of_pair


def count_bigrams(
    tokens: Any,
    token: str = "token",
    doc: str | None = None,
    punctuation: Literal["break", "skip", "keep"] = "break",
    min_count: int = 1,
    min_docs: int = 0,
    *,
    by: Columns | None = None,
    pos: WordTags | None = None,
    collocate_pos: Tags | None = None,
    stopwords: StopWords | None = None,
    dispersion: bool = False,
    text: str | None = None,
) -> Any:
    """Count adjacent words: `w1`, `w2`, `f`, `f1`, `f2`, `N`, `family` and `docs`, sorted by word.

    A pair never spans a document, a sentence or a null token. The totals count pairs, not words.

    Args:
        tokens: A corpus, or anything that `load_corpus` reads. A Dask frame stays distributed.
        token: The column of words, such as "lemma".
        doc: The column that names the documents; by default `doc`, if it is there.
        punctuation: Whether it breaks a pair, is skipped over, or is kept as a word.
        min_count, min_docs: Leave out rarer pairs, after the totals are taken.
        by: Columns, of the documents or of the tokens, whose groups each get their own totals and family.
        pos: The parts of speech of the two words, as in ("ADJ", "NOUN"). Each is a tag, a list of tags, or None
            for any. One tag is for both words. The totals count only the pairs that fit.
        collocate_pos: The second word's tags. `pos` is then the first word's.
        stopwords: Words, or the name of a language, whose pairs get no row. They stay in the totals.
        dispersion: Add `design_effect` and `dp`, which say how unevenly the documents share each pair.
        text: The column of texts, if the frame has several that could be.

    >>> lexsig.count_bigrams(lexsig.tokenize("Red tape, red tape. Red wine")).rows()
    [('red', 'tape', 2, 3, 2, 3, 2, 1), ('red', 'wine', 1, 3, 1, 3, 2, 1)]
    """
    options = Options.of(by, stopwords, dispersion, min_count, min_docs)
    sampler = _sampler(token, punctuation, pos, collocate_pos)
    return pair_table(tokens, sampler, options, [pos, collocate_pos], token=token, doc=doc, text=text)


def bigram_counts(
    corpus: Corpus,
    *,
    token: str = "token",
    punctuation: str = "break",
    pos: WordTags | None = None,
    collocate_pos: Tags | None = None,
    **shared: Unpack[Shared],
) -> PairCounts:
    """`count_bigrams`, on codes."""
    return PairCounts.of(corpus, _sampler(token, punctuation, pos, collocate_pos), Options.of(**shared))


def _sampler(token: str, punctuation: str, pos: WordTags | None, collocate_pos: Tags | None) -> Sampler:
    check_punctuation(punctuation, "break", "skip", "keep")
    return functools.partial(_Bigrams, token=token, punctuation=punctuation, tags=tags_of_pair(pos, collocate_pos))


class _Bigrams(Sample):
    """A pair belongs to the block that has its second word."""

    def __init__(self, corpus: Corpus, groups: Groups, token: str, punctuation: str, tags: list[Tags | None]) -> None:
        super().__init__(corpus, groups, token)
        self._running = RunningWords(self.corpus, groups, token, punctuation, tags)

    def occurrences(self, block: range) -> Iterator[Occurrences]:
        block = self._running.with_context(block, words=1)
        _, sentence_edges = overlapping(self.corpus.sentence_starts, block)
        runs, run_edges = overlapping(self.groups.run_starts, block)
        gaps = np.zeros(len(block), np.int8)
        gaps[sentence_edges[:-1] - block.start] = GAP
        pairs = np.empty((3, len(block)), np.int32)
        units = self.groups.run_units[runs]
        found = _list_bigrams(gaps, *self._running.both_words(block), run_edges - block.start, units, *pairs)
        yield Occurrences(*pairs[:, :found])


@kernel(reads(int8), reads(int32), reads(int32), reads(int64), reads(int32), int32[::1], int32[::1], int32[::1])
def _list_bigrams(
    gaps: NDArray[np.int8],
    as_first: Codes,
    as_second: Codes,
    run_edges: Integers,
    run_units: Codes,
    first: Codes,
    second: Codes,
    unit: Codes,
) -> int:
    """Every candidate is written, and kept by moving on: branches on the text would be unpredictable.

    `gaps` has GAP, in which all bits are set, where a sentence starts.
    """
    found, previous = 0, GAP
    for run in range(len(run_units)):
        before = found
        for here in range(np.uint64(run_edges[run]), np.uint64(run_edges[run + 1])):
            previous |= gaps[here]
            word, next_previous = as_second[here], as_first[here]
            first[np.uint64(found)], second[np.uint64(found)] = previous, word
            found += previous | word >= 0
            previous += (next_previous - previous) * (next_previous != SKIPPED)
        unit[before:found].fill(run_units[run])
    return found
