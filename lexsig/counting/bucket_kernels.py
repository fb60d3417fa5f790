"""The compiled loops of `buckets`. An entry of a bucket is unit · 2^32 + second word.

The loops avoid branches on the data, which a processor cannot predict: they write every candidate, and keep it by
moving on. Indices are made unsigned, which spares numba's test for a negative one.
"""

from typing import NamedTuple

import numpy as np
from numba import float64, int32, int64
from numpy.typing import NDArray

from lexsig.corpus.machine import AHEAD, prefetch
from lexsig.counting.groups import Codes, Integers
from lexsig.counting.word_sorting import sort_words
from lexsig.documents.dispersion import design_effect_at, deviation_term, dp, group_constants, overlap_term
from lexsig.numerics.jit import inline, kernel, reads

Floats = NDArray[np.float64]

_LOW_HALF = 0xFFFFFFFF


class Shares(NamedTuple):
    """What dispersion is measured against."""

    of_units: Floats  # each unit's share of its group
    first_groups: Codes  # the group of each first word
    sizes: Floats  # of the groups
    constants: Floats  # a row for each group

    @classmethod
    def of(cls, unit_sizes: Integers, unit_groups: Codes, first_groups: Codes, groups: int) -> "Shares":
        """From the size of each unit."""
        sizes = np.maximum(np.bincount(unit_groups, unit_sizes, groups), 1.0)
        shares = unit_sizes / sizes[unit_groups]
        return cls(shares, first_groups, sizes, group_constants(shares, unit_groups, groups))


class Rows(NamedTuple):
    """The distinct pairs of some buckets, sorted."""

    first: Codes
    second: Codes
    f: Integers
    docs: Integers
    design_effect: Floats
    dp: Floats


class Tally:
    """One thread's room for tallying buckets whose second words are below `seconds`."""

    def __init__(self, seconds: int) -> None:
        self._latest, bits, summary = (np.zeros(seconds // width + 1, np.int64) for width in (1, 64, 64 * 64))
        self._sorting = (bits, summary, np.empty(64, np.int32))

    def rows(self, entries: Integers, words: range, sizes: Integers, shares: Shares | None) -> Rows:
        """The rows of the buckets of these first words, whose entries are used up."""
        first, second = np.empty((2, int(np.minimum(sizes, len(self._latest)).sum()) + 1), np.int32)
        counts = np.empty(len(entries) + 1, np.int64)
        cells, rows = _list_cells(entries, sizes, words.start, self._latest, *self._sorting, counts, first, second)
        f, docs = np.zeros(rows, np.int64), np.zeros(rows, np.int64)
        _sum_cells(entries[:cells], counts, f, docs)
        effects, dps = np.zeros((2, 0 if shares is None else rows))
        if shares is not None:
            _sum_terms(entries[:cells], counts, f, shares.of_units, effects, dps)
            _disperse(first, f, docs, shares.first_groups, shares.sizes, shares.constants, effects, dps)
        return Rows(first[:rows], second[:rows], f, docs, effects, dps)


@kernel(reads(int32), reads(int32), reads(int32), int64[::1], int64[::1])
def add_up(first: Codes, second: Codes, unit: Codes, margins: Integers, unit_sizes: Integers) -> None:
    """Add some occurrences to the totals. A word's two margins lie side by side, as it is often next in both."""
    for i in range(len(first)):
        prefetch(margins, 2 * second[np.uint64(min(i + AHEAD, len(first) - 1))])
        margins[np.uint64(2 * first[i])] += 1
        margins[np.uint64(2 * second[i] + 1)] += 1
    if len(unit) == 0:
        return
    start = 0
    for i in range(len(unit)):
        if unit[i] != unit[np.uint64(start)]:
            unit_sizes[unit[start]] += i - start
            start = i
    unit_sizes[unit[start]] += len(unit) - start


@kernel(reads(int32), reads(int32), reads(int32), int64, int64[::1], int64[::1], int64[::1], int64[::1])
def scatter(
    first: Codes,
    second: Codes,
    unit: Codes,
    lowest: int,
    next_free: Integers,
    entries: Integers,
    places: Integers,
    values: Integers,
) -> None:
    """Put occurrences in their buckets, of which `next_free` has those from the word `lowest` on.

    `places` and `values` are scratch space. As separate loops, the three steps wait for memory far less.
    """
    for start in range(0, len(first), len(places)):
        kept = 0
        for i in range(start, min(start + len(places), len(first))):
            here, row = np.uint64(i), np.uint64(kept)
            bucket = (first[here] - lowest) & _LOW_HALF
            places[row], values[row] = bucket, np.int64(unit[here]) << 32 | second[here]
            kept += bucket < len(next_free)
        for i in range(kept):
            place = np.uint64(places[i])
            places[i] = next_free[place]
            next_free[place] += 1
            prefetch(entries, places[i])
        for i in range(kept):
            entries[np.uint64(places[i])] = values[i]


@kernel(
    *(int64[::1], reads(int64), int64),
    *(int64[::1], int64[::1], int64[::1], int32[::1]),
    *(int64[::1], int32[::1], int32[::1]),
)
def _list_cells(
    entries: Integers,
    sizes: Integers,
    lowest: int,
    latest: Integers,
    bits: Integers,
    summary: Integers,
    items: Codes,
    counts: Integers,
    first: Codes,
    second: Codes,
) -> tuple[int, int]:
    """List the rows, and put their cells in place of the entries. A cell is unit · 2^32 + row, and has a count.

    `latest` has, for a word of this bucket, 1 + its latest cell, and then minus its row. For others it is not above 0.
    """
    cells = rows = stop = 0
    for bucket in range(len(sizes)):
        start, stop = stop, stop + sizes[bucket]
        first_cell, first_row = cells, rows
        unit, first_in_unit = -1, cells
        for i in range(start, stop):
            prefetch(latest, entries[np.uint64(min(i + AHEAD, len(entries) - 1))] & _LOW_HALF)
            entry = entries[np.uint64(i)]
            word = np.uint32(entry & _LOW_HALF)
            first_in_unit = _choose(entry >> 32 != unit, cells, first_in_unit)
            unit, last = entry >> 32, latest[word]
            second[np.uint64(rows)] = word
            rows += last <= 0
            counts[np.uint64(cells)] = 0
            cell = _choose(last <= first_in_unit, cells, last - 1)
            cells += last <= first_in_unit
            entries[np.uint64(cell)] = entry
            counts[np.uint64(cell)] += 1
            latest[word] = cell + 1
        sort_words(second[first_row:rows], bits, summary, items)
        for row in range(first_row, rows):
            latest[np.uint32(second[np.uint64(row)])] = -row
            first[np.uint64(row)] = lowest + bucket
        for cell in range(first_cell, cells):
            entry = entries[np.uint64(cell)]
            entries[np.uint64(cell)] = (entry & ~_LOW_HALF) - latest[np.uint32(entry & _LOW_HALF)]
    return cells, rows


@inline
def _choose(condition: bool, if_true: int, if_false: int) -> int:
    """By arithmetic, which the compiler does not turn into a branch."""
    return if_false + (if_true - if_false) * condition


@kernel(reads(int64), reads(int64), int64[::1], int64[::1])
def _sum_cells(cells: Integers, counts: Integers, f: Integers, docs: Integers) -> None:
    for cell in range(len(cells)):
        row = np.uint32(cells[cell] & _LOW_HALF)
        f[row] += counts[cell]
        docs[row] += 1


@kernel(reads(int64), reads(int64), reads(int64), reads(float64), float64[::1], float64[::1])
def _sum_terms(cells: Integers, counts: Integers, f: Integers, shares: Floats, effects: Floats, dps: Floats) -> None:
    for cell in range(len(cells)):
        row, share = np.uint32(cells[cell] & _LOW_HALF), shares[np.uint32(cells[cell] >> 32)]
        effects[row] += deviation_term(float(counts[cell]), float(f[row]), share)
        dps[row] += overlap_term(float(counts[cell]), float(f[row]), share)


@kernel(
    *(reads(int32), reads(int64), reads(int64)),
    *(reads(int32), reads(float64), reads(float64, 2), float64[::1], float64[::1]),
)
def _disperse(
    first: Codes,
    f: Integers,
    docs: Integers,
    groups: Codes,
    sizes: Floats,
    constants: Floats,
    effects: Floats,
    dps: Floats,
) -> None:
    """Replace the sums of terms with their statistics."""
    for row in range(len(effects)):
        total, group = float(f[row]), np.uint32(groups[np.uint32(first[row])])
        effects[row] = design_effect_at(total / sizes[group], effects[row], total, float(docs[row]), constants[group])
        dps[row] = dp(dps[row], total)
