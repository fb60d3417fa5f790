"""Sort the distinct words of a bucket, in compiled code and in time that follows their number."""

import numpy as np

from lexsig.corpus.machine import write_places
from lexsig.counting.groups import Codes, Integers
from lexsig.numerics.jit import inline

_FEW = 16  # words, which insertion sorts sooner than a bitmap does


@inline
def sort_words(words: Codes, bits: Integers, summary: Integers, items: Codes) -> None:
    """Set a bit for each word, and read them back in order.

    `summary` has a bit for each item of `bits`; both are clear, and stay so. `items` is room for 64 numbers.
    """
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
        for i in range(write_places(np.uint64(summary[high]), high << 6, items, 0)):
            found = write_places(np.uint64(bits[items[i]]), items[i] << 6, words, found)
            bits[items[i]] = 0
        summary[high] = 0
        high += 1
