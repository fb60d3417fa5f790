"""The forest plot."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.printable import printable
from lexsig.plot import canvas
from lexsig.plot.canvas import AS_TYPED, BLUE, GREY, ROW_INCHES
from lexsig.plot.estimates import QUANTITIES, Level, default_quantity, estimates, given_estimates
from lexsig.plot.rows import Names, check_frame, describe_rows, frequencies, is_ranked, row_groups, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROWS, _ROWS_OF_A_PANEL = 20, 8
_MOST_PANELS, _PANELS_ACROSS = 18, 3
_FAR_REACH = 2.0  # how far the axis follows a bound beyond the estimates: in powers of ten, or in units


def forest(
    frame: Any,
    estimate: str | None = None,
    lower: str | None = None,
    upper: str | None = None,
    *,
    labels: Names = None,
    by: Names = None,
    top: int | None = None,
    sort: bool | None = None,
    alpha: float | None = None,
    family: str | float | None = None,
    design_effect: str | float | None = None,
    log: bool | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Estimates with their bounds and frequencies, grey where they are not significant.

    A table that has bounds is drawn with those. An arrow marks what runs off the axis, and a ring an infinite estimate.

    estimate: "odds_ratio", "proportion" or "log_ratio"; by default, what the table has a bound on, or else the odds
        ratio. With `lower` and `upper`, all three name columns to draw as they are.
    labels: The columns that name a row; by default, its words.
    by: Draw a panel for each of these groups, up to 18, in a new figure. The first is returned.
    top, sort: Draw this many rows (20, or 8 in a panel): those with the highest lower bounds or, unsorted, the first.
        By default a workflow's table keeps its order.
    alpha, family, design_effect: Compute the bounds from the counts, as the accessor would with these.
    log: Whether the axis is logarithmic; by default it is for odds.

    >>> pairs = lexsig.datasets.state_of_the_union().assoc.pairs("w1", "w2")
    >>> lexsig.plot.forest(pairs).get_yticklabels()[0].get_text()
    'al qaida'
    """
    check_frame(frame)
    if estimate is not None and lower is not None and upper is not None:
        found = given_estimates(frame, estimate, lower, upper)
    elif lower is None and upper is None and estimate in (None, *QUANTITIES):
        estimate = estimate or default_quantity(frame)
        found = estimates(frame, estimate, Level(alpha, family, design_effect))
    else:
        raise ValueError(f"estimate must be one of {list(QUANTITIES)}, or a column that comes with lower= and upper=")
    groups, names = row_groups(frame, by) if by else (pl.repeat(0, found.rows.height, eager=True), [])
    rows = found.rows.with_columns(row_labels(frame, labels, by), group=groups).with_row_index("row")
    if not is_ranked(frame) if sort is None else sort:
        rows = rows.sort(pl.coalesce("lower", "upper"), descending=True, nulls_last=True, maintain_order=True)
    top = (_ROWS_OF_A_PANEL if len(names) > 1 else _ROWS) if top is None else top
    rows = rows.filter(pl.int_range(pl.len()).over("group") < top, pl.col("group") < _MOST_PANELS)

    is_log = estimate.startswith("odds") if log is None else log
    edges = _edges(rows, is_log, found.no_effect)
    height = max(rows["group"].unique_counts().to_list(), default=0)
    panels, counts = _panels(names[:_MOST_PANELS], height, ax), frequencies(frame)
    for group, panel in enumerate(panels):
        own = rows.filter(group=group)
        panel.set_xscale("log" if is_log else "linear")
        _draw_intervals(panel, own, edges, found.no_effect)
        canvas.name_rows(panel, own["label"], room=height)
        canvas.write_margin(panel, counts[own["row"]] if counts.width else counts)
    panels[0].set_ylabel(describe_rows(frame), **AS_TYPED)
    _describe(panels, found.title + ("" if rows["significant"].all() else "; grey is not significant"), len(names))
    return panels[0]


def _panels(names: list[str], rows: int, ax: "Axes | None") -> list["Axes"]:
    height = ROW_INCHES * max(rows, 3)
    if len(names) <= 1:
        panels = [canvas.axes(ax, width=7.0, height=1.0 + height)]
    elif ax is not None:
        raise ValueError("by= draws a panel for each group in a new figure, so it does not go with ax=")
    else:
        across = 2 if len(names) in (2, 4) else _PANELS_ACROSS
        down = math.ceil(len(names) / across)
        figure = canvas.new_figure(4.3 * across, 0.4 + down * (0.6 + 0.85 * height))
        panels = [canvas.add_axes(figure, down, across, place + 1) for place in range(len(names))]
    for panel, name in zip(panels, names, strict=False):
        panel.set_title(name, loc="left", size="medium", weight="bold", **AS_TYPED)
    return panels


def _describe(panels: list["Axes"], title: str, groups: int) -> None:
    if len(panels) == 1:
        panels[0].set_xlabel(printable(title), wrap=True, **AS_TYPED)
        return
    extent = f" (the first {len(panels)} of {groups:,} groups)" if groups > len(panels) else ""
    panels[0].figure.supxlabel(printable(title) + extent, size="medium", **AS_TYPED)


def _edges(rows: pl.DataFrame, is_log: bool, no_effect: float | None) -> NDArray[np.float64]:
    """The axis holds the estimates and the bounds that face no effect. The others may lie 10 powers further out."""
    estimate, lower, upper = rows.select("estimate", "lower", "upper").to_numpy().T
    with np.errstate(divide="ignore", invalid="ignore"):
        scale = np.log10 if is_log else np.asarray
        every = scale(np.concatenate([estimate, lower, upper, [np.nan if no_effect is None else no_effect]]))
        needed = every
        if no_effect is not None:
            needed = scale(np.concatenate([estimate, lower[lower > no_effect], upper[upper < no_effect], [no_effect]]))
    every, needed = every[np.isfinite(every)], needed[np.isfinite(needed)]
    low, high = -1.0, 1.0
    if needed.size:
        low, high = max(every.min(), needed.min() - _FAR_REACH), min(every.max(), needed.max() + _FAR_REACH)
    margin = 0.06 * (high - low) or 0.5
    edges = np.array([low - margin, high + margin])
    return 10.0 ** edges.clip(-300, 300) if is_log else edges


def _draw_intervals(ax: "Axes", rows: pl.DataFrame, edges: NDArray[np.float64], no_effect: float | None) -> None:
    estimate, lower, upper = rows.select("estimate", "lower", "upper").to_numpy().T
    # A bound that stands alone is joined to its estimate.
    start, end = rows.select(pl.col("lower", "upper").fill_null(pl.col("estimate"))).to_numpy().T
    y, significant = np.arange(rows.height), rows["significant"].to_numpy()
    ax.hlines(y, start.clip(*edges), end.clip(*edges), colors=np.where(significant, BLUE, GREY).tolist(), linewidth=1.4)
    is_endless = (estimate < edges[0]) | (estimate > edges[1])
    marks: list[tuple[NDArray[np.float64], NDArray[np.bool_], dict[str, Any]]] = [
        (lower, (edges[0] <= lower) & (lower <= edges[1]), {"marker": "|", "markersize": 8, "markeredgewidth": 1.8}),
        (upper, (edges[0] <= upper) & (upper <= edges[1]), {"marker": "|", "markersize": 8, "markeredgewidth": 1.8}),
        (start, start < edges[0], {"marker": "<", "markersize": 4}),
        (end, end > edges[1], {"marker": ">", "markersize": 4}),
        (estimate, ~is_endless, {"marker": "o", "markersize": 5}),
        (estimate, is_endless, {"marker": "o", "markersize": 9, "markerfacecolor": "none"}),
    ]
    for x, is_marked, style in marks:
        for colour, chosen in ((BLUE, is_marked & significant), (GREY, is_marked & ~significant)):
            if chosen.any():
                ax.plot(x.clip(*edges)[chosen], y[chosen], linestyle="", color=colour, clip_on=False, **style)
    if no_effect is not None:
        ax.axvline(no_effect, color=GREY, linewidth=0.8, linestyle="--", zorder=0)
    ax.set_xlim(*edges)
    ax.tick_params(axis="x", which="minor", length=0)
