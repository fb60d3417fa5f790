"""A pandas or polars token table with some spans merged."""

from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import column_names, is_pandas, to_lazy
from lexsig.corpus.coded import Corpus
from lexsig.phrasing.spans import Spans
from lexsig.phrasing.stream import joined
from lexsig.schema import columns, names


def merged_token_table(frame: Any, corpus: Corpus, spans: Spans, separator: str, token: str | None) -> Any:
    """A phrase keeps its first word's row. Tokens, tags, and any other strings that differ within it are joined."""
    rows = np.arange(len(corpus)) if corpus.rows is None else corpus.rows
    is_kept = np.ones(len(frame), np.bool_)
    is_kept[rows[spans.inner()]] = False
    merged = frame[is_kept] if is_pandas(frame) else frame.filter(is_kept)
    by_row = np.argsort(rows[spans.starts])
    starts, lengths = spans.starts[by_row], spans.lengths[by_row]
    places = np.cumsum(is_kept)[rows[starts]] - 1
    later, earlier = rows[spans.inner()], rows[spans.inner() - 1]

    words = columns.token_column(frame, token)
    for name in column_names(frame):
        if name != words and not _holds_strings(frame, name):
            continue
        column = to_lazy(frame, [name]).collect().to_series().cast(pl.String)
        differs = column.gather(later).ne_missing(column.gather(earlier)).any()
        if differs or name == words or str(name).lower() in (*names.RUNNING_TOKENS, *names.ANNOTATIONS):
            phrases = joined(column, rows, starts, lengths, separator)
            merged = with_column(merged, name, column.filter(is_kept).scatter(places, phrases))
    return merged


def with_column(frame: Any, name: str, values: pl.Series) -> Any:
    """A pandas or polars frame with new strings, or lists of them, in a column. Categories stay categories."""
    if not is_pandas(frame):
        is_categorical = frame.schema[name] in (pl.Categorical, pl.Enum)
        return frame.with_columns((values.cast(pl.Categorical) if is_categorical else values).alias(name))
    import pandas as pd

    dtype = frame[name].dtype
    kept_dtype = dtype if isinstance(dtype, pd.StringDtype) else "category" if dtype == "category" else object
    changed = frame.copy(deep=False)
    changed[name] = pd.Series(values.to_list(), dtype=kept_dtype).array
    return changed


def _holds_strings(frame: Any, name: str) -> bool:
    if not is_pandas(frame):
        return frame.schema[name] in (pl.String, pl.Categorical, pl.Enum)
    import pandas as pd

    column = frame[name]
    return pd.api.types.infer_dtype(column.cat.categories if column.dtype == "category" else column) == "string"
