"""A plain function for every measure. Type checkers read functions.pyi, which tools/generate.py writes."""

from lexsig.core.measure import MEASURES
from lexsig.frames.signatures import plain_function

globals().update({name: plain_function(measure) for name, measure in MEASURES.items()})
__all__ = list(MEASURES)
