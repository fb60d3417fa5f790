"""Split strings into a token table."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from lexsig.core.kinds import is_dask, is_pandas, require_columns, same_kind
from lexsig.core.text_files import whole_characters
from lexsig.corpus.frame_columns import FrameColumns
from lexsig.corpus.from_texts import holds_strings, read_texts
from lexsig.corpus.options import Options


def tokenize(texts: Any, text: str = "text", lowercase: bool = True, sentence_per_line: bool = False) -> Any:
    """Split texts into a token table: `doc`, `sentence` and `token`, a row per word or punctuation mark.

    Args:
        texts: A string; a list or Series of them, numbered from 0; a dict from name to text; or a
            frame with a row per document, whose other columns are kept beside each token.
        text: The frame's column of texts.
        lowercase: Whether to fold letter case.
        sentence_per_line: Whether every line end ends a sentence, as a blank line always does.

    >>> lexsig.tokenize("It's 3.5 per cent. Well-known!")["token"].to_list()
    ["it's", '3.5', 'per', 'cent', '.', 'well-known', '!']
    """
    with whole_characters():
        metadata, strings = _documents(texts, text)
    if not holds_strings(strings):
        raise TypeError(f"tokenize takes strings, not {strings.dtype}; for files or tokens, use lexsig.load_corpus")
    options = Options(lowercase=lowercase, sentence_per_line=sentence_per_line)
    tokens = read_texts([strings.to_frame("text")], "text", options).tokens()
    return same_kind(tokens.with_columns(column.gather(tokens["doc"]) for column in metadata), texts)


def _documents(texts: Any, text: str) -> tuple[list[pl.Series], pl.Series]:
    """What is known about each document, and its text."""
    if isinstance(texts, pl.DataFrame | pl.LazyFrame) or is_dask(texts) or (is_pandas(texts) and texts.ndim == 2):
        require_columns(texts, [text])
        table = FrameColumns(texts)
        others = [name for name in table.names if name != text]
        if clashes := {"sentence", "token"}.intersection(others):
            raise ValueError(f"the token table has its own column {clashes.pop()!r}; rename yours")
        return [table.column(name) for name in others], table.column(text)
    if isinstance(texts, Mapping):
        return [pl.Series("doc", list(texts))], pl.Series(list(texts.values()))
    if is_pandas(texts):
        return [], FrameColumns(texts.to_frame("text")).column("text")
    if isinstance(texts, pl.Series):
        return [], texts
    return [], pl.Series([texts] if isinstance(texts, str) or not isinstance(texts, Iterable) else list(texts))
