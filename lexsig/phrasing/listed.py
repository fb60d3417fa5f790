"""The phrases to merge, from whatever holds them."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol, runtime_checkable

import polars as pl

from lexsig.core.kinds import column_names, is_dask, is_pandas, to_lazy
from lexsig.files.reading import open_table
from lexsig.schema import columns

_PHRASE_COLUMNS = ("phrase", "ngram", "term")


@runtime_checkable
class Ranked(Protocol):
    """What is needed of a `Ranking`."""

    options: Mapping[str, Any]

    @property
    def table(self) -> Any: ...


class Listed(NamedTuple):
    """Phrases, best first, with spaces between their words."""

    phrases: pl.Series
    token: str | None = None  # the layer that they were found in, if that is known
    lowercase: bool | None = None  # and whether its letter case was folded


def listed_phrases(found: Any) -> Listed:
    """From a ranking, a table, a table's path, or phrases as strings or as sequences of words."""
    if isinstance(found, str | os.PathLike):
        if isinstance(found, str) and " " in found and not os.path.exists(found):  # noqa: PTH110
            raise FileNotFoundError(f"there is no file {found!r}; to merge one phrase, give a list: [{found!r}]")
        return Listed(_in_table(open_table(found).rows))
    if is_table(found):
        return Listed(_in_table(found))
    if isinstance(found, Ranked):
        return Listed(_in_table(found.table), found.options.get("token"), found.options.get("lowercase"))
    if not isinstance(found, Iterable):
        raise TypeError(f"the phrases must be a ranking, a table, its path or a list of strings, not {found!r}")
    # A set has no order of its own, and the result must not change from run to run.
    phrases = sorted(map(_as_string, found)) if isinstance(found, set | frozenset) else list(map(_as_string, found))
    return Listed(pl.Series(phrases, dtype=pl.String))


def is_table(source: object) -> bool:
    """Whether this is any kind of frame."""
    is_pandas_frame = is_pandas(source) and getattr(source, "ndim", 0) == 2
    return isinstance(source, pl.DataFrame | pl.LazyFrame) or is_dask(source) or is_pandas_frame


def _as_string(phrase: Any) -> str:
    if isinstance(phrase, str):
        return phrase
    if not isinstance(phrase, Iterable):
        raise TypeError(f"a phrase is a string, or a sequence of words, not {phrase!r}")
    return " ".join(map(str, phrase))


def _in_table(frame: Any) -> pl.Series:
    """The significant rows, if the table says which those are, and by `score`, if it has one."""
    named = columns.named_column(frame, _PHRASE_COLUMNS)
    words = [named] if named is not None else columns.named_pair(frame) or column_names(frame)
    if len(words) > 1 and columns.named_pair(frame) is None:
        raise ValueError(f"a table of phrases needs a column 'phrase'; the columns are {column_names(frame)}")
    verdict, score = (columns.named_column(frame, [name]) for name in ("significant", "score"))
    table = to_lazy(frame, [*words, *filter(None, [verdict, score])]).collect()
    if verdict is not None:
        table = table.filter(pl.col(verdict).cast(pl.String).str.to_lowercase().is_in(["true", "1"]))
    if score is not None and table[score].dtype.is_numeric():
        table = table.sort(score, descending=True, nulls_last=True, maintain_order=True)
    return table.select(pl.concat_str(pl.nth(range(len(words))), separator=" ")).to_series().drop_nulls()
