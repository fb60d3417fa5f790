"""Read a table with a text, or a list of tokens, in each row."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from lexsig.corpus.blocks import Batch
from lexsig.corpus.coded import Corpus
from lexsig.corpus.draft import Draft
from lexsig.corpus.from_tokens import read_lists
from lexsig.corpus.options import Options
from lexsig.corpus.prose import add_prose, series_batches

_PRINTED_LIST = r"""^\[['"].*['"], ['"].*['"]\]$"""


def read_texts(parts: Iterable[pl.DataFrame], text: str, options: Options) -> Corpus:
    """A document for each row of the parts, of which there is at least one. The caller describes it."""
    draft = Draft(options.may_spill)
    metadata: list[list[pl.Series]] = []
    heights: list[int] = []

    def batches() -> Iterator[Batch]:
        for part in parts:
            metadata.append([column for column in part if column.name != text])
            heights.append(part.height)
            yield from series_batches(_strings(part[text]))

    add_prose(draft, batches(), options.sentence_per_line)
    columns = [pl.concat(pieces, rechunk=True) for pieces in zip(*metadata, strict=True)]
    return draft.corpus(numbered_documents(sum(heights), columns), options.folds_case)


def read_list_column(table: pl.DataFrame, text: str, options: Options) -> Corpus:
    """A document for each row's list of tokens. The caller describes it."""
    lists = table[text].arr.to_list() if table[text].dtype == pl.Array else table[text]
    lengths = lists.list.len().fill_null(0)
    documents = numbered_documents(table.height, [column for column in table if column.name != text])
    tokens = lists.filter(lengths > 0).explode().head(int(lengths.cast(pl.Int64).sum()))
    return read_lists(tokens, lengths.to_numpy().astype(np.int64), documents, options)


def numbered_documents(count: int, metadata: Iterable[pl.Series] = ()) -> pl.DataFrame:
    """`doc` counts from 0, unless the metadata has a column of that name."""
    return pl.DataFrame({"doc": np.arange(count, dtype=np.int64)}).with_columns(metadata)


def holds_strings(column: pl.Series) -> bool:
    """Whether the column has strings, or nothing."""
    return column.dtype in (pl.String, pl.Categorical, pl.Enum) or column.null_count() == len(column)


def _strings(column: pl.Series) -> pl.Series:
    if not holds_strings(column):
        raise TypeError(f"column {column.name!r} holds {column.dtype}, not texts; name the column of texts with text=")
    strings = column.cast(pl.String)
    start = strings.head(20).drop_nulls()
    if 2 * start.str.contains(_PRINTED_LIST).sum() > len(start):
        raise ValueError(
            f"column {column.name!r} holds lists that were printed as text, such as {start[0][:40]}; "
            "turn them back into lists, or save the table as Parquet or JSON Lines"
        )
    return strings
