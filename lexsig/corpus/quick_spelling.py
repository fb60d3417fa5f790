"""The functions of `spelling` for a whole vocabulary. Tables of characters, made by its rules, settle most words."""

import functools

import numba
import numpy as np

from lexsig.corpus import spelling
from lexsig.corpus.arrays import Bytes, Flags, Int32s, Int64s
from lexsig.corpus.characters import by_code_point, character_at, first_among, known_characters, matching
from lexsig.corpus.machine import STRIDE, bytes_within, write_places
from lexsig.corpus.spans import Spans, joined, spans_of
from lexsig.numerics.jit import kernel, reads

_UNUSUAL = 0
_CAPITAL_A, _TO_SMALL = ord("A"), ord("a") - ord("A")


def are_words(tokens: Spans) -> Flags:
    """`spelling.is_word`."""
    points = first_among(tokens, matching(spelling.WORD_CHARACTER, otherwise=True))
    found = matching(spelling.WORD_CHARACTER).take(points)
    others = np.flatnonzero((points > 0) & ~found)
    if len(others):
        found[others] = spelling.is_word(tokens.chosen(others).strings()).to_numpy()
    return found


def spelt(words: Spans, lowercase: bool) -> Spans:
    """`spelling.spelt`."""
    copy = joined([words])
    places = np.empty(len(copy.text) // 2 + STRIDE, np.int64)
    count = _respell(copy.text, lowercase, _respellings(lowercase), places)
    if count == 0:
        return copy
    unusual = copy.holding(places[:count])
    return copy.replaced(unusual, spelling.spelt(words.chosen(unusual).strings(), lowercase))


@functools.cache
def _respellings(lowercase: bool) -> Int32s:
    """For each code point of two bytes, what it becomes in any word. A longer one is usual only if it stays."""
    characters = known_characters()
    results = spelling.spelt(characters, lowercase)
    keeps_its_width = (characters.str.len_bytes() == 2) & (results.str.len_bytes() == 2)
    is_usual = (results == characters) | keeps_its_width
    is_usual &= characters.str.contains(f"[[{spelling.SETTLED}]--Σ]")  # which is ς at the end of a word
    points = first_among(spans_of(results), matching("(?s).", otherwise=True))
    return by_code_point(np.where(is_usual, points, np.int32(_UNUSUAL)), _UNUSUAL)


@kernel(numba.uint8[::1], numba.boolean, reads(numba.int32), numba.int64[::1])
def _respell(text: Bytes, lowercase: bool, respellings: Int32s, unusual: Int64s) -> int:
    """Rewrite the usual characters, and note the places of the others. Returns how many those are."""
    for place in range(len(text) if lowercase else 0):
        text[place] += _TO_SMALL * (np.uint8(text[place] - _CAPITAL_A) < 26)
    count = 0
    for first in range(0, len(text) - STRIDE, STRIDE):
        stop = write_places(bytes_within(text, first, 0xC0, 0x40), first, unusual, count)  # the leads beyond ASCII
        for place in unusual[count:stop]:
            point, width = character_at(text, place)
            respelt = respellings[np.uint64(point)]
            if respelt == _UNUSUAL:
                unusual[count] = place
                count += 1
            elif width == 2:
                text[np.uint64(place)], text[np.uint64(place + 1)] = 0xC0 | respelt >> 6, 0x80 | respelt & 0x3F
    return count
