"""The measure record, and the decorator that makes one of a scalar formula."""

import difflib
import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numba
import numpy as np

from lexsig.core.options import ALPHA, FAMILY, Option
from lexsig.core.row_loop import bound_loop, point_loop, significance_loop
from lexsig.numerics.jit import Kernel, inline

Formula = TypeVar("Formula", bound=Callable[..., Any])

TEST_FIELDS = ("stat", "p", "log10p")


class Significance(NamedTuple):
    """What the formula of a test returns."""

    stat: float
    log_p: float


@dataclass(frozen=True, eq=False)
class Measure:
    """All that the plain functions, the accessors, the command line and the manual know of a measure."""

    name: str
    formula: Callable[..., Any]
    binomial: bool  # reads only the first row, so takes `k, n` too
    tails: int  # that share alpha; 0 where there is no alpha
    is_test: bool
    own_options: tuple[Option, ...]
    microseconds: Callable[..., float]
    shortcut: Callable[..., None] | None

    @functools.cached_property
    def options(self) -> tuple[Option, ...]:
        """The keywords that users may give, apart from counts and `name`."""
        return (*self.own_options, ALPHA, FAMILY) if self.tails else self.own_options

    @functools.cached_property
    def kernel(self) -> Kernel:
        types = [numba.from_dtype(np.dtype(option.kind.type)) for option in self.own_options]
        if self.tails:
            return bound_loop(self.formula, types, self.shortcut)
        return (significance_loop if self.is_test else point_loop)(self.formula, types)

    @property
    def kind(self) -> str:
        return "test" if self.is_test else "bound" if self.tails else "point"

    @property
    def doc(self) -> str:
        """A summary line, the formula as an indented paragraph, then notes and an example."""
        return inspect.getdoc(self.formula) or ""

    @property
    def summary(self) -> str:
        return self.doc.partition("\n")[0]

    @property
    def definition(self) -> str:
        return " ".join("".join(self.doc.split("\n\n")[1:2]).split())

    def columns(self, name: str | None = None) -> list[str]:
        """The columns that it adds."""
        prefix = self.name if name is None else name
        return [f"{prefix}_{field}" for field in TEST_FIELDS] if self.is_test else [prefix]

    def __reduce__(self) -> tuple[Any, ...]:
        return find_measure, (self.name,)


MEASURES: dict[str, Measure] = {}


def measure(
    *,
    binomial: bool = False,
    tails: int = 1,
    microseconds: Callable[..., float] = lambda *options: 5.0,
    shortcut: Callable[..., None] | None = None,
) -> Callable[[Formula], Formula]:
    """Register `formula(t: Table, [level: Level,] option: Annotated[...] = default, ...)`.

    One that takes a `level` gets the options alpha and family; `tails` is how many tails share that alpha.
    One that returns a `Significance` is a test. `microseconds`, a function of the options, is the most
    that a row can cost: it keeps chunks short enough for Ctrl-C. A bound may have a `shortcut`, which scores the
    easy rows of a chunk together and leaves NaN in the others.
    """

    def register(formula: Formula) -> Formula:
        signature = inspect.signature(formula)
        _, *parameters = signature.parameters.values()
        MEASURES[formula.__name__] = Measure(
            name=formula.__name__,
            formula=formula,
            binomial=binomial,
            tails=tails if "level" in signature.parameters else 0,
            is_test=signature.return_annotation is Significance,
            own_options=tuple(Option.of(parameter) for parameter in parameters if parameter.name != "level"),
            microseconds=microseconds,
            shortcut=shortcut,
        )
        return inline(formula)

    return register


def find_measure(name: str) -> Measure:
    """The measure of this name, or an error that suggests one."""
    if not isinstance(name, str):
        raise TypeError(f"name each measure with a string, as in score('g2', 'pmi'), not {name!r}")
    if name not in MEASURES:
        raise ValueError(f"there is no measure {name!r}{suggestion(name, list(MEASURES))}")
    return MEASURES[name]


def suggestion(word: str, known: list[str]) -> str:
    """The end of a message about an unknown word."""
    close = difflib.get_close_matches(word.lower(), known, n=1)
    return f"; did you mean {close[0]!r}?" if close else f"; choose from {', '.join(known)}" if known else ""
