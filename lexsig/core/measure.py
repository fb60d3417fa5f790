"""The measure record, and the decorator that makes one of a scalar formula."""

import difflib
import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numba
import numpy as np

from lexsig.core.neutral import Neutral
from lexsig.core.options import ALPHA, DESIGN_EFFECT, FAMILY, REQUIRED, Option
from lexsig.core.row_loop import bound_loop, point_loop, significance_loop
from lexsig.numerics.jit import Kernel, inline

Formula = TypeVar("Formula", bound=Callable[..., Any])

TEST_FIELDS = ("stat", "p", "log10p")


@dataclass(frozen=True, eq=False)
class Measure:
    """All that the plain functions, the accessors, the command line and the manual know of a measure."""

    name: str
    formula: Callable[..., Any]
    binomial: bool  # reads only the first row, so takes `k, n` too
    tails: int  # that share alpha; 0 where there is no alpha
    neutral: Neutral | None  # of a bound: what it must pass to be significant
    statistic: Callable[..., float] | None  # makes it a test
    own_options: tuple[Option, ...]
    microseconds: Callable[..., float]
    shortcut: Callable[..., None] | None

    @functools.cached_property
    def options(self) -> tuple[Option, ...]:
        """The keywords that users may give, apart from counts and `name`."""
        return (*self.own_options, ALPHA, FAMILY, DESIGN_EFFECT) if self.tails else self.own_options

    @functools.cached_property
    def kernel(self) -> Kernel:
        types = [numba.from_dtype(np.dtype(option.kind.type)) for option in self.own_options]
        if self.tails:
            return bound_loop(self.formula, types, self.shortcut)
        if self.statistic:
            return significance_loop(self.formula, types, self.statistic, self.shortcut)
        return point_loop(self.formula, types)

    @functools.cached_property
    def default_options(self) -> tuple[Any, ...]:
        """Its own options' defaults, as the formula takes them."""
        return self.encoded({})

    def encoded(self, keywords: Mapping[str, Any]) -> tuple[Any, ...]:
        """Its own options, checked, as the formula takes them."""
        values = []
        for option in self.own_options:
            value = keywords.get(option.name, option.default)
            if value is REQUIRED:
                raise TypeError(f"{self.name} needs {option.name}=... {option.kind.help}")
            values.append(option.kind.encode(option.name, value))
        return tuple(values)

    @property
    def is_test(self) -> bool:
        return self.statistic is not None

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
    neutral: Neutral | None = None,
    statistic: Callable[..., float] | None = None,
    microseconds: Callable[..., float] = lambda *options: 5.0,
    shortcut: Callable[..., None] | None = None,
) -> Callable[[Formula], Formula]:
    """Register `formula(t: Table, option: Annotated[...] = default, ...)`.

    A bound takes `level: Level` after the table, and gets the options alpha, family and design_effect. The last
    divides its table, so its cells need not be whole. `tails` is how many tails share alpha, and `neutral` is its
    value of no association.

    A test has a `statistic`, takes its value as `stat` after the table, and returns log p. Neither sees a table
    with an empty margin, for which the statistic is 0 and p is 1. The statistic may take the test's first options.

    The `shortcut` of a bound or a test scores the easy rows of a chunk together, and leaves NaN in the others.

    `microseconds`, a function of the options, is the most that a row can cost. It keeps chunks short for Ctrl-C.
    """

    def register(formula: Formula) -> Formula:
        signature = inspect.signature(formula)
        _, *parameters = signature.parameters.values()
        MEASURES[formula.__name__] = Measure(
            name=formula.__name__,
            formula=formula,
            binomial=binomial,
            tails=tails if "level" in signature.parameters else 0,
            neutral=neutral,
            statistic=statistic,
            own_options=tuple(
                Option.of(parameter) for parameter in parameters if parameter.name not in ("level", "stat")
            ),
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
