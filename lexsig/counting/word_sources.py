"""From any source, whether text, tokens or a table of counts, to counts of words by document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import is_dask, is_pandas, require_columns, to_lazy
from lexsig.corpus import Corpus, as_corpus
from lexsig.corpus.spelling import is_word
from lexsig.counting.options import Options, StopWords
from lexsig.counting.partitions import partitions_of
from lexsig.counting.sample import check_punctuation
from lexsig.counting.word_counts import WordCounts
from lexsig.counting.word_tally import tally_words
from lexsig.documents.entries import Flags
from lexsig.schema import columns
from lexsig.schema.counts import checked_counts, with_roles
from lexsig.schema.kinds import Kind, table_kind
from lexsig.search.tags import Tags, has_tag

_USES = "__lexsig_uses"


@dataclass(frozen=True)
class WordChoice:
    """Which tokens are counted. Words that `pos` or `stopwords` leave out still count in the lengths."""

    token: str | None = None
    punctuation: str = "skip"
    pos: Tags | None = None
    stopwords: StopWords | None = None

    def __post_init__(self) -> None:
        check_punctuation(self.punctuation, "skip", "keep")

    def are_words(self, values: pl.Series, known: Flags | None = None) -> Flags:
        """Whether each value counts in the length of a document. `known` is a layer's `are_words`."""
        if self.punctuation == "keep":
            return np.ones(len(values), np.bool_)
        return is_word(values).to_numpy() if known is None else known

    def without_stopwords(self, counts: WordCounts) -> WordCounts:
        """The counts, less the stop words in any letter case."""
        return counts.only(Options.of(stopwords=self.stopwords).is_listed(counts.words))


def word_counts(
    source: Any,
    choice: WordChoice,
    by: Sequence[str] = (),
    doc: str | None = None,
    count: str | None = None,
    text: str | None = None,
) -> WordCounts:
    """The words of any source. Its `documents` have the columns `by`, and are split where one of those changes."""
    is_table = isinstance(source, pl.DataFrame | pl.LazyFrame) or is_dask(source)
    is_table = is_table or (is_pandas(source) and source.ndim == 2)
    kind = table_kind(source, text=text, token=choice.token, count=count, doc=doc, by=by) if is_table else "texts"
    if kind == "counts":
        return table_words(source, choice, by, doc, count)
    if count is not None:
        raise ValueError(f"count={count!r} names a column in a table of counts, and this is a corpus")
    if is_dask(source):
        return _gathered_words(source, kind, choice, by, doc, text)
    named = {"token": choice.token, "doc": doc, "text": text}
    corpus = as_corpus(source, **{role: name for role, name in named.items() if name is not None})
    if set(by) <= set(corpus.documents.columns):
        return corpus_words(corpus, choice)
    tokens = source if kind == "tokens" else _tokens_with(corpus, by)
    return table_words(tokens, choice, by, doc if kind == "tokens" else None, columns.NO_COUNT)


def corpus_words(corpus: Corpus, choice: WordChoice) -> WordCounts:
    """The words of a corpus, with all of its documents and their metadata."""
    layer = corpus.layer(choice.token or "token")
    tags = None if choice.pos is None else has_tag(corpus, choice.pos)
    entries, lengths = tally_words(corpus, layer, choice.are_words(layer.values, layer.are_words), tags)
    is_used = np.diff(entries.starts) > 0
    entries = entries._replace(starts=entries.starts[np.append(True, is_used)])
    counts = WordCounts(layer.values.filter(is_used), corpus.documents, corpus.has_documents, entries, lengths)
    return choice.without_stopwords(counts)


def table_words(
    frame: Any, choice: WordChoice, by: Sequence[str] = (), doc: str | None = None, count: str | None = None
) -> WordCounts:
    """The words of a table of counts, or of one with a row for each use."""
    token, doc = columns.token_column(frame, choice.token), columns.doc_column(frame, doc)
    count = columns.count_column(frame, count, besides=[token, *by])
    if "doc" in by and doc != "doc":
        raise ValueError(f"the documents are in column {doc!r}, so rename the column of groups from 'doc'")
    labels = {f"label{position}": name for position, name in enumerate(by) if name != "doc"}
    tags = None if choice.pos is None else columns.given_column(frame, "pos", "pos")
    roles = {"token": token, "doc": doc, "count": count, "pos": tags} | labels
    lazy = with_roles(frame, {role: name for role, name in roles.items() if name is not None})
    rows = (lazy if count is None else checked_counts(lazy, count, lazy=False)).collect()
    documents = rows.select([role for role in ("doc", *labels) if role in rows]).rename(labels)

    def counted(words: pl.Series) -> WordCounts:
        counts = WordCounts.from_rows(words, rows.get_column("count", default=None), documents)
        return counts.only(choice.are_words(counts.words), shorten=True)

    counts = counted(rows["token"])
    if choice.pos is not None:
        tagged = rows.select(pl.when(_have_tag(rows["pos"], choice.pos)).then("token")).to_series()
        counts = replace(counted(tagged), lengths=counts.lengths)
    return choice.without_stopwords(counts)


def _gathered_words(
    frame: Any, kind: Kind, choice: WordChoice, by: Sequence[str], doc: str | None, text: str | None
) -> WordCounts:
    """The workers count a Dask frame's tokens or texts. Only their counts by document are gathered."""
    from dask.base import compute
    from dask.delayed import delayed

    if kind == "tokens":
        token, doc = columns.token_column(frame, choice.token), columns.doc_column(frame, doc)
        tags = None if choice.pos is None else columns.given_column(frame, "pos", "pos")
        keys = [name for name in dict.fromkeys([token, doc, tags, *by]) if name is not None]
        require_columns(frame, keys)
        parts = [delayed(_distinct_rows)(part) for part in frame[keys].to_delayed()]
    else:
        corpora = partitions_of(frame, token=choice.token, doc=doc, text=text).corpora
        parts = [delayed(_rows_by_document)(corpus, choice, by) for corpus in corpora]
        token, doc = "token", "doc"
    rows = pl.concat(compute(*parts), how="vertical_relaxed")
    return table_words(rows, replace(choice, token=token), by, doc, _USES)


def _distinct_rows(tokens: Any) -> pl.DataFrame:
    return to_lazy(tokens, tokens.columns).group_by(pl.all()).len(_USES).collect()


def _rows_by_document(corpus: Corpus, choice: WordChoice, by: Sequence[str]) -> pl.DataFrame:
    require_columns(corpus.documents, by)
    counts = corpus_words(corpus, WordChoice(choice.token, choice.punctuation))
    labels = counts.documents[list(dict.fromkeys(["doc", *by]))][counts.entries.docs]
    return labels.with_columns(pl.Series(_USES, counts.entries.counts), token=counts.words[counts.entries.words()])


def _have_tag(tags: pl.Series, wanted: Tags) -> pl.Series:
    distinct = tags.drop_nulls().unique().cast(pl.String)
    corpus = as_corpus(pl.DataFrame({"token": distinct, "pos": distinct}))
    chosen = distinct.filter(has_tag(corpus, wanted)[corpus.layer("pos").codes])
    return tags.cast(pl.String).is_in(chosen.implode())


def _tokens_with(corpus: Corpus, names: Sequence[str]) -> pl.DataFrame:
    """The token table, with these columns of the metadata."""
    known = [*corpus.documents.columns, "sentence", *corpus.layers]
    if absent := [name for name in names if name not in known]:
        raise ValueError(f"there is no column {absent[0]!r}; the columns are {known}")
    tokens = corpus.tokens()
    docs = np.repeat(np.arange(corpus.documents.height), np.diff(corpus.document_starts))
    tokens = tokens.with_columns(corpus.documents[name].gather(docs) for name in names if name not in tokens)
    return tokens if corpus.has_documents else tokens.drop("doc")
