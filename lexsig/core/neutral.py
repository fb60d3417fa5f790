"""What a bound must pass to show an association."""

from typing import Any, Literal, NamedTuple


class Neutral(NamedTuple):
    """A bound's value of no association, and the side of it on which the bound is significant."""

    value: float | None  # None for a proportion, whose value is the second word's overall rate, f2/N
    side: Literal["above", "below", "either"]

    def excluded_by(self, bound: Any, rate: Any = None) -> Any:
        """Whether the bound is significant, for numbers, arrays, Series or expressions. A proportion needs `rate`."""
        value = rate if self.value is None else self.value
        if value is None:
            raise TypeError("a bound on a proportion is judged against the second word's overall rate; give rate=")
        if self.side == "either":
            return (bound > value) | (bound < value)
        return bound > value if self.side == "above" else bound < value
