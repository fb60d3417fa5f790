"""An array that grows at its end, in memory or in a temporary file."""

import mmap
import tempfile
import weakref
from typing import IO, Generic

import numpy as np
from numpy.typing import NDArray

from lexsig.corpus.arrays import Item

MOST_BYTES_IN_MEMORY = 2**24


class Tape(Generic[Item]):
    """Items that are appended in batches, and then read as one array."""

    def __init__(self, dtype: type[Item], may_spill: bool) -> None:
        self._dtype = dtype
        self._may_spill = may_spill
        self._held = bytearray()  # it grows in place, where joining arrays would need twice the room
        self._file: IO[bytes] | None = None
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def append(self, items: NDArray[Item]) -> None:
        """Add these at the end."""
        self._length += len(items)
        data = np.ascontiguousarray(items, self._dtype).data
        if self._file is None and self._may_spill and len(self._held) + data.nbytes > MOST_BYTES_IN_MEMORY:
            self._file = tempfile.TemporaryFile(prefix="lexsig-")  # noqa: SIM115
            weakref.finalize(self, self._file.close)
            self._file.write(self._held)
            self._held = bytearray()
        if self._file is None:
            self._held += data
        else:
            self._file.write(data)

    def array(self) -> NDArray[Item]:
        """All the items. A file lasts as long as the array does, and has no name to leave behind."""
        if self._file is None:
            return np.frombuffer(self._held, self._dtype)
        self._file.flush()
        return np.frombuffer(mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ), self._dtype)


def give_back(array: NDArray[np.generic]) -> None:
    """Let the pages of a spilled array leave this process's memory. They come back when they are read."""
    owner = getattr(array.base, "obj", array.base)
    if isinstance(owner, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        owner.madvise(mmap.MADV_DONTNEED)
