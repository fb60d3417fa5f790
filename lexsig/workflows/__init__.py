"""Whole jobs, from a source to a ranking. The commands are these with flags and printing."""

from lexsig.workflows.collocations import collocations
from lexsig.workflows.compare import compare
from lexsig.workflows.keywords import keywords
from lexsig.workflows.phrases import phrases
from lexsig.workflows.ranking import Ranking

__all__ = ["Ranking", "collocations", "compare", "keywords", "phrases"]
