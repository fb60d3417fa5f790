"""Take many rows of a column in any order.

polars and numpy wait for memory at each row. Here it is asked for in advance, and the result lies in numpy's large
pages, which are several times quicker to get than polars' small ones.
"""

from typing import Any

import numpy as np
import polars as pl
from numba import int64, uint32
from numpy.typing import NDArray

from lexsig.corpus.machine import prefetch
from lexsig.corpus.spans import from_arrow
from lexsig.numerics.jit import inline, kernel, reads

Places = NDArray[np.uint32] | NDArray[np.int32]  # which are not checked
Parts = NDArray[np.uint32]

FEW_ROWS = 2**16  # which polars takes as quickly
_GROUP = 32


def taken(column: pl.Series, places: Places) -> pl.Series:
    """`column[places]`."""
    if len(places) <= FEW_ROWS or column.has_nulls():
        return column.gather(places)
    if column.dtype == pl.String:
        return _taken_strings(column, places)
    if column.dtype in (pl.Int32, pl.Int64, pl.Float64):
        return pl.Series(column.name, items_at(column.to_numpy(), places))
    return column.rechunk().gather(places)


def _taken_strings(column: pl.Series, places: Places) -> pl.Series:
    """Arrow has a view of 16 bytes for each string, and the result shares the text that they point to."""
    import pyarrow as pa

    strings = column.rechunk().to_arrow(compat_level=pl.CompatLevel.newest())
    _, views, *texts = strings.buffers()
    views = items_at(np.frombuffer(views, np.complex128)[strings.offset :], places)
    result = pa.Array.from_buffers(strings.type, len(places), [None, pa.py_buffer(views), *texts])
    return from_arrow(result).alias(column.name)


def items_at(items: NDArray[Any], places: Places) -> NDArray[Any]:
    """`items[places]`, for items of 4, 8 or 16 bytes."""
    result = np.empty(len(places), items.dtype)
    _take(items.view(np.uint32), items.itemsize // 4, places.view(np.uint32), result.view(np.uint32))
    return result


@inline
def _take_parts(items: Parts, parts: int, places: Parts, result: Parts) -> None:
    width = np.uint64(parts)
    for first in range(0, len(places), _GROUP):
        for place in places[first + _GROUP : first + 2 * _GROUP]:
            prefetch(items, parts * place)
        some, found = places[first : first + _GROUP], result[parts * first :]
        for row in range(len(some)):
            source, target = width * some[row], width * np.uint64(row)
            for part in range(parts):
                found[target + np.uint64(part)] = items[source + np.uint64(part)]


@kernel(reads(uint32), int64, reads(uint32), uint32[::1])
def _take(items: Parts, parts: int, places: Parts, result: Parts) -> None:
    """An item has 1, 2 or 4 parts. Each number has its own loop, in which it is a constant.

    Items of one part are mostly a vocabulary's numbers, which are in the cache already.
    """
    if parts == 1:
        for row in range(len(places)):
            result[row] = items[places[row]]
    elif parts == 2:
        _take_parts(items, 2, places, result)
    else:
        _take_parts(items, 4, places, result)
