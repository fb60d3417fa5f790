"""The corpus as integer codes, which every counter reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

NO_VALUE = -1


class Layer(NamedTuple):
    """One column of the token table, such as `token` or `lemma`. Token i has `values[numbers[codes[i]]]`.

    A code stands for a spelling, so that *The* and *the* have two codes and one number.
    """

    codes: NDArray[np.int32]  # for each token; never negative
    numbers: NDArray[np.int32]  # for each code: a place in `values`, or NO_VALUE for a null token
    values: pl.Series  # distinct and sorted, with no null


@dataclass(frozen=True, eq=False)
class Corpus:
    """Texts that have been read once, into codes. See `load_corpus`."""

    layers: Mapping[str, Layer]  # `token`, and any of `lemma`, `pos`, `relation` and a token table's own columns
    spellings: pl.Series  # for each code of `token`: the token as the text has it
    space_after: NDArray[np.bool_]  # for each code of `token`: whether white space follows it in the text
    heads: NDArray[np.int32] | None  # for each token: its head's position less its own, or 0 if it has none
    sentence_starts: NDArray[np.int64]  # strictly rising positions from 0, and last the number of tokens
    document_starts: NDArray[np.int64]  # likewise, but a document may be empty. Each also starts a sentence
    documents: pl.DataFrame  # a row for each: `doc`, then its metadata
    has_documents: bool  # false for tokens that came with none, which are then held as one document
    reading: str  # how the input was read, in one line

    def __len__(self) -> int:
        """The number of tokens, punctuation included."""
        return int(self.document_starts[-1])

    def blocks(self, size: int) -> Iterator[range]:
        """Runs of `size` positions, in order.

        A scanned corpus keeps its codes in a mapped temporary file, and gives a run's pages back when the next
        run is asked for. Any position may be read at any time.
        """
        for start in range(0, len(self), size):
            yield range(start, min(start + size, len(self)))
