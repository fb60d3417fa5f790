"""The compiled loops of `buckets`. An entry of a bucket is unit · 2^32 + second word.

Indices are made unsigned, which spares numba's test for a negative one.
"""

from typing import NamedTuple

import numpy as np
from numba import boolean, float64, int32, int64
from numpy.typing import NDArray

from lexsig.counting.groups import Codes, Integers
from lexsig.documents.dispersion import design_effect, deviation_term, dp, group_constants, overlap_term
from lexsig.numerics.jit import inline, kernel, reads

Floats = NDArray[np.float64]

_FEW = 12  # words, which insertion sorts sooner than a bitmap does
_BIT_PLACES = np.zeros(37, np.int64)  # the powers of two below 2^32 all leave different remainders by 37
_BIT_PLACES[[2**place % 37 for place in range(32)]] = range(32)


class Shares(NamedTuple):
    """What dispersion is measured against."""

    of_units: Floats  # each unit's share of its group
    unit_groups: Codes
    constants: Floats  # a row for each group

    @classmethod
    def of(cls, unit_sizes: Integers, unit_groups: Codes, groups: int) -> "Shares":
        """From the size of each unit."""
        shares = unit_sizes / np.maximum(np.bincount(unit_groups, unit_sizes, groups), 1)[unit_groups]
        return cls(shares, unit_groups, group_constants(shares, unit_groups, groups))


class Rows(NamedTuple):
    """The distinct pairs of some buckets, sorted."""

    per_bucket: Integers  # how many rows each has
    second: Codes
    f: Integers
    docs: Integers
    design_effect: Floats
    dp: Floats


_NO_SHARES = Shares(np.empty(0), np.empty(0, np.int32), np.empty((0, 0)))


def tally(entries: Integers, edges: Integers, seconds: int, shares: Shares | None) -> Rows:
    """The rows of the buckets with these edges, whose second words are below `seconds`. Uses up their entries."""
    room = int(np.minimum(np.diff(edges), seconds).sum()) + 1
    per_bucket, second, f = np.empty(len(edges) - 1, np.int64), np.empty(room, np.int32), np.empty(room, np.int64)
    counts, bits, summary = (np.zeros(seconds // width + 1, np.int64) for width in (1, 32, 32 * 32))
    rows = _count(entries, edges, counts, bits, summary, per_bucket, second, f)
    docs = np.zeros(rows, np.int64)
    effects, spreads = np.zeros((2, 0 if shares is None else rows))
    visits = np.empty((int(per_bucket.max(initial=0)), 2), np.int64)
    _visit(entries, edges, per_bucket, f, shares is not None, *(shares or _NO_SHARES), visits, docs, effects, spreads)
    return Rows(per_bucket, second[:rows].copy(), f[:rows].copy(), docs, effects, spreads)


@kernel(reads(int32), reads(int32), reads(int32), int64[::1], int64[::1], int64[::1])
def add_up(first: Codes, second: Codes, unit: Codes, f1: Integers, f2: Integers, unit_sizes: Integers) -> None:
    """Add some occurrences to the totals."""
    for i in range(len(first)):
        f1[np.uint32(first[i])] += 1
        f2[np.uint32(second[i])] += 1
        unit_sizes[np.uint32(unit[i])] += 1


@kernel(reads(int32), reads(int32), reads(int32), int64, int64[::1], int64[::1])
def scatter(first: Codes, second: Codes, unit: Codes, lowest: int, next_free: Integers, entries: Integers) -> None:
    """Put occurrences in their buckets, of which `next_free` has those from the word `lowest` on."""
    for i in range(len(first)):
        bucket = np.uint32((first[i] - lowest) & 0xFFFFFFFF)
        if bucket < len(next_free):
            entries[np.uint64(next_free[bucket])] = np.int64(unit[i]) << 32 | second[i]
            next_free[bucket] += 1


@kernel(int64[::1], reads(int64), int64[::1], int64[::1], int64[::1], int64[::1], int32[::1], int64[::1])
def _count(
    entries: Integers,
    edges: Integers,
    counts: Integers,
    bits: Integers,
    summary: Integers,
    per_bucket: Integers,
    second: Codes,
    f: Integers,
) -> int:
    """List each bucket's rows, and leave in each entry its row within the bucket, in place of its second word."""
    rows = 0
    for bucket in range(len(per_bucket)):
        held = entries[edges[bucket] : edges[bucket + 1]]
        first_row = rows
        for i in range(len(held)):
            word = np.uint32(held[i] & 0xFFFFFFFF)
            second[np.uint64(rows)] = word
            rows += 1 if counts[word] == 0 else 0
            counts[word] += 1
        words = second[first_row:rows]
        per_bucket[bucket] = len(words)
        if len(words) <= _FEW:
            _sort_by_insertion(words)
        else:
            _sort_by_bitmap(words, bits, summary)
        for row in range(len(words)):
            f[first_row + row] = counts[np.uint32(words[row])]
            counts[np.uint32(words[row])] = row
        for i in range(len(held)):
            word = np.uint32(held[i] & 0xFFFFFFFF)
            held[i] += counts[word] - word
        for row in range(len(words)):
            counts[np.uint32(words[row])] = 0
    return rows


@inline
def _sort_by_insertion(words: Codes) -> None:
    for i in range(1, len(words)):
        word, place = words[i], i
        while place > 0 and words[place - 1] > word:
            words[place] = words[place - 1]
            place -= 1
        words[place] = word


@inline
def _sort_by_bitmap(words: Codes, bits: Integers, summary: Integers) -> None:
    """Set a bit for each word, and read them back. `summary` has a bit for each 32 of those. Both are left clear."""
    lowest = len(summary)
    for i in range(len(words)):
        word = words[i]
        bits[np.uint64(word >> 5)] |= 1 << (word & 31)
        summary[np.uint64(word >> 10)] |= 1 << (word >> 5 & 31)
        lowest = min(lowest, word >> 10)
    found, high = 0, lowest
    while found < len(words):
        while summary[high]:
            middle = high << 5 | _take_lowest_bit(summary, high)
            while bits[middle]:
                words[found] = middle << 5 | _take_lowest_bit(bits, middle)
                found += 1
        high += 1


@inline
def _take_lowest_bit(bitmap: Integers, place: int) -> int:
    bit = bitmap[place] & -bitmap[place]
    bitmap[place] ^= bit
    return _BIT_PLACES[np.uint32(bit) % np.uint32(37)]  # type: ignore[no-any-return]


@kernel(
    *(reads(int64), reads(int64), reads(int64), reads(int64), boolean),
    *(reads(float64), reads(int32), reads(float64, 2)),
    *(int64[:, ::1], int64[::1], float64[::1], float64[::1]),
)
def _visit(
    entries: Integers,
    edges: Integers,
    per_bucket: Integers,
    f: Integers,
    disperses: bool,
    shares: Floats,
    unit_groups: Codes,
    constants: Floats,
    visits: Integers,
    docs: Integers,
    effects: Floats,
    spreads: Floats,
) -> None:
    """Follow each row from unit to unit. `visits` has the unit that it is in, and its count there so far."""
    first_row = 0
    for bucket in range(len(per_bucket)):
        for row in range(per_bucket[bucket]):
            visits[row, 0], visits[row, 1] = -1, 0
        for i in range(edges[bucket], edges[bucket + 1]):
            unit, row = entries[np.uint64(i)] >> 32, entries[np.uint64(i)] & 0xFFFFFFFF
            here = first_row + row
            docs[here] += 1 if visits[row, 0] != unit else 0
            if disperses:
                if visits[row, 0] != unit and visits[row, 1] > 0:
                    count, total, share = float(visits[row, 1]), float(f[here]), shares[visits[row, 0]]
                    effects[here] += deviation_term(count, total, share)
                    spreads[here] += overlap_term(count, total, share)
                    visits[row, 1] = 0
                visits[row, 1] += 1
            visits[row, 0] = unit
        for row in range(per_bucket[bucket] if disperses else 0):
            here, unit = first_row + row, visits[row, 0]
            count, total, share = float(visits[row, 1]), float(f[here]), shares[unit]
            deviations = effects[here] + deviation_term(count, total, share)
            effects[here] = design_effect(deviations, total, float(docs[here]), constants[unit_groups[unit]])
            spreads[here] = dp(spreads[here] + overlap_term(count, total, share), total)
        first_row += per_bucket[bucket]
