"""Phrases by their score."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lexsig.core.printable import printable
from lexsig.plot import canvas
from lexsig.plot.canvas import AS_TYPED, BLUE, GREY, ROW_INCHES
from lexsig.plot.rows import Names, check_frame, column, frequencies, is_ranked, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def phrases(
    frame: Any, score: str = "score", *, labels: Names = None, top: int = 20, ax: "Axes | None" = None
) -> "Axes":
    """The first rows of a table, as bars of their score with their frequencies, grey where they are not significant.

    score: The column to draw.
    labels: The columns that name a row; by default, its words.

    >>> found = pl.DataFrame({"phrase": ["red tape", "rule of law"], "f": [40, 25], "score": [9.5, 7.0]})
    >>> lexsig.plot.phrases(found).get_yticklabels()[1].get_text()
    'rule of law'
    """
    check_frame(frame)
    scores = column(frame, score).head(top).to_numpy().astype(np.float64)
    significant = np.ones(len(scores), np.bool_)
    if is_ranked(frame):
        significant = column(frame, "significant").head(top).fill_null(False).to_numpy()
    ax = canvas.axes(ax, width=7.0, height=1.0 + ROW_INCHES * max(len(scores), 3))
    lengths = np.where(np.isfinite(scores), scores, np.nan)
    ax.barh(range(len(scores)), lengths, height=0.65, color=[BLUE if flag else GREY for flag in significant] or BLUE)
    canvas.name_rows(ax, row_labels(frame, labels).head(top))
    canvas.write_margin(ax, frequencies(frame).head(top))
    ax.set_xlabel(printable(score) + ("" if significant.all() else "; grey is not significant"), **AS_TYPED)
    return ax
