"""The corpus as integer codes, which every counter reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.spelling import spelt

NO_VALUE = -1


class Layer(NamedTuple):
    """One column of the token table, such as `token` or `lemma`. Token i has `values[numbers[codes[i]]]`.

    A code stands for a spelling, so that *The* and *the* have two codes and one number.
    """

    codes: NDArray[np.int32]  # for each token; never negative
    numbers: NDArray[np.int32]  # for each code: a place in `values`, or NO_VALUE for a null token
    values: pl.Series  # distinct and sorted, with no null

    def column(self, positions: slice | NDArray[np.int64] = slice(None)) -> pl.Series:
        """The value of each token, or of those at some positions."""
        numbers = pl.Series(self.numbers)
        return self.values.gather(numbers.set(numbers == NO_VALUE, None)).gather(self.codes[positions])


@dataclass(frozen=True, eq=False, repr=False)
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
    lowercase: bool | None = None  # how the words were `spelt`; None if they were taken as they came

    def __repr__(self) -> str:
        metadata = f"; metadata: {', '.join(self.documents.columns[1:])}" if self.documents.width > 1 else ""
        return f"<Corpus of {self.reading}; layers: {', '.join(self.layers)}{metadata}>"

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

    def layer(self, name: str) -> Layer:
        """The layer of this name, such as `token`, `lemma` or `pos`."""
        if name not in self.layers:
            raise ValueError(f"there is no column {name!r}; the tokens have {', '.join(self.layers)}")
        return self.layers[name]

    def spelt(self, word: str) -> str:
        """A word that someone typed, as this corpus would hold it."""
        return word if self.lowercase is None else str(spelt(pl.Series([word]), self.lowercase).item())

    def tokens(self) -> pl.DataFrame:
        """The token table: `doc`, `sentence`, `token`, and any annotation. Metadata stays in `documents`."""
        sentences = np.diff(self.sentence_starts)
        documents = np.diff(self.document_starts)
        return pl.DataFrame(
            {
                "doc": self.documents["doc"].gather(np.repeat(np.arange(len(documents)), documents)),
                "sentence": np.repeat(np.arange(len(sentences)), sentences),
                **{name: layer.column() for name, layer in self.layers.items()},
            }
        )
