"""Keywords by frequency and effect."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from lexsig.core.kinds import column_names
from lexsig.frames import functions
from lexsig.frames.cell_columns import cell_columns
from lexsig.plot.canvas import AS_TYPED, BLUE, GREY, ORANGE, axes, describe_level, family_sizes, legend, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_OFFSETS = [(x, y) for reach in (4, 14, 26, 40) for y in (0, reach, -reach) for x in (reach, -reach)]


def keywords(
    frame: Any,
    *,
    labels: str | Sequence[str] | None = None,
    top: int = 12,
    alpha: float = 0.05,
    family: str | float | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Each word's frequency in both corpora against its log ratio, coloured where `lrc` is not 0.

    A word that one corpus lacks is drawn as if it had half an occurrence there.

    labels: The columns that name a row; by default, those that hold text.
    top: Name this many words on each side: those whose `lrc` is furthest from 0.
    family: A column or a number; by default the column `family`, or else the number of rows.

    >>> words = lexsig.datasets.state_of_the_union_words().with_columns(recent=pl.col("year") >= 1961)
    >>> lexsig.plot.keywords(lexsig.count_keywords(words, "recent", True)).get_ylabel()
    'log₂ ratio, target over reference'
    """
    cells = cell_columns(frame, {})
    family = family or ("family" if "family" in column_names(frame) else max(len(cells), 1))
    words = cells.select(
        row_labels(frame, labels),
        frequency=pl.col("n11") + pl.col("n21"),
        effect=functions.log_ratio(*cells, zero=0.5),
        lrc=functions.lrc(*cells, alpha=alpha, family=family_sizes(frame, family)),
    ).filter(pl.col("frequency") > 0, pl.col("effect").is_not_null())

    ax = axes(ax, width=7.2, height=5.2)
    ax.set(xscale="log", xlabel="frequency in both corpora", ylabel="log₂ ratio, target over reference")
    points = []
    for sign, colour in ((0, "#cccccc"), (1, BLUE), (-1, ORANGE)):
        spots = words.filter(pl.col("lrc").sign() == sign).select("frequency", "effect").unique(maintain_order=True)
        x, y = spots
        points.append(ax.scatter(x, y, s=7, color=colour, linewidths=0, alpha=0.7, rasterized=len(spots) > 5000))
    ax.axhline(0, color=GREY, linewidth=0.8, linestyle="--", zorder=0)
    ax.margins(y=0.08)
    if words.is_empty():
        ax.set_xlim(1, 10)
    names = ["neither", "commoner in the target", "commoner in the reference"]
    place = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": 3, "markerscale": 2.5, "columnspacing": 1}
    legend(ax, points, names, title=f"by lrc at {describe_level(alpha, family)}", **place)
    best = words.filter(pl.col("lrc") != 0).sort(pl.col("lrc").abs(), descending=True, maintain_order=True)
    _name_points(ax, pl.concat([best.filter(pl.col("lrc") > 0).head(top), best.filter(pl.col("lrc") < 0).head(top)]))
    return ax


def _name_points(ax: "Axes", words: pl.DataFrame) -> None:
    """Put each word in the nearest free place around its point, or leave it out."""
    from matplotlib.text import Text

    ax.figure.draw_without_rendering()  # type: ignore[union-attr]  # settles the layout, so that texts can be measured
    taken: list[Any] = []
    for word, x, y in words.select("label", "frequency", "effect").iter_rows():
        line = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 1}
        text = ax.annotate(word, (x, y), (0, 0), textcoords="offset points", va="center", size=9, arrowprops=line)
        text.set(in_layout=False, **AS_TYPED)
        for offset in _OFFSETS:
            text.set(position=offset, horizontalalignment="left" if offset[0] > 0 else "right")
            text.get_window_extent()  # moves the text to its offset
            box = Text.get_window_extent(text).padded(1)
            if not box.count_overlaps(taken) and all(ax.bbox.contains(*corner) for corner in box.corners()):
                taken.append(box)
                break
        else:
            text.remove()
