"""Figures, on matplotlib. Each takes pandas or polars, draws on `ax` or a new figure, and returns the axes."""

from lexsig.plot.barcodes import dispersion
from lexsig.plot.bars import phrases
from lexsig.plot.curves import null_distribution, precision_recall
from lexsig.plot.groups import across_groups
from lexsig.plot.intervals import forest
from lexsig.plot.rankings import ranks
from lexsig.plot.scatter import keywords

__all__ = [
    "across_groups",
    "dispersion",
    "forest",
    "keywords",
    "null_distribution",
    "phrases",
    "precision_recall",
    "ranks",
]
