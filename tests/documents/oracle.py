"""The statistics of docs/documents.md, one word at a time over a dense row of counts. It imports nothing of lexsig."""

import itertools
import math
import statistics
from typing import NamedTuple

import numpy as np


class Tested(NamedTuple):
    z: float
    p: float


def scores(counts, lengths, burst=None):
    """Each document's standardised residual, less their mean."""
    pairs = list(zip(counts, lengths, strict=True))
    if burst is None:
        # With a rate of mean m and variance v, E c(c - 1) = (m² + v)·length².
        mean = sum(counts) / sum(lengths)
        second_moment = sum(c * (c - 1) / length for c, length in pairs) / sum(lengths)
        burst = max(second_moment - mean**2, 0.0) / mean
    rounded = [math.sqrt(2) ** round(math.log(length, math.sqrt(2))) for length in lengths]
    says = [1 / (1 + burst * length) for length in rounded]
    rate = statistics.fmean(counts, says) / statistics.fmean(lengths, says)
    residuals = [
        (c - rate * length) / math.sqrt(about + burst * about**2)
        for (c, length), about in zip(pairs, rounded, strict=True)
    ]
    centre = statistics.fmean(residuals)
    return Scores([residual - centre for residual in residuals], rate)


class Scores(NamedTuple):
    values: list[float]
    rate: float


def z_score(scored, chosen):
    """Of the sum of the first `chosen` scores, among samples without replacement."""
    variance = statistics.variance(scored.values) * chosen * (1 - chosen / len(scored.values))
    return sum(scored.values[:chosen]) / math.sqrt(variance)


def tail(scored, chosen):
    """The share of all reassignments that go as far, on the same side."""
    observed = sum(scored.values[:chosen])
    sums = [sum(subset) for subset in itertools.combinations(scored.values, chosen)]
    return sum(total / observed >= 1 - 1e-10 for total in sums) / len(sums)


def document_test(counts, lengths, chosen):
    """The first `chosen` documents against the others."""
    scored, documents = scores(counts, lengths), len(lengths)
    z = z_score(scored, chosen)
    favoured = counts[:chosen] if z > 0 else counts[chosen:]
    users = sum(c > 0 for c in favoured)
    tails = [tail(scored, chosen), math.comb(len(favoured), users) / math.comb(documents, users)]
    logs = [math.log(length) for length in lengths]
    if abs(z_score(Scores([log - statistics.fmean(logs) for log in logs], 0.0), chosen)) > 2:
        poisson_z = sum(scored.values[:chosen]) / math.sqrt(scored.rate * chosen * (1 - chosen / documents))
        tails.append(math.erfc(min(abs(z), abs(poisson_z)) / math.sqrt(2)) / 2)
    return Tested(z, min(2 * max(tails), 1.0))


def dp(counts, lengths):
    """Gries's deviation of proportions."""
    if not sum(counts):
        return None
    return sum(abs(c / sum(counts) - length / sum(lengths)) for c, length in zip(counts, lengths, strict=True)) / 2


def freedom(lengths):
    return sum(lengths) ** 2 / sum(length**2 for length in lengths) - 1


def margin(lengths):
    return 5 / max(freedom(lengths), 0.1 * (freedom(lengths) + 1))


def pair_effect(counts, lengths):
    """The design effect of a pair."""
    total, docs, size = sum(counts), sum(c > 0 for c in counts), sum(lengths)
    variance = sum((c - total * n / size) ** 2 / (1 - n / size) for c, n in zip(counts, lengths, strict=True))
    effect = variance / (total * (1 - total / size))
    if docs == total or effect <= 1:
        return 1.0
    worth = max(total / (effect * (1 + margin(lengths) * (1 - 1 / effect) ** 2)), 1)
    return max(total / (worth + 2 * max(1 - worth / docs, 0)), 1)


def rate_effects(table, lengths):
    """The design effect of each row's rate."""
    own = [_variance(row, lengths) / (sum(row) * (1 - sum(row) / sum(lengths))) for row in table]
    octaves = [sum(row).bit_length() for row in table]
    typical = [statistics.fmean(own, [other == octave for other in octaves]) for octave in octaves]
    excesses = [max(like - 1, effect / 2 - 1, 0) for effect, like in zip(own, typical, strict=True)]
    return [max(effect + margin(lengths) * excess, 1) for effect, excess in zip(own, excesses, strict=True)]


def contrast_effects(table, lengths, chosen):
    """The design effect of each row, for the first `chosen` documents against the others."""
    sides = (slice(chosen), slice(chosen, None))
    weights = [1 - sum(lengths[side]) / sum(lengths) for side in sides]
    own, pooled = [], []
    for row in table:
        variances = [_variance(row[side], lengths[side]) / (1 - sum(row) / sum(lengths)) for side in sides]
        pooled.append(sum(variances) / sum(row))
        effects = []
        for side, variance in zip(sides, variances, strict=True):
            docs = sum(c > 0 for c in row[side])
            effects.append((docs * variance / max(sum(row[side]), 1) + pooled[-1]) / (docs + 1))
        own.append(statistics.fmean(effects, weights))
    logs = [math.log2(sum(row)) for row in table]
    octaves = [[word for word, log in enumerate(logs) if int(log) == octave] for octave in sorted({*map(int, logs)})]
    centres, means = (
        [statistics.fmean(values[word] for word in words) for words in octaves] for values in (logs, pooled)
    )
    doubt = sum(weight**2 * margin(lengths[side]) for weight, side in zip(weights, sides, strict=True))
    typical = np.maximum(np.interp(logs, centres, means), np.divide(pooled, 2))
    return [max(effect + doubt * max(like - 1, 0), 1) for effect, like in zip(own, typical, strict=True)]


def _variance(counts, lengths):
    rate = sum(counts) / sum(lengths)
    return sum((c - rate * n) ** 2 for c, n in zip(counts, lengths, strict=True)) * (1 + 1 / freedom(lengths))
