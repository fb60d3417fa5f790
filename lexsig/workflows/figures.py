"""The figure of each workflow."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from lexsig import plot
from lexsig.core.measure import MEASURES
from lexsig.plot.estimates import BOUNDS
from lexsig.tables.null import NullDistribution
from lexsig.workflows.candidates import Candidates
from lexsig.workflows.ordering import rank
from lexsig.workflows.scoring import SIGNIFICANT, Scoring

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_USUALLY_DRAWN, _MOST_DRAWN = 20, 100
_OF_A_GROUP, _MOST_OF_A_GROUP = 8, 20


def of_collocations(table: pl.DataFrame, of: Candidates, scoring: Scoring, top: int | None) -> "Axes":
    """The best rows with their bounds, in a panel for each group; or a node's collocates across the groups."""
    has_groups = bool(of.groups) and table.select(of.groups).n_unique() > 1
    if has_groups and "node" in of.labels and not scoring.seeks_repulsion:
        return plot.across_groups(_for_drawing(table, of, scoring), of.groups, labels=of.labels)
    drawn = min(top or _OF_A_GROUP, _MOST_OF_A_GROUP) if has_groups else min(top or _USUALLY_DRAWN, _MOST_DRAWN)
    best = table.filter(pl.int_range(pl.len()).over(of.groups) < drawn) if has_groups else table.head(drawn)
    return plot.forest(_for_drawing(best, of, scoring), labels=of.labels, by=of.groups, top=drawn, sort=False)


def of_keywords(of: Candidates, scoring: Scoring) -> "Axes":
    """Every word, or each group's best, judged by the usual bound whatever the measures are."""
    usual = replace(scoring, measures=(scoring.usual_bound,))
    if of.groups:
        return plot.forest(rank(of, usual, _OF_A_GROUP).table, labels=of.labels, by=of.groups, top=_OF_A_GROUP)
    return plot.keywords(rank(of, usual, None).table, labels=of.labels)


def of_comparison(null: Callable[[], NullDistribution]) -> "Axes":
    """The whole table's statistic among those of random tables."""
    return plot.null_distribution(null())


def _for_drawing(rows: pl.DataFrame, of: Candidates, scoring: Scoring) -> pl.DataFrame:
    """The rows with a bound at the ranking's level, and with their counts under the names that figures know."""
    bounds = [measure.name for measure in scoring.measures if measure.name in BOUNDS]
    if not bounds:
        bounds = ["odds_upper" if scoring.seeks_repulsion else scoring.usual_bound.name]
        rows = scoring.with_measures(rows, of, [MEASURES[bounds[0]]])
    kept = dict.fromkeys([*of.groups, *of.labels, *bounds, SIGNIFICANT, "docs"])
    counts = {name: rows[count] if isinstance(count, str) else pl.lit(count) for name, count in of.counts.items()}
    return pl.DataFrame([rows[name] for name in kept if name in rows.columns]).with_columns(**counts)
