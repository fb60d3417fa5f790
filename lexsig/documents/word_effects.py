"""The design effects of words: of a rate in one group of documents, and of its contrast with the rate in the others.

Each has two parts. The word's own variance across documents is estimated within each side, as for a ratio in a
cluster sample, so that a true difference between the sides does not count as noise. But among a vocabulary of
words, some will look even by luck, the more so the fewer the documents. So a margin is added, in proportion to
how bursty the words of that frequency are, and to one over the degrees of freedom.
"""

import numpy as np

from lexsig.documents.dispersion import margin
from lexsig.documents.entries import Floats, Numbers, Record, sum_by
from lexsig.documents.group_sums import GroupSums, Sizes, Sums


def rest_of(rows: GroupSums) -> tuple[Sums, Sizes]:
    """For each row, its word's sums over all other groups. And for each group, the sizes of the others."""
    sums = Sums(*(sum_by(rows.words, column)[rows.words] - column for column in rows.sums))
    return sums, Sizes(*(column.sum() - column for column in rows.sizes))


def contrast_effects(rows: GroupSums) -> Floats:
    """For each row, the design effect of its group against all the others."""
    if len(rows.words) == 0:
        return np.empty(0)
    rest, rest_sizes = rest_of(rows)
    ours, theirs = _at(rows.sizes, rows.groups), _at(rest_sizes, rows.groups)
    total = rows.sums.count + rest.count
    binomial = _binomial_factor(total, rows.sizes.size.sum())

    our_variance = _variance(rows.sums, ours) / binomial
    their_variance = _variance(rest, theirs) / binomial
    pooled = (our_variance + their_variance) / np.maximum(_measured(rows.sums, ours) + _measured(rest, theirs), 1.0)

    # The smaller side holds most of the error of a ratio of rates.
    our_weight = theirs.size / np.maximum(ours.size + theirs.size, 1.0)
    their_weight = 1.0 - our_weight
    own = our_weight * _side_effect(our_variance, rows.sums, ours, pooled)
    own += their_weight * _side_effect(their_variance, rest, theirs, pooled)

    # Satterthwaite's (1946) degrees of freedom. A word far burstier than its like is not let off with their margin.
    doubt = our_weight**2 * margin(_concentration(ours)) + their_weight**2 * margin(_concentration(theirs))
    return _with_margin(own, doubt, np.maximum(_typical_effects(rows, rest_sizes, pooled), pooled / 2))


def rate_effects(rows: GroupSums) -> Floats:
    """For each row, the design effect of its rate in its group alone."""
    sizes, count = _at(rows.sizes, rows.groups), np.maximum(rows.sums.count, 1.0)
    own = _variance(rows.sums, sizes) / (count * _binomial_factor(count, sizes.size))
    _, octaves = np.unique(rows.groups.astype(np.int64) << 32 | np.log2(count).astype(np.int64), return_inverse=True)
    typical = (sum_by(octaves, own) / np.bincount(octaves))[octaves]
    return _with_margin(own, margin(_concentration(sizes)), np.maximum(typical, own / 2))


def _with_margin(own: Floats, doubt: Floats, typical: Floats) -> Floats:
    return np.asarray(np.maximum(own + doubt * np.maximum(typical - 1.0, 0.0), 1.0))


def _at(record: Record, places: Numbers) -> Record:
    return type(record)(*(column[places] for column in record))


def _binomial_factor(total: Floats, size: Floats | np.float64) -> Floats:
    """1 - rate: the binomial variance of a count over the count."""
    return np.asarray(np.maximum(size - total, 1.0) / np.maximum(size, 1.0))


def _concentration(sizes: Sizes) -> Floats:
    """Σ share², which is one over Kish's effective number of documents."""
    return np.asarray(sizes.squares / np.maximum(sizes.size, 1.0) ** 2)


def _unbiasing(sizes: Sizes) -> Floats:
    """What makes up for the rate's being fitted to these same documents. One document shows no variance."""
    return (sizes.documents > 1) / np.maximum(1.0 - _concentration(sizes), 1e-12)


def _measured(sums: Sums, sizes: Sizes) -> Floats:
    """The count, if its variance can be seen."""
    return np.asarray(sums.count * (sizes.documents > 1))


def _variance(sums: Sums, sizes: Sizes) -> Floats:
    """Σ (c - rate·length)² over the documents, made unbiased."""
    rate = sums.count / np.maximum(sizes.size, 1.0)
    return np.maximum(sums.squares - 2.0 * rate * sums.products + rate**2 * sizes.squares, 0.0) * _unbiasing(sizes)


def _side_effect(variance: Floats, sums: Sums, sizes: Sizes, pooled: Floats) -> Floats:
    """One side's design effect. The pooled one counts as one more document, for a side that hardly has the word."""
    docs = sums.docs * (sizes.documents > 1)
    return np.asarray((docs * variance / np.maximum(sums.count, 1.0) + pooled) / (docs + 1.0))


def _typical_effects(rows: GroupSums, rest_sizes: Sizes, pooled: Floats) -> Floats:
    """For each row, the mean pooled effect in its group's contrast, among words about as frequent as its own."""
    whole = Sums(*(sum_by(rows.words, column) for column in rows.sums))
    total = np.maximum(whole.count, 1.0)
    _, octaves = np.unique(np.log2(total).astype(np.int64), return_inverse=True)
    used = whole.count > 0
    members = np.maximum(sum_by(octaves, used), 1.0)
    centres = sum_by(octaves, np.log2(total)) / members

    # Most groups lack most words. Were a word wholly in the rest, its effect would be a sum of three products of
    # a term of the word and a term of the group. So octaves are summed once, and then mended for the listed rows.
    word_terms = np.stack([whole.squares, whole.count * whole.products, whole.count**2])
    word_terms /= total * _binomial_factor(whole.count, rows.sizes.size.sum())
    by_size = -2.0 / np.maximum(rest_sizes.size, 1.0)
    group_terms = np.stack([np.ones(len(by_size)), by_size, _concentration(rest_sizes)]) * _unbiasing(rest_sizes)
    sums = group_terms.T @ np.stack([sum_by(octaves, term) for term in word_terms])
    if_absent = sum(word[rows.words] * group[rows.groups] for word, group in zip(word_terms, group_terms, strict=True))
    cells = rows.groups.astype(np.int64) * len(centres) + octaves[rows.words]
    means = (sums + sum_by(cells, pooled - if_absent, sums.size).reshape(sums.shape)) / members

    places = np.interp(np.log2(total), centres, np.arange(len(centres)))[rows.words]
    below = places.astype(np.int64)
    low, high = means[rows.groups, below], means[rows.groups, np.minimum(below + 1, len(centres) - 1)]
    return np.asarray(low + (places - below) * (high - low))
