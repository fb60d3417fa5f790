"""Split UTF-8 text into pieces: at white space, and before each Chinese character.

No token spans two pieces, so the tokenizer's rules need to see each distinct piece only once.
"""

from typing import NamedTuple

import numba
import numpy as np

from lexsig.corpus.arrays import Bytes, Int64s
from lexsig.corpus.machine import STRIDE, bytes_within, count_bits, write_many_places, write_places, write_ranks
from lexsig.corpus.spans import Spans
from lexsig.numerics.jit import inline, kernel, reads

IDEOGRAPH_LEADS = range(0xE4, 0xEA)
"""The first bytes of U+4000 to U+9FFF. Without these cuts a piece of Chinese would be a paragraph, and never recur."""

_SPACE, _NEWLINE, _RETURN = b" \n\r"
_ONE, _LAST_BIT = np.uint64(1), np.uint64(STRIDE - 1)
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
        self._sentence_per_line = sentence_per_line
        self._leads = _LEADS if at_ideographs else 0
        self._ended_a_line = False  # since the last piece

    def split(self, text: Bytes) -> Pieces:
        """The pieces of a padded text that ends between two pieces. The text is changed, but no offset is."""
        size = len(text) - STRIDE
        most = _make_spaces_plain(text, size, np.empty(STRIDE, np.int64))
        starts, ends, line_ends = (np.empty(most + STRIDE, np.int64) for _ in range(3))
        count, line_count = _find_edges(text, size, self._leads, starts, ends, line_ends)
        starts[count] = size
        is_spaced = (starts[1 : count + 1] > ends[:count]).view(np.uint8)
        breaks = self._breaks(line_ends[:line_count], count)
        return Pieces(Spans(text, starts[:count], ends[:count]), is_spaced, breaks)

    def _breaks(self, line_ends: Int64s, pieces: int) -> Int64s:
        """`line_ends` has the piece that follows each."""
        if self._sentence_per_line:
            return line_ends.copy()
        line_ends = np.append(np.zeros(int(self._ended_a_line), np.int64), line_ends)
        self._ended_a_line = len(line_ends) > 0 and line_ends[-1] == pieces
        return line_ends[1:].compress(line_ends[1:] == line_ends[:-1])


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
def _make_spaces_plain(text: Bytes, size: int, leads: Int64s) -> int:
    """Overwrite Unicode's other white space with as many ASCII bytes. Returns how many bytes could end a piece."""
    most = 0
    for first in range(0, size, STRIDE):
        may_be_spaces = bytes_within(text, first, 0xC2, 1) | bytes_within(text, first, 0xE1, 3)
        for k in range(write_places(may_be_spaces, first, leads, 0)):
            _make_space_plain(text, leads[k])
        most += count_bits(bytes_within(text, first, 0, _SPACE + 1) | bytes_within(text, first, _FIRST_LEAD, _LEADS))
    return most


@kernel(reads(numba.uint8), numba.int64, numba.int64, numba.int64[::1], numba.int64[::1], numba.int64[::1])
def _find_edges(text: Bytes, size: int, leads: int, starts: Int64s, ends: Int64s, line_ends: Int64s) -> tuple[int, int]:
    """Returns the numbers of pieces and of line ends, for each of which it notes the next piece.

    Control characters count as white space, and so end the last piece.
    """
    started = ended = lines = 0
    last_was_text = last_was_return = np.uint64(0)
    for first in range(0, size + 1, STRIDE):
        is_text = ~bytes_within(text, first, 0, _SPACE + 1)
        is_cut = bytes_within(text, first, _FIRST_LEAD, leads)
        is_return = bytes_within(text, first, _RETURN, 1)
        follows_text = is_text << _ONE | last_was_text
        follows_return = is_return << _ONE | last_was_return
        is_start = (is_text & ~follows_text) | is_cut
        ends_line = is_return | (bytes_within(text, first, _NEWLINE, 1) & ~follows_return)
        lines = write_ranks(ends_line, is_start, started, line_ends, lines)
        started = write_many_places(is_start, first, starts, started)
        ended = write_many_places(follows_text & (~is_text | is_cut), first, ends, ended)
        last_was_text, last_was_return = is_text >> _LAST_BIT, is_return >> _LAST_BIT
    return started, lines
