"""A table of pairs on integer codes, made a chunk at a time."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.threads import map_in_threads
from lexsig.corpus.coded import Corpus
from lexsig.counting.bucket_kernels import Rows, Shares
from lexsig.counting.buckets import Buckets
from lexsig.counting.groups import Codes, Groups, Integers, numbered
from lexsig.counting.margins import Margins, sum_by
from lexsig.counting.options import Options
from lexsig.counting.sample import Sample
from lexsig.counting.taking import items_at, taken

Result = TypeVar("Result")
Sampler = Callable[[Corpus, Groups], Sample]


class Overview(NamedTuple):
    """What a table of pairs needs to know of its corpus, besides the pairs."""

    words: tuple[str, str]  # the names of the two columns
    margins: Margins
    groups: pl.DataFrame  # as `Groups.table`
    documents: Integers  # for each group, those that hold tokens
    has_documents: bool


def surveyed(corpus: Corpus, groups: Groups, sampler: Sampler, options: Options) -> tuple[Overview, Buckets]:
    """Walk a corpus for its margins."""
    sample = sampler(corpus, groups)
    options.check(sample.names, corpus.has_documents)
    margins, buckets = sample.counted()
    return Overview(sample.names, margins, groups.table, groups.documents(), corpus.has_documents), buckets


def warn_of_absent_nodes(margins: Margins) -> None:
    """A node with no rows may be a slip of the keyboard."""
    if margins.nodes is None:
        return
    nodes = margins.firsts.words
    absent = nodes.filter(sum_by(margins.firsts.word, margins.nodes.frequencies, len(nodes)) == 0)
    if len(absent):
        warnings.warn(f"not in the corpus: {absent.head(10).to_list()}", stacklevel=5)


class PairCounts:
    """The rows that a counter gives, with words and groups as codes that sort as they do.

    Attributes:
        words: The names of the two columns of words.
        groups: The names of the `by` columns.
        family: The rows that the table could have had, over all groups.
        documents: For each group, the number of documents that hold tokens.
        most_rows: A limit on the number of rows.
        implied: The columns that follow from a row's words.
    """

    def __init__(self, overview: Overview, buckets: Buckets, options: Options) -> None:
        self._overview, self._buckets, self._options = overview, buckets, options
        self._margins = margins = overview.margins
        self.words, self.groups = overview.words, options.by
        self.documents: list[int] = overview.documents.tolist()
        self._values = dict(zip(self.words, (margins.firsts.words, margins.seconds.words), strict=True))
        self._group_codes = {}
        for column in overview.groups:
            self._values[column.name], self._group_codes[column.name] = numbered(column)
        self._second_listed = options.is_listed(margins.seconds.words).take(margins.seconds.word)
        self._first_listed = np.ones(len(margins.firsts), np.bool_)  # a node was asked for by name
        if margins.nodes is None:
            self._first_listed = options.is_listed(margins.firsts.words).take(margins.firsts.word)
        self._families = margins.families(len(self.documents), self._first_listed, self._second_listed)
        self._totals = margins.totals(len(self.documents))
        self.family = int(self._families.sum())
        self._total = margins.unit_sizes.sum()  # over all groups
        self.most_rows = int(buckets.f1.sum())
        self.implied = () if self.groups or margins.nodes is not None else ("f1", "f2", "N", "family")

    @classmethod
    def of(cls, corpus: Corpus, sampler: Sampler, options: Options) -> "PairCounts":
        """The pairs that `sampler` finds."""
        overview, buckets = surveyed(corpus, Groups.of(corpus, options.by), sampler, options)
        warn_of_absent_nodes(overview.margins)
        return cls(overview, buckets, options)

    def mapped(self, step: Callable[[pl.DataFrame], Result]) -> Iterator[Result]:
        """The step's result, on threads, for each chunk of the rows that pass the cut. Any chunk may be empty."""
        margins, shares = self._margins, None
        if self._options.dispersion:
            shares = Shares.of(margins.unit_sizes, margins.unit_groups, margins.firsts.group, len(self.documents))
        return self._buckets.tallied(shares, lambda rows: step(self._chunk(rows)))

    def spelt(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Any of the rows, with words and groups in place of their codes."""
        lookups = {name: (values, frame[name]) for name, values in self._values.items() if name in frame}
        found = _looked_up(lookups)
        return pl.DataFrame([found.get(column.name, column) for column in frame])

    def restored(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Rows that have lost the `implied` columns, with those in their place."""
        if not self.implied:
            return frame
        first, second = (frame[name] for name in self.words)
        margins = _looked_up({"f1": (pl.Series(self._margins.f1), first), "f2": (pl.Series(self._margins.f2), second)})
        whole = frame.with_columns(**margins, N=pl.lit(self._total, pl.Int64), family=pl.lit(self.family, pl.Int64))
        place = frame.get_column_index("f") + 1
        return whole.select(*frame.columns[:place], *self.implied, *frame.columns[place:])

    def codes_of(self, column: str, values: Sequence[object]) -> list[int]:
        """The codes of those of these words, or groups, that the corpus has."""
        known = self._values[column]
        return known.is_in(pl.Series(values).cast(known.dtype, strict=False).implode()).arg_true().to_list()

    def to_polars(self) -> pl.DataFrame:
        """The whole table, spelt."""
        return pl.concat(self.mapped(self.spelt), rechunk=False)

    def to_pandas(self) -> Any:
        """The whole table, spelt. Each word becomes a Python string once, and not once in every row."""
        import pandas as pd

        columns = {}
        for column in pl.concat(self.mapped(pl.DataFrame.clone), rechunk=False):
            numbers, values = column.to_numpy(writable=True), self._values.get(column.name)
            columns[column.name] = numbers if values is None else values.to_pandas().array.take(numbers)
        return pd.DataFrame(columns, copy=False)

    def _chunk(self, rows: Rows) -> pl.DataFrame:
        margins, first, second = self._margins, rows.first, rows.second
        columns = {name: self._by_group(codes, first) for name, codes in self._group_codes.items()}
        columns[self.words[0]] = first if margins.firsts.keys is None else items_at(margins.firsts.word, first)
        columns[self.words[1]] = second if margins.seconds.keys is None else items_at(margins.seconds.word, second)
        columns |= {"f": rows.f, "f1": items_at(margins.f1, first), "f2": items_at(margins.f2, second)}
        columns["N"] = np.full(len(first), self._total) if self.implied else items_at(self._totals, first)
        columns["family"] = self._by_group(self._families, first)
        if self._overview.has_documents:
            columns["docs"] = rows.docs
        if self._options.dispersion:
            columns |= {"design_effect": rows.design_effect, "dp": rows.dp}
        if margins.nodes is not None:
            columns["f2"] -= margins.nodes.tokens_of(first, second)
            columns["node_f"] = items_at(margins.nodes.frequencies, first)
        chunk = pl.DataFrame(columns)
        if self._options.stopwords:
            chunk = chunk.filter(self._first_listed[first] & self._second_listed[second])
        return chunk if self._options.cut.keeps_all_seen else self._options.cut.apply(chunk)

    def _by_group(self, values: NDArray[Any], first: Codes) -> NDArray[Any]:
        """The value of each row's group."""
        if len(values) == 1:
            return np.full(len(first), values[0])
        return items_at(values, items_at(self._margins.firsts.group, first))


def _looked_up(lookups: Mapping[str, tuple[pl.Series, pl.Series]]) -> dict[str, pl.Series]:
    """A column for each name, from some values and a column of places among them."""

    def look_up(name: str) -> pl.Series:
        values, places = lookups[name]
        return taken(values, places.to_numpy()).alias(name)

    return dict(zip(lookups, map_in_threads(look_up, list(lookups)), strict=True))
