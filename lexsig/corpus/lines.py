"""Find the lines and fields of text that has a token on each line."""

from enum import IntEnum
from typing import NamedTuple

import numba
import numpy as np

from lexsig.corpus.arrays import Bytes, Flags, Int32s, Int64s
from lexsig.corpus.heads import NO_NUMBER
from lexsig.corpus.machine import STRIDE, bytes_within, count_bits, word_at, write_many_places, write_ranks
from lexsig.corpus.spans import Spans
from lexsig.numerics.jit import inline, kernel, reads

NOT_A_WORD = -2  # the id of a range of words (3-4), or of an empty node (8.1)
MALFORMED = -3

START, END, FIRST_CUT, LAST_CUT = range(4)  # the columns of `Lines.tokens`
NAME_END, NEXT_TOKEN = 2, 3  # with START and END, the columns of `Lines.marks`

_TAB, _NEWLINE, _SPACE, _HASH, _OPENING, _CLOSING, _SLASH, _EQUALS, _ZERO, _BLANK, _DASH, _DOT = b"\t\n #<>/=0_-."
_STARTS_NAME = np.array([chr(byte) in "/?!_" or bytes([byte]).isalpha() for byte in range(256)])
_UNSPACED = b"SpaceAfter=No"
_UNSPACED_START, _UNSPACED_END = np.frombuffer(_UNSPACED[:8] + _UNSPACED[-8:], "<u8")
_UNSPACED_LENGTH = len(_UNSPACED)


class Markup(IntEnum):
    """Which lines hold no token, besides blank ones."""

    TAGS = 0
    COMMENTS = 1
    COMMENTS_WITHOUT_TABS = 2  # where a line starts with its word, which may be "#"


_TAGS, _COMMENTS = int(Markup.TAGS), int(Markup.COMMENTS)


class Lines(NamedTuple):
    """The lines of a batch, without the white space around them."""

    text: Bytes
    cuts: Int32s  # the place of every tab and line end
    tokens: Int32s  # a row for each line with a token
    marks: Int32s  # a row for each other line. Its name is such as `<s`, `</text` or `# newdoc`, or empty

    def only(self, is_kept: Flags) -> "Lines":
        """Without the other tokens."""
        marks = self.marks.copy()
        marks[:, NEXT_TOKEN] -= np.flatnonzero(~is_kept).searchsorted(marks[:, NEXT_TOKEN])
        return self._replace(tokens=self.tokens.compress(is_kept, axis=0), marks=marks)

    def field(self, column: int) -> Spans:
        """One column of the tokens' lines. It is empty where a line is too short."""
        starts, ends = np.empty(len(self.tokens), np.int64), np.empty(len(self.tokens), np.int64)
        _find_field(self.cuts, self.tokens, column, starts, ends)
        return Spans(self.text, starts, ends)

    def numbers(self, column: int) -> Int32s:
        """A column of ids or heads: each a number, NO_NUMBER for `_`, NOT_A_WORD or MALFORMED."""
        numbers = np.empty(len(self.tokens), np.int32)
        _parse_numbers(*self.field(column), numbers)
        return numbers

    def are_spaced(self, column: int) -> Bytes:
        """0 where CoNLL-U's column MISC has `SpaceAfter=No`, and else 1."""
        are_spaced = np.empty(len(self.tokens), np.uint8)
        _find_spaces(*self.field(column), are_spaced)
        return are_spaced

    def names(self) -> Spans:
        """The name of each mark."""
        return Spans(self.text, self.marks[:, START].astype(np.int64), self.marks[:, NAME_END].astype(np.int64))


def find_lines(text: Bytes, markup: Markup) -> Lines:
    """The lines of a padded text that ends with a line end."""
    size = len(text) - STRIDE
    cut_count, line_count = _count_cuts(text, size)
    cuts, last_cuts = np.empty(cut_count + STRIDE, np.int32), np.empty(line_count + STRIDE, np.int32)
    _find_cuts(text, size, cuts, last_cuts)
    tokens, marks = np.empty((line_count, 4), np.int32), np.empty((line_count, 4), np.int32)
    token_count = _sort_lines(text, cuts, last_cuts[:line_count], int(markup), tokens, marks)
    return Lines(text, cuts, tokens[:token_count], marks[: line_count - token_count])


@kernel(reads(numba.uint8), numba.int64)
def _count_cuts(text: Bytes, size: int) -> tuple[int, int]:
    """Returns the numbers of cuts and of lines."""
    tabs = lines = 0
    for first in range(0, size, STRIDE):
        tabs += count_bits(bytes_within(text, first, _TAB, 1))
        lines += count_bits(bytes_within(text, first, _NEWLINE, 1))
    return tabs + lines, lines


@kernel(reads(numba.uint8), numba.int64, numba.int32[::1], numba.int32[::1])
def _find_cuts(text: Bytes, size: int, cuts: Int32s, last_cuts: Int32s) -> None:
    """Note every cut, and each line's last."""
    cut_count = line_count = 0
    for first in range(0, size, STRIDE):
        is_line_end = bytes_within(text, first, _NEWLINE, 1)
        is_cut = is_line_end | bytes_within(text, first, _TAB, 1)
        line_count = write_ranks(is_line_end, is_cut, cut_count, last_cuts, line_count)
        cut_count = write_many_places(is_cut, first, cuts, cut_count)


@inline
def _is_mark(text: Bytes, start: int, end: int, has_tabs: bool, markup: int) -> bool:
    if markup == _TAGS:
        is_bracketed = text[start] == _OPENING and text[end - 1] == _CLOSING
        return bool(is_bracketed and not has_tabs and _STARTS_NAME[text[start + 1]])
    return bool(text[start] == _HASH and (markup == _COMMENTS or not has_tabs))


@inline
def _name_end(text: Bytes, start: int, end: int) -> int:
    place = start + 1
    while place < end and (text[place] == _SPACE or text[place] == _SLASH):
        place += 1
    while place < end and text[place] > _SPACE:
        if text[place] == _CLOSING or text[place] == _SLASH or text[place] == _EQUALS:
            break
        place += 1
    return min(place, end)


@kernel(
    reads(numba.uint8), reads(numba.int32), reads(numba.int32), numba.int64, numba.int32[:, ::1], numba.int32[:, ::1]
)
def _sort_lines(text: Bytes, cuts: Int32s, last_cuts: Int32s, markup: int, tokens: Int32s, marks: Int32s) -> int:
    """Returns the number of lines with a token."""
    token_count = mark_count = start = first_cut = 0
    for last_cut in last_cuts:
        end = line_end = int(cuts[last_cut])
        inner_cut = int(last_cut)
        while start < end and text[start] <= _SPACE:
            first_cut += text[start] == _TAB
            start += 1
        while start < end and text[end - 1] <= _SPACE:
            inner_cut -= text[end - 1] == _TAB
            end -= 1
        if start == end or _is_mark(text, start, end, inner_cut > first_cut, markup):
            marks[mark_count, START], marks[mark_count, END] = start, end
            marks[mark_count, NAME_END], marks[mark_count, NEXT_TOKEN] = _name_end(text, start, end), token_count
            mark_count += 1
        else:
            tokens[token_count, START], tokens[token_count, END] = start, end
            tokens[token_count, FIRST_CUT], tokens[token_count, LAST_CUT] = first_cut, inner_cut
            token_count += 1
        start, first_cut = line_end + 1, last_cut + 1
    return token_count


@kernel(reads(numba.int32), reads(numba.int32, 2), numba.int64, numba.int64[::1], numba.int64[::1])
def _find_field(cuts: Int32s, tokens: Int32s, column: int, starts: Int64s, ends: Int64s) -> None:
    for line in range(len(tokens)):
        cut = tokens[line, FIRST_CUT] + column
        if cut > tokens[line, LAST_CUT]:
            starts[line] = ends[line] = 0
        else:
            starts[line] = cuts[np.uint64(cut - 1)] + 1 if column > 0 else tokens[line, START]
            ends[line] = min(cuts[np.uint64(cut)], tokens[line, END])


@kernel(reads(numba.uint8), reads(numba.int64), reads(numba.int64), numba.int32[::1])
def _parse_numbers(text: Bytes, starts: Int64s, ends: Int64s, numbers: Int32s) -> None:
    for line in range(len(starts)):
        start, length = starts[line], ends[line] - starts[line]
        first, second = np.uint8(text[start] - _ZERO), np.uint8(text[start + 1] - _ZERO)
        if (length >= 1) & (length <= 2) & (first < 10) & ((length == 1) | (second < 10)):
            numbers[line] = first + (length - 1) * (9 * first + second)  # nearly all, and with no branch
            continue
        number = digits = 0
        while digits < min(length, 9) and np.uint8(text[start + digits] - _ZERO) < 10:
            number = 10 * number + text[start + digits] - _ZERO
            digits += 1
        after = text[start + digits]
        if digits == 0:
            numbers[line] = NO_NUMBER if length == 1 and after == _BLANK else MALFORMED
        elif digits < length:
            numbers[line] = NOT_A_WORD if (after == _DASH) | (after == _DOT) else MALFORMED
        else:
            numbers[line] = number


@kernel(reads(numba.uint8), reads(numba.int64), reads(numba.int64), numba.uint8[::1])
def _find_spaces(text: Bytes, starts: Int64s, ends: Int64s, are_spaced: Bytes) -> None:
    for line in range(len(starts)):
        are_spaced[line] = 1
        for place in range(starts[line], ends[line] - _UNSPACED_LENGTH + 1):
            if word_at(text, place) == _UNSPACED_START and word_at(text, place + _UNSPACED_LENGTH - 8) == _UNSPACED_END:
                are_spaced[line] = 0
