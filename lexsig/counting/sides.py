"""Give each document its side of a comparison, or its group."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.counting.groups import numbered_rows
from lexsig.counting.word_counts import WordCounts
from lexsig.documents.entries import LEFT_OUT, Flags, Numbers

TARGET, REFERENCE = 0, 1


def sides_in(counts: WordCounts, column: str, target: Any, reference: Any = None) -> Numbers:
    """`sides_of` a column of the documents. A group that has no words is as one that is not there."""
    has_words = counts.lengths > 0
    has_words[counts.entries.docs] = True  # even if their counts are 0 or missing
    sides = np.full(len(has_words), LEFT_OUT, np.int32)
    sides[has_words] = sides_of(counts.documents[column].filter(has_words), target, reference)
    return sides


def sides_of(groups: pl.Series, target: Any, reference: Any = None) -> Numbers:
    """Each document's side, from its group: `TARGET`, `REFERENCE` or `LEFT_OUT`. A null group is left out."""
    values, places = groups_of(groups.to_frame())
    distinct = values.to_series()
    targets = _chosen(distinct, target)
    references = ~targets if reference is None else _chosen(distinct, reference)
    if (targets & references).any():
        raise ValueError(f"{distinct.filter(targets & references)[0]!r} is in both the target and the reference")
    if not references.any():
        raise ValueError(f"every word is in the target; column {groups.name!r} needs another value to compare with")
    sides = np.select([targets, references], [TARGET, REFERENCE], LEFT_OUT)
    return np.append(sides, LEFT_OUT).astype(np.int32)[places]


def groups_of(labels: pl.DataFrame) -> tuple[pl.DataFrame, Numbers]:
    """The distinct rows with no null, sorted, and each document's place among them, or `LEFT_OUT`."""
    values, places = numbered_rows(labels)
    is_whole = values.select(pl.all_horizontal(pl.all().is_not_null())).to_series().to_numpy()
    return values.filter(is_whole), np.where(is_whole, is_whole.cumsum() - 1, LEFT_OUT).astype(np.int32)[places]


def whole_documents(counts: WordCounts, sides: NDArray[Any]) -> tuple[WordCounts, Numbers]:
    """The counts and the sides, with the parts of a document that lie on one side made one."""
    labels = counts.documents.select("doc", side=sides.astype(np.int32))
    if counts.has_documents and labels.filter(pl.col("side") != LEFT_OUT).is_duplicated().any():
        counts = counts.merged(labels)
        labels = counts.documents
    return counts, labels["side"].to_numpy()


def documents_by_side(counts: WordCounts, sides: NDArray[Any]) -> tuple[int, int]:
    """How many documents with words the target has, and the reference."""
    names = (counts.documents["doc"].filter((sides == side) & (counts.lengths > 0)) for side in (TARGET, REFERENCE))
    target, reference = (side.n_unique() * counts.has_documents for side in names)
    return target, reference


def _chosen(groups: pl.Series, choice: Any) -> Flags:
    several = isinstance(choice, list | tuple | set | range) or getattr(choice, "shape", ()) != ()
    values, wanted = groups.to_list(), set(choice) if several else {choice}
    # A range of years may have gaps, but a name that is not there is a slip.
    absent = wanted.difference(values)
    if absent == wanted or any(isinstance(value, str) for value in absent):
        lacking = min(absent, key=str, default=choice)
        raise ValueError(f"column {groups.name!r} has no words under {lacking!r}; it holds {values[:20]}")
    return np.array([value in wanted for value in values], np.bool_)
