"""The one rule by which words are spelt, in texts, word lists and typed nodes alike."""

from collections.abc import Callable

import polars as pl

APOSTROPHES = "’ʼ"
HYPHENS = "\u2010\u2011"
WORD_CHARACTER = rf"[[\p{{L}}\p{{N}}]--[{APOSTROPHES}]]"

_UNSEEN = dict.fromkeys("\u00ad\u2060\ufeff", "")  # soft hyphen, word joiner, byte-order mark
_PLAIN = {
    **dict.fromkeys(APOSTROPHES, "'"),
    **dict.fromkeys(HYPHENS, "-"),
    **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
}
# Text with only these characters is in form NFC, however they are strung together.
SETTLED = (
    r"\x00-\xac\xae-\u02ff\u0388-\u0482\u05d0-\u05ea\u0621-\u064a"  # Latin, Greek, Cyrillic, Hebrew, Arabic
    r"\u2002-\u205f\u3001-\u3029\uff01-\uff5e"  # punctuation
    r"\u3041-\u3096\u30a1-\u30fe\u4e00-\u9fff\uac00-\ud7a3"  # kana, Han, Hangul
)
MAY_CHANGE = f"[^{SETTLED}]"


def spelt(words: pl.Series, lowercase: bool) -> pl.Series:
    """The words in Unicode's form NFC, with plain apostrophes and hyphens, no ligatures, and perhaps in lower case."""
    plain = words.str.to_lowercase() if lowercase else words
    places = words.str.contains(f"{MAY_CHANGE}|[{''.join(_PLAIN)}İ]").arg_true()
    if places.is_empty():
        return plain
    unusual = as_seen(words.gather(places).str.replace_many(_PLAIN))
    if lowercase:  # Unicode leaves the dot of İ behind, as a mark on the i
        unusual = unusual.str.to_lowercase().str.replace_all("i\u0307+", "i")
    return plain.clone().scatter(places, unusual)


def as_seen(words: pl.Series) -> pl.Series:
    """The part of the rule that changes nothing on the page: form NFC, and no invisible characters."""
    return where_found(words, MAY_CHANGE, lambda some: some.str.replace_many(_UNSEEN).str.normalize("NFC"))


def where_found(words: pl.Series, pattern: str, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Change only the words that hold the pattern, since looking is much quicker."""
    places = words.str.contains(pattern).arg_true()
    return words if places.is_empty() else words.clone().scatter(places, change(words.gather(places)))


def is_word(tokens: pl.Series) -> pl.Series:
    """Whether each token has a letter or a digit. The rest is punctuation."""
    return tokens.cast(pl.String).str.contains(WORD_CHARACTER)
