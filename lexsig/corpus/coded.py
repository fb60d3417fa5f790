"""The corpus as integer codes, which every counter reads."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.spelling import spelt
from lexsig.corpus.tape import give_back

NO_VALUE = -1


class Layer(NamedTuple):
    """One column of the token table, such as `token` or `lemma`. Token i has `values[numbers[codes[i]]]`.

    A code stands for a spelling, so that *The* and *the* have two codes and one number.
    """

    codes: NDArray[np.int32]  # for each token; never negative
    numbers: NDArray[np.int32]  # for each code: a place in `values`, or NO_VALUE for a null token
    values: pl.Series  # distinct and sorted, with no null
    are_words: NDArray[np.bool_] | None = None  # for each value, if it is known: whether it has a letter or a digit

    def column(self, positions: slice | NDArray[np.int64] = slice(None)) -> pl.Series:
        """The value of each token, or of those at some positions."""
        numbers = self.numbers[self.codes[positions]]
        return self.values.gather(pl.Series(numbers).scatter(np.flatnonzero(numbers == NO_VALUE), None))


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Texts that have been read once, into codes. See `load_corpus`."""

    layers: Mapping[str, Layer]  # `token`, and any of `lemma`, `pos`, `relation` and a token table's own columns
    spelling_source: pl.Series | Callable[[], pl.Series]  # `spellings`, or what makes them when they are wanted
    space_after: NDArray[np.bool_]  # for each code of `token`: whether white space follows it in the text
    heads: NDArray[np.int32] | None  # for each token: its head's position less its own, or 0 if it has none
    sentence_starts: NDArray[np.int64]  # strictly rising positions from 0, and last the number of tokens
    document_starts: NDArray[np.int64]  # likewise, but a document may be empty. Each also starts a sentence
    documents: pl.DataFrame  # a row for each: `doc`, then its metadata
    has_documents: bool  # false for tokens that came with none, which are then held as one document
    reading: str  # how the input was read, in one line
    lowercase: bool | None = None  # how the words were `spelt`; None if they were taken as they came
    words: int = 0  # the number of tokens that have a letter or a digit
    rows: NDArray[np.int64] | None = None  # each token's place in the source, if documents had to be gathered
    spilled: Sequence[NDArray[np.generic]] = ()  # the arrays that may lie in temporary files

    def __repr__(self) -> str:
        metadata = f"; metadata: {', '.join(self.documents.columns[1:])}" if self.documents.width > 1 else ""
        return f"<Corpus of {self.reading}; layers: {', '.join(self.layers)}{metadata}>"

    def __len__(self) -> int:
        """The number of tokens, punctuation included."""
        return int(self.document_starts[-1])

    @functools.cached_property
    def spellings(self) -> pl.Series:
        """For each code of `token`: the token as the text has it."""
        source = self.spelling_source
        return source if isinstance(source, pl.Series) else source()

    def blocks(self, size: int) -> Iterator[range]:
        """Runs of `size` positions, in order.

        A scanned corpus keeps its codes in a mapped temporary file, and gives a run's pages back when the next
        run is asked for. Any position may be read at any time.
        """
        for start in range(0, len(self), size):
            yield range(start, min(start + size, len(self)))
            self.release()

    def release(self) -> None:
        """Give back the pages of a scanned corpus that have been read."""
        for array in self.spilled:
            give_back(array)

    def layer(self, name: str) -> Layer:
        """The layer of this name, such as `token`, `lemma` or `pos`."""
        if name not in self.layers:
            raise ValueError(f"there is no column {name!r}; the tokens have {', '.join(self.layers)}")
        return self.layers[name]

    def spelt(self, word: str) -> str:
        """A word that someone typed, as this corpus would hold it."""
        return word if self.lowercase is None else str(spelt(pl.Series([word]), self.lowercase).item())

    def dependency_heads(self) -> NDArray[np.int32]:
        """`heads`, or else the reason why there are none."""
        if self.heads is None and "head" in self.layers:
            raise ValueError(
                "the column `head` does not give every word a head in its own sentence, so the token table needs "
                "a column `sentence`, and a column `id` that holds the numbers to which `head` refers"
            )
        if self.heads is None or "relation" not in self.layers:
            raise ValueError(
                f"dependencies need a treebank with `head` and `relation`, but the tokens have {', '.join(self.layers)}"
            )
        return self.heads

    def tokens(self, block: range | None = None) -> pl.DataFrame:
        """The token table: `doc`, `sentence`, `token`, and any annotation. Metadata stays in `documents`.

        Args:
            block: The positions wanted, if not all.
        """
        block = range(len(self)) if block is None else block
        positions = slice(block.start, block.stop)
        sentences = units_of(self.sentence_starts, block)
        table = pl.DataFrame(
            {
                "doc": self.documents["doc"].gather(units_of(self.document_starts, block)),
                "sentence": sentences,
                **{name: layer.column(positions) for name, layer in self.layers.items()},
            }
        )
        if self.heads is not None:
            ids = np.arange(block.start, block.stop) - self.sentence_starts[sentences] + 1
            table = _with_heads(table, ids, self.heads[positions])
        return table if self.has_documents else table.drop("doc")


def units_of(starts: NDArray[np.int64], block: range) -> NDArray[np.int64]:
    """The number of the sentence or document at each position of the block."""
    first = int(np.searchsorted(starts, block.start, side="right")) - 1
    stop = max(int(np.searchsorted(starts, block.stop)), first)
    return np.repeat(np.arange(first, stop), np.diff(starts[first : stop + 1].clip(block.start, block.stop)))


def _with_heads(table: pl.DataFrame, ids: NDArray[np.int64], offsets: NDArray[np.int32]) -> pl.DataFrame:
    """Add `head` and `id` as CoNLL-U has them. A word with neither a head nor a relation is no root."""
    heads = pl.Series("head", np.where(offsets == 0, 0, ids + offsets))
    place = table.width
    if "relation" in table.columns:
        heads = heads.set((heads == 0) & table["relation"].is_null(), None)
        place = table.get_column_index("relation")
    return table.insert_column(place, heads).with_columns(id=ids)
