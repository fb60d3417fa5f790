"""Sparse counts of words by document: what frequency lists, keywords and the document test are made from."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.arrays import starts_of
from lexsig.counting.groups import numbered_rows
from lexsig.documents.entries import Entries, Flags, Floats, sum_by, summed_entries
from lexsig.schema.counts import checked_total, exact_sum
from lexsig.schema.word_lists import WordList


@dataclass(frozen=True, eq=False)
class WordCounts:
    """Counts of words, or of anything else that documents hold.

    A document that is split, say between the values of a column of groups, has a row for each part, with one `doc`.
    """

    words: pl.Series  # distinct and sorted
    documents: pl.DataFrame  # a row for each: `doc`, then its metadata
    has_documents: bool  # if not, the rows of `documents` are mere groups
    entries: Entries
    lengths: Floats  # of each document, in words; it includes those that are not counted
    missing: Entries | None = None  # the counts that were not given. Each has an entry of what is known, or of 0
    is_cut: Flags | None = None  # for each document: whether a word that it does not list has an unknown count

    @classmethod
    def from_arrays(
        cls,
        words: pl.Series,
        documents: pl.DataFrame,
        numbers: NDArray[Any],
        docs: NDArray[Any],
        counts: NDArray[Any],
        lengths: NDArray[Any] | None = None,
        has_documents: bool = True,
    ) -> Self:
        """From counts in any order, each with its place in `words` and in `documents`.

        `words` need not be sorted or distinct, and a null among them is left out. Repeats are summed.
        A count of NaN is missing. `lengths` are by default the sums of the counts.
        """
        distinct = words.drop_nulls().unique().sort()
        numbers = (words.rank("dense").cast(pl.Int32) - 1).fill_null(-1).to_numpy()[numbers]
        if words.has_nulls():
            numbers, docs, counts = (column[numbers >= 0] for column in (numbers, docs, counts))
        missing = None
        if (unknown := np.isnan(counts)).any():
            missing = summed_entries(numbers[unknown], docs[unknown], np.ones(unknown.sum()), len(distinct))
            counts = np.where(unknown, 0.0, counts)
        entries = summed_entries(numbers, docs, counts, len(distinct))
        lengths = sum_by(docs, counts, documents.height) if lengths is None else lengths.astype(np.float64)
        return cls(distinct, documents, has_documents, entries, lengths, missing)

    @classmethod
    def from_rows(cls, words: pl.Series, counts: pl.Series | None, labels: pl.DataFrame) -> Self:
        """From the columns of a table: its words, its checked counts if it has any, and any of `doc` and metadata."""
        has_documents = "doc" in labels.columns
        labels = labels if has_documents else pl.DataFrame({"doc": np.zeros(len(words), np.int64)}).hstack(labels)
        documents, docs = numbered_rows(labels.select("doc", pl.exclude("doc")))
        words = words if words.dtype.is_numeric() else words.cast(pl.String)
        encoded = words.rechunk().to_arrow().dictionary_encode(null_encoding="encode")
        if counts is None:
            weights = np.ones(len(words))
        else:
            pl.select(checked_total(exact_sum(pl.lit(counts))))
            weights = counts.cast(pl.Float64).to_numpy()
        distinct, numbers = pl.Series(encoded.dictionary), encoded.indices.to_numpy()
        return cls.from_arrays(distinct, documents, numbers, docs, weights, None, has_documents)

    @classmethod
    def from_list(cls, listed: WordList) -> Self:
        """From a frequency list. A cut one is a single document of its stated size, as its parts' are unknown."""
        labels = pl.DataFrame() if listed.is_cut else listed.rows.drop("token", "count")
        counts = cls.from_rows(listed.rows["token"], listed.rows["count"], labels)
        if not listed.is_cut:
            return counts
        return replace(counts, lengths=np.full(len(counts.lengths), float(listed.size)), is_cut=counts.lengths >= 0)

    def only(self, kept: Flags, *, shorten: bool = False) -> Self:
        """Some of the words. The others stay in the lengths, unless `shorten`."""
        if kept.all():
            return self
        entries = _only(self.entries, kept)
        missing = None if self.missing is None else _only(self.missing, kept)
        lengths = self.lengths
        if shorten:
            dropped = _only(self.entries, ~kept)
            lengths = lengths - sum_by(dropped.docs, dropped.counts, len(lengths))
        return replace(self, words=self.words.filter(kept), entries=entries, missing=missing, lengths=lengths)

    def respelt(self, words: pl.Series) -> Self:
        """With a new spelling for each word. Words that are now spelt alike become one."""
        if words.equals(self.words):
            return self
        counts = self.from_arrays(words, self.documents, *self._arrays(), self.lengths, self.has_documents)
        return replace(counts, is_cut=self.is_cut)

    def merged(self, labels: pl.DataFrame) -> Self:
        """With these labels for the documents. Those with the same labels become one."""
        documents, docs = numbered_rows(labels)
        numbers, old_docs, counts = self._arrays()
        lengths = sum_by(docs, self.lengths, documents.height)
        merged = self.from_arrays(self.words, documents, numbers, docs[old_docs], counts, lengths, self.has_documents)
        return replace(merged, is_cut=None if self.is_cut is None else sum_by(docs, self.is_cut) > 0)

    def _arrays(self) -> tuple[NDArray[Any], NDArray[Any], Floats]:
        """The word, document and count of each entry, for `from_arrays`."""
        known = (self.entries.words(), self.entries.docs, self.entries.counts)
        if self.missing is None:
            return known
        unknown = (self.missing.words(), self.missing.docs, self.missing.counts * np.nan)
        return np.append(known[0], unknown[0]), np.append(known[1], unknown[1]), np.append(known[2], unknown[2])


def stacked(first: WordCounts, second: WordCounts) -> WordCounts:
    """The documents of one source and then of another, over their joint vocabulary. `source` is 0 or 1."""
    parts = (first, second)
    if first.words.dtype.is_numeric() != second.words.dtype.is_numeric():
        parts = (first.respelt(first.words.cast(pl.String)), second.respelt(second.words.cast(pl.String)))
    both = pl.concat([part.words.to_frame("word") for part in parts], how="vertical_relaxed")["word"]
    words = both.unique().sort()
    places = np.split(both.rank("dense").to_numpy().astype(np.int64) - 1, [len(parts[0].words)])
    documents = pl.concat(
        part.documents.select(pl.col("doc").cast(pl.String), source=pl.lit(source, pl.Int8))
        for source, part in enumerate(parts)
    )
    lengths = np.concatenate([part.lengths for part in parts])
    pl.select(checked_total(exact_sum(pl.lit(pl.Series(lengths)))))

    def interleaved(tables: list[Entries]) -> Entries:
        return _interleaved(tables, places, len(words), len(first.lengths))

    missing = None
    if first.missing is not None or second.missing is not None:
        missing = interleaved([part.missing or _no_entries(len(part.words)) for part in parts])
    flags = [np.zeros(len(part.lengths), np.bool_) if part.is_cut is None else part.is_cut for part in parts]
    is_cut = np.concatenate(flags)
    entries, has_documents = interleaved([part.entries for part in parts]), first.has_documents and second.has_documents
    return WordCounts(words, documents, has_documents, entries, lengths, missing, is_cut if is_cut.any() else None)


def _only(entries: Entries, kept: Flags) -> Entries:
    sizes = np.diff(entries.starts)
    of_kept = np.repeat(kept, sizes)
    return Entries(starts_of(sizes[kept]), entries.docs[of_kept], entries.counts[of_kept])


def _no_entries(words: int) -> Entries:
    return Entries(np.zeros(words + 1, np.int64), np.empty(0, np.int32), np.empty(0))


def _interleaved(tables: list[Entries], places: list[NDArray[Any]], words: int, first_documents: int) -> Entries:
    """Two tables as one, in which each word has the first's entries and then the second's."""
    sizes = np.zeros((words, 2), np.int64)
    for source, table in enumerate(tables):
        sizes[places[source], source] = np.diff(table.starts)
    of_second = np.repeat(np.tile([False, True], words), sizes.ravel())
    docs, counts = np.empty(len(of_second), np.int32), np.empty(len(of_second))
    docs[~of_second], counts[~of_second] = tables[0].docs, tables[0].counts
    docs[of_second], counts[of_second] = tables[1].docs + first_documents, tables[1].counts
    return Entries(starts_of(sizes.sum(axis=1)), docs, counts)
