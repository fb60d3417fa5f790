"""Figures, on matplotlib. Each takes pandas or polars, draws on `ax` or a new figure, and returns the axes."""

from lexsig.plot.curves import null_distribution, precision_recall
from lexsig.plot.intervals import forest
from lexsig.plot.rankings import ranks
from lexsig.plot.scatter import keywords

__all__ = ["forest", "keywords", "null_distribution", "precision_recall", "ranks"]
