"""Count the words near a node: a word, a phrase or a wildcard."""

import functools
from collections.abc import Iterable
from typing import Any, Literal, Unpack

from lexsig.corpus.coded import Corpus
from lexsig.counting.node_windows import NodeWindows, Surroundings
from lexsig.counting.options import Columns, Options, Shared, StopWords
from lexsig.counting.pair_counts import PairCounts, Sampler
from lexsig.counting.sources import pair_table
from lexsig.search.tags import Tags, WordTags
from lexsig.search.windows import Window


def count_windows(
    tokens: Any,
    nodes: str | Iterable[Any],
    left: int = 5,
    right: int = 5,
    token: str = "token",
    doc: str | None = None,
    punctuation: Literal["skip", "keep"] = "skip",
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
    """Count the words around each node: `node`, `collocate`, `f`, `f1`, `f2`, `N`, `family`, `docs` and `node_f`.

    Windows stop at the ends of a sentence, and a position in several of a node's windows counts once.
    `f1` is the number of such positions, `f2` the collocate's frequency in the corpus and `N` the size of
    the corpus. The node's own tokens are in none of these, so every row is a true 2 x 2 table of tokens.
    `node_f` is the number of times that the node occurs.

    Args:
        tokens: A corpus, or anything that `load_corpus` reads. A Dask frame stays distributed.
        nodes: A word, a phrase ("public health") or a wildcard ("secur*"), or several.
        left, right: How many words a window reaches on each side.
        token: The column of words, such as "lemma".
        doc: The column that names the documents; by default `doc`, if it is there.
        punctuation: Whether it is skipped over, or is kept as a word.
        min_count, min_docs: Leave out rarer pairs, after the totals are taken.
        by, dispersion, text: As for `count_bigrams`.
        pos: The node's part of speech; for a phrase, one for each word.
        collocate_pos: The collocate's. Other words take up their places, but the totals leave them out.
        stopwords: Words, or the name of a language, that get no row as collocates. They stay in the totals.

    >>> lexsig.count_windows(lexsig.tokenize("Tea, strong tea and strong coffee"), "tea", left=1, right=1).rows()
    [('tea', 'and', 1, 2, 1, 4, 3, 1, 2), ('tea', 'strong', 1, 2, 2, 4, 3, 1, 2)]
    """
    sampler = _sampler(nodes, Surroundings(Window.checked(left, right, punctuation), token, pos, collocate_pos))
    options = Options.of(by, stopwords, dispersion, min_count, min_docs)
    return pair_table(tokens, sampler, options, [pos, collocate_pos], token=token, doc=doc, text=text)


def window_counts(
    corpus: Corpus,
    nodes: str | Iterable[Any],
    *,
    left: int = 5,
    right: int = 5,
    token: str = "token",
    punctuation: str = "skip",
    pos: WordTags | None = None,
    collocate_pos: Tags | None = None,
    **shared: Unpack[Shared],
) -> PairCounts:
    """`count_windows`, on codes."""
    sampler = _sampler(nodes, Surroundings(Window.checked(left, right, punctuation), token, pos, collocate_pos))
    return PairCounts.of(corpus, sampler, Options.of(**shared))


def _sampler(nodes: str | Iterable[Any], surroundings: Surroundings) -> Sampler:
    are_several = isinstance(nodes, Iterable) and not isinstance(nodes, str)
    return functools.partial(NodeWindows, nodes=list(nodes) if are_several else [nodes], surroundings=surroundings)
