"""The one rule by which words are spelt, in texts, word lists and typed nodes alike."""

import polars as pl

_SPELLINGS = {
    **dict.fromkeys("’ʼ", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u00ad\u2060\ufeff", ""),  # soft hyphen, word joiner, byte-order mark
    **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
}


def spelt(words: pl.Series, lowercase: bool) -> pl.Series:
    """The words in Unicode's form NFC, with plain apostrophes and hyphens, no ligatures, and perhaps in lower case."""
    if words.str.contains(r"[^\x00-\x7f]").any():
        words = _composed(words.str.replace_many(_SPELLINGS))
    return folded(words) if lowercase else words


def folded(words: pl.Series) -> pl.Series:
    """In lower case. Unicode would leave the dot of İ behind, as a mark on the i."""
    return words.str.to_lowercase().str.replace_all("i\u0307", "i", literal=True)


def is_word(tokens: pl.Series) -> pl.Series:
    """Whether each token has a letter or a digit. The rest is punctuation."""
    return tokens.cast(pl.String).str.contains(r"[\p{L}\p{N}]")


def _composed(words: pl.Series) -> pl.Series:
    """Most letters and punctuation are in form NFC already, and looking is quicker."""
    doubtful = words.str.contains(r"[^\x00-\u02ff\u0400-\u0482\u2002-\u206f\u3001-\u3029\u4e00-\u9fff]").arg_true()
    if doubtful.is_empty():
        return words
    return words.clone().scatter(doubtful, words.gather(doubtful).str.normalize("NFC"))
