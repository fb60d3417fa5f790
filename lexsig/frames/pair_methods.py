"""The accessor method that builds a table of pairs."""

from lexsig.frames.base import Frame, FrameMethods


class PairMethods(FrameMethods[Frame]):
    pass
