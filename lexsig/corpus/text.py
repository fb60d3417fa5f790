"""Split plain text into tokens."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from lexsig.core.kinds import column_names, is_dask, is_pandas, same_kind, to_lazy
from lexsig.core.threads import map_in_threads
from lexsig.corpus import blocks
from lexsig.corpus.sentences import number_sentences
from lexsig.corpus.spelling import spelt as spelt

_IDEOGRAPH = r"[\p{Han}\p{Hiragana}]"
_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--{_IDEOGRAPH}]+"
_WORD = rf"{_LETTERS}(?:['_·\u200c\u200d-]{_LETTERS})*"
_TOKEN = "|".join(
    [
        r"""(?i:https?://|www\.)[!-~]*[A-Za-z0-9/]""",
        r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
        r"(?:[\p{Lu}\p{Ll}]\.){2,}(?:[\p{Lu}\p{Ll}]+|'[sS])?",  # U.S., e.g.
        r"(?i:mrs?|dr|prof|vs)\.|Ms\.|St\.",
        rf"[0-9]+(?:[.,:][0-9]+)+(?:-?{_WORD})?",
        _WORD,
        r"\n[^\S\n]*\n",  # a blank line
        r"-{2,}|\.{2,}|[^\s\p{C}][\p{M}\p{Emoji_Modifier}]*",
    ]
)
_STOPS = [".", "..", "...", "....", *"!?…。！？｡．؟۔।॥։።"]
_CLOSERS = [*"\"')]}”»›」』）"]
_SPELLINGS = {
    **dict.fromkeys("’ʼ", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u00ad\u2060\ufeff", ""),  # soft hyphen, word joiner, byte-order mark
    **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
}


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
    documents, strings = _documents(texts, text)
    parsed = map_in_threads(lambda job: parse_text(job, lowercase, sentence_per_line), _jobs(strings))
    tokens = joined(number_sentences(parsed), doc=pl.Int64())
    return same_kind(tokens.with_columns(column.gather(tokens["doc"]) for column in documents), texts)


def parse_text(pieces: pl.DataFrame, lowercase: bool, sentence_per_line: bool) -> pl.DataFrame:
    """From `doc` and `text` to `doc`, `token` and `stop`, as `number_sentences` reads them."""
    text = pieces["text"].str.replace_all(r"\r\n?|[\u0085\u2028]", "\n").str.replace_many(_SPELLINGS)
    text = text.str.replace_all(r"[\n\u2029]" if sentence_per_line else r"\u2029", "\n\n")
    found = composed(text).str.extract_all(_TOKEN)
    token = pl.col("token")
    return (
        pieces.select("doc", token=found)
        .filter(token.list.len() > 0)
        .explode("token")
        .select(
            "doc",
            token=pl.when(~token.str.starts_with("\n")).then(token.str.to_lowercase() if lowercase else token),
            stop=pl.when(~token.is_in(_CLOSERS)).then(token.is_in(_STOPS)),
        )
    )


def composed(text: pl.Series) -> pl.Series:
    """The text in Unicode's form NFC. Latin letters and punctuation already are, and looking is quicker."""
    return text.str.normalize("NFC") if text.str.contains(r"[^\x00-\u02ff\u2002-\u206f]").any() else text


def joined(batches: Iterable[pl.DataFrame], doc: pl.DataType) -> pl.DataFrame:
    """One token table from its batches, of which there may be none."""
    empty = pl.DataFrame(schema={"doc": doc, "sentence": pl.Int64(), "token": pl.String()})
    return pl.concat([empty, *batches], how="diagonal")


def _jobs(strings: pl.Series) -> list[pl.DataFrame]:
    """`doc` and `text` in batches of one size, for which short texts are gathered and long ones are cut."""
    size, text = blocks.BLOCK_CHARACTERS // 4, pl.col("text")
    texts = pl.DataFrame({"text": strings}).select(doc=pl.int_range(pl.len()), text=text.fill_null(""))
    is_long = text.str.len_bytes() > size
    cut = [
        (doc, block)
        for doc, long in texts.filter(is_long).iter_rows()
        for _, block in blocks.blocks("", (long[i : i + size] for i in range(0, len(long), size)), "text")
    ]
    whole = texts.filter(~is_long).with_columns(text + "\n\n")
    pieces = pl.concat([whole, pl.DataFrame(cut, texts.schema, orient="row")]).sort("doc", maintain_order=True)
    batch = text.str.len_bytes().cast(pl.Int64).cum_sum() // size
    return pieces.with_columns(batch=batch).partition_by("batch", include_key=False)


def _documents(texts: Any, text: str) -> tuple[pl.DataFrame, pl.Series]:
    """What is known about each document, and its text."""
    if isinstance(texts, pl.DataFrame | pl.LazyFrame) or is_dask(texts) or (is_pandas(texts) and texts.ndim == 2):
        table = to_lazy(texts, [text, *column_names(texts)]).collect()
        if clashes := {"sentence", "token"}.intersection(table.columns[1:]):
            raise ValueError(f"the token table has its own column {clashes.pop()!r}; rename yours")
        return table[:, 1:], _strings(table.to_series())
    if isinstance(texts, Mapping):
        return pl.DataFrame({"doc": list(texts)}), _strings(pl.Series(list(texts.values())))
    if is_pandas(texts):
        return pl.DataFrame(), _strings(pl.from_pandas(texts))
    if not isinstance(texts, pl.Series):
        texts = pl.Series([texts] if isinstance(texts, str) or not isinstance(texts, Iterable) else list(texts))
    return pl.DataFrame(), _strings(texts)


def _strings(texts: Any) -> pl.Series:
    if texts.dtype not in (pl.String, pl.Categorical, pl.Enum) and texts.null_count() < len(texts):
        raise TypeError(f"tokenize takes strings, not {texts.dtype}; for files, use lexsig.read_corpus")
    strings: pl.Series = texts.cast(pl.String)
    return strings
