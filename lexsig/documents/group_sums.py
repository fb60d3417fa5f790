"""Sum each word's counts over each group of documents, in time and memory that follow the entries."""

from typing import Any, NamedTuple

import numba
import numpy as np

from lexsig.documents.dispersion import design_effect_at, deviation_term, dp, group_constants, overlap_term
from lexsig.documents.entries import ENTRIES, FLOATS, LEFT_OUT, NUMBERS, Entries, Floats, Numbers, read_only, sum_by
from lexsig.numerics.jit import kernel, reads

# The columns of the kernel's table.
_COUNT, _DOCS, _SQUARES, _PRODUCTS, _DEVIATIONS, _OVERLAP = range(6)


class Sums(NamedTuple):
    """Over the documents of a sample, each with some count c of a word."""

    count: Floats  # type: ignore[assignment]
    docs: Floats  # those with c above 0
    squares: Floats  # Σ c²
    products: Floats  # Σ c·length


class Sizes(NamedTuple):
    """Over the documents of a sample."""

    size: Floats  # Σ length
    squares: Floats  # Σ length²
    documents: Floats  # those that are not empty


class GroupSums(NamedTuple):
    """A row for each group that lists a word, by rising word."""

    words: Numbers
    groups: Numbers
    sums: Sums
    design_effects: Floats  # as a pair has them, from the row alone; see word_effects.py for those of words
    dps: Floats
    sizes: Sizes  # for each group


def group_sums(entries: Entries, lengths: Floats, groups: Numbers, group_count: int) -> GroupSums:
    """The sums, given each document's length and its group, which may be `LEFT_OUT`."""
    kept = groups != LEFT_OUT
    sizes = Sizes(*(sum_by(groups[kept], term[kept], group_count) for term in (lengths, lengths**2, lengths > 0)))
    shares = np.zeros(len(lengths))
    shares[kept] = lengths[kept] / np.maximum(sizes.size[groups[kept]], 1.0)
    constants = group_constants(shares[kept], groups[kept], group_count)

    most_rows = int(np.minimum(np.diff(entries.starts), group_count).sum())
    keys, table = np.empty((2, most_rows), np.int32), np.zeros((6, most_rows))
    last_rows = np.full(group_count, -1, np.int64)
    rows = _sum_groups(read_only(entries), lengths, shares, groups, sizes.size, constants, last_rows, keys, table)
    table = table[:, :rows]
    sums = Sums(table[_COUNT], table[_DOCS], table[_SQUARES], table[_PRODUCTS])
    return GroupSums(keys[0, :rows], keys[1, :rows], sums, table[_DEVIATIONS], table[_OVERLAP], sizes)


@kernel(
    *(ENTRIES, FLOATS, FLOATS, NUMBERS, FLOATS, reads(numba.float64, 2)),
    *(numba.int64[::1], numba.int32[:, ::1], numba.float64[:, ::1]),
)
def _sum_groups(
    entries: Entries,
    lengths: Any,
    shares: Any,
    groups: Any,
    sizes: Any,
    constants: Any,
    last_rows: Any,
    keys: Any,
    table: Any,
) -> int:
    """Fill the table, and return its number of rows. The last two sums give way to their statistics."""
    rows = 0
    for word in range(len(entries.starts) - 1):
        first_row = rows
        for entry in range(entries.starts[word], entries.starts[word + 1]):
            doc, count = entries.docs[entry], entries.counts[entry]
            group = groups[doc]
            if group == LEFT_OUT:
                continue
            if last_rows[group] < first_row:
                last_rows[group] = rows
                keys[0, rows], keys[1, rows] = word, group
                rows += 1
            row = last_rows[group]
            table[_COUNT, row] += count
            table[_DOCS, row] += count > 0.0
            table[_SQUARES, row] += count * count
            table[_PRODUCTS, row] += count * lengths[doc]
        for entry in range(entries.starts[word], entries.starts[word + 1]):
            doc, count = entries.docs[entry], entries.counts[entry]
            if groups[doc] != LEFT_OUT and count > 0.0:
                row = last_rows[groups[doc]]
                table[_DEVIATIONS, row] += deviation_term(count, table[_COUNT, row], shares[doc])
                table[_OVERLAP, row] += overlap_term(count, table[_COUNT, row], shares[doc])
        for row in range(first_row, rows):
            total, docs, group = table[_COUNT, row], table[_DOCS, row], keys[1, row]
            rate = total / sizes[group]
            table[_DEVIATIONS, row] = design_effect_at(rate, table[_DEVIATIONS, row], total, docs, constants[group])
            table[_OVERLAP, row] = dp(table[_OVERLAP, row], total) if total > 0.0 else np.nan
    return rows
