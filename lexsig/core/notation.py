"""The ways to write a 2 x 2 table, and how a call's arguments and a frame's columns settle on one."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lexsig.core.errors import CountError
from lexsig.numerics.jit import inline


class Notation(NamedTuple):
    arguments: tuple[str, ...]
    aliases: tuple[str, ...]  # other column names that mean the same
    cells: tuple[str, ...]  # n11, n12, n21 and n22 in terms of the arguments
    margins: tuple[int, int, int]  # 1 where the second, third, fourth count is a total and not a cell

    def to_cells(self, w: Any, x: Any, y: Any = 0, z: Any = 0) -> tuple[Any, Any, Any, Any]:
        """The cells, from numbers or expressions."""
        return as_cells(w, x, y, z, self.margins)


@inline
def as_cells(w: Any, x: Any, y: Any, z: Any, margins: tuple[int, int, int]) -> tuple[Any, Any, Any, Any]:
    """One formula for every notation. In floats each step is exact for counts that make a table."""
    n21 = y - margins[1] * w
    return w, x - margins[0] * w, n21, z - margins[1] * x - margins[2] * n21


CELLS = Notation(("n11", "n12", "n21", "n22"), ("O11", "O12", "O21", "O22"), ("n11", "n12", "n21", "n22"), (0, 0, 0))
SIGNATURE = Notation(("f", "f1", "f2", "N"), (), ("f", "f1 - f", "f2 - f", "N - f1 - f2 + f"), (1, 1, 1))
SAMPLES = Notation(("k1", "n1", "k2", "n2"), ("f1", "N1", "f2", "N2"), ("k1", "n1 - k1", "k2", "n2 - k2"), (1, 0, 1))
BINOMIAL = Notation(("k", "n"), (), ("k", "n - k"), (1, 0, 0))

NOTATIONS = (CELLS, SIGNATURE, SAMPLES, BINOMIAL)
NOTATION_OF = {argument: notation for notation in NOTATIONS for argument in notation.arguments}


class Counts(NamedTuple):
    """A notation, and what stands for each of its arguments: a column name, a number or an array."""

    notation: Notation
    sources: tuple[Any, ...]


def find_counts(given: Mapping[str, Any], columns: Sequence[Any] = (), binomial: bool = False) -> Counts:
    """Settle the notation from the counts given by name, and look for the others among the columns."""
    allowed = NOTATIONS if binomial else NOTATIONS[:-1]
    if columns:
        _refuse_numeric_labels(given, columns)
    for notation in allowed:
        if given.keys() == set(notation.arguments):
            return Counts(notation, tuple(map(given.get, notation.arguments)))
    named = list(dict.fromkeys(NOTATION_OF[argument] for argument in given))
    if len(named) > 1 or not set(named) <= set(allowed):
        raise CountError(f"{', '.join(given)} are not of one notation that this measure takes; give {_forms(allowed)}")
    found = [counts for notation in named or allowed for counts in _completions(notation, given, columns)]
    if len(found) > 1:
        raise CountError(f"the columns can be read in more than one way; say which: {_calls(found)}")
    if not found:
        raise CountError(_incomplete(given, columns, allowed))
    return found[0]


def has_counts(columns: Sequence[Any]) -> bool:
    """Whether the columns spell out a 2 x 2 table in at least one notation."""
    return any(_completions(notation, {}, columns) for notation in NOTATIONS[:-1])


def name_positional(positional: Sequence[Any], binomial: bool, column_of: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that counts given by position stand for."""
    notation = BINOMIAL if binomial and len(positional) <= 2 else CELLS
    if len(positional) > 4 or (binomial and len(positional) == 3):
        raise TypeError(f"{len(positional)} positional counts are too many; give options by name, as in alpha=0.01")
    if len(positional) == 4 and set(map(type, positional)) != {int}:
        _refuse_other_notations(positional, [column_of(source) for source in positional])
    return dict(zip(notation.arguments, positional, strict=False))


def _refuse_numeric_labels(given: Mapping[str, Any], columns: Sequence[Any]) -> None:
    for argument, source in given.items():
        if isinstance(source, int | np.integer) and source in columns:
            raise CountError(
                f"{argument}={source!r} could be a count or the column of that label; "
                "label the columns with strings, as df.rename(columns=str) does"
            )


def _refuse_other_notations(positional: Sequence[Any], columns: list[object]) -> None:
    """Totals read as cells would give a plausible wrong answer. Numbers may stand in for some of the columns."""
    named = {position: name.casefold() for position, name in enumerate(columns) if isinstance(name, str)}
    if len(named) < 2:
        return
    for notation in (SIGNATURE, SAMPLES):
        for spelling in filter(None, (notation.arguments, notation.aliases)):
            fits = all(spelling[position].casefold() == name for position, name in named.items())
            if fits and any(notation.margins[position - 1] for position in named if position):
                shown = [source if np.isscalar(source) else ... for source in positional]
                call = _calls([Counts(notation, tuple(shown))])
                raise CountError(f"counts by position are the cells n11, n12, n21, n22; for these write {call}")


def _completions(notation: Notation, given: Mapping[str, Any], columns: Sequence[Any]) -> list[Counts]:
    found = []
    for spelling in filter(None, (notation.arguments, notation.aliases)):
        sources = [
            [given[argument]] if argument in given else columns_named(name, columns)
            for argument, name in zip(notation.arguments, spelling, strict=True)
        ]
        if all(sources):
            found += [Counts(notation, choice) for choice in itertools.product(*sources)]
    return list(dict.fromkeys(found))


def columns_named(name: str, columns: Sequence[Any]) -> list[str]:
    """The column of exactly this name, or else those of any letter case."""
    if name in columns:
        return [name]
    return [column for column in columns if isinstance(column, str) and column.casefold() == name.casefold()]


def _incomplete(given: Mapping[str, Any], columns: Sequence[Any], allowed: Sequence[Notation]) -> str:
    among = f" among the columns {list(columns)}" if len(columns) else ""
    if not given:
        example = _calls([Counts(SIGNATURE, ("pair", "left", "right", 1_000_000))])
        return f"found no counts{among}; give {_forms(allowed)}, as in {example}, or build them with assoc.pairs"
    notation = NOTATION_OF[next(iter(given))]
    absent = [name for name in notation.arguments if name not in given and not columns_named(name, columns)]
    call = ", ".join(f"{name}=..." for name in notation.arguments)
    return f"found no {', '.join(absent)}{among}; give all of ({call})"


def _forms(notations: Iterable[Notation]) -> str:
    return " or ".join(f"({', '.join(notation.arguments)})" for notation in notations)


def _calls(readings: Iterable[Counts]) -> str:
    def call(counts: Counts) -> str:
        pairs = zip(counts.notation.arguments, counts.sources, strict=True)
        return ", ".join(f"{name}={'...' if source is ... else repr(source)}" for name, source in pairs)

    return " or ".join(f"({call(counts)})" for counts in readings)
