"""Precision against recall, and a null distribution against its approximation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lexsig import tables
from lexsig.core.kinds import column_names, to_lazy
from lexsig.frames import ranking
from lexsig.plot.canvas import BLUE, GREY, ORANGE, axes, legend

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def precision_recall(
    frame: Any, scores: str | Sequence[str], label: str, *, ascending: bool | None = None, ax: "Axes | None" = None
) -> "Axes":
    """A curve for each column of scores, with its average precision. Arguments as in `lexsig.precision_recall`.

    >>> judged = pl.DataFrame({"g2": [9.0, 5.0, 5.0, 1.0], "true": [1, 1, 0, 0]})
    >>> lexsig.plot.precision_recall(judged, "g2", "true").get_legend().get_texts()[0].get_text()
    'g2 (0.917)'
    """
    curves = ranking.precision_recall(frame, scores, label, ascending=ascending)
    ax, lines, names = axes(ax, width=8.0), [], []
    for curve in to_lazy(curves, column_names(curves)).collect().partition_by("score"):
        lines += ax.plot(curve["recall"], curve["precision"], linewidth=1.4)
        names.append(f"{curve['score'][0]} ({curve['average_precision'][0]:.3f})")
    chance = curve["precision"][-1]
    lines.append(ax.axhline(chance, color=GREY, linewidth=0.8, linestyle="--"))
    legend(
        ax,
        lines,
        [*names, f"chance ({chance:.3f})"],
        title="average precision",
        loc="upper left",
        bbox_to_anchor=(1, 1),
    )
    ax.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02))
    return ax


def null_distribution(table: Any, *, ax: "Axes | None" = None) -> "Axes":
    """The statistics of random tables, the χ² curve that is meant to approximate them, and the observed value.

    table: A table of counts, for G², or what `lexsig.null_distribution` or `df.assoc.null_distribution` returns.

    >>> counts = lexsig.datasets.state_of_the_union()
    >>> lexsig.plot.null_distribution(counts.assoc.null_distribution("came", "went")).get_ylabel()
    'density'
    """
    from scipy.stats import chi2

    null = table if isinstance(table, tables.NullDistribution) else tables.null_distribution(table)
    sampled, observed, freedom = null
    if freedom == 0 or not np.isfinite([observed, sampled.max()]).all():
        raise ValueError("there is nothing to draw: the table has one row or column, or its statistic is infinite")
    ax = axes(ax)
    heights, _, _ = ax.hist(sampled, bins=50, density=True, color=BLUE, alpha=0.55)
    x = np.linspace(chi2.ppf(1e-4, freedom), chi2.isf(1e-4, freedom), 400)
    (curve,) = ax.plot(x, chi2.pdf(x, freedom), color=ORANGE)
    hits = int((sampled >= observed).sum())
    names = [
        f"{len(sampled):,} random tables: p {'=' if hits else '≤'} {(hits + 1) / (len(sampled) + 1):.2g}",
        f"χ² with {freedom:,} degrees of freedom: p = {chi2.sf(observed, freedom):.2g}",
        f"observed: {observed:,.1f}",
    ]
    legend(ax, [ax.patches[-1], curve, ax.axvline(observed, color="black", ymax=0.74)], names, loc="upper left")
    peak = max(np.max(heights), chi2.pdf(max(freedom - 2, 0.5), freedom))
    ax.set(xlabel="statistic", ylabel="density", ylim=(0, 1.4 * peak))
    return ax
