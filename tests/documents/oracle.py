"""The statistics of docs/documents.md, one word at a time over a dense row of counts. It imports nothing of lexsig."""

import itertools
import math
import statistics
from typing import NamedTuple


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
