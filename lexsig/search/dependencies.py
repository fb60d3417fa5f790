"""Find the words that stand in a dependency relation."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.kinds import as_list
from lexsig.corpus.coded import Corpus
from lexsig.search.tags import Tags, has_tag
from lexsig.search.vocabulary import Positions, vocabulary_of


def related(
    corpus: Corpus, relation: str | Sequence[str], head_pos: Tags | None, dependent_pos: Tags | None, block: range
) -> Positions:
    """The dependents, in this block, of one or more relations. "obj" takes in its subtypes, such as "obj:lvc"."""
    offsets = corpus.dependency_heads()
    here = slice(block.start, block.stop)
    is_wanted = _has_relation(corpus, relation)[corpus.layers["relation"].codes[here]]
    dependents = np.flatnonzero(is_wanted & (offsets[here] != 0)).astype(np.int64) + block.start
    if dependent_pos is not None:
        dependents = dependents[has_tag(corpus, dependent_pos)[corpus.layers["pos"].codes[dependents]]]
    if head_pos is not None:
        heads = dependents + offsets[dependents]
        dependents = dependents[has_tag(corpus, head_pos)[corpus.layers["pos"].codes[heads]]]
    return dependents


def _has_relation(corpus: Corpus, relation: str | Sequence[str]) -> NDArray[np.bool_]:
    """For each code of the layer `relation`."""
    vocabulary = vocabulary_of(corpus, "relation")
    labels = vocabulary.values.cast(pl.String).to_list()
    names = as_list(relation)
    subtypes = tuple(f"{name}:" for name in names)
    wanted = np.array([label in names or label.startswith(subtypes) for label in labels], np.bool_)
    if labels and not wanted.any():
        raise ValueError(f"no word has relation={relation!r}; the corpus has {', '.join(labels)}")
    return vocabulary.by_code(wanted)
