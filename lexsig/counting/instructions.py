"""Two of the processor's instructions, for compiled code."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

AHEAD = 32  # turns of a short loop, which take about as long as memory does to answer


def _prefetch(context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        declared = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        for_reading, to_nearest_cache, of_data = map(cgutils.int32_t, (0, 3, 1))
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], declared)
        builder.call(function, [address, for_reading, to_nearest_cache, of_data])

    return numba.void(array, numba.int64), emit


prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
"""Start to fetch an item of an array from memory. Any index is safe."""


def _trailing_zeros(context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return numba.int64(numba.int64), emit


trailing_zeros: Callable[[int], int] = intrinsic(_trailing_zeros)
"""The place of the lowest bit that is set."""
