"""Words and phrases by document, for keywords."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.coded import Corpus, Layer
from lexsig.corpus.layers import layer_of
from lexsig.counting.cut import Cut
from lexsig.counting.word_counts import WordCounts
from lexsig.counting.word_sources import WordChoice, corpus_words
from lexsig.phrasing.finding import Search, find_phrases
from lexsig.phrasing.lengths import Lengths, checked_lengths
from lexsig.phrasing.spans import occurrences
from lexsig.phrasing.stream import values_by_code, word_stream


def words_and_phrases(
    corpora: Sequence[Corpus], n: Lengths, choice: WordChoice, language: str | None = None
) -> tuple[list[WordCounts], str]:
    """Each corpus's counts of words, if `n` starts at 1, and of phrases; and a sentence that says which phrases.

    The phrases are chosen from all the corpora together, blind to which side a document is on, and then counted in
    full. So their number is a valid family. A document's length is its number of words.
    """
    lengths = checked_lengths(n)
    counts = [corpus_words(corpus, choice) for corpus in corpora]
    if lengths[-1] == 1:
        return counts, ""
    if choice.pos is not None:
        raise ValueError("pos= chooses single words, so it does not go with the phrases of n=")
    token = choice.token or "token"
    search = Search(range(max(lengths[0], 2), lengths.stop), Cut(min_count=2), token, language, choice.stopwords)
    found = find_phrases(_end_to_end(corpora, token), search)
    phrases = found.table()["phrase"]
    if lengths[0] > 1:
        counts = [words.only(np.zeros(len(words.words), np.bool_)) for words in counts]
    note = (
        f"Phrases of {search.lengths[0]} to {lengths[-1]} words were counted too, if they occur twice in all, are no "
        f"fragments, and neither start nor end with a function word (from {found.function_words})."
    )
    return [_with_phrases(words, corpus, token, phrases) for words, corpus in zip(counts, corpora, strict=True)], note


def _with_phrases(words: WordCounts, corpus: Corpus, token: str, phrases: pl.Series) -> WordCounts:
    stream = word_stream(corpus, token)
    found = occurrences(stream.words, stream.values, phrases)
    seen, numbers = np.unique(found.rows[found.ranks], return_inverse=True)
    documents = np.searchsorted(stream.run_starts, found.places, side="right") - 1
    return WordCounts.from_arrays(
        pl.concat([words.words.cast(pl.String), phrases.gather(seen)]),
        words.documents,
        np.concatenate([words.entries.words(), len(words.words) + numbers]),
        np.concatenate([words.entries.docs, documents]),
        np.concatenate([words.entries.counts, np.ones(len(numbers))]),
        words.lengths,
        words.has_documents,
    )


def _end_to_end(corpora: Sequence[Corpus], token: str) -> Corpus:
    """One corpus with no documents, and only the layers that finding phrases reads."""
    if len(corpora) == 1:
        return corpora[0]
    names = [token, "pos"] if all("pos" in corpus.layers for corpus in corpora) else [token]
    starts = np.cumsum([0, *map(len, corpora)])
    sentences = [corpus.sentence_starts[:-1] + start for corpus, start in zip(corpora, starts[:-1], strict=True)]
    return replace(
        corpora[0],
        layers={name: _joint_layer([corpus.layer(name) for corpus in corpora]) for name in names},
        sentence_starts=np.concatenate([*sentences, starts[-1:]]),
        document_starts=starts[[0, -1]],
        documents=pl.DataFrame({"doc": [0]}),
        has_documents=False,
    )


def _joint_layer(layers: Sequence[Layer]) -> Layer:
    codes: list[NDArray[np.int32]] = []
    spellings: list[pl.Series] = []
    for layer in layers:
        codes.append(layer.codes + np.int32(sum(map(len, spellings))))
        spellings.append(values_by_code(layer).cast(pl.String))
    return layer_of(np.concatenate(codes), pl.concat(spellings), None)
