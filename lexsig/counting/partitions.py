"""A Dask frame of texts or tokens as one corpus for each partition, and the steps that join their counts."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import polars as pl

from lexsig.corpus import as_corpus
from lexsig.corpus.coded import Corpus
from lexsig.counting.groups import Integers
from lexsig.schema import columns
from lexsig.schema.kinds import table_kind

Part = TypeVar("Part")
Delayed = Any  # Dask is imported on use

DESTINATION = "__lexsig_destination"
_ORDER = "__lexsig_order"
_FAN_IN = 8
_FIRST_ROWS = 1_000


class Partitions(NamedTuple):
    """Corpora that together hold the frame, with no document or sentence split between two."""

    corpora: list[Delayed]
    empty: Corpus  # with their columns, for checking arguments and finding a result's types at once


def partitions_of(frame: Any, **reading: str | None) -> Partitions:
    """`reading` may name the columns `token`, `text` and `doc`. Only the first rows are computed now."""
    from dask.delayed import delayed

    named = _roles(frame, {role: name for role, name in reading.items() if name is not None})
    parts = frame.to_delayed()
    starts = running_starts([delayed(len)(part) for part in parts])
    meta = frame._meta
    if "text" in named and "doc" not in named:
        parts = [delayed(_with_numbers)(part, "doc", start) for part, start in zip(parts, starts, strict=True)]
        meta, named["doc"] = _with_numbers(meta, "doc", 0), "doc"
    elif len(parts) > 1:
        parts = [delayed(_with_numbers)(part, _ORDER, start) for part, start in zip(parts, starts, strict=True)]
        marked = _with_destinations(parts, named.get("doc"), named.get("sentence"))
        parts = [delayed(_in_order)(part) for part in dealt(marked, _with_numbers(meta, _ORDER, 0))]
    read = functools.partial(as_corpus, **named)
    return Partitions([delayed(read)(part) for part in parts], read(meta))


def merged(parts: Sequence[Delayed], merge: Callable[[list[Part]], Part]) -> Delayed:
    """The parts merged a few at a time, in their order."""
    from dask.delayed import delayed

    while True:
        parts = [delayed(merge)(list(parts[i : i + _FAN_IN])) for i in range(0, len(parts), _FAN_IN)]
        if len(parts) == 1:
            return parts[0]


def running_starts(sizes: Sequence[Delayed]) -> list[Delayed]:
    """For each size, the sum of those before it."""
    from dask.delayed import delayed

    starts = delayed(np.cumsum)([0, *sizes])
    return [starts[place] for place in range(len(sizes))]


def dealt(parts: Sequence[Delayed], meta: Any) -> list[Delayed]:
    """As many pandas frames, with each row in the one that its column DESTINATION gives. Their order is lost."""
    frame = as_frame(parts, meta.assign(**{DESTINATION: 0}))
    return list(frame.set_index(DESTINATION, divisions=list(range(len(parts) + 1))).to_delayed())


def as_frame(parts: Sequence[Delayed], meta: Any) -> Any:
    """A Dask frame of these pandas frames, which are like `meta`."""
    from dask.dataframe import from_delayed

    return from_delayed(list(parts), meta=meta, verify_meta=False)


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


def _roles(frame: Any, named: dict[str, str]) -> dict[str, str]:
    """Columns are chosen once, from the first rows, so that no partition chooses differently."""
    first_rows = frame._meta
    for place in range(frame.npartitions):
        if len(first_rows := frame.partitions[place].map_partitions(_head, meta=frame._meta).compute()):
            break
    roles = {"doc": columns.doc_column(first_rows, named.get("doc"))}
    token = None if named.get("token") == "token" else named.get("token")
    if table_kind(first_rows, text=named.get("text"), token=token, doc=roles["doc"]) == "texts":
        roles["text"] = columns.text_column(first_rows, named.get("text"))
    else:
        roles["sentence"] = columns.sentence_column(first_rows)
    return named | {role: name for role, name in roles.items() if name is not None}


def _head(rows: Any) -> Any:
    return rows.head(_FIRST_ROWS)


def _with_numbers(rows: Any, name: str, start: int) -> Any:
    return rows.assign(**{name: np.arange(start, start + len(rows), dtype=np.int64)})


def _with_destinations(parts: list[Delayed], doc: str | None, sentence: str | None) -> list[Delayed]:
    """A document, or else a sentence, goes to the partition in which it starts. That keeps their order."""
    from dask.delayed import delayed

    if doc is not None:
        origins = delayed(_document_origins)([delayed(_documents)(part, doc) for part in parts])
        return [delayed(_by_document)(part, doc, origins[place]) for place, part in enumerate(parts)]
    origins = delayed(_sentence_origins)([delayed(_outer_sentences)(part, sentence) for part in parts])
    return [delayed(_by_sentence)(part, sentence, place, origins[place]) for place, part in enumerate(parts)]


def _documents(rows: Any, doc: str) -> Any:
    return rows[doc].drop_duplicates()


def _document_origins(documents: list[Any]) -> list[Integers]:
    """For each partition's distinct documents, the first partition that has them."""
    import pandas as pd

    sizes = [len(names) for names in documents]
    numbers, _ = pd.concat([names.astype(object) for names in documents]).factorize(use_na_sentinel=False)
    first_met = np.unique(numbers, return_index=True)[1]
    partition = np.repeat(np.arange(len(sizes), dtype=np.int64), sizes)
    return np.split(partition[first_met[numbers]], np.cumsum(sizes)[:-1])


def _by_document(rows: Any, doc: str, origins: Integers) -> Any:
    numbers, _ = rows[doc].factorize(use_na_sentinel=False)
    return rows.assign(**{DESTINATION: origins[numbers]})


def _sentences(rows: Any, sentence: str | None) -> pl.Series:
    return pl.Series(np.zeros(len(rows))) if sentence is None else pl.from_pandas(rows[sentence])


def _outer_sentences(rows: Any, sentence: str | None) -> list[object]:
    """The first and the last, or the only one, or none."""
    runs = _sentences(rows, sentence).rle().struct.field("value")
    return runs.to_list() if len(runs) < 2 else [runs[0], runs[-1]]


def _sentence_origins(outer_sentences: list[list[object]]) -> list[int]:
    """For each partition, the one in which its first sentence starts."""
    origins, open_sentence, open_origin = [], [], 0
    for place, outer in enumerate(outer_sentences):
        origins.append(open_origin if outer[:1] == open_sentence else place)
        if outer:
            open_sentence, open_origin = outer[-1:], origins[-1] if len(outer) == 1 else place
    return origins


def _by_sentence(rows: Any, sentence: str | None, place: int, origin: int) -> Any:
    is_in_first = _sentences(rows, sentence).rle_id().to_numpy() == 0
    return rows.assign(**{DESTINATION: np.where(is_in_first, origin, place).astype(np.int64)})


def _in_order(rows: Any) -> Any:
    return rows.sort_values(_ORDER, ignore_index=True).drop(columns=_ORDER)
