"""Rank strings as polars does, but several times as fast, by sorting a few of their bytes at a time as numbers."""

import numpy as np
import polars as pl

from lexsig.corpus.arrays import Flags, Int64s, Words
from lexsig.corpus.interning import Spans, spans_of

FEWEST_SORTED_AS_NUMBERS = 2**12
_FIRST_BYTES = np.array([2**64 - 256 ** (8 - count) for count in range(9)], np.uint64)
_MOST_BYTES = 48  # strings that are alike for longer are left to polars


def dense_ranks(values: pl.Series) -> Int64s:
    """For each value, none of which is null, the number of distinct ones below it."""
    if values.dtype != pl.String or len(values) < FEWEST_SORTED_AS_NUMBERS:
        return values.rank("dense").to_numpy().astype(np.int64) - 1
    spans = spans_of(values)
    lengths = spans.ends - spans.starts
    order = np.arange(len(values))
    is_new = order == 0  # in that order: whether a string is known to differ from the one before
    tied, offset = order.copy(), 0  # the places in that order which may yet change
    while len(tied):
        strings = order[tied]
        runs = np.cumsum(is_new[tied]).astype(np.uint64) - np.uint64(1)
        if offset < _MOST_BYTES:
            width = (64 - int(runs[-1]).bit_length()) // 8
            keys = _bytes_at(spans, strings, offset) >> np.uint64(64 - 8 * width)
            keys = keys | runs << np.uint64(8 * width) if width < 8 else keys
        else:
            width, keys = 0, values.gather(strings).rank("dense").to_numpy().astype(np.uint64)
        better = np.argsort(keys)
        order[tied] = strings = strings[better]
        is_new[tied[1:]] = np.diff(keys[better]) != 0
        offset += width
        tied = tied[_may_differ(is_new[tied], lengths[strings], offset)] if width else tied[:0]
    ranks = np.empty(len(values), np.int64)
    ranks[order] = np.cumsum(is_new) - 1
    return ranks


def _bytes_at(spans: Spans, strings: Int64s, offset: int) -> Words:
    """Eight bytes of each string as one number, the first highest, with zeros past its end."""
    ends = spans.ends[strings]
    starts = np.minimum(spans.starts[strings] + offset, ends)
    words: Words = np.ndarray(len(spans.text) - 7, ">u8", spans.text, strides=(1,))
    return words[starts].astype(np.uint64) & _FIRST_BYTES[np.minimum(ends - starts, 8)]


def _may_differ(is_new: Flags, lengths: Int64s, compared: int) -> Flags:
    """Whether each string is in a run whose members are not yet known to be equal."""
    runs = np.cumsum(is_new)
    is_open = np.zeros(runs[-1] + 1, np.bool_)
    is_open[runs[1:][~is_new[1:] & ((lengths[1:] > compared) | (lengths[1:] != lengths[:-1]))]] = True
    return is_open[runs]
