"""A table of pairs on integer codes, made a chunk at a time."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from lexsig.corpus.coded import Corpus
from lexsig.counting.bucket_kernels import Rows, Shares
from lexsig.counting.buckets import Buckets
from lexsig.counting.groups import Groups, Integers, numbered
from lexsig.counting.margins import Margins, sum_by
from lexsig.counting.options import Options
from lexsig.counting.sample import Sample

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
        self._second_listed = options.is_listed(margins.seconds.words)[margins.seconds.word]
        self._first_listed = np.ones(len(margins.firsts), np.bool_)  # a node was asked for by name
        if margins.nodes is None:
            self._first_listed = options.is_listed(margins.firsts.words)[margins.firsts.word]
        self._families = margins.families(len(self.documents), self._first_listed, self._second_listed)
        self._totals = margins.totals(len(self.documents))
        self.family = int(self._families.sum())

    @classmethod
    def of(cls, corpus: Corpus, sampler: Sampler, options: Options) -> "PairCounts":
        """The pairs that `sampler` finds."""
        overview, buckets = surveyed(corpus, Groups.of(corpus, options.by), sampler, options)
        warn_of_absent_nodes(overview.margins)
        return cls(overview, buckets, options)

    def chunks(self) -> Iterator[pl.DataFrame]:
        """The rows that pass the cut, in order. There is at least one chunk, and any may be empty."""
        return self._tallied(self._chunk)

    def spelt(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Any of the rows, with words and groups in place of their codes."""
        return frame.with_columns(
            pl.lit(self._values[name]).gather(pl.nth(place)).alias(name)
            for place, name in enumerate(frame.columns)
            if name in self._values
        )

    def codes_of(self, column: str, values: Sequence[object]) -> list[int]:
        """The codes of those of these words, or groups, that the corpus has."""
        known = self._values[column]
        return known.is_in(pl.Series(values).cast(known.dtype, strict=False).implode()).arg_true().to_list()

    def to_polars(self) -> pl.DataFrame:
        """The whole table, spelt."""
        return pl.concat(self._tallied(lambda words, rows: self.spelt(self._chunk(words, rows))), rechunk=False)

    def to_pandas(self) -> Any:
        """The whole table, spelt. Each word becomes a Python string once, and not once in every row."""
        import pandas as pd

        columns = {}
        for column in pl.concat(self.chunks(), rechunk=False):
            numbers, values = column.to_numpy(writable=True), self._values.get(column.name)
            columns[column.name] = numbers if values is None else values.to_pandas().array.take(numbers)
        return pd.DataFrame(columns, copy=False)

    def _tallied(self, finish: Callable[[range, Rows], pl.DataFrame]) -> Iterator[pl.DataFrame]:
        margins, shares = self._margins, None
        if self._options.dispersion:
            shares = Shares.of(margins.unit_sizes, margins.unit_groups, margins.firsts.group, len(self.documents))
        return self._buckets.tallied(shares, finish)

    def _chunk(self, words: range, rows: Rows) -> pl.DataFrame:
        margins, codes = self._margins, slice(words.start, words.stop)
        group = margins.firsts.group[codes]

        def by_row(by_first: Any) -> Any:
            return np.repeat(by_first, rows.per_bucket)

        columns = {name: by_row(group_codes[group]) for name, group_codes in self._group_codes.items()}
        columns[self.words[0]] = by_row(margins.firsts.word[codes])
        columns[self.words[1]] = rows.second if margins.seconds.keys is None else margins.seconds.word[rows.second]
        columns |= {"f": rows.f, "f1": by_row(margins.f1[codes]), "f2": margins.f2.take(rows.second)}
        columns |= {"N": by_row(self._totals[codes]), "family": by_row(self._families[group])}
        if self._overview.has_documents:
            columns["docs"] = rows.docs
        if self._options.dispersion:
            columns |= {"design_effect": rows.design_effect, "dp": rows.dp}
        if margins.nodes is not None:
            columns["f2"] -= margins.nodes.tokens_of(by_row(np.arange(words.start, words.stop)), rows.second)
            columns["node_f"] = by_row(margins.nodes.frequencies[codes])
        chunk = pl.DataFrame(columns)
        if self._options.stopwords:
            chunk = chunk.filter(by_row(self._first_listed[codes]) & self._second_listed[rows.second])
        return chunk if self._options.cut.keeps_all_seen else self._options.cut.apply(chunk)
