"""A table's sampled null distribution."""

from typing import NamedTuple

import numpy as np

from lexsig.tables.batch import Batch
from lexsig.tables.monte_carlo import RandomTables
from lexsig.tables.options import DEFAULT_DRAWS, Options
from lexsig.tables.statistic import Floats, tie_threshold
from lexsig.tables.workers import Workers


class NullDistribution(NamedTuple):
    """The statistics of random tables, the observed one, and the degrees of freedom of the χ² approximation."""

    statistics: Floats
    observed: float
    degrees_of_freedom: int


def sample_null(batch: Batch, options: Options) -> NullDistribution:
    """The distribution for a batch of one table."""
    draws, freedom = options.draws or DEFAULT_DRAWS, int(batch.degrees_of_freedom[0])
    if freedom == 0:
        return NullDistribution(np.zeros(draws), 0.0, 0)
    with Workers(1, draws) as workers:
        sums = np.concatenate(list(RandomTables(batch.margins(0), options.power, options.seed, workers).draw(draws)))
    observed, offset = batch.observed(options.power), batch.offsets(options.power)[0]
    # Ties become equal, so that users can count `statistics >= observed`.
    threshold = tie_threshold(observed, batch.rows.lengths * batch.columns.lengths)
    sums[(sums >= threshold) & (tie_threshold(sums, batch.rows.lengths * batch.columns.lengths) <= observed)] = (
        observed[0]
    )
    return NullDistribution(sums + offset, float(observed[0] + offset), freedom)
