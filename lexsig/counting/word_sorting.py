"""Sort the distinct words of a bucket, in compiled code and in time that follows their number."""

import numpy as np

from lexsig.counting.groups import Codes, Integers
from lexsig.counting.instructions import trailing_zeros
from lexsig.numerics.jit import inline

_FEW = 16  # words, which insertion sorts sooner than a bitmap does


@inline
def sort_words(words: Codes, bits: Integers, summary: Integers) -> None:
    """`bits` has room for a bit for each word, and `summary` for each item of `bits`. Both are clear, and stay so."""
    if len(words) <= _FEW:
        for i in range(1, len(words)):
            word, place = words[i], i
            while place > 0 and words[place - 1] > word:
                words[place] = words[place - 1]
                place -= 1
            words[place] = word
        return
    high = len(summary)
    for i in range(len(words)):
        word = words[i]
        bits[np.uint64(word >> 6)] |= 1 << (word & 63)
        summary[np.uint64(word >> 12)] |= 1 << (word >> 6 & 63)
        high = min(high, word >> 12)
    found = 0
    while found < len(words):
        while summary[np.uint64(high)]:
            middle = high << 6 | _take_lowest_bit(summary, high)
            while bits[np.uint64(middle)]:
                words[np.uint64(found)] = middle << 6 | _take_lowest_bit(bits, middle)
                found += 1
        high += 1


@inline
def _take_lowest_bit(bitmap: Integers, place: int) -> int:
    item = bitmap[np.uint64(place)]
    bitmap[np.uint64(place)] = item & (item - 1)
    return trailing_zeros(item)
