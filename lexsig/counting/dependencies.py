"""Count words that are joined by a dependency."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Unpack

import numpy as np

from lexsig.corpus.coded import NO_VALUE, Corpus, Layer
from lexsig.counting.buckets import Occurrences
from lexsig.counting.groups import Codes, Groups, Integers
from lexsig.counting.numbering import joint_vocabulary, renumbered
from lexsig.counting.options import Columns, Options, Shared, StopWords
from lexsig.counting.pair_counts import PairCounts, Sampler
from lexsig.counting.sample import Sample
from lexsig.counting.sources import pair_table
from lexsig.search.dependencies import related
from lexsig.search.tags import Tags, WordTags, tags_of_pair


def count_dependencies(
    tokens: Any,
    relation: str | Sequence[str] = "obj",
    head_pos: Tags | None = None,
    dependent_pos: Tags | None = None,
    token: str | None = None,
    doc: str | None = None,
    min_count: int = 1,
    min_docs: int = 0,
    *,
    by: Columns | None = None,
    pos: WordTags | None = None,
    collocate_pos: Tags | None = None,
    stopwords: StopWords | None = None,
    dispersion: bool = False,
) -> Any:
    """Count the pairs in a relation: `head`, `dependent`, `f`, `f1`, `f2`, `N`, `family` and `docs`.

    Args:
        tokens: A token table with `relation` and `head`, CoNLL-U files, or spaCy's Docs. `head` refers to the
            column `id` or, without that, to a word's place in its sentence, from 1.
        relation: One or more relations. "obj" takes in its subtypes, such as "obj:lvc".
        head_pos, dependent_pos: The values of `pos` to keep, such as "VERB".
        token: The column of words; by default `lemma`, and `token` for a word that has none.
        doc: The column that names the documents; by default `doc`, if it is there.
        min_count, min_docs: Leave out rarer pairs, after the totals are taken.
        by: As for `count_bigrams`. A pair is in its dependent's group, so `by="relation"` keeps relations apart.
        pos, collocate_pos, stopwords, dispersion: As for `count_bigrams`, with the head as the first word.

    >>> tree = {"lemma": ["we", "pay", "tax"], "head": [2, 0, 2], "relation": ["nsubj", "root", "obj"]}
    >>> lexsig.count_dependencies(pl.DataFrame(tree)).rows()
    [('pay', 'tax', 1, 1, 1, 1, 1)]
    """
    sampler = _sampler(token, _Link(relation, head_pos, dependent_pos), pos, collocate_pos)
    options = Options.of(by, stopwords, dispersion, min_count, min_docs)
    return pair_table(tokens, sampler, options, ["relation"], token=token, doc=doc)


def dependency_counts(
    corpus: Corpus,
    relation: str | Sequence[str] = "obj",
    *,
    head_pos: Tags | None = None,
    dependent_pos: Tags | None = None,
    token: str | None = None,
    pos: WordTags | None = None,
    collocate_pos: Tags | None = None,
    **shared: Unpack[Shared],
) -> PairCounts:
    """`count_dependencies`, on codes."""
    sampler = _sampler(token, _Link(relation, head_pos, dependent_pos), pos, collocate_pos)
    return PairCounts.of(corpus, sampler, Options.of(**shared))


class _Link(NamedTuple):
    relation: str | Sequence[str]
    head_pos: Tags | None
    dependent_pos: Tags | None


def _sampler(token: str | None, link: _Link, pos: WordTags | None, collocate_pos: Tags | None) -> Sampler:
    if pos is not None or collocate_pos is not None:
        if link.head_pos is not None or link.dependent_pos is not None:
            raise ValueError("give pos= and collocate_pos=, or head_pos= and dependent_pos=, but not both")
        link = _Link(link.relation, *tags_of_pair(pos, collocate_pos))
    return functools.partial(_Dependencies, token=token, link=link)


class _Dependencies(Sample):
    """A pair belongs to the block, and to the group, that has its dependent."""

    names = ("head", "dependent")

    def __init__(self, corpus: Corpus, groups: Groups, token: str | None, link: _Link) -> None:
        related(corpus, *link, range(0))  # names what the corpus lacks, even if it is empty
        has_lemmas = token is None and "lemma" in corpus.layers
        super().__init__(corpus, groups, "lemma" if has_lemmas else token or "token")
        self._link = link
        self._fallback: Layer | None = None
        forms = corpus.layer("token")
        if has_lemmas and forms.values.dtype == self.layer.values.dtype:
            words = joint_vocabulary([self.layer.values, forms.values])
            self.layer, self._fallback = renumbered(self.layer, words), renumbered(forms, words)

    def occurrences(self, block: range) -> Iterator[Occurrences]:
        dependents = related(self.corpus, *self._link, block)
        heads = dependents + self.corpus.dependency_heads()[dependents]
        first, second = self._words_at(heads), self._words_at(dependents)
        are_words = (first != NO_VALUE) & (second != NO_VALUE)
        yield Occurrences(first[are_words], second[are_words], self.groups.units_at(dependents[are_words]))

    def _words_at(self, positions: Integers) -> Codes:
        words = self.layer.numbers[self.layer.codes[positions]]
        if self._fallback is None:
            return words
        return np.where(words == NO_VALUE, self._fallback.numbers[self._fallback.codes[positions]], words)
