"""Short names for the types of arrays, and ways to find room for them."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Int32s: TypeAlias = NDArray[np.int32]
Int64s: TypeAlias = NDArray[np.int64]
Words: TypeAlias = NDArray[np.uint64]
Item = TypeVar("Item", bound=np.generic)


def with_room(array: NDArray[Item], used: int, more: int) -> NDArray[Item]:
    """The array, or a longer one that starts alike, so that `more` items fit after the `used` ones."""
    if used + more <= len(array):
        return array
    longer = np.empty(max(used + more, 2 * len(array)), array.dtype)
    longer[:used] = array[:used]
    return longer


def starts_of(lengths: NDArray[np.integer[Any]]) -> Int64s:
    """Where runs of these lengths start, and last where they end."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def reuse_freed_memory() -> None:
    """Spare each batch the time of fresh pages.

    glibc hands a freed block back to the system unless it has seen a larger one freed, up to 32 MB (see mallopt(3)).
    This shows it one, which is never touched.
    """
    np.empty(2**25 - 2**16, np.uint8)
