"""A short cut past the tokenizer's rules, for the nine pieces in ten that are only words and lone signs.

It leaves to the rules any piece to which another of them could apply.
"""

import functools
from typing import NamedTuple

import numba
import numpy as np

from lexsig.corpus import rules
from lexsig.corpus.arrays import Bytes, Int64s
from lexsig.corpus.characters import UNKNOWN, character_at, matching
from lexsig.corpus.spans import Spans
from lexsig.corpus.spelling import SETTLED
from lexsig.numerics.jit import inline, kernel, reads

_OTHER, _LETTER, _SIGN, _JOINER, _COMMA, _COLON, _STOP, _END = range(8)
_ZERO = ord("0")


class Split(NamedTuple):
    """Some pieces, and their tokens."""

    pieces: Int64s  # their places among all
    tokens: Spans
    counts: Int64s  # of each piece's tokens


def split_plain(pieces: Spans) -> tuple[Split, Int64s]:
    """The plain ones of these pieces, which lie one after another, and the places of the rest."""
    most_tokens = int(pieces.ends[-1] - pieces.starts[0]) if len(pieces.starts) else 0
    starts, ends = np.empty((2, most_tokens), np.int64)
    counts = np.empty(len(pieces.starts), np.int64)
    found = _split(*pieces, _classes(), starts, ends, counts)
    plain = np.flatnonzero(counts)
    return Split(plain, Spans(pieces.text, starts[:found], ends[:found]), counts[plain]), np.flatnonzero(counts == 0)


@functools.cache
def _classes() -> Bytes:
    """For each code point. An ideograph is a token by itself, as a sign is."""
    classes = np.full(UNKNOWN + 1, _OTHER, np.uint8)
    classes[matching(rf"[\p{{P}}\p{{S}}{rules.IDEOGRAPH}]")] = _SIGN
    classes[matching(rules.LETTERS)] = _LETTER
    classes[matching(rf"[^{SETTLED}]|\p{{M}}|[{rules.SPECIAL_SIGNS}]")] = _OTHER
    classes[matching(f"{rules.APOSTROPHE}|{rules.HYPHEN}")] = _JOINER
    classes[list(b",:;.")] = _COMMA, _COLON, _COLON, _STOP
    return classes


@inline
def _character(text: Bytes, place: int, end: int, classes: Bytes) -> tuple[int, int]:
    """The class of the character that starts here, and its width."""
    if place >= end:
        return _END, 0
    point, width = character_at(text, place)
    return classes[np.uint64(point)], width


@inline
def _word_end(text: Bytes, place: int, end: int, classes: Bytes) -> int:
    while True:
        kind, width = _character(text, place, end, classes)
        if kind != _LETTER and (kind != _JOINER or _character(text, place + width, end, classes)[0] != _LETTER):
            return place
        place += width


@inline
def _stands_alone(kind: int, next_kind: int, next_byte: int, follows_short_word: bool) -> bool:
    """Whether a character that starts no word is a token by itself."""
    may_be_in_number = next_kind == _LETTER and _ZERO <= next_byte < _ZERO + 10
    if kind == _STOP:
        return not (follows_short_word or may_be_in_number or next_kind == _STOP)
    if kind == _COMMA:
        return not may_be_in_number
    if kind == _COLON:
        return next_kind == _END
    return kind == _SIGN or (kind == _JOINER and next_kind != _JOINER)


@kernel(*(reads(numba.uint8), reads(numba.int64), reads(numba.int64), reads(numba.uint8)), *[numba.int64[::1]] * 3)
def _split(
    text: Bytes, firsts: Int64s, lasts: Int64s, classes: Bytes, starts: Int64s, ends: Int64s, counts: Int64s
) -> int:
    """Returns the number of tokens. A piece that is not plain has a count of 0."""
    found = 0
    for piece in range(len(firsts)):
        place, end, count, follows_short_word = firsts[piece], lasts[piece], 0, False
        while place < end:
            kind, width = _character(text, place, end, classes)
            if kind == _LETTER:
                width = _word_end(text, place, end, classes) - place
            else:
                next_kind = _character(text, place + width, end, classes)[0]
                if not _stands_alone(kind, next_kind, text[place + width], follows_short_word):
                    count = 0
                    break
            follows_short_word = kind == _LETTER and width <= rules.LONGEST_ABBREVIATION
            starts[np.uint64(found + count)], ends[np.uint64(found + count)] = place, place + width
            place, count = place + width, count + 1
        counts[piece] = count
        found += count
    return found
