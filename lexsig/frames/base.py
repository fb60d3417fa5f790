"""What every group of accessor methods shares: the frame."""

from typing import Generic, TypeVar

Frame = TypeVar("Frame")


class FrameMethods(Generic[Frame]):
    """Methods on a pandas or Dask DataFrame, or a polars DataFrame or LazyFrame."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
