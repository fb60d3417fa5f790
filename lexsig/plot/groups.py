"""The same words in several groups."""

from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from lexsig.core.kinds import as_list
from lexsig.core.printable import printable
from lexsig.plot import canvas
from lexsig.plot.canvas import AS_TYPED, BLUE, GREY, LIGHT_GREY, ROW_INCHES
from lexsig.plot.estimates import QUANTITIES, Level, default_quantity, estimates
from lexsig.plot.rows import Names, check_frame, describe_rows, frequencies, is_ranked, row_groups, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import PathCollection

_MOST_GROUPS = 60
_LARGEST_DOT, _SMALLEST_DOT = 200.0, 12.0  # in square points
_COLUMN_INCHES = 0.44


def across_groups(
    frame: Any,
    by: Names,
    *,
    labels: Names = None,
    top: int = 24,
    alpha: float | None = None,
    family: str | float | None = None,
    design_effect: str | float | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """The best words of each group, in every group: a word's collocates by decade, or keywords by genre.

    A dot's area grows with the frequency, and its colour with the lower bound. A ring is not significant.

    by: The columns that name the groups, of which the first 60 are drawn.
    labels: The columns that name a row; by default, its words.
    top: How many words to draw. The groups take turns to put in their best.
    alpha, family, design_effect: As for `forest`.

    >>> counts = lexsig.datasets.state_of_the_union().with_columns(decade=pl.col("year") // 10 * 10)
    >>> pairs = counts.assoc.pairs("w1", "w2", by="decade").filter(w2="war")
    >>> lexsig.plot.across_groups(pairs, "decade").get_xlabel()
    'decade'
    """
    check_frame(frame)
    name = default_quantity(frame)
    groups, names = row_groups(frame, by)
    counts = frequencies(frame)
    rows = estimates(frame, name, Level(alpha, family, design_effect)).rows.with_columns(
        row_labels(frame, labels, by), group=groups, f=counts.to_series() if counts.width else 1
    )
    rows = rows.filter(pl.col("group") < _MOST_GROUPS, pl.col("f") > 0, pl.col("lower").is_not_null())
    rows = rows.with_columns(pl.col("significant") & (pl.col("lower") > (QUANTITIES[name].no_effect or 0.0)))
    if not is_ranked(frame):
        rows = rows.sort("lower", descending=True, maintain_order=True)
    words = _chosen_words(rows, top)
    rows = rows.join(words.to_frame().with_row_index("y"), on="label", maintain_order="left")

    drawn = names[:_MOST_GROUPS]
    ax = canvas.axes(ax, max(3.4 + _COLUMN_INCHES * len(drawn), 5.6), 1.6 + ROW_INCHES * max(len(words), 6))
    is_long = any(len(group) > 4 for group in drawn)
    slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if is_long else {}
    ax.set_xticks(range(len(drawn)), drawn, **slant, **AS_TYPED)
    extent = f" (the first {len(drawn)} of {len(names):,})" if len(names) > len(drawn) else ""
    ax.set_xlabel(printable(", ".join(as_list(by))) + extent, **AS_TYPED)
    ax.grid(color=LIGHT_GREY)
    ax.set(axisbelow=True, xlim=(-0.6, len(drawn) - 0.4))
    canvas.name_rows(ax, words)
    ax.set_ylabel(describe_rows(frame), **AS_TYPED)
    if not rows.is_empty():
        _draw_dots(ax, rows, name)
    return ax


def _chosen_words(rows: pl.DataFrame, top: int) -> pl.Series:
    """The words, in the order of the groups that put them in. Significant ones are taken if there are any."""
    candidates = rows.filter("significant") if rows["significant"].any() else rows
    turns = candidates.with_columns(turn=pl.int_range(pl.len()).over("group")).sort("turn", "group")
    chosen = turns.unique("label", keep="first", maintain_order=True).head(top)
    return chosen.sort("group", "turn")["label"]


def _draw_dots(ax: "Axes", rows: pl.DataFrame, name: str) -> None:
    from matplotlib import colors, ticker

    most = float(rows["f"].to_numpy().max())
    rows = rows.with_columns(area=pl.Series(_area(rows["f"].to_numpy(), most)))
    weak, strong = rows.filter(~pl.col("significant")), rows.filter("significant")
    ax.scatter(weak["group"], weak["y"], weak["area"], facecolors="white", edgecolors=GREY, linewidths=0.8)
    if not strong.is_empty():
        shades = colors.LinearSegmentedColormap.from_list("bound", ["#bfdcec", BLUE, "#00263c"])
        scale = "log" if name == "odds_ratio" else "linear"
        dots = ax.scatter(strong["group"], strong["y"], strong["area"], strong["lower"], cmap=shades, norm=scale)
        dots.set_clim(vmin=QUANTITIES[name].no_effect)
        bar = ax.figure.colorbar(dots, ax=ax, shrink=0.6, aspect=25, format=ticker.StrMethodFormatter("{x:,g}"))
        bar.set_label(f"lower bound on the {QUANTITIES[name].title}")
        if scale == "log":
            is_narrow = strong["lower"].to_numpy().max() < 100
            bar.set_ticks(ticker.LogLocator(subs=(1, 2, 5) if is_narrow else (1,)))
        bar.minorticks_off()
    sizes = sorted({1.0, float(round(most**0.5)), most})
    keys: list[PathCollection] = [ax.scatter([], [], _area(size, most), color=BLUE) for size in sizes]
    keys.append(ax.scatter([], [], 40, facecolors="white", edgecolors=GREY))
    names = [f"f = {size:,.0f}" for size in sizes]
    place = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": 4, "columnspacing": 0.8, "handletextpad": 0.2}
    canvas.legend(ax, keys, [*names, "not significant"], fontsize="small", **place)


def _area(frequency: Any, most: float) -> Any:
    return _SMALLEST_DOT + (_LARGEST_DOT - _SMALLEST_DOT) * np.sqrt((frequency - 1) / max(most - 1, 1))
