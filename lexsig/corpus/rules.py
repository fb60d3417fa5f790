"""The tokenizer's rules, which apply to one piece of text at a time."""

import numpy as np
import polars as pl

from lexsig.corpus.arrays import Bytes, Int64s
from lexsig.corpus.characters import first_among, matching
from lexsig.corpus.quick_spelling import are_words
from lexsig.corpus.spans import Spans, from_arrow, spans_of
from lexsig.corpus.spelling import APOSTROPHES, HYPHENS, MAY_CHANGE, as_seen

IDEOGRAPH = r"\p{Han}\p{Hiragana}"
APOSTROPHE, HYPHEN = f"['{APOSTROPHES}]", f"[{HYPHENS}-]"
_LETTER = rf"[\p{{L}}--[{IDEOGRAPH}{APOSTROPHES}]]"
LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{IDEOGRAPH}{APOSTROPHES}]]+"
_WORD = rf"{LETTERS}(?:['{APOSTROPHES}_·\u200c\u200d{HYPHENS}-]{LETTERS})*"
_EDGE = r"(?-u:\B)"  # beside a sign, this says that no ASCII letter or digit is on the other side

TOKEN = "|".join(
    [
        r"""(?i:https?://|www\.)[!-~]*[A-Za-z0-9/]""",
        r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
        rf"(?:[\p{{Lu}}\p{{Ll}}]\.){{2,}}(?:[\p{{Lu}}\p{{Ll}}]+|{APOSTROPHE}[sS])?",  # U.S., e.g.
        r"(?i:mrs?|dr|prof|vs)\.|Ms\.|St\.",
        r"^[\p{Lu}--I]\.",  # an initial
        rf"[0-9]+(?:[.,:][0-9]+)+(?:{HYPHEN}?{_WORD})?",
        _WORD,
        rf"{_EDGE}[#@][0-9_]*{_LETTER}(?:{LETTERS}|_)*",
        rf"[:;](?:-|{APOSTROPHE})?(?:(?:\)+|\(+){_EDGE}|[DPp](?-u:\b))|:-[/|]|^(?:<3+|:/|\^_*\^|-_+-)$",  # emoticons
        rf"{HYPHEN}{{2,}}|\.{{2,}}|[^\s\p{{C}}][\p{{M}}\p{{Emoji_Modifier}}]*",
    ]
)
# What plain_pieces.py must know of these rules. It also treats apostrophes, hyphens and `,:;.` with care.
SPECIAL_SIGNS = r"_·@#<\^"  # those that may start or join a longer token
LONGEST_ABBREVIATION = len("prof")  # in bytes

STOPS = [".", "..", "...", "....", *"!?…。！？｡．؟۔।॥։።"]
CLOSERS = [*"\"')]}”»›」』）", *APOSTROPHES]

# A sentence starts at the first word or sign after a stop. A closing quote or bracket stays with what it follows.
WORD, SIGN, STOP, CLOSER = range(4)
_KIND_OF_SIGN = dict.fromkeys(STOPS, STOP) | dict.fromkeys(CLOSERS, CLOSER)


def split_pieces(pieces: Spans) -> tuple[Spans, Int64s]:
    """The tokens of all pieces, in order, and how many each piece has."""
    seen = pieces.strings()
    if first_among(pieces, matching(MAY_CHANGE, True)).any():
        seen = as_seen(seen)
    # Given a pattern for each row, polars keeps its automaton between calls. Given one, it builds it anew: 50 ms.
    found = seen.str.extract_all(pl.Series([TOKEN]).new_from_index(0, len(seen)))
    lists = found.rechunk().to_arrow(compat_level=pl.CompatLevel.oldest())
    offsets = np.frombuffer(lists.buffers()[1], np.int64, len(lists) + 1)
    return spans_of(from_arrow(lists.values)), np.diff(offsets)


def kinds_of(tokens: Spans) -> Bytes:
    """Whether each token is a WORD, a STOP, a CLOSER or another SIGN."""
    kinds = np.full(len(tokens.starts), WORD, np.uint8)
    for sign in np.flatnonzero(~are_words(tokens)):
        kinds[sign] = _KIND_OF_SIGN.get(tokens.text[tokens.starts[sign] : tokens.ends[sign]].tobytes().decode(), SIGN)
    return kinds
