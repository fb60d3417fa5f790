"""The argument `n`."""

from collections.abc import Sequence
from numbers import Integral

Lengths = int | Sequence[int]


def checked_lengths(n: Lengths, least: int = 1) -> range:
    """From one length, a range, or the shortest and the longest as in scikit-learn's `ngram_range`."""
    if isinstance(n, range) and n.step == 1 and len(n):
        n = (n[0], n[-1])
    ends = list(n) if isinstance(n, tuple | list) else [n, n]
    whole = [int(end) for end in ends if isinstance(end, Integral) and not isinstance(end, bool)]
    if not (len(ends) == len(whole) == 2 and least <= whole[0] <= whole[1]):
        raise ValueError(
            f"n= is a number of words from {least} up, or the least and the most, as in n=({least}, 5); not {n!r}"
        )
    return range(whole[0], whole[1] + 1)
