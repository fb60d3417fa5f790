"""A measure's options: how users write them, and what its formula receives."""

import inspect
import math
import numbers
from dataclasses import dataclass
from typing import Annotated, Any, get_args, get_origin

import numpy as np

REQUIRED = inspect.Parameter.empty
_NUMBERS: Any = (float, int, numbers.Real)  # the first two are quicker to check


@dataclass(frozen=True)
class Flag:
    """An option that is on or off."""

    help: str
    type = bool
    annotation = "bool"

    def encode(self, name: str, value: object) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        return bool(value)


@dataclass(frozen=True)
class Number:
    """A finite number between two limits, both allowed."""

    help: str
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False

    @property
    def type(self) -> type[float]:
        return int if self.whole else float

    @property
    def annotation(self) -> str:
        return self.type.__name__

    def encode(self, name: str, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, _NUMBERS):
            raise TypeError(f"{name} must be a number, not {value!r}")
        if not (math.isfinite(value) and self.low <= value <= self.high) or (self.whole and value % 1):
            kind = "a whole number" if self.whole else "a finite number"
            raise ValueError(f"{name} must be {kind} from {self.low:g} to {self.high:g}, not {value!r}")
        return self.type(value)


@dataclass(frozen=True)
class Choice:
    """One of a few words. The formula receives its position."""

    help: str
    words: tuple[str, ...]
    type = int

    @property
    def annotation(self) -> str:
        return f"Literal[{', '.join(map(repr, self.words))}]"

    def encode(self, name: str, value: object) -> int:
        if value not in self.words:
            raise ValueError(f"{name} must be one of {', '.join(map(repr, self.words))}, not {value!r}")
        return self.words.index(value)


@dataclass(frozen=True)
class Option:
    name: str
    kind: Flag | Number | Choice
    default: Any  # as users write it, or REQUIRED

    @classmethod
    def of(cls, parameter: inspect.Parameter) -> "Option":
        """The option that a formula declares as `name: Annotated[type, kind] = default`."""
        if get_origin(parameter.annotation) is not Annotated:
            raise TypeError(f"annotate {parameter.name} as Annotated[type, Flag(...), Number(...) or Choice(...)]")
        kind, default = get_args(parameter.annotation)[1], parameter.default
        return cls(parameter.name, kind, kind.words[default] if isinstance(kind, Choice) else default)


ALPHA = Option("alpha", Number("The area of one tail, from 1e-300 to 0.5.", 1e-300, 0.5), 0.05)
FAMILY = Option("family", Number("Divides alpha, for simultaneous bounds. A number or a column.", 1.0), 1)
DESIGN_EFFECT = Option(
    "design_effect",
    Number("Divides all four cells, for counts that cluster in documents. A number or a column.", 1.0),
    1,
)


def checked_alpha(alpha: Any) -> float:
    """alpha as a float, with a hint for those who give a confidence level."""
    if isinstance(alpha, float | np.floating) and 0.5 < alpha < 1.0:
        raise ValueError(
            f"alpha is the area of one tail, at most 0.5: for {alpha * 100:g}% confidence "
            f"write alpha={1 - alpha:.10g}, or alpha={(1 - alpha) / 2:.10g} for each end of an interval"
        )
    return ALPHA.kind.encode("alpha", alpha)
