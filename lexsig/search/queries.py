"""From what a user types to the values that each word of a match may have."""

from collections.abc import Sequence
from typing import NamedTuple

from lexsig.corpus import tokenize
from lexsig.corpus.coded import Corpus
from lexsig.search.vocabulary import WILDCARD, Numbers, Vocabulary, vocabulary_of


class Verbatim(NamedTuple):
    """A phrase whose words are spelt as the corpus has them, as in a row of a count table. None is a pattern."""

    words: Sequence[object]


def slots_of(corpus: Corpus, query: object, token: str, punctuation: str) -> list[Numbers]:
    """For each word of the query, the numbers of the values that it stands for. There is at least one slot."""
    vocabulary = vocabulary_of(corpus, token)
    if isinstance(query, Verbatim):
        return [vocabulary.exactly(word) for word in query.words]
    if not isinstance(query, str):
        return [vocabulary.exactly(query)]
    whole = _literally(corpus, vocabulary, query)
    if len(whole) or not query.split():
        return [whole]
    return [slot for word in query.split() for slot in _slots_of_word(corpus, vocabulary, word, punctuation)]


def _literally(corpus: Corpus, vocabulary: Vocabulary, word: str) -> Numbers:
    as_typed = vocabulary.exactly(word)
    return as_typed if len(as_typed) else vocabulary.exactly(corpus.spelt(word))


def _slots_of_word(corpus: Corpus, vocabulary: Vocabulary, word: str, punctuation: str) -> list[Numbers]:
    """The slots of a run of characters with no space in it."""
    keeps_punctuation = punctuation == "keep"
    literal = _literally(corpus, vocabulary, word)
    means_any_word = word == WILDCARD and not keeps_punctuation
    if len(literal) and not means_any_word:
        return [literal]
    if WILDCARD in word:
        fitting = vocabulary.fitting(corpus.spelt(word))
        return [fitting if keeps_punctuation else fitting[vocabulary.is_word[fitting]]]
    if word.isascii() and word.isalnum():
        return [literal]
    # What is typed as one word may be several tokens, as 中国 is.
    parts = tokenize(word, lowercase=False)["token"]
    return [_literally(corpus, vocabulary, part) for part in parts] or [literal]
