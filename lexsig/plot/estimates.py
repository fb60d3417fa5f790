"""The estimates and bounds that a figure draws: the table's own, or else those that its counts give."""

from typing import Any, NamedTuple

import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.kinds import column_names
from lexsig.frames import functions
from lexsig.frames.cell_columns import cell_columns
from lexsig.frames.scoring import family_for
from lexsig.plot.rows import column, is_ranked

DEFAULT_ALPHA = 0.05


class Quantity(NamedTuple):
    """Something that has exact bounds, and the measures that give them."""

    title: str
    no_effect: float | None
    lower: tuple[str, ...]
    upper: tuple[str, ...]


QUANTITIES = {
    "odds_ratio": Quantity("odds ratio", 1.0, ("odds_lower", "sterne_odds_lower"), ("odds_upper",)),
    "log_ratio": Quantity("log₂ ratio of rates", 0.0, ("log_ratio_lower", "lrc"), ("lrc",)),
    "proportion": Quantity("proportion", None, ("clopper_lower", "sterne_lower", "bayes_lower"), ("clopper_upper",)),
}
BOUNDS = frozenset(name for quantity in QUANTITIES.values() for name in quantity.lower + quantity.upper)


class Level(NamedTuple):
    """A figure's arguments for its bounds, each None if it was not given."""

    alpha: float | None = None
    family: str | float | None = None
    design_effect: str | float | None = None

    def is_stated(self) -> bool:
        """Whether the bounds are asked for anew, so that the table's own will not do."""
        return any(option is not None for option in self)

    def options(self, frame: Any) -> dict[str, Any]:
        """The arguments of a bound on the frame's counts, as the accessor or the workflow would have them."""
        sources = {"family": family_for(frame, self.alpha, self.family), "design_effect": self._design_effect(frame)}
        values = {name: column(frame, given) if isinstance(given, str) else given for name, given in sources.items()}
        return {name: value for name, value in values.items() if value is not None} | {"alpha": self._alpha()}

    def describe(self, frame: Any) -> str:
        """The level in words."""
        over = "" if family_for(frame, self.alpha, self.family) == 1 else " over the family"
        return f"α = {self._alpha():g}{over}{'' if self._design_effect(frame) is None else ', by document'}"

    def _alpha(self) -> float:
        return DEFAULT_ALPHA if self.alpha is None else self.alpha

    def _design_effect(self, frame: Any) -> str | float | None:
        has_its_own = is_ranked(frame) and "design_effect" in column_names(frame)
        return "design_effect" if self.design_effect is None and has_its_own else self.design_effect


class Estimates(NamedTuple):
    """`estimate`, `lower`, `upper` and `significant` for each row. A bound that the table lacks is null."""

    rows: pl.DataFrame
    title: str
    no_effect: float | None


def default_quantity(frame: Any) -> str:
    """What the table has a bound on. Else it is the odds ratio, or for a ranking of keywords the ratio of rates."""
    columns = column_names(frame)
    for name in columns:
        for quantity, (_, _, lower, upper) in QUANTITIES.items():
            if name in lower + upper:
                return quantity
    return "log_ratio" if is_ranked(frame) and "k1" in columns else "odds_ratio"


def own_bound(frame: Any, measures: tuple[str, ...]) -> pl.Series | None:
    """The first of these measures that the frame has as a column."""
    return next((column(frame, name) for name in measures if name in column_names(frame)), None)


def estimates(frame: Any, name: str, level: Level) -> Estimates:
    """One of the `QUANTITIES`."""
    quantity = QUANTITIES[name]
    lower, upper = own_bound(frame, quantity.lower), own_bound(frame, quantity.upper)
    if level.is_stated() or (lower is None and upper is None):
        cells = cell_columns(frame, {}, binomial=name == "proportion")
        rows = _rows(_estimate(cells, name), *_bounds(cells, name, level.options(frame)))
        title = f"{quantity.title}, with exact bounds at {level.describe(frame)}"
    else:
        rows = _own_rows(frame, name, lower, upper)
        title = _own_title(quantity, rows, lower, upper)
    return _judged(frame, Estimates(rows, title, quantity.no_effect), trust_table=not level.is_stated())


def given_estimates(frame: Any, estimate: str, lower: str, upper: str) -> Estimates:
    """Three columns as they are."""
    rows = _rows(*(column(frame, name) for name in (estimate, lower, upper)))
    no_effect = QUANTITIES[estimate].no_effect if estimate in QUANTITIES else None
    return _judged(frame, Estimates(rows, estimate, no_effect), trust_table=True)


def _rows(estimate: pl.Series | None, lower: pl.Series | None, upper: pl.Series | None) -> pl.DataFrame:
    columns = pl.select(estimate=estimate, lower=lower, upper=upper)
    return columns.cast(pl.Float64).fill_nan(None)


def _own_rows(frame: Any, name: str, lower: pl.Series | None, upper: pl.Series | None) -> pl.DataFrame:
    estimate = own_bound(frame, (name,))
    if estimate is None:
        try:
            estimate = _estimate(cell_columns(frame, {}, binomial=name == "proportion"), name)
        except CountError:  # the bounds came without their counts, as a phrase's do
            estimate = None
    rows = _rows(estimate, lower, upper)
    if upper is None or upper.name != "lrc":
        return rows
    is_below = (pl.col("upper") < 0) | (pl.col("estimate") < 0).fill_null(False)  # lrc is the bound nearer to 0
    return rows.with_columns(pl.when(~is_below).then("lower"), pl.when(is_below).then("upper"))


def _own_title(quantity: Quantity, rows: pl.DataFrame, lower: pl.Series | None, upper: pl.Series | None) -> str:
    if lower is None or upper is None:
        bound = "upper bound" if lower is None else "lower bound"
    else:
        bound = "bound nearer to 0" if upper.name == "lrc" else "bounds"
    if rows["estimate"].is_null().all():
        return f"exact {bound} on the {quantity.title}"
    return f"{quantity.title} (dot) and its exact {bound}"


def _judged(frame: Any, found: Estimates, trust_table: bool) -> Estimates:
    if trust_table and is_ranked(frame):
        significant = pl.lit(column(frame, "significant"))
    elif found.no_effect is None:
        significant = pl.lit(True)
    else:
        significant = (pl.col("lower") > found.no_effect) | (pl.col("upper") < found.no_effect)
    return found._replace(rows=found.rows.with_columns(significant=significant.cast(pl.Boolean).fill_null(False)))


def _estimate(cells: pl.DataFrame, name: str) -> pl.Series:
    a, b, c, d = cells
    estimate: pl.Series = a / (a + b) if name == "proportion" else getattr(functions, name)(a, b, c, d)
    return estimate


def _bounds(cells: pl.DataFrame, name: str, level: dict[str, Any]) -> tuple[pl.Series, pl.Series]:
    a, b, c, d = cells
    if name == "proportion":
        return functions.clopper_lower(a, a + b, **level), functions.clopper_upper(a, a + b, **level)
    if name == "odds_ratio":
        return functions.odds_lower(a, b, c, d, **level), functions.odds_upper(a, b, c, d, **level)
    return functions.log_ratio_lower(a, b, c, d, **level), -functions.log_ratio_lower(c, d, a, b, **level)
