"""Whether a table holds texts, running tokens or counts. The manual lists these rules, in this order."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import polars as pl

from lexsig.core.kinds import column_names
from lexsig.core.notation import has_counts
from lexsig.schema import columns, names
from lexsig.schema.contents import first_rows, first_values, number_columns
from lexsig.schema.counts import with_roles
from lexsig.schema.cuts import FEW_DOZEN

Kind: TypeAlias = Literal["texts", "tokens", "counts"]


def table_kind(
    frame: Any,
    *,
    text: str | None = None,
    token: str | None = None,
    count: str | None = None,
    doc: str | None = None,
    sentence: str | None = None,
    by: Sequence[str] = (),
) -> Kind:
    """What any kind of frame holds. Counts are a word list or a table of pairs, perhaps with a row per occurrence."""
    if text is not None:
        return "texts"
    if count is not None:
        return "counts"
    if sentence is not None:
        return "tokens"
    if has_counts(column_names(frame)) or columns.named_pair(frame):
        return "counts"
    word = token if token in column_names(frame) else columns.named_column(frame, names.RUNNING_TOKENS)
    if word is not None and word not in columns.prose_columns(frame):
        return _kind_with_words(frame, word, columns.doc_column(frame, doc), by)
    if _has_tokens_named_text(frame):
        return "tokens"
    named = columns.named_column(frame, names.TEXTS)
    if columns.prose_columns(frame) or (named is not None and named not in number_columns(frame)):
        return "texts"
    return "counts"


def _kind_with_words(frame: Any, word: str, doc: str | None, by: Sequence[str]) -> Kind:
    """A column of single words is a token table's or a frequency list's, or half of a pair."""
    if columns.sentence_column(frame) is not None:
        return "tokens"
    frequencies = columns.frequency_columns(frame, [word, *by])
    if frequencies:
        return "tokens" if doc is not None and _is_metadata(frame, frequencies[0], word, doc) else "counts"
    if doc is not None:
        return "tokens"
    annotations = [name for name in column_names(frame) if str(name).lower() in names.ANNOTATIONS]
    explained = [word, *annotations, *by]
    words = first_values(frame, word)
    lists_each_once = len(set(words)) == len(words)
    if lists_each_once and columns.unexplained_numbers(frame, explained):
        return "counts"
    if str(word).lower() == "token":
        return "tokens"
    if prose := columns.prose_columns(frame):
        raise ValueError(
            f"the words could be those of column {word!r} or the texts in {prose[0]!r}; "
            f"give text={prose[0]!r} for the texts, or count= for a table of counts"
        )
    return "counts" if columns.label_columns(frame, explained) else "tokens"


def _has_tokens_named_text(frame: Any) -> bool:
    """spaCy calls a token's form its `text`. Tags beside single words show that they are not whole texts."""
    text = columns.named_column(frame, ["text"])
    if text is None or text in columns.prose_columns(frame):
        return False
    is_tagged = columns.named_column(frame, ("lemma", "pos", "upos", "lemma_", "pos_")) is not None
    return is_tagged or columns.sentence_column(frame) is not None


def _is_metadata(frame: Any, count: str, word: str, doc: str) -> bool:
    """Whether a column such as `count` describes whole documents, and so weights no word."""
    rows = with_roles(first_rows(frame, 10_000), {"count": count, "word": word, "doc": doc}).collect()
    per_document = rows.group_by("doc").agg(
        is_constant=pl.col("count").n_unique() == 1,
        repeats_a_word=pl.col("word").is_duplicated().any(),
    )
    if not per_document["is_constant"].all():
        return False
    if per_document["repeats_a_word"].any():
        return True
    if len(rows) - len(per_document) > FEW_DOZEN and (rows["count"].cast(pl.String) != "1").any():
        raise ValueError(
            f"column {count!r} could count the words or describe the documents; "
            f"give count={count!r} for the first, or drop the column for the second"
        )
    return False
