"""Split UTF-8 text into pieces: at white space, and before each Chinese character.

No token spans two pieces, so the tokenizer's rules need to see each distinct piece only once.
"""

from typing import NamedTuple

import numba
import numpy as np

from lexsig.corpus.arrays import Bytes, Int64s
from lexsig.corpus.interning import Spans
from lexsig.corpus.machine import STRIDE, bytes_within, write_places
from lexsig.numerics.jit import inline, kernel, reads

IDEOGRAPH_LEADS = range(0xE4, 0xEA)
"""The first bytes of U+4000 to U+9FFF. Without these cuts a piece of Chinese would be a paragraph, and never recur."""

_SPACE, _NEWLINE, _RETURN = b" \n\r"
_FIRST_LEAD, _LEADS = IDEOGRAPH_LEADS.start, len(IDEOGRAPH_LEADS)

# For each code point of white space beyond ASCII, how many line ends it stands for. -1 for the other code points.
_LINE_ENDS_IN = np.full(0x3001, -1, np.int8)
_LINE_ENDS_IN[[0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]] = 0
_LINE_ENDS_IN[[0x85, 0x2028, 0x2029]] = [1, 1, 2]


class Pieces(NamedTuple):
    """The pieces of a batch of text."""

    spans: Spans
    is_spaced: Bytes  # for each: 1 if white space follows it
    breaks: Int64s  # the pieces before which a sentence must end; their number stands for the next one


class Splitter:
    """Splits one batch after another. A blank line may lie across two of them."""

    def __init__(self, sentence_per_line: bool, at_ideographs: bool) -> None:
        self._line_ends_in_break = 1 if sentence_per_line else 2
        self._leads = _LEADS if at_ideographs else 0
        self._line_ends = np.zeros(1, np.int64)  # since the last piece

    def split(self, text: bytearray) -> Pieces:
        """The pieces of a text that ends between two pieces. The text is changed, but no offset is."""
        size = len(text)
        text.extend(bytes(STRIDE))
        padded = np.frombuffer(text, np.uint8)
        _make_spaces_plain(padded, size, np.empty(STRIDE, np.int64))
        starts, ends = np.empty(size + 1, np.int64), np.empty(size + 1, np.int64)
        count = _find_edges(padded, size, self._leads, starts, ends)
        spans = Spans(padded, starts[:count], ends[:count])
        is_spaced, breaks = np.empty(count + 1, np.uint8), np.empty(count + 1, np.int64)
        break_count = _read_gaps(*spans, size, self._line_ends_in_break, self._line_ends, is_spaced, breaks)
        return Pieces(spans, is_spaced[1:], breaks[:break_count].copy())


@inline
def _make_space_plain(text: Bytes, start: int) -> None:
    if text[start] == 0xC2:
        point, width = np.int64(text[start + 1]), 2
    else:
        point, width = (text[start] & 0xF) * 4096 + (text[start + 1] & 0x3F) * 64 + (text[start + 2] & 0x3F), 3
    if point < len(_LINE_ENDS_IN) and _LINE_ENDS_IN[point] >= 0:
        for k in range(width):
            text[start + k] = _NEWLINE if k >= width - _LINE_ENDS_IN[point] else _SPACE


@kernel(numba.uint8[::1], numba.int64, numba.int64[::1])
def _make_spaces_plain(text: Bytes, size: int, leads: Int64s) -> None:
    """Overwrite Unicode's other white space with as many ASCII bytes."""
    for first in range(0, size, STRIDE):
        may_be_spaces = bytes_within(text, first, 0xC2, 1) | bytes_within(text, first, 0xE1, 3)
        for k in range(write_places(may_be_spaces, first, leads, 0)):
            _make_space_plain(text, leads[k])


@kernel(reads(numba.uint8), numba.int64, numba.int64, numba.int64[::1], numba.int64[::1])
def _find_edges(text: Bytes, size: int, leads: int, starts: Int64s, ends: Int64s) -> int:
    """Returns the number of pieces. Control characters count as white space, and so end the last piece."""
    started = ended = 0
    last_was_text = np.uint64(0)
    for first in range(0, size + 1, STRIDE):
        is_text = ~bytes_within(text, first, 0, _SPACE + 1)
        is_cut = bytes_within(text, first, _FIRST_LEAD, leads)
        follows_text = (is_text << np.uint64(1)) | last_was_text
        started = write_places((is_text & ~follows_text) | is_cut, first, starts, started)
        ended = write_places(follows_text & (~is_text | is_cut), first, ends, ended)
        last_was_text = is_text >> np.uint64(STRIDE - 1)
    return started


@kernel(
    *(reads(numba.uint8), reads(numba.int64), reads(numba.int64), numba.int64),
    *(numba.int64, numba.int64[::1], numba.uint8[::1], numba.int64[::1]),
)
def _read_gaps(
    text: Bytes,
    starts: Int64s,
    ends: Int64s,
    size: int,
    line_ends_in_break: int,
    carried: Int64s,
    is_spaced: Bytes,
    breaks: Int64s,
) -> int:
    """Look at the white space before each piece and after the last. Returns the number of breaks."""
    break_count, line_ends = 0, carried[0]
    for piece in range(len(starts) + 1):
        first = ends[np.uint64(piece - 1)] if piece > 0 else 0
        stop = starts[np.uint64(piece)] if piece < len(starts) else size
        is_spaced[piece] = stop > first
        if stop - first > 1 or text[np.uint64(first)] < _SPACE:
            for i in range(first, stop):
                line_ends += text[i] == _NEWLINE or (text[i] == _RETURN and text[i + 1] != _NEWLINE)
            if line_ends >= line_ends_in_break:
                breaks[break_count] = piece
                break_count += 1
        carried[0] = line_ends
        line_ends = 0
    return break_count
