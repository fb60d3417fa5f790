"""The options that all counters of pairs share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.kinds import as_list
from lexsig.corpus.spelling import spelt
from lexsig.corpus.stop_lists import stop_list
from lexsig.counting.cut import Cut

Columns = str | Sequence[str]
StopWords = str | Iterable[str]

_COUNTS = ("f", "f1", "f2", "N", "family")


class Shared(TypedDict, total=False):
    """The keywords that `Options.of` takes."""

    by: Columns | None
    stopwords: StopWords | None
    dispersion: bool
    min_count: int
    min_docs: int


@dataclass(frozen=True)
class Options:
    """Which rows and columns a table of pairs has, whatever its pairs are."""

    by: tuple[str, ...]
    stopwords: frozenset[str]
    dispersion: bool
    cut: Cut

    def __post_init__(self) -> None:
        _refuse_repeats(self.by)

    @classmethod
    def of(
        cls,
        by: Columns | None = None,
        stopwords: StopWords | None = None,
        dispersion: bool = False,
        min_count: int = 1,
        min_docs: int = 0,
    ) -> "Options":
        """From a user's arguments."""
        if isinstance(stopwords, str):
            stopwords = stop_list(stopwords)
        stopped = frozenset(() if stopwords is None else map(str, stopwords))
        return cls(tuple(as_list(by)), stopped, dispersion, Cut(min_count, min_docs))

    def check(self, names: Sequence[str], has_documents: bool) -> None:
        """Refuse a table that cannot be made. `names` are its columns besides the groups and the usual counts."""
        self.cut.check(has_documents)
        if self.dispersion and not has_documents:
            raise ValueError("dispersion=True needs documents; name their column with doc=")
        optional = [*(["docs"] if has_documents else []), *(["design_effect", "dp"] if self.dispersion else [])]
        _refuse_repeats([*self.by, *names, *_COUNTS, *optional])

    def is_listed(self, words: pl.Series) -> NDArray[np.bool_]:
        """For each word, whether it is no stop word. Letter case and the kind of apostrophe do not matter."""
        if not self.stopwords:
            return np.ones(len(words), np.bool_)
        stopped = spelt(pl.Series(list(self.stopwords), dtype=pl.String), lowercase=True)
        return ~spelt(words.cast(pl.String), lowercase=True).is_in(stopped.implode()).to_numpy()


def _refuse_repeats(names: Sequence[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"the table would have two columns named {name!r}; rename or drop one")
