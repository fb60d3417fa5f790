"""From two sources, or from the groups of one, to each word's counts on both sides."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from lexsig.corpus import Corpus
from lexsig.corpus.spelling import is_word, spelt
from lexsig.counting.sides import sides_in
from lexsig.counting.word_counts import WordCounts, stacked
from lexsig.counting.word_sources import WordChoice, word_counts
from lexsig.documents.entries import Numbers
from lexsig.files.sources import Input
from lexsig.phrasing.key_phrases import words_and_phrases
from lexsig.schema import columns
from lexsig.schema.word_lists import word_list
from lexsig.search.tags import Tags
from lexsig.workflows.inputs import CountTable, Source, files_of, group_columns, read_source
from lexsig.workflows.method import limits_in_words
from lexsig.workflows.options import Reading, refuse_given


class Samples(NamedTuple):
    """Words by document, and each document's side; None where every group is to be set against the rest."""

    counts: WordCounts
    sides: Numbers | None
    reading: str
    remark: str  # sentences on the groups, and on how any phrases were found
    corpus: Corpus | None  # that holds the target's texts
    files: Sequence[Input | None]
    by: Sequence[str] = ()
    target: Any = None


@dataclass(frozen=True)
class WordJob:
    """All that decides which words a keyword table has."""

    reading: Reading
    n: int | tuple[int, int] = 1
    language: str | None = None
    pos: Tags | None = None
    stopwords: str | Iterable[str] | None = None
    size: int | None = None
    reference_size: int | None = None
    whole: bool = False

    @property
    def given(self) -> dict[str, Any]:
        """The options in force."""
        return {name: value for name, value in vars(self).items() if name != "reading"} | self.reading.given()

    def of_two_sources(self, target: Source, reference: Source) -> Samples:
        """Files that are in both are the target's, so that a part can be set against the rest of its corpus."""
        target_files = files_of(target, self.reading)
        reference_files = files_of(reference, self.reading, without=target_files)
        first = read_source(target_files or target, self.reading)
        second = read_source(reference_files or reference, self.reading)
        parts, remark = self._of_both(first, second)
        for part, name in zip(parts, ("target", "reference"), strict=True):
            if not part.lengths.sum():
                raise ValueError(f"the {name} has no words")
        lowercase = self.reading.lowercase is not False
        counts = stacked(*(part.respelt(spelt(part.words.cast(pl.String), lowercase)) for part in parts))
        sides = counts.documents["source"].to_numpy().astype(np.int32)
        reading = f"{_described(first, parts[0])}, against {_described(second, parts[1])}"
        return Samples(counts, sides, reading, remark, _corpus(first), [target_files, reference_files])

    def of_groups(self, source: Source, by: Sequence[str], target: Any, reference: Any) -> Samples:
        """The groups of one source."""
        refuse_given("is for a word list, and not for groups", size=self.size, reference_size=self.reference_size)
        if target is not None and len(by) > 1:
            raise ValueError("target= is a value of one column; give by= a single column")
        files = files_of(source, self.reading)
        read = read_source(files or source, self.reading, by)
        by = group_columns(read, by)
        if isinstance(read, Corpus):
            (counts,), remark = self._of_corpora([read], by)
        else:
            counts, remark = self._of_list(read, "size", by), ""
        sides = None
        if target is not None:
            groups = counts.documents[by[0]]
            target, reference = _as_values(groups, target), _as_values(groups, reference)
            sides = sides_in(counts, by[0], target, reference)
            others = "the rest" if reference is None else _in_words(reference)
            remark = f"The target is {by[0]} {_in_words(target)}, and the reference {others}. {remark}"
        return Samples(counts, sides, _described(read, counts), remark, _corpus(read), [files], by, target)

    def _of_both(self, first: Corpus | CountTable, second: Corpus | CountTable) -> tuple[list[WordCounts], str]:
        sides = {"size": first, "reference_size": second}
        corpora = {argument: read for argument, read in sides.items() if isinstance(read, Corpus)}
        refuse_given("is for a word list, and this is a corpus", **{name: getattr(self, name) for name in corpora})
        counted, remark = self._of_corpora(list(corpora.values()), ())
        parts = dict(zip(corpora, counted, strict=True))
        for argument, read in sides.items():
            if isinstance(read, CountTable):
                parts[argument] = self._of_list(read, argument, (), beside_corpus=bool(corpora))
        return [parts[argument] for argument in sides], remark

    def _of_corpora(self, corpora: Sequence[Corpus], by: Sequence[str]) -> tuple[list[WordCounts], str]:
        """The words of each, and perhaps the phrases of all together, with a sentence on how those were found."""
        choice = WordChoice(self.reading.token, "skip", self.pos, self.stopwords)
        if self._has_phrases and corpora:
            return words_and_phrases(corpora, self.n, choice, self.language)
        refuse_given("is for phrases; give n= too", language=self.language)
        return [word_counts(corpus, choice, by) for corpus in corpora], ""

    @property
    def limits(self) -> str:
        """The options that narrow the words, for the method paragraph."""
        n = self.n if self._has_phrases else None
        return limits_in_words({"token": self.reading.token, "n": n, "pos": self.pos, "stopwords": self.stopwords})

    @property
    def _has_phrases(self) -> bool:
        return self.n not in (1, (1, 1))

    def _of_list(
        self, table: CountTable, size_argument: str, by: Sequence[str], beside_corpus: bool = False
    ) -> WordCounts:
        refuse_given("needs a corpus, and this is a word list", n=self._has_phrases, pos=self.pos)
        token, doc = self.reading.token, self.reading.doc
        if beside_corpus:  # these may name a column of the corpus alone, as token="lemma" does
            token, doc = (name and columns.named_column(table.rows, [name.lower()]) for name in (token, doc))
        listed = word_list(table.rows, token, self.reading.count, doc, getattr(self, size_argument), by)
        if not self.whole:
            listed.require_size(size_argument, table.locate)
        counts = WordCounts.from_list(listed)
        if beside_corpus:  # whose words do not include punctuation
            counts = counts.only(is_word(counts.words).to_numpy(), shorten=True)
        return WordChoice(stopwords=self.stopwords).without_stopwords(counts)


def _as_values(groups: pl.Series, choice: Any) -> Any:
    """A value that was typed as a string, such as "1990", stands for the one that is written so."""
    if choice is None or groups.dtype == pl.String:
        return choice
    written = {str(value).lower(): value for value in groups.unique().drop_nulls()}
    typed = [choice] if isinstance(choice, str) else choice
    if not isinstance(typed, list | tuple):
        return choice
    exact = set(written.values())
    return [written.get(item.lower(), item) if isinstance(item, str) and item not in exact else item for item in typed]


def _in_words(groups: Any) -> str:
    if isinstance(groups, range):
        return f"{groups[0]} to {groups[-1]}"
    return " or ".join(map(str, groups)) if isinstance(groups, list | tuple | set) else str(groups)


def _described(read: Corpus | CountTable, counts: WordCounts) -> str:
    if isinstance(read, Corpus):
        return read.reading
    kind = "a word list" if counts.is_cut is None else "a cut word list"
    return f"{kind} of {len(read.rows):,} rows ({read.reading})"


def _corpus(read: Corpus | CountTable) -> Corpus | None:
    return read if isinstance(read, Corpus) else None
