"""The permutation test by document: enumerate the reassignments, or sample them, or bound their tail."""

import math
from typing import NamedTuple

import numpy as np

from lexsig.documents.chernoff import log_tail_limits, log_ways
from lexsig.documents.entries import Entries, Flags, Floats, Integers
from lexsig.documents.length_floors import log_floor
from lexsig.documents.reassigning import Reassignments
from lexsig.documents.residuals import Scores, observe, scores_of

_MOST_ENUMERATED = 5_000
_ENOUGH_HITS = 100  # p is then known to about a tenth of itself
_FIRST_DRAWS = 1_024
_FEW_HITS = 10
_FAR_OUT = 4.0  # a z-score from which the limit is tried before any draw
_DRAWS_BUDGET = 3e10  # draws × counts


class Outcome(NamedTuple):
    """For each word."""

    z_scores: Floats
    log_p: Floats  # of twice the tail on the word's side
    is_limit: Flags  # whether the tail was too small to sample


def permutation_test(entries: Entries, lengths: Floats, in_target: Flags, draws: int | None, seed: int) -> Outcome:
    """Test every word. Each has an entry, and every count and length is above 0."""
    scores = scores_of(entries, lengths)
    observed, chosen = observe(scores, in_target), int(in_target.sum())
    sums = observed.sums
    floor = np.where(sums == 0.0, 0.0, log_floor(scores, observed, in_target))
    open_words = np.flatnonzero(floor < -math.log(2)).astype(np.int64)  # the others' p is 1, whatever is drawn
    z_scores = sums / scores.deviations(chosen)

    fewer = min(chosen, len(in_target) - chosen)
    if fewer < 64 and math.comb(len(in_target), fewer) <= _MOST_ENUMERATED:
        every = Reassignments(scores, sums, chosen, enough=_MOST_ENUMERATED)
        every.enumerate(open_words)
        log_tail, is_limit = np.log(every.hits.clip(1) / every.draws.clip(1)), np.zeros(len(sums), np.bool_)
    else:
        affordable = int(np.clip(_DRAWS_BUDGET / max(len(scores.docs), 1), 2_000, 100_000))
        log_tail, is_limit = _sampled_log_tail(scores, sums, chosen, open_words, draws or affordable, seed)
    return Outcome(z_scores, np.minimum(np.maximum(log_tail, floor) + math.log(2), 0.0), is_limit)


def least_log_p(first: int, second: int) -> float:
    """The log of the least p that groups of these sizes allow."""
    return min(math.log(2) - log_ways(first + second, first), 0.0)


def _sampled_log_tail(
    scores: Scores, sums: Floats, chosen: int, words: Integers, draws: int, seed: int
) -> tuple[Floats, Flags]:
    """Besag and Clifford's (1991) sequential p-value, or an upper limit on the tail where that is less."""
    limits = np.zeros(len(sums))

    def within_reach() -> Integers:
        return words[limits[words] > -math.log(max(draws, _FIRST_DRAWS))]

    is_far = np.abs(sums[words]) > _FAR_OUT * scores.deviations(chosen)[words]
    limits[words[is_far]] = log_tail_limits(scores, sums, chosen, words[is_far])
    sampled = Reassignments(scores, sums, chosen, _ENOUGH_HITS)
    sampled.sample(within_reach(), min(draws, _FIRST_DRAWS), seed)
    seldom_hit = words[~is_far & (sampled.hits[words] < _FEW_HITS)]
    limits[seldom_hit] = log_tail_limits(scores, sums, chosen, seldom_hit)
    sampled.sample(within_reach(), draws - _FIRST_DRAWS, seed)

    unfinished = sampled.hits < _ENOUGH_HITS
    estimates = np.log((sampled.hits + unfinished) / (sampled.draws + unfinished))
    never_hit = (sampled.hits == 0) & (sampled.draws > 0)
    return np.minimum(estimates, limits), (limits < estimates) | never_hit
