"""What processors can do in an instruction or two, and numba has no name for. LLVM picks the instructions."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from lexsig.corpus.arrays import Bytes, Int32s, Int64s
from lexsig.numerics.jit import inline

STRIDE = 64
"""The bytes that are compared at once. Any text that a kernel reads has this many to spare at its end."""

_BYTE, _INTEGER, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)


@inline
def word_at(text: Bytes, position: int) -> np.uint64:
    """Eight bytes as one number, the first lowest."""
    text[np.uint64(position + 7)]  # for numba's bounds check; without that, the compiler drops it
    return _load_word(text, position)


@inline
def bytes_within(text: Bytes, position: int, lowest: int, count: int) -> np.uint64:
    """A bit for each of the next STRIDE bytes: whether it is one of the `count` values from `lowest` up."""
    text[np.uint64(position + STRIDE - 1)]  # as above
    return _compare(text, position, np.uint8(lowest), np.uint8(count))


@inline
def write_places(bits: np.uint64, first: int, places: Int32s | Int64s, count: int) -> int:
    """Append the place of each bit that is set, counting from `first`. Returns the new count."""
    while bits:
        places[np.uint64(count)] = first + _trailing_zeros(bits)
        count += 1
        bits &= bits - np.uint64(1)
    return count


def _address(context: Any, builder: Any, signature: Any, arguments: Any, of: Any) -> Any:
    """Of the item that the first two arguments name: an array, and a place in its memory."""
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), of.as_pointer())


def _type_load_word(context: Any, text: Any, position: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, _WORD), align=1)

    return numba.uint64(text, numba.int64), emit


def _type_compare(context: Any, text: Any, position: Any, lowest: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(_BYTE, STRIDE)
        lowests, counts = (
            builder.shuffle_vector(
                builder.insert_element(vector(None), byte, _INTEGER(0)),
                vector(None),
                ir.VectorType(_INTEGER, STRIDE)(None),
            )
            for byte in arguments[2:]
        )
        loaded = builder.load(_address(context, builder, signature, arguments, vector), align=1)
        return builder.bitcast(builder.icmp_unsigned("<", builder.sub(loaded, lowests), counts), _WORD)

    return numba.uint64(text, numba.int64, numba.uint8, numba.uint8), emit


def _type_trailing_zeros(context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return numba.int64(numba.uint64), emit


def _type_prefetch(context: Any, array: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, _BYTE)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INTEGER, _INTEGER, _INTEGER])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, _INTEGER(0), _INTEGER(3), _INTEGER(1)])  # to read, keep close, data
        return context.get_dummy_value()

    return numba.void(array, numba.int64), emit


_load_word: Callable[[Bytes, int], np.uint64] = intrinsic(_type_load_word)
_compare: Callable[[Bytes, int, np.uint8, np.uint8], np.uint64] = intrinsic(_type_compare)
_trailing_zeros: Callable[[np.uint64], int] = intrinsic(_type_trailing_zeros)

prefetch: Callable[[NDArray[Any], int], None] = intrinsic(_type_prefetch)
"""Start to fetch the item at this place in an array's memory. It reads nothing, so it cannot fault."""
