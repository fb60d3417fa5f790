"""How a ranking moves with alpha."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lexsig.core.measure import find_measure
from lexsig.frames import functions
from lexsig.frames.cell_columns import cell_columns
from lexsig.plot.canvas import AS_TYPED, BLUE, GREY, ORANGE, axes, label_text
from lexsig.plot.rows import row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def ranks(
    frame: Any,
    measure: str = "odds_lower",
    alphas: Sequence[float] = (0.1, 1e-2, 1e-4, 1e-8, 1e-16),
    *,
    labels: str | Sequence[str] | None = None,
    top: int = 15,
    ax: "Axes | None" = None,
) -> "Axes":
    """The best rows by a bound at the first alpha and at the last, with their ranks in between.

    Rows that drop out of the list are orange, and those that enter it are blue. Tied rows keep their order.

    measure: A bound, computed from the frame's counts.
    labels: The columns that name a row; by default, its words.

    >>> pairs = lexsig.datasets.state_of_the_union().assoc.pairs("w1", "w2")
    >>> lexsig.plot.ranks(pairs, "clopper_lower").get_xlabel()
    'α of clopper_lower'
    """
    bound = find_measure(measure)
    if bound.kind != "bound" or len(alphas) < 2:
        raise ValueError("ranks needs a bound, such as 'odds_lower', and at least two alphas")
    cells, words = cell_columns(frame, {}, bound.binomial), row_labels(frame, labels)
    scores = (getattr(functions, measure)(*cells, alpha=alpha).fill_null(-np.inf) for alpha in alphas)
    places = np.array([score.rank("ordinal", descending=True).to_numpy() for score in scores]).T

    ax = axes(ax, width=7.2, height=1.0 + 0.24 * max(top, 3))
    for row in np.flatnonzero(places[:, [0, -1]].min(axis=1) <= top).tolist():
        first, last = places[row, 0], places[row, -1]
        colour = ORANGE if last > top else BLUE if first > top else GREY
        ax.plot(np.minimum(places[row], top + 1), marker="o", markersize=4, linewidth=1.2, color=colour)
        for x, place, offset, side in ((0, first, -8, "right"), (len(alphas) - 1, last, 8, "left")):
            if place <= top:
                word = ax.annotate(label_text(words[row]), (x, place), (offset, 0), textcoords="offset points")
                word.set(horizontalalignment=side, verticalalignment="center", **AS_TYPED)
    ax.set_xticks(range(len(alphas)), [f"{alpha:g}" for alpha in alphas])
    ax.set_yticks([top + 1], ["lower"], color=GREY)
    ax.tick_params(axis="y", length=0)
    ax.set(xlim=(-0.05, len(alphas) - 0.95), ylim=(top + 1.6, 0.4), xlabel=f"α of {measure}")
    ax.spines["left"].set_visible(False)
    return ax
