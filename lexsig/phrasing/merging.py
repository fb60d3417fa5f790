"""Merge phrases into single tokens, in whatever form the text came."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import column_names, is_pandas, same_kind, to_lazy
from lexsig.corpus import Corpus, Scan, as_corpus
from lexsig.phrasing.listed import is_table, listed_phrases
from lexsig.phrasing.merged_corpus import merged_corpus, merged_lists
from lexsig.phrasing.merged_tables import merged_token_table, with_column
from lexsig.phrasing.merged_texts import merged_texts
from lexsig.phrasing.spans import Spans, chosen_spans
from lexsig.schema import columns
from lexsig.schema.kinds import table_kind

_SAMPLED_ROWS = 1_000


def merge_phrases(source: Any, found: Any, separator: str = "_", *, token: str | None = None, **reading: Any) -> Any:
    """Join the words of each phrase into one token.

    Of phrases that overlap, the longer is merged, then the better, then the one further left. None crosses a
    document, a sentence or a null token. Words keep their spelling, and no token is dropped or moved. A token that
    already holds the separator stays as it is and joins no phrase, so splitting gives the input back but for those.

    Args:
        source: Token lists, a token table, or a list, column or frame of texts, each of which gives the same kind back.
            A corpus gives a corpus, as does anything else that `load_corpus` reads. It need not be the text that
            the phrases were found in.
        found: A ranking from `phrases`; a table with a column `phrase`, or its path; or a list of strings, best
            first. Of a ranking, or a table with the column `significant`, only the significant rows are merged.
        separator: What joins the words.
        token: The column in which phrases are looked for, such as "lemma"; by default the one that the ranking used.
        reading: The options of `load_corpus`. Letter case is folded, or not, as it was for a ranking.

    >>> lexsig.merge_phrases([["in", "New", "York", "City"], ["new", "york"]], ["new york", "new york city"])
    [['in', 'New_York_City'], ['new_york']]
    """
    check_separator(separator)
    listed = listed_phrases(found)
    merger = Merger(listed.phrases, separator, token, listed.token)
    if listed.lowercase is not None:
        reading = {"lowercase": listed.lowercase} | reading
    if is_table(source):
        return merger.table(source, reading)
    if isinstance(source, pl.Series) or is_pandas(source):
        return merger.column(source, reading)
    if isinstance(source, Iterable) and not isinstance(source, str | os.PathLike | Mapping | list | Scan):
        source = list(source)
    if isinstance(source, list) and (not source or any(map(_is_token_list, source[:_SAMPLED_ROWS]))):
        return merger.lists(source, reading)
    corpus = as_corpus(source, token=token, **reading)
    are_strings = isinstance(source, list) and all(isinstance(item, str | None) for item in source)
    if are_strings and corpus.documents["doc"].dtype.is_integer():  # texts, since files would have given their names
        return list(merged_texts(corpus, merger.spans(corpus), separator, source))
    return merged_corpus(corpus, merger.spans(corpus), separator)


def check_separator(separator: str) -> None:
    """With nothing between its words, a phrase could not be split again."""
    if not isinstance(separator, str) or not separator:
        raise ValueError(f"the words of a phrase need a string between them, such as '_', not {separator!r}")


@dataclass(frozen=True)
class Merger:
    """Phrases, best first, and how to merge them."""

    phrases: pl.Series
    separator: str
    token: str | None = None
    found_in: str | None = None  # serves as `token` where the text has such a layer

    def spans(self, corpus: Corpus) -> Spans:
        """The tokens to join."""
        layer = self.token or (self.found_in if self.found_in in corpus.layers else None) or "token"
        holds_separator = corpus.spellings.cast(pl.String).str.contains(self.separator, literal=True)
        return chosen_spans(corpus, layer, self.phrases, holds_separator.fill_null(False).to_numpy())

    def lists(self, lists: list[Any], reading: Mapping[str, Any]) -> list[list[Any]]:
        """Token lists, merged."""
        if not lists:
            return []
        corpus = as_corpus(lists, **reading)
        return merged_lists(corpus, self.spans(corpus), self.separator)

    def texts(self, texts: pl.Series, reading: Mapping[str, Any]) -> Iterator[str | None]:
        """Running texts, merged."""
        texts = texts.cast(pl.String)
        corpus = as_corpus(texts.to_frame("text"), **{**reading, "text": "text", "doc": None})
        return merged_texts(corpus, self.spans(corpus), self.separator, texts)

    def column(self, column: Any, reading: Mapping[str, Any]) -> Any:
        """A pandas or polars Series of token lists, of texts or of tokens, merged."""
        start = column.head(_SAMPLED_ROWS)
        are_tokens = not any(map(_is_token_list, start)) and len(as_corpus(start, **reading)) == len(start)
        name = "token" if are_tokens and "text" not in reading else "text"
        named = {**reading, "text": "text" if name == "text" else None}
        merged = self.table(column.to_frame(name), named)[name]
        return merged.rename(column.name)

    def table(self, frame: Any, reading: Mapping[str, Any]) -> Any:
        """A frame of texts, of token lists or of tokens, merged."""
        if not (isinstance(frame, pl.DataFrame) or is_pandas(frame)):
            return same_kind(self.table(to_lazy(frame, column_names(frame)).collect(), reading), frame)
        name = _text_column(frame, self.token, reading)
        if name is None:
            corpus = as_corpus(frame, token=self.token, **reading)
            return merged_token_table(frame, corpus, self.spans(corpus), self.separator, self.token)
        texts = to_lazy(frame, [name]).collect().to_series()
        if not texts.dtype.is_nested():
            return with_column(frame, name, pl.Series(list(self.texts(texts, reading)), dtype=pl.String))
        merger = replace(self, token=None) if self.token == name else self
        lists = merger.lists(texts.to_list(), {"lowercase": reading.get("lowercase")})
        kept = [None if is_null else tokens for tokens, is_null in zip(lists, texts.is_null(), strict=True)]
        return with_column(frame, name, pl.Series(kept, dtype=pl.List(pl.String)))


def _text_column(frame: Any, token: str | None, reading: Mapping[str, Any]) -> str | None:
    """The column of texts or of token lists, or None for a token table."""
    words = token or "token"
    if reading.get("text") is None and words in column_names(frame):
        return words if any(map(_is_token_list, frame[words].head(_SAMPLED_ROWS))) else None
    text, doc, sentence = map(reading.get, ("text", "doc", "sentence"))
    kind = table_kind(frame, text=text, token=token, doc=doc, sentence=sentence)
    return columns.text_column(frame, text) if kind == "texts" else None


def _is_token_list(item: object) -> bool:
    return isinstance(item, list | tuple | np.ndarray | pl.Series)
