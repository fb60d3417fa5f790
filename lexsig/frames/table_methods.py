"""The accessor methods for tables of any shape."""

from lexsig.frames.base import Frame, FrameMethods


class TableMethods(FrameMethods[Frame]):
    pass
