"""A Dask frame of texts or tokens as one corpus for each partition, and the sum of their counts."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import polars as pl

from lexsig.corpus import load_corpus
from lexsig.corpus.coded import Corpus
from lexsig.counting.dask_steps import Delayed, as_frame
from lexsig.counting.whole_texts import SENTENCE, Labels, whole_documents, whole_sentences, with_row_numbers
from lexsig.schema import columns
from lexsig.schema.kinds import table_kind

_FIRST_ROWS = 10_000


class Partitions(NamedTuple):
    """Corpora that together hold the frame, with no document or sentence split between two."""

    corpora: list[Delayed]
    empty: Corpus  # with their columns, for checking arguments and finding a result's types at once


def partitions_of(frame: Any, token: str | None = None, doc: str | None = None, text: str | None = None) -> Partitions:
    """The arguments are those of `load_corpus`. Only the first rows are computed now."""
    from dask.delayed import delayed

    first_rows = _first_rows(frame)
    roles: dict[str, Any] = _roles(first_rows, token, doc, text)
    labels, are_texts = Labels(roles["doc"], roles.get("sentence")), "text" in roles
    parts, meta = frame.to_delayed(), frame._meta
    was_exploded = (first_rows.index[1:] == first_rows.index[:-1]).any()
    if are_texts and labels.doc is None:
        parts = with_row_numbers(parts, "doc")
    elif labels.doc is not None or was_exploded:
        parts = whole_documents(parts, meta, labels)
        if not are_texts:
            meta, roles["sentence"] = meta.assign(**{SENTENCE: 0}), SENTENCE
    else:
        parts = whole_sentences(parts, meta, labels.sentence)
    if labels.doc is None and (are_texts or was_exploded):
        meta = meta.assign(doc=0)
    return Partitions([delayed(load_corpus)(part, **roles) for part in parts], load_corpus(meta, **roles))


def summed(partitions: Partitions, count: Callable[[Corpus], pl.DataFrame], keys: Sequence[str]) -> Any:
    """A Dask frame, in no order, of each partition's `count` with its other columns summed by `keys`."""
    from dask.delayed import delayed

    def counted(corpus: Corpus) -> Any:
        return count(corpus).to_pandas()

    def total(rows: Any) -> Any:
        return rows.groupby(list(keys), dropna=False, observed=True, sort=False, as_index=False).sum()

    meta = counted(partitions.empty)
    frame = as_frame([delayed(counted)(corpus) for corpus in partitions.corpora], meta)
    return frame.shuffle(list(keys), ignore_index=True).map_partitions(total, meta=meta)


def _first_rows(frame: Any) -> Any:
    for partition in frame.partitions:
        if len(rows := partition.map_partitions(_head, meta=frame._meta).compute()):
            return rows
    return frame._meta


def _head(rows: Any) -> Any:
    return rows.head(_FIRST_ROWS)


def _roles(first_rows: Any, token: str | None, doc: str | None, text: str | None) -> dict[str, str | None]:
    """Columns are chosen once, so that no partition chooses differently."""
    doc = columns.doc_column(first_rows, doc)
    token = None if token == "token" else token  # which is the counters' default
    if table_kind(first_rows, text=text, token=token, doc=doc) == "texts":
        return {"doc": doc, "text": columns.text_column(first_rows, text)}
    load_corpus(first_rows, token=token, doc=doc)  # refuses a table of counts
    return {
        "doc": doc,
        "token": columns.token_column(first_rows, token),
        "sentence": columns.sentence_column(first_rows),
    }
