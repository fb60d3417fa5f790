"""A method for every measure. Type checkers read measure_methods.pyi, which tools/generate.py writes."""

from lexsig.core.measure import MEASURES
from lexsig.frames.base import Frame, FrameMethods
from lexsig.frames.signatures import accessor_method, score_method


class MeasureMethods(FrameMethods[Frame]):
    score = score_method()


for name, measure in MEASURES.items():
    setattr(MeasureMethods, name, accessor_method(measure))
