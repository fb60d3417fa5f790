"""Choose tokens by their part of speech."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexsig.core.kinds import as_list
from lexsig.corpus.coded import Corpus
from lexsig.search.vocabulary import WILDCARD, vocabulary_of

Tags = str | Sequence[str]
WordTags = str | Sequence[Tags | None]

_MOST_LISTED = 40


def has_tag(corpus: Corpus, tags: Tags) -> NDArray[np.bool_]:
    """For each code of the layer `pos`: whether it is one of these tags. "NN*" is any tag that starts so.

    Letter case matters only where the corpus has the tag as it was typed.
    """
    if "pos" not in corpus.layers:
        raise ValueError("pos= needs a corpus with parts of speech, such as CoNLL-U, word/TAG text or spaCy's Docs")
    vocabulary = vocabulary_of(corpus, "pos")
    wanted = np.zeros(len(vocabulary.values), np.bool_)
    for tag in as_list(tags):
        for spelling in (tag, str(tag).upper(), str(tag).lower()):
            numbers = vocabulary.exactly(spelling)
            if len(numbers) == 0 and WILDCARD in str(spelling):
                numbers = vocabulary.fitting(spelling)
            wanted[numbers] = True
            if len(numbers):
                break
    if not wanted.any() and len(vocabulary.values):
        commonest = np.argsort(-vocabulary.frequencies, kind="stable")[:_MOST_LISTED]
        present = ", ".join(map(str, vocabulary.values.gather(commonest)))
        raise ValueError(f"no word has the tag {tags!r}; the corpus has {present}")
    return vocabulary.by_code(wanted)


def tags_by_word(pos: WordTags | None, words: int) -> list[Tags | None]:
    """The tags that each word of a match may have. For a single word, a list gives the choices."""
    if pos is None or isinstance(pos, str):
        return [pos] * words
    if len(pos) == words:
        return list(pos)
    choices = [tag for tag in pos if isinstance(tag, str)]
    if words == 1 and len(choices) == len(pos):
        return [choices]
    raise ValueError(f"pos= needs an entry for each of the {words} words, with None for any tag, not {pos!r}")


def tags_of_pair(pos: WordTags | None, collocate_pos: Tags | None) -> list[Tags | None]:
    """The tags of the first word and of the second. With `collocate_pos`, `pos` is the first word's alone."""
    return tags_by_word(pos, 2) if collocate_pos is None else [*tags_by_word(pos, 1), collocate_pos]
