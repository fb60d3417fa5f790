"""The figure of each workflow."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from lexsig import plot
from lexsig.tables.null import NullDistribution
from lexsig.workflows.candidates import Candidates
from lexsig.workflows.ordering import rank
from lexsig.workflows.scoring import Scoring

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_USUALLY_DRAWN, _MOST_DRAWN = 20, 100


def of_collocations(table: pl.DataFrame, of: Candidates, scoring: Scoring, top: int | None) -> "Axes":
    """The best rows, with their bounds."""
    return plot.forest(table, labels=of.labels, top=min(top or _USUALLY_DRAWN, _MOST_DRAWN))


def of_keywords(of: Candidates, scoring: Scoring) -> "Axes":
    """Every word, judged by the usual bound whatever the measures are."""
    usual = replace(scoring, measures=(scoring.usual_bound,))
    return plot.keywords(rank(of, usual, None).table, labels=of.labels)


def of_comparison(null: Callable[[], NullDistribution]) -> "Axes":
    """The whole table's statistic among those of random tables."""
    return plot.null_distribution(null())
