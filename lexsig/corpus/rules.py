"""The tokenizer's rules, which apply to one piece of text at a time."""

import numpy as np
import polars as pl

from lexsig.corpus.arrays import Bytes, Int64s, starts_of
from lexsig.corpus.spelling import APOSTROPHES, HYPHENS, as_seen, is_word

_IDEOGRAPH = r"\p{Han}\p{Hiragana}"
_LEADING_IDEOGRAPH = "^[\u4e00-\u9fd5]"
_APOSTROPHE, _HYPHEN = f"['{APOSTROPHES}]", f"[{HYPHENS}-]"
_LETTER = rf"[\p{{L}}--[{_IDEOGRAPH}{APOSTROPHES}]]"
_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_IDEOGRAPH}{APOSTROPHES}]]+"
_WORD = rf"{_LETTERS}(?:['{APOSTROPHES}_·\u200c\u200d{HYPHENS}-]{_LETTERS})*"
_EDGE = r"(?-u:\B)"  # beside a sign, this says that no ASCII letter or digit is on the other side

TOKEN = "|".join(
    [
        r"""(?i:https?://|www\.)[!-~]*[A-Za-z0-9/]""",
        r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
        rf"(?:[\p{{Lu}}\p{{Ll}}]\.){{2,}}(?:[\p{{Lu}}\p{{Ll}}]+|{_APOSTROPHE}[sS])?",  # U.S., e.g.
        r"(?i:mrs?|dr|prof|vs)\.|Ms\.|St\.",
        r"^[\p{Lu}--I]\.",  # an initial
        rf"[0-9]+(?:[.,:][0-9]+)+(?:{_HYPHEN}?{_WORD})?",
        _WORD,
        rf"{_EDGE}[#@][0-9_]*{_LETTER}(?:{_LETTERS}|_)*",
        rf"[:;](?:-|{_APOSTROPHE})?(?:(?:\)+|\(+){_EDGE}|[DPp](?-u:\b))|:-[/|]|^(?:<3+|:/|\^_*\^|-_+-)$",  # emoticons
        rf"{_HYPHEN}{{2,}}|\.{{2,}}|[^\s\p{{C}}][\p{{M}}\p{{Emoji_Modifier}}]*",
    ]
)
STOPS = [".", "..", "...", "....", *"!?…。！？｡．؟۔।॥։።"]
CLOSERS = [*"\"')]}”»›」』）", *APOSTROPHES]

# A sentence starts at the first word or sign after a stop. A closing quote or bracket stays with what it follows.
WORD, SIGN, STOP, CLOSER = range(4)
_KIND_OF_SIGN = dict.fromkeys(STOPS, STOP) | dict.fromkeys(CLOSERS, CLOSER)


def split_pieces(pieces: pl.Series) -> tuple[pl.Series, Int64s]:
    """The tokens of all pieces, in order, and how many each piece has."""
    pieces = as_seen(pieces)
    with_ideograph = pieces.str.contains(_LEADING_IDEOGRAPH).arg_true()
    # Thousands of ideographs would overflow the automaton's cache, and slow it sevenfold. One stands in for them all.
    simple = pieces.str.replace(_LEADING_IDEOGRAPH, "一") if len(with_ideograph) else pieces
    # Given a pattern for each row, polars keeps its automaton between calls. Given one, it builds it anew: 50 ms.
    found = simple.str.extract_all(pl.Series([TOKEN]).new_from_index(0, len(pieces)))
    counts = found.list.len().to_numpy().astype(np.int64)
    tokens = found.filter(counts > 0).explode().drop_nulls()
    if len(with_ideograph):
        firsts = starts_of(counts)[with_ideograph]
        tokens.scatter(firsts, pieces.gather(with_ideograph).str.head(1) + tokens.gather(firsts).str.slice(1))
    return tokens, counts


def kinds_of(tokens: pl.Series) -> Bytes:
    """Whether each token is a WORD, a STOP, a CLOSER or another SIGN."""
    are_words = is_word(tokens).to_numpy()
    kinds = np.full(len(tokens), WORD, np.uint8)
    kinds[~are_words] = [_KIND_OF_SIGN.get(sign, SIGN) for sign in tokens.filter(~are_words).to_list()]
    return kinds
