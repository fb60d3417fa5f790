"""Keep the lengths of documents from passing for evidence about a word.

Both floors only ever raise a p-value, so the permutation test stays valid.
"""

import numpy as np

from lexsig.documents.entries import Flags, Floats
from lexsig.documents.residuals import Observed, Scores


def log_floor(scores: Scores, observed: Observed, in_target: Flags) -> Floats:
    """The log of the least tail that each word may be given."""
    floor = _all_users_in_group(observed, in_target)
    if _lengths_differ(scores.lengths, in_target):
        floor = np.maximum(floor, _normal_tail(scores, observed.sums, int(in_target.sum())))
    return floor


def _all_users_in_group(observed: Observed, in_target: Flags) -> Floats:
    """The log chance that the documents which speak for a word all land in the group that it favours.

    Among documents of one length no tail is smaller. Otherwise those that lack the word are ordered by
    length alone, and a group of long ones would seem to shun even a word that was used once.
    """
    sums, users = observed
    group = np.where(sums > 0, in_target.sum(), (~in_target).sum())
    total = len(in_target)
    log_factorial = np.log(np.arange(total + 1).clip(1)).cumsum()
    ways_in_group = log_factorial[group] - log_factorial[group - users]
    return np.asarray(ways_in_group - (log_factorial[total] - log_factorial[total - users]))


def _lengths_differ(lengths: Floats, in_target: Flags) -> bool:
    """Whether one group's documents are longer, by two standard errors on the log scale."""
    logs = np.log(lengths / lengths[0])
    logs -= logs.mean()
    variance = logs.var(ddof=1) * in_target.sum() * (~in_target).mean()
    return bool(logs[in_target].sum() ** 2 > 4 * variance)


def _normal_tail(scores: Scores, sums: Floats, chosen: int) -> Floats:
    """The log normal tail of each sum, at no less than the variance that its scores should have.

    Where length goes with the group, documents are not exchangeable. Short ones all lack a rare word and
    so score almost alike, and reassigning them would take that agreement for evidence.
    """
    from scipy.special import log_ndtr

    variances = scores.rates * chosen * (1 - chosen / len(scores.lengths))
    return np.asarray(log_ndtr(-np.abs(sums) / np.maximum(np.sqrt(variances), scores.deviations(chosen))))
