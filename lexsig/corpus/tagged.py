"""Read word/TAG and word_TAG text into a draft. Each line is a sentence."""

from collections.abc import Iterable

import numpy as np

from lexsig.corpus.arrays import with_room
from lexsig.corpus.blocks import Batch
from lexsig.corpus.draft import Draft
from lexsig.corpus.interning import Interner
from lexsig.corpus.pieces import Splitter
from lexsig.corpus.spans import spans_of


def tag_separator(start: str) -> str:
    """Whichever of `/` and `_` more of the first words have."""
    words = start.split()
    return max("/_", key=lambda separator: sum(separator in word[1:] for word in words))


def add_tagged(draft: Draft, batches: Iterable[Batch], separator: str) -> None:
    """Add the tokens and documents of these batches. A word may hold the separator, as in `1/2/CD`."""
    splitter, known = Splitter(sentence_per_line=True, at_ideographs=False), Interner()
    tokens, tags = np.empty(0, np.int32), np.empty(0, np.int32)
    for batch in batches:
        spans, _, breaks = splitter.split(batch.text)
        old = len(known)
        numbers = known.numbers(spans)
        pieces = known.strings(old)
        words = pieces.str.replace(f"^(.+){separator}[^{separator}]+$", "$1").str.replace_all(r"\/", "/", literal=True)
        labels = pieces.str.extract(f".{separator}([^{separator}]+)$").fill_null("")
        tokens, tags = with_room(tokens, old, len(pieces)), with_room(tags, old, len(pieces))
        tokens[old : len(known)] = 2 * draft.spelling_numbers(spans_of(words)) + 1
        tags[old : len(known)] = draft.label_codes("pos", spans_of(labels))
        draft.start_documents(np.searchsorted(spans.starts, batch.offsets))
        draft.add({"token": tokens[numbers], "pos": tags[numbers]}, breaks, at_stops=True)
