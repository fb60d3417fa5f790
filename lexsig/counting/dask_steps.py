"""Steps of a Dask graph that all counters use."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

Part = TypeVar("Part")
Delayed = Any  # Dask is imported on use

DESTINATION = "__lexsig_destination"
_FAN_IN = 8


def merged(parts: Sequence[Delayed], merge: Callable[[list[Part]], Part]) -> Delayed:
    """The parts merged a few at a time, in their order."""
    from dask.delayed import delayed

    while True:
        parts = [delayed(merge)(list(parts[i : i + _FAN_IN])) for i in range(0, len(parts), _FAN_IN)]
        if len(parts) == 1:
            return parts[0]


def running_starts(sizes: Sequence[Delayed]) -> list[Delayed]:
    """For each size, the sum of those before it."""
    from dask.delayed import delayed

    starts = delayed(np.cumsum)([0, *sizes])
    return [starts[place] for place in range(len(sizes))]


def dealt(parts: Sequence[Delayed], meta: Any) -> list[Delayed]:
    """As many pandas frames, with each row in the one that its column DESTINATION gives. Their order is lost."""
    frame = as_frame(parts, meta.assign(**{DESTINATION: 0}))
    return list(frame.set_index(DESTINATION, divisions=list(range(len(parts) + 1))).to_delayed())


def as_frame(parts: Sequence[Delayed], meta: Any) -> Any:
    """A Dask frame of these pandas frames, which are like `meta`."""
    from dask.dataframe import from_delayed

    return from_delayed(list(parts), meta=meta, verify_meta=False)
