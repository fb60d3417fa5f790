"""The forest plot."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from lexsig.core.kinds import to_lazy
from lexsig.frames import functions
from lexsig.frames.cell_columns import cell_columns
from lexsig.plot.canvas import AS_TYPED, BLUE, GREY, axes, describe_level, family_sizes, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TITLES = {"odds_ratio": "odds ratio", "proportion": "proportion", "log_ratio": "log₂ ratio of rates"}
_NO_EFFECT = {"odds_ratio": 1.0, "log_ratio": 0.0}


def forest(
    frame: Any,
    estimate: str = "odds_ratio",
    lower: str | None = None,
    upper: str | None = None,
    *,
    labels: str | Sequence[str] | None = None,
    top: int = 20,
    sort: bool = True,
    alpha: float = 0.05,
    family: str | float = 1,
    log: bool | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Estimates with their bounds. An arrow marks an infinite bound, and a ring an infinite estimate.

    estimate: "odds_ratio", "proportion" or "log_ratio", which is computed from the frame's counts with its exact
        bounds at `alpha` and `family`. With `lower` and `upper`, all three name columns to draw as they are.
    labels: The columns that name a row; by default, those that hold text.
    top, sort: Draw this many rows: those with the highest lower bounds or, unsorted, the first.
    log: Whether the axis is logarithmic; by default it is for odds.

    >>> pairs = lexsig.datasets.state_of_the_union().assoc.pairs("w1", "w2")
    >>> lexsig.plot.forest(pairs, family="family").get_yticklabels()[0].get_text()
    'al qaida'
    """
    if lower is not None and upper is not None:
        given = to_lazy(frame, [estimate, lower, upper]).collect()
        values, title = [given.get_column(name) for name in (estimate, lower, upper)], estimate
    elif lower is None and upper is None and estimate in _TITLES:
        values = _from_counts(frame, estimate, alpha, family_sizes(frame, family))
        title = f"{_TITLES[estimate]}, with exact bounds at {describe_level(alpha, family)}"
    else:
        raise ValueError(f"estimate must be one of {list(_TITLES)}, or a column that comes with lower= and upper=")
    rows = pl.DataFrame(dict(zip(["estimate", "lower", "upper"], values, strict=True))).cast(pl.Float64).fill_nan(None)
    rows = rows.with_columns(row_labels(frame, labels))
    rows = (rows.sort("lower", descending=True, nulls_last=True, maintain_order=True) if sort else rows).head(top)

    ax = axes(ax, height=1.0 + 0.24 * max(len(rows), 3))
    ax.set_xscale("log" if (estimate.startswith("odds") if log is None else log) else "linear")
    _draw_intervals(ax, rows.drop("label").to_numpy().T, _NO_EFFECT.get(estimate))
    ax.set_yticks(range(len(rows)), rows["label"].to_list(), **AS_TYPED)
    ax.set_ylim(len(rows) - 0.3, -0.7)
    ax.set_xlabel(title, **AS_TYPED)
    return ax


def _from_counts(frame: Any, estimate: str, alpha: float, family: Any) -> list[pl.Series]:
    a, b, c, d = cell_columns(frame, {}, binomial=estimate == "proportion")
    level: dict[str, Any] = {"alpha": alpha, "family": family}
    if estimate == "proportion":
        return [a / (a + b), functions.clopper_lower(a, a + b, **level), functions.clopper_upper(a, a + b, **level)]
    if estimate == "odds_ratio":
        bounds = functions.odds_lower(a, b, c, d, **level), functions.odds_upper(a, b, c, d, **level)
        return [functions.odds_ratio(a, b, c, d), *bounds]
    bounds = functions.log_ratio_lower(a, b, c, d, **level), -functions.log_ratio_lower(c, d, a, b, **level)
    return [functions.log_ratio(a, b, c, d), *bounds]


def _draw_intervals(ax: "Axes", values: Any, no_effect: float | None) -> None:
    scale = np.log10 if ax.get_xscale() == "log" else np.asarray
    with np.errstate(divide="ignore", invalid="ignore"):
        scaled = scale(values)
    shown = scaled[np.isfinite(scaled)]
    low, high = (shown.min(), shown.max()) if shown.size else (-1.0, 1.0)
    margin = 0.08 * (high - low) or 0.5
    edges = np.array([low - margin, high + margin])
    edges = 10.0 ** edges.clip(-300, 300) if scale is np.log10 else edges
    estimate, lower, upper = values.clip(*edges)
    y = np.arange(values.shape[1])
    ax.hlines(y, lower, upper, color=BLUE, linewidth=1.5)
    style: dict[str, Any] = {"linestyle": "", "color": BLUE, "clip_on": False}
    for bound, endless, marker in ((lower, scaled[1] == -np.inf, "<"), (upper, scaled[2] == np.inf, ">")):
        ax.plot(bound[endless], y[endless], marker=marker, markersize=5, **style)
    endless = np.isinf(scaled[0])
    ax.plot(estimate[~endless], y[~endless], marker="o", markersize=5, **style)
    ax.plot(estimate[endless], y[endless], marker="o", markersize=10, markerfacecolor="none", **style)
    if no_effect is not None:
        ax.axvline(no_effect, color=GREY, linewidth=0.8, linestyle="--", zorder=0)
    ax.set_xlim(*edges)
