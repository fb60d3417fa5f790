"""Split UTF-8 text into pieces: at white space, and before each Chinese character.

No token spans two pieces, so the tokenizer's rules need to see each distinct piece only once.
"""

from typing import NamedTuple

import numba
import numpy as np

from lexsig.corpus.arrays import Bytes, Int64s
from lexsig.corpus.interning import PADDING, Spans
from lexsig.numerics.jit import kernel, reads

IDEOGRAPH_LEADS = range(0xE4, 0xEA)
"""The first bytes of U+4000 to U+9FFF. Without these cuts a piece of Chinese would be a paragraph, and never recur."""

_SPACE, _NEWLINE, _RETURN = b" \n\r"
_FIRST_LEAD, _LEADS = IDEOGRAPH_LEADS.start, len(IDEOGRAPH_LEADS)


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
        size, is_ascii = len(text), text.isascii()
        text.extend(bytes(PADDING))
        padded = np.frombuffer(text, np.uint8)
        if not is_ascii:
            _make_spaces_plain(padded, size)
        starts, ends = np.empty(size // 2 + 2, np.int64), np.empty(size // 2 + 2, np.int64)
        count = _find_edges(padded, size, self._leads, starts, ends)
        spans = Spans(padded, starts[:count], ends[:count])
        is_spaced, breaks = np.empty(count + 1, np.uint8), np.empty(count + 1, np.int64)
        break_count = _read_gaps(*spans, size, self._line_ends_in_break, self._line_ends, is_spaced, breaks)
        return Pieces(spans, is_spaced[1:], breaks[:break_count].copy())


@kernel(numba.uint8[::1], numba.int64)
def _make_spaces_plain(text: Bytes, size: int) -> None:
    """Overwrite Unicode's other white space with as many ASCII bytes."""
    for i in range(size):
        if text[i] != 0xC2 and not 0xE1 <= text[i] <= 0xE3:
            continue
        if text[i] == 0xC2:
            point, width = np.int64(text[i + 1]), 2
        else:
            point, width = (text[i] & 0xF) * 4096 + (text[i + 1] & 0x3F) * 64 + (text[i + 2] & 0x3F), 3
        line_ends = 2 if point == 0x2029 else 1 if point == 0x85 or point == 0x2028 else 0
        is_wide_space = 0x2000 <= point <= 0x200A or point == 0x1680 or point == 0x205F or point == 0x3000
        if line_ends > 0 or is_wide_space or point == 0xA0 or point == 0x202F:
            for k in range(width):
                text[i + k] = _NEWLINE if k >= width - line_ends else _SPACE


@kernel(reads(numba.uint8), numba.int64, numba.int64, numba.int64[::1], numba.int64[::1])
def _find_edges(text: Bytes, size: int, leads: int, starts: Int64s, ends: Int64s) -> int:
    """Returns the number of pieces. Control characters count as white space.

    The lengths of words cannot be predicted, so the loop has no branch: it always writes, and advances or not.
    """
    started, ended, in_piece = np.uint64(0), np.uint64(0), np.uint64(0)
    for i in range(size):
        byte = text[np.uint64(i)]
        is_text = np.uint64(byte > _SPACE)
        is_cut = np.uint64(np.uint8(byte - _FIRST_LEAD) < leads)
        starts[started] = i
        ends[ended] = i
        started += (is_text & ~in_piece) | is_cut
        ended += in_piece & (~is_text | is_cut)
        in_piece = is_text
    ends[ended] = size
    return np.int64(started)  # type: ignore[return-value]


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
