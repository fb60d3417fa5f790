"""From a corpus or a count table to pairs with their margins."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl

from lexsig.core.errors import CountError
from lexsig.corpus import Corpus
from lexsig.counting.cut import Cut
from lexsig.counting.sources import needs_words_only
from lexsig.files.sources import Input
from lexsig.frames.pair_methods import PairMethods
from lexsig.schema.families import Family, stated_family
from lexsig.schema.pair_tables import Occurrences, PairRoles, Scorable, pair_table
from lexsig.schema.word_lists import word_list
from lexsig.workflows.candidates import PAIR_COUNTS, Candidates, WholeTable
from lexsig.workflows.inputs import CountTable, Source, files_of, group_columns, read_source
from lexsig.workflows.options import Reading, refuse_given
from lexsig.workflows.pair_choice import PairChoice
from lexsig.workflows.units import UnitChoice, check_unit, choose_unit, unit_of_corpus, unit_of_table


@dataclass(frozen=True)
class TableChoice:
    """What the user has said about a count table."""

    first: str | None = None
    second: str | None = None
    counts: Mapping[str, Any] = field(default_factory=dict)
    margins: Source | None = None
    size: int | None = None
    whole: bool = False

    @property
    def given(self) -> dict[str, Any]:
        """The options that were given."""
        options = {name: getattr(self, name) for name in ("first", "second", "margins", "size")}
        options |= {"whole": self.whole or None, **self.counts}
        return {name: value for name, value in options.items() if value is not None}


@dataclass(frozen=True)
class PairJob:
    """All that decides which rows a table of pairs has."""

    reading: Reading
    pairs: PairChoice
    table: TableChoice
    by: Sequence[str] = ()
    unit: UnitChoice = "auto"
    cut: Cut = field(default_factory=Cut)

    @property
    def given(self) -> dict[str, Any]:
        """The options that were given."""
        return self.reading.given() | self.pairs.given | self.table.given | vars(self.cut) | {"by": self.by or None}

    def read(self, source: Source) -> tuple[Corpus | CountTable, Input | None]:
        """The source, and its files if it has any."""
        check_unit(self.unit)
        files = files_of(source, self.reading)
        tags = [self.pairs.relation, self.pairs.pos, self.pairs.collocate_pos]
        words_only = needs_words_only(self.reading.token, self.by, tags)
        read = read_source(
            source if files is None else files, self.reading, self.by, bool(self.table.given), words_only
        )
        if isinstance(read, Corpus):
            refuse_given("is for tables, and this is a corpus", count=self.reading.count, **self.table.given)
        else:
            refuse_given("needs a corpus, and this is a table of counts", **self.pairs.given)
        return read, files

    def meaning(self, table: CountTable, binomial: bool = False) -> Occurrences | Scorable:
        """What the table's columns are."""
        said, reading = self.table, self.reading
        roles = PairRoles(
            said.first, said.second, reading.count, reading.doc, group_columns(table, self.by), said.counts
        )
        return pair_table(table.rows, roles, binomial)

    def candidates(self, source: Corpus | CountTable, binomial: bool = False) -> tuple[Candidates, str]:
        """The rows, and a sentence on what was counted."""
        if isinstance(source, Corpus):
            return self._of_corpus(source)
        meaning = self.meaning(source, binomial)
        if isinstance(meaning, Scorable):
            refuse_given("is for a table with no margins", margins=self.table.margins, size=self.table.size)
            candidates = self._as_they_are(meaning, group_columns(source, self.by))
        else:
            candidates = self._summed(meaning, source.locate)
        return candidates, f"{meaning.reading} ({source.reading})"

    def _of_corpus(self, corpus: Corpus) -> tuple[Candidates, str]:
        unit = unit_of_corpus(self.unit, corpus)
        counts = self.pairs.counted(
            corpus,
            self.reading.token,
            by=group_columns(corpus, self.by),
            dispersion=unit.is_document,
            min_count=self.cut.min_count,
            min_docs=self.cut.min_docs,
        )
        if counts.family == 0:
            raise ValueError(f"found no pairs of the kind asked for in {corpus.reading}")
        unit = unit.in_groups(counts.documents) if self.by else unit
        family = Family.of(counts.family)
        candidates = Candidates(counts, PAIR_COUNTS, counts.words, family, unit, counts.groups)
        return candidates, corpus.reading

    def _summed(self, found: Occurrences, locate: Callable[[int], str]) -> Candidates:
        rows, (first, second) = found.rows, found.words
        if self.table.margins is None:
            refuse_given("is the size of the word list that margins= gives", size=self.table.size)
            if not self.table.whole:
                found.require_whole(locate, "give a word list of its corpus with margins=")
        doc = "doc" if "doc" in rows else None
        unit = choose_unit(self.unit, *([rows["doc"].n_unique()] if doc else []))
        groups = rows.columns[: len(self.by)]
        table = PairMethods(rows).pairs(first, second, by=groups, doc=doc, min_count=0, dispersion=unit.is_document)
        if self.table.margins is not None:
            refuse_given("does not go with margins=", by=self.by or None)
            table = self._with_list_margins(table, found.words)
        return Candidates(self._cut(table, "f"), PAIR_COUNTS, found.words, _family(table, groups), unit, groups)

    def _as_they_are(self, found: Scorable, groups: list[str]) -> Candidates:
        rows = found.rows
        family = _family(rows, groups) if stated_family(rows, None) else found.family()
        unit = unit_of_table(self.unit, "design_effect" in rows)
        counts = dict(zip(found.counts.notation.arguments, found.counts.sources, strict=True))
        return Candidates(self._cut(rows, found.counts.sources[0]), counts, found.labels, family, unit, groups)

    def _cut(self, rows: pl.DataFrame, frequency: str | float) -> WholeTable:
        """A table may list pairs that never occurred, and the least `min_count` leaves those in."""
        cut = self.cut if self.cut.min_count > 1 else replace(self.cut, min_count=0)
        return WholeTable(cut.apply(rows, frequency if isinstance(frequency, str) else pl.lit(frequency)))

    def _with_list_margins(self, table: pl.DataFrame, words: Sequence[str]) -> pl.DataFrame:
        """Each word's frequency in the list stands for its margin, and the size of the corpus for the total."""
        reading = Reading(encoding=self.reading.encoding, errors=self.reading.errors)
        source = read_source(files_of(self.table.margins, reading) or self.table.margins, reading, is_counts=True)
        if isinstance(source, Corpus):
            raise ValueError("margins= takes a word list; make one with count_words")
        listed = word_list(source.rows, size=self.table.size)
        if not self.table.whole:
            listed.require_size("size", source.locate)
        frequencies = listed.rows.group_by(pl.col("token").cast(pl.String)).agg(pl.col("count").sum())
        for word, margin in zip(words, ("f1", "f2"), strict=True):
            found = table[word].cast(pl.String).replace_strict(frequencies["token"], frequencies["count"], default=None)
            if found.has_nulls():
                absent = table[word].filter(found.is_null())[0]
                raise CountError(
                    f"the word list of margins= lacks {absent!r}; it must spell every word as the pairs do"
                )
            table = table.with_columns(found.alias(margin))
        most_words = len(frequencies) + listed.size - listed.listed
        return table.with_columns(N=pl.lit(listed.size, pl.Int64), family=pl.lit(float(most_words) ** 2))


def _family(table: pl.DataFrame, groups: Sequence[str]) -> Family:
    """The table's own family; with groups, the sum of theirs, so that alpha covers them all."""
    family = stated_family(table, None)
    if family is None or table.is_empty():
        return Family.of(1)
    if not groups or not isinstance(family.size, str):
        return family
    return Family.of(sum(table.group_by(groups).agg(pl.col(family.size).max())[family.size].to_list()))
