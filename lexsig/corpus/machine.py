"""What processors can do in an instruction or two, and numba has no name for. LLVM picks the instructions."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from lexsig.corpus.arrays import Bytes, Int32s, Int64s, Words
from lexsig.numerics.jit import inline

STRIDE = 64
"""The bytes that are compared at once. Any text that a kernel reads has this many to spare at its end."""

AHEAD = 32
"""Turns of a short loop, which take about as long as memory does to answer a `prefetch`."""

KEY_WORDS = 4
"""The words that `write_padded` fills and `equal_bytes` compares."""

_BIT, _BYTE, _INTEGER, _WORD = ir.IntType(1), ir.IntType(8), ir.IntType(32), ir.IntType(64)
_STRIDE, _KEY = ir.VectorType(_BYTE, STRIDE), ir.VectorType(_BYTE, 8 * KEY_WORDS)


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
def write_padded(text: Bytes, start: int, count: int, words: Words, place: int) -> None:
    """Fill KEY_WORDS words with `count` bytes of the text, and then with the complement of that count."""
    text[np.uint64(start + 8 * KEY_WORDS - 1)], words[np.uint64(place + KEY_WORDS - 1)]  # as above
    _write_padded(text, start, np.int8(count), words, place)


@inline
def equal_bytes(words: Words, place: int, others: Words, other_place: int) -> np.uint32:
    """A bit for each byte of KEY_WORDS words: whether the others have it too."""
    words[np.uint64(place + KEY_WORDS - 1)], others[np.uint64(other_place + KEY_WORDS - 1)]  # as above
    return _equal_bytes(words, place, others, other_place)


@inline
def copy_bytes(source: Bytes, start: int, end: int, target: Bytes, offset: int) -> None:
    """Copy a STRIDE at a time, which overwrites what follows the copy."""
    while start < end:
        source[np.uint64(start + STRIDE - 1)], target[np.uint64(offset + STRIDE - 1)]  # as above
        _copy_stride(source, start, target, offset)
        start, offset = start + STRIDE, offset + STRIDE


@inline
def write_places(bits: np.uint64, first: int, places: Int32s | Int64s, count: int) -> int:
    """Append the place of each bit that is set, counting from `first`. Returns the new count."""
    while bits:
        places[np.uint64(count)] = first + trailing_zeros(bits)
        count += 1
        bits &= bits - np.uint64(1)
    return count


@inline
def write_many_places(bits: np.uint64, first: int, places: Int32s | Int64s, count: int) -> int:
    """Like `write_places`, where a dozen bits are usual. It writes 16 at a time, and so needs that much to spare.

    The loop then nearly always ends after one turn, which a processor can predict.
    """
    stop = count + count_bits(bits)
    while count < stop:
        for k in range(16):
            places[np.uint64(count + k)] = first + trailing_zeros(bits)
            bits &= bits - np.uint64(1)
        count += 16
    return stop


@inline
def write_ranks(bits: np.uint64, among: np.uint64, first: int, ranks: Int32s | Int64s, count: int) -> int:
    """Likewise, four at a time, append for each bit that is set how many of `among` are set before it, plus `first`."""
    stop = count + count_bits(bits)
    while True:
        for k in range(4):
            earlier = ~bits & (bits - np.uint64(1))
            ranks[np.uint64(count + k)] = first + count_bits(among & earlier)
            bits &= bits - np.uint64(1)
        count += 4
        if count >= stop:
            return stop


def _address(context: Any, builder: Any, array_type: Any, arguments: Any, of: Any) -> Any:
    """Of the item that the first two arguments name: an array, and a place in its memory."""
    data = context.make_array(array_type)(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), of.as_pointer())


def _repeated(builder: Any, byte: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), byte, _INTEGER(0))
    return builder.shuffle_vector(first, vector(None), ir.VectorType(_INTEGER, vector.count)(None))


def _type_load_word(context: Any, text: Any, position: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, text, arguments, _WORD), align=1)

    return numba.uint64(text, numba.int64), emit


def _type_compare(context: Any, text: Any, position: Any, lowest: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lowests, counts = (_repeated(builder, byte, _STRIDE) for byte in arguments[2:])
        loaded = builder.load(_address(context, builder, text, arguments, _STRIDE), align=1)
        return builder.bitcast(builder.icmp_unsigned("<", builder.sub(loaded, lowests), counts), _WORD)

    return numba.uint64(text, numba.int64, numba.uint8, numba.uint8), emit


def _type_write_padded(context: Any, text: Any, start: Any, count: Any, words: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        counts = _repeated(builder, arguments[2], _KEY)
        is_text = builder.icmp_signed("<", _KEY(list(range(_KEY.count))), counts)
        loaded = builder.load(_address(context, builder, text, arguments, _KEY), align=1)
        padded = builder.select(is_text, loaded, builder.xor(counts, _KEY([-1] * _KEY.count)))
        builder.store(padded, _address(context, builder, words, arguments[3:], _KEY), align=1)
        return context.get_dummy_value()

    return numba.void(text, numba.int64, numba.int8, words, numba.int64), emit


def _type_equal_bytes(context: Any, words: Any, place: Any, others: Any, other_place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.load(_address(context, builder, words, arguments, _KEY), align=1)
        second = builder.load(_address(context, builder, others, arguments[2:], _KEY), align=1)
        return builder.bitcast(builder.icmp_unsigned("==", first, second), _INTEGER)

    return numba.uint32(words, numba.int64, others, numba.int64), emit


def _type_copy_stride(context: Any, source: Any, start: Any, target: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        loaded = builder.load(_address(context, builder, source, arguments, _STRIDE), align=1)
        builder.store(loaded, _address(context, builder, target, arguments[2:], _STRIDE), align=1)
        return context.get_dummy_value()

    return numba.void(source, numba.int64, target, numba.int64), emit


def _on_a_word(result: Any, instruction: Callable[[Any, Any], Any]) -> Any:
    def typed(context: Any, word: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return instruction(builder, arguments[0])

        return result(numba.uint64), emit

    return intrinsic(typed)


def _type_prefetch(context: Any, array: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, array, arguments, _BYTE)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INTEGER, _INTEGER, _INTEGER])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, _INTEGER(0), _INTEGER(3), _INTEGER(1)])  # to read, keep close, data
        return context.get_dummy_value()

    return numba.void(array, numba.int64), emit


_load_word: Callable[[Bytes, int], np.uint64] = intrinsic(_type_load_word)
_compare: Callable[[Bytes, int, np.uint8, np.uint8], np.uint64] = intrinsic(_type_compare)
_write_padded: Callable[[Bytes, int, np.int8, Words, int], None] = intrinsic(_type_write_padded)
_equal_bytes: Callable[[Words, int, Words, int], np.uint32] = intrinsic(_type_equal_bytes)
_copy_stride: Callable[[Bytes, int, Bytes, int], None] = intrinsic(_type_copy_stride)

trailing_zeros: Callable[[np.uint64], int] = _on_a_word(numba.int64, lambda builder, word: builder.cttz(word, _BIT(0)))
leading_zeros: Callable[[np.uint64], int] = _on_a_word(numba.int64, lambda builder, word: builder.ctlz(word, _BIT(0)))
count_bits: Callable[[np.uint64], int] = _on_a_word(numba.int64, ir.IRBuilder.ctpop)
reversed_bytes: Callable[[np.uint64], np.uint64] = _on_a_word(numba.uint64, ir.IRBuilder.bswap)

prefetch: Callable[[NDArray[Any], int], None] = intrinsic(_type_prefetch)
"""Start to fetch the item at this place in an array's memory. It reads nothing, so it cannot fault."""
