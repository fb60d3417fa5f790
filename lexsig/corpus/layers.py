"""Make the layers of a corpus from strings or from the columns of a table."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
import polars as pl

from lexsig.corpus.arrays import Int32s
from lexsig.corpus.coded import NO_VALUE, Layer
from lexsig.corpus.interning import Interner
from lexsig.corpus.quick_spelling import are_words, spelt
from lexsig.corpus.sorting import dense_ranks
from lexsig.corpus.spans import Spans, column_of, joined, spans_of

_ROWS_AT_ONCE = 2**18


def layer_of(codes: Int32s, spellings: pl.Series, lowercase: bool | None) -> Layer:
    """The layer in which code i stands for `spellings[i]`, `spelt` unless `lowercase` is None."""
    known = spellings.drop_nulls()
    if spellings.dtype == pl.String:
        layer = string_layer(codes, spans_of(known), lowercase)
    else:
        layer = Layer(codes, known.rank("dense").cast(pl.Int32).to_numpy() - 1, known.unique().sort())
    numbers = np.full(len(spellings), NO_VALUE, np.int32)
    numbers[spellings.is_not_null().to_numpy()] = layer.numbers
    return layer._replace(numbers=numbers, values=layer.values.alias(spellings.name))


def string_layer(codes: Int32s, spellings: Spans, lowercase: bool | None) -> Layer:
    """The same, for strings of which none is null."""
    words = spellings if lowercase is None else spelt(spellings, lowercase)
    ranks, examples = dense_ranks(words)
    values = joined([words.chosen(examples)])
    return Layer(codes, ranks, column_of(values), are_words(values))


def coded(column: pl.Series) -> tuple[Int32s, pl.Series]:
    """A code for each row, and what each code stands for: a string or null, or a number if the column has those."""
    if column.dtype.is_numeric():
        column = column.fill_nan(None) if column.dtype.is_float() else column
        ranks = column.rank("dense").fill_null(0).cast(pl.Int32)
        return ranks.to_numpy(), pl.concat([column.clear(1), column.drop_nulls().unique().sort()])
    if column.dtype.is_nested() or column.dtype == pl.Object:
        raise TypeError(f"column {column.name!r} holds {column.dtype}, where single words or labels are needed")
    known = column.drop_nulls()
    interner, codes = Interner(), np.empty(len(known), np.int32)
    for first in range(0, len(known), _ROWS_AT_ONCE):
        strings = known.slice(first, _ROWS_AT_ONCE).cast(pl.String)
        codes[first : first + len(strings)] = interner.numbers(spans_of(strings))
    if len(known) == len(column):
        return codes, interner.strings()
    with_nulls = np.full(len(column), len(interner), np.int32)
    with_nulls[column.is_not_null().to_numpy()] = codes
    return with_nulls, interner.strings().extend_constant(None, 1)


def column_layer(column: pl.Series, lowercase: bool | None = None) -> Layer:
    """The layer of a token table's column."""
    return layer_of(*coded(column), lowercase)


class LazyLayers(Mapping[str, Layer]):
    """Layers that are made when first asked for, so that a wide table costs no more than a narrow one."""

    def __init__(self, layers: Mapping[str, Layer | Callable[[], Layer]]) -> None:
        self._layers = dict(layers)

    def __getitem__(self, name: str) -> Layer:
        layer = self._layers[name]
        if not isinstance(layer, Layer):
            layer = self._layers[name] = layer()
        return layer

    def __contains__(self, name: object) -> bool:
        return name in self._layers

    def __iter__(self) -> Iterator[str]:
        return iter(self._layers)

    def __len__(self) -> int:
        return len(self._layers)
