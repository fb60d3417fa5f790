"""What every counter reads: a token table, in one piece or in batches from files."""

import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from types import GeneratorType
from typing import Any

import polars as pl

from lexsig.core.kinds import column_names, is_pandas, to_lazy
from lexsig.corpus.reading import Corpus, scan_corpus
from lexsig.corpus.text import joined
from lexsig.schema.counts import with_roles


class Tokens:
    """A counter's input: a frame, a Series of tokens, a `Corpus`, or paths."""

    def __init__(self, given: Any, token: str) -> None:
        if isinstance(given, pl.Series) or (is_pandas(given) and given.ndim == 1):
            given = given.to_frame(token)
        elif isinstance(given, str | os.PathLike | list | tuple | Mapping | GeneratorType):
            given = scan_corpus(given)
        if isinstance(given, Corpus):
            batches = iter(given)
            first = next(batches, joined([], doc=pl.String()))
            self._batches: Iterable[Any] = itertools.chain([first], batches)
        else:
            first = given
            to_lazy(given, [])  # refuses what is no frame
            self._batches = [given]
        self.columns = column_names(first)

    def optional(self, role: str, name: str | None = None) -> dict[str, str]:
        """A column for `batches`: the one named, or else the one called `role`, if that is there."""
        return {role: name or role} if name is not None or role in self.columns else {}

    def batches(self, columns: Mapping[str, str]) -> Iterator[pl.DataFrame]:
        """One pass, in at least one batch, over these columns, each renamed to its role."""
        for batch in self._batches:
            yield with_roles(batch, columns).collect()


class Vocabulary:
    """Numbers values as they are met, since numbers are counted faster and in less room than strings."""

    def __init__(self) -> None:
        self.values = pl.Series("value")
        self.is_word = pl.Series(dtype=pl.Boolean)

    def encode(self, values: pl.Series) -> pl.Series:
        """Each value's position in `self.values`. Null stays null."""
        encoded = plain(values).rechunk().to_arrow().dictionary_encode()  # one pass, where polars needs two
        distinct = pl.Series("value", encoded.dictionary)
        known = self.values.cast(distinct.dtype)
        # Only the known values that this batch holds are hashed, since all of them may be far more.
        places = known.is_in(distinct.implode()).arg_true()
        met = pl.DataFrame({"value": known.gather(places), "code": places})
        codes = distinct.to_frame().join(met, on="value", how="left", maintain_order="left")["code"]
        new = distinct.filter(codes.is_null())
        self.values = pl.concat([known, new])
        self.is_word = pl.concat([self.is_word, is_word(new)])
        return codes.fill_null(codes.is_null().cum_sum() + len(known) - 1).gather(pl.Series(encoded.indices))


def plain(tokens: pl.Series) -> pl.Series:
    """Tokens as strings, unless they are numbers."""
    return tokens if tokens.dtype.is_numeric() else tokens.cast(pl.String)


def is_word(tokens: pl.Series) -> pl.Series:
    """Whether each token has a letter or a digit. The rest is punctuation."""
    return tokens.cast(pl.String).str.contains(r"[\p{L}\p{N}]")


def check_punctuation(choice: str, *allowed: str) -> None:
    """Refuse a choice that this counter does not have."""
    if choice not in allowed:
        raise ValueError(f"punctuation must be {' or '.join(map(repr, allowed))}, not {choice!r}")


def frequent(table: pl.DataFrame, count: pl.Expr, min_count: int, min_docs: int) -> pl.DataFrame:
    """The rows that pass the cut, and those whose count is missing."""
    kept = (count >= min_count).fill_null(True)
    if "docs" in table.columns:
        kept &= pl.col("docs") >= min_docs
    elif min_docs > 1:
        raise ValueError("min_docs needs the column that names the documents: pass doc=")
    return table.filter(kept)
