"""The occurrences behind a row of a count table: a word or phrase, a pair in a window, or a pair in a relation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexsig.corpus.coded import NO_VALUE, Corpus
from lexsig.search.cooccurring import in_one_sentence, near_each_other
from lexsig.search.dependencies import related
from lexsig.search.groups import separated
from lexsig.search.matching import Matches, find_each
from lexsig.search.queries import Verbatim, slots_of
from lexsig.search.tags import Tags, WordTags, has_tag, tags_of_pair
from lexsig.search.vocabulary import BLOCK_TOKENS, Positions, vocabulary_of
from lexsig.search.windows import Window, windows_around


@dataclass(frozen=True)
class Search:
    """The options that decide what a counter counts. By default, words are adjacent."""

    token: str | None = None
    punctuation: str = "break"  # within a phrase; a window has its own
    pos: WordTags | None = None
    window: Window | None = None
    collocate_pos: Tags | None = None
    relation: str | Sequence[str] | None = None
    cooccurring: bool = False  # pair each token with all in its own window or, with no window, by sentence

    @property
    def has_partners(self) -> bool:
        """Whether a row is a word and its partner, which may stand apart."""
        return self.window is not None or self.relation is not None or self.cooccurring


class Occurrences(NamedTuple):
    """An entry for each time that a row was counted."""

    matches: Matches  # the word or phrase, the node, or the head
    partners: Positions  # the collocate or the dependent; the match's own start if there is neither

    def take(self, chosen: NDArray[np.bool_] | Positions) -> "Occurrences":
        """Some of them, by a flag for each or by their places."""
        return Occurrences(self.matches.take(chosen), self.partners[chosen])

    def stretches(self) -> Matches:
        """From the first word of each pair to its last."""
        starts, stops = self.matches
        return Matches(np.minimum(starts, self.partners), np.maximum(stops, self.partners + 1))


def concatenated(parts: Sequence[Occurrences]) -> Occurrences:
    """The occurrences of several rows, one row's after another's."""
    starts, stops, partners = np.hstack(
        [np.empty((3, 0), np.int64), *([*part.matches, part.partners] for part in parts)]
    )
    return Occurrences(Matches(starts, stops), partners)


def occurrences(
    corpus: Corpus, search: Search, queries: Sequence[object], collocates: Sequence[object], by: Sequence[str]
) -> Iterator[Occurrences]:
    """For each query with its collocate, which adjacent words ignore. A dependent of None is any."""
    if search.relation is not None:
        return _in_relation(corpus, search, search.relation, queries, collocates)
    if search.cooccurring:
        return _cooccurring(corpus, search, queries, collocates, by)
    corpus = separated(corpus, by)
    if search.window is not None:
        return _in_windows(corpus, search, search.window, queries, collocates)
    pos = search.pos if search.collocate_pos is None else tags_of_pair(search.pos, search.collocate_pos)
    found = find_each(corpus, queries, search.token or "token", search.punctuation, pos)
    return (Occurrences(matches, matches.starts) for matches in found)


def _in_windows(
    corpus: Corpus, search: Search, window: Window, nodes: Sequence[object], collocates: Sequence[object]
) -> Iterator[Occurrences]:
    token, distinct = search.token or "token", list(dict.fromkeys(nodes))
    within_node = "keep" if window.punctuation == "keep" else "break"
    around = {}
    for node, matches in zip(distinct, find_each(corpus, distinct, token, within_node, search.pos), strict=True):
        neighbours = windows_around(corpus, matches, window, token)
        pairs = Occurrences(matches.take(neighbours.matches), neighbours.positions)
        if search.collocate_pos is not None:
            pairs = pairs.take(has_tag(corpus, search.collocate_pos)[corpus.layer("pos").codes[pairs.partners]])
        around[node] = pairs, vocabulary_of(corpus, token).numbers_at(pairs.partners)
    for node, collocate in zip(nodes, collocates, strict=True):
        pairs, numbers = around[node]
        yield pairs.take(np.isin(numbers, _one_word(corpus, collocate, token, window.punctuation)))


def _cooccurring(
    corpus: Corpus, search: Search, words: Sequence[object], others: Sequence[object], by: Sequence[str]
) -> Iterator[Occurrences]:
    token, punctuation = search.token or "token", search.window.punctuation if search.window else search.punctuation
    first_pos, second_pos = tags_of_pair(search.pos, search.collocate_pos)
    firsts = find_each(corpus, words, token, punctuation, first_pos)
    seconds = find_each(corpus, others, token, punctuation, second_pos)
    in_groups = separated(corpus, by)
    for first, second in zip(firsts, seconds, strict=True):
        if search.window is None:
            matches, partners = in_one_sentence(corpus, first, second.starts, by)
        else:
            matches, partners = near_each_other(in_groups, first, second.starts, search.window, token)
        yield Occurrences(first.take(matches), partners)


def _in_relation(
    corpus: Corpus,
    search: Search,
    relation: str | Sequence[str],
    heads: Sequence[object],
    dependents: Sequence[object],
) -> Iterator[Occurrences]:
    head_pos, dependent_pos = tags_of_pair(search.pos, search.collocate_pos)
    blocks = [range(0), *corpus.blocks(BLOCK_TOKENS)]
    places = np.concatenate([related(corpus, relation, head_pos, dependent_pos, block) for block in blocks])
    governors = places + corpus.dependency_heads()[places]
    pairs = Occurrences(Matches(governors, governors + 1), places)
    layers = [search.token] if search.token else [name for name in ("lemma", "token") if name in corpus.layers]
    first, second = _Words(corpus, layers, governors), _Words(corpus, layers, places)
    for head, dependent in zip(heads, dependents, strict=True):
        yield pairs.take(first.are(head) & second.are(dependent))


class _Words:
    """The words at some positions, each from the first layer that has a value there."""

    def __init__(self, corpus: Corpus, layers: Sequence[str], positions: Positions) -> None:
        self._corpus = corpus
        self._numbers = {}
        self._known = np.zeros(len(positions), np.bool_)
        for layer in layers:
            numbers = vocabulary_of(corpus, layer).numbers_at(positions)
            self._numbers[layer] = np.where(self._known, NO_VALUE, numbers)
            self._known |= numbers != NO_VALUE

    def are(self, word: object) -> NDArray[np.bool_]:
        if word is None:
            return self._known
        vocabularies = [vocabulary_of(self._corpus, layer) for layer in self._numbers]
        if isinstance(word, str) and any(len(vocabulary.exactly(word)) for vocabulary in vocabularies):
            word = Verbatim([word])  # so a token `*` is no wildcard among the lemmas
        fits = np.zeros_like(self._known)
        for layer, numbers in self._numbers.items():
            fits |= np.isin(numbers, _one_word(self._corpus, word, layer, "keep"))
        return fits


def _one_word(corpus: Corpus, word: object, token: str, punctuation: str) -> NDArray[np.int32]:
    """The values that a word or a wildcard stands for. No token is a phrase."""
    first, *others = slots_of(corpus, word, token, punctuation)
    return first[:0] if others else first
