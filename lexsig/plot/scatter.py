"""Keywords by frequency and effect."""

from typing import TYPE_CHECKING, Any

import polars as pl

from lexsig.core.kinds import column_names
from lexsig.frames import functions
from lexsig.frames.cell_columns import cell_columns
from lexsig.plot.canvas import BLUE, GREY, ORANGE, axes, legend
from lexsig.plot.estimates import QUANTITIES, Level, own_bound
from lexsig.plot.naming import name_points
from lexsig.plot.rows import Names, check_frame, column, is_ranked, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SIDES = {
    0: ("#cccccc", "not significant"),
    1: (BLUE, "commoner in the target"),
    -1: (ORANGE, "commoner in the reference"),
}
_MOST_VECTOR_DOTS = 2000


def keywords(
    frame: Any,
    *,
    labels: Names = None,
    top: int = 12,
    alpha: float | None = None,
    family: str | float | None = None,
    design_effect: str | float | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Each word's frequency in both corpora against its log ratio, coloured where it is significant.

    A workflow's table is drawn with its own bounds and its own `significant`, and any other by `lrc`.
    A word that one corpus lacks is drawn as if it had half an occurrence there.

    labels: The columns that name a row; by default, its words.
    top: Name this many words on each side: those whose bound is furthest from 0.
    alpha, family, design_effect: Compute `lrc` from the counts, as the accessor would with these. Given neither
        `alpha` nor `family`, a table with no column `family` has its number of rows as the family.

    >>> words = lexsig.datasets.state_of_the_union_words().with_columns(recent=pl.col("year") >= 1961)
    >>> lexsig.plot.keywords(lexsig.count_keywords(words, "recent", True)).get_ylabel()
    'log₂ ratio, target over reference'
    """
    check_frame(frame)
    words, verdict = _judged_words(frame, Level(alpha, family, design_effect))
    words = words.with_columns(row_labels(frame, labels)).filter(pl.col("frequency") > 0, pl.col("effect").is_finite())

    ax = axes(ax, width=7.2, height=5.2)
    ax.set(xscale="log", xlabel="frequency in both corpora", ylabel="log₂ ratio, target over reference")
    handles, names = [], []
    for side, (colour, name) in _SIDES.items():
        x, y = words.filter(side=side).select("frequency", "effect").unique(maintain_order=True)
        if len(x):
            is_many = len(x) > _MOST_VECTOR_DOTS
            handles.append(ax.scatter(x, y, s=8, color=colour, linewidths=0, alpha=0.7, rasterized=is_many))
            names.append(name)
    ax.axhline(0, color=GREY, linewidth=0.8, linestyle="--", zorder=0)
    ax.margins(y=0.1)
    if words.is_empty():
        ax.set_xlim(1, 10)
        return ax
    place = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": 3, "markerscale": 2.5, "columnspacing": 1}
    legend(ax, handles, names, title=verdict, handletextpad=0.1, **place)
    best = words.filter(pl.col("side") != 0).sort(pl.col("bound").abs(), descending=True, maintain_order=True)
    best = best.filter(pl.int_range(pl.len()).over("side") < top)
    places, cloud = (rows.select("frequency", "effect") for rows in (best, words))
    name_points(ax, best["label"].to_list(), places.to_numpy(), cloud.unique().to_numpy())
    return ax


def _judged_words(frame: Any, level: Level) -> tuple[pl.DataFrame, str | None]:
    """`frequency`, `effect`, `bound` and `side` (1, -1, or 0 where it is not significant), and how it was judged."""
    cells = cell_columns(frame, {})
    is_its_own = is_ranked(frame) and not level.is_stated()
    if level.alpha is None and level.family is None and "family" not in column_names(frame):
        level = level._replace(family=max(len(cells), 1))
    bound = own_bound(frame, QUANTITIES["log_ratio"].lower) if is_its_own else None
    words = cells.select(
        frequency=pl.col("n11") + pl.col("n21"),
        effect=functions.log_ratio(*cells, zero=0.5),
        bound=functions.lrc(*cells, **level.options(frame)) if bound is None else bound,
    )
    if not is_its_own:
        return words.with_columns(side=pl.col("bound").sign().fill_null(0)), f"by lrc at {level.describe(frame)}"
    # Half an occurrence can turn the sign of the effect, so the side is taken from the counts.
    side = cells.select(pl.col("n11") * pl.col("n22") - pl.col("n12") * pl.col("n21")).to_series().sign()
    return words.with_columns(side=pl.when(column(frame, "significant")).then(side).otherwise(0)), None
