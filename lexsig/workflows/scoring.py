"""Score a workflow's rows, and say which are significant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from lexsig.core.kinds import as_list
from lexsig.core.measure import MEASURES, Measure, find_measure
from lexsig.core.notation import BINOMIAL, find_counts
from lexsig.core.options import DESIGN_EFFECT, checked_alpha
from lexsig.core.request import make_request
from lexsig.frames.polars_columns import with_series
from lexsig.frames.scoring import add_measures
from lexsig.schema.margins import column_or_number, signature
from lexsig.workflows.candidates import SAMPLE_COUNTS, Candidates

SIGNIFICANT = "significant"
_SCRATCH = "lexsig scratch"


@dataclass(frozen=True)
class Scoring:
    """The measures of a ranking. The first orders the rows."""

    measures: tuple[Measure, ...]
    usual_bound: Measure  # the workflow's own, which decides `significant` for a point measure
    alpha: float
    options: Mapping[str, Any]
    either_way: bool = False  # repulsion is as interesting as attraction

    @classmethod
    def checked(
        cls,
        names: str | Sequence[str] | None,
        usual: Sequence[str],
        alpha: float,
        options: Mapping[str, Any],
        either_way: bool = False,
    ) -> "Scoring":
        """The measures asked for, or else the usual ones, whose first is a bound. Mistakes show before any counting."""
        measures = tuple(map(find_measure, dict.fromkeys(as_list(names) or usual)))
        own_options = {name: value for name, value in options.items() if name != DESIGN_EFFECT.name}
        make_request(measures, (0, 0, 0, 0), own_options, (), column_of=lambda source: None)
        return cls(measures, MEASURES[usual[0]], checked_alpha(alpha), options, either_way)

    @property
    def first(self) -> Measure:
        return self.measures[0]

    @property
    def judge(self) -> Measure:
        """The bound or test that decides `significant`."""
        return self.usual_bound if self.first.kind == "point" else self.first

    @property
    def binomial(self) -> bool:
        """Whether `k` and `n` are counts enough."""
        return all(measure.binomial for measure in self.measures)

    @property
    def alternative(self) -> str:
        return str(self.options.get("alternative", "two-sided"))

    @property
    def seeks_repulsion(self) -> bool:
        """Whether the best rows are the ones that are rarer than chance."""
        if self.first.neutral is not None:
            return self.first.neutral.side == "below"
        return self.first.is_test and self.alternative == "less"

    def record(self, of: Candidates) -> dict[str, Any]:
        """The measures, the level, and the value of every option that they take."""
        defaults = {option.name: option.default for measure in self.measures for option in measure.own_options}
        level = {"alpha": self.alpha, "family": of.family.size, "unit": of.unit.name}
        return {"measures": [measure.name for measure in self.measures], **defaults, **self.options, **level}

    def with_seed(self, seed: int) -> "Scoring":
        """With a workflow's own seed, for the measures that sample and for the method paragraph."""
        return replace(self, options={**self.options, "seed": seed})

    def shown(self, table: pl.DataFrame) -> list[str]:
        """The measures' columns, less the logarithms. Under a point measure, significant rows do not all come first."""
        columns = [column for measure in self.measures for column in measure.columns()[:2]]
        return [*columns, SIGNIFICANT] if self.first.kind == "point" and SIGNIFICANT in table else columns

    def scored(self, rows: pl.DataFrame, of: Candidates) -> pl.DataFrame:
        """The rows with the measures' columns and `significant`."""
        rows = _with_node_dice(self.with_measures(rows, of, self.measures), self.measures)
        if tuple(of.counts) == BINOMIAL.arguments:  # a proportion alone has no value of no association
            return rows
        is_significant = self._is_significant(rows, of).alias(SIGNIFICANT)
        return with_series(rows, [is_significant.fill_null(False) if is_significant.has_nulls() else is_significant])

    def with_measures(
        self, rows: pl.DataFrame, of: Candidates, measures: Sequence[Measure], name: str | None = None
    ) -> pl.DataFrame:
        """The rows with these measures, at the ranking's level."""
        level = {"alpha": self.alpha, "family": of.family.size, "design_effect": self._design_effect(rows, of)}
        taken = {option.name for measure in measures for option in measure.options}
        options = {name: value for name, value in {**self.options, **level}.items() if name in taken}
        scored: pl.DataFrame = add_measures(rows, measures, (), {**of.counts, **options}, name)
        return scored

    def evidence(self, rows: pl.DataFrame, of: Candidates) -> pl.Series:
        """G², signed so that the rows sought are positive.

        A word's is divided by its design effect, or the names in single texts would follow the keywords. A pair's is
        not: a term is no less one for being repeated within a text.
        """
        g2: pl.Series = add_measures(rows, [MEASURES["g2"]], (), of.counts, _SCRATCH)[_SCRATCH]
        effect = self._design_effect(rows, of)
        if effect is not None and of.counts == SAMPLE_COUNTS:
            g2 = g2 / (rows[effect] if isinstance(effect, str) else effect)
        return self.oriented(g2)

    def oriented(self, signed: pl.Series) -> pl.Series:
        """A score that is positive for attraction, as one that is high for the rows sought."""
        if self.seeks_repulsion:
            return -signed
        return signed.abs() if self.either_way and self.alternative == "two-sided" else signed

    def _design_effect(self, rows: pl.DataFrame, of: Candidates) -> Any:
        if DESIGN_EFFECT.name in self.options:
            return column_or_number(rows, self.options[DESIGN_EFFECT.name], DESIGN_EFFECT.name)
        return DESIGN_EFFECT.name if of.unit.is_document else None

    def _is_significant(self, rows: pl.DataFrame, of: Candidates) -> pl.Series:
        judge = self.judge
        if judge.neutral is None:
            stat, _, log10p = (rows[column] for column in judge.columns())
            family = rows[of.family.size] if isinstance(of.family.size, str) else pl.Series([float(of.family.size)])
            return (log10p <= (self.alpha / family).log10()) & (self.oriented(stat) > 0)
        bounds = (
            rows[judge.name] if judge in self.measures else self.with_measures(rows, of, [judge], _SCRATCH)[_SCRATCH]
        )
        rate = None
        if judge.neutral.value is None:
            margins = signature(rows, find_counts(of.counts), {}).collect()
            rate = margins["f2"] / margins["N"]
        is_significant: pl.Series = judge.neutral.excluded_by(bounds, rate)
        return is_significant


def _with_node_dice(rows: pl.DataFrame, measures: Sequence[Measure]) -> pl.DataFrame:
    """Around a node, logDice takes the node's own frequency, and not the size of its windows (Rychlý 2008).

    A collocate can stand twice in one window, so these counts make no 2 x 2 table for the measure to read.
    """
    if MEASURES["log_dice"] not in measures or not {"f", "f2", "node_f"} <= set(rows.columns):
        return rows
    return rows.with_columns(log_dice=14 + (2 * pl.col("f") / (pl.col("node_f") + pl.col("f2"))).log(2))
