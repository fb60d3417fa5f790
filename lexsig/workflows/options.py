"""Sort the keywords that every workflow takes: how to read, where the counts are, and the measures' own options."""

import operator
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from lexsig.core.measure import MEASURES, suggestion
from lexsig.core.notation import NOTATION_OF


@dataclass(frozen=True)
class Reading:
    """The options of `load_corpus` and `read_counts`, and a table's column of counts. None leaves one to the rules."""

    format: str | None = None
    encoding: str | None = None
    errors: str | None = None
    separator: str | None = None
    header: bool | int | None = None
    columns: Sequence[str | None] | None = None
    text: str | None = None
    token: str | None = None
    doc: str | None = None
    sentence: str | None = None
    count: str | None = None
    lowercase: bool | None = None
    sentence_per_line: bool | None = None
    metadata: Any = None
    progress: bool | None = None

    def given(self, *names: str) -> dict[str, Any]:
        """Those of these options that were given; of all of them, if none is named."""
        values = {name: getattr(self, name) for name in names or _READING}
        return {name: value for name, value in values.items() if value is not None}


_LONGEST_RECORDED = 200
_READING = tuple(field.name for field in fields(Reading))


class SharedOptions(NamedTuple):
    reading: Reading
    counts: dict[str, Any]  # in one notation, such as f= and N=
    of_measures: dict[str, Any]


def sorted_options(workflow: str, options: Mapping[str, Any]) -> SharedOptions:
    """A workflow's `**options` by their purpose. One that has none is an error."""
    of_measures = {option.name for measure in MEASURES.values() for option in measure.options}
    known = [*_READING, *NOTATION_OF, *sorted(of_measures)]
    for name in options:
        if name not in known:
            raise TypeError(f"{name!r} is not an option of {workflow}{suggestion(name, known)}")
    given = {name: value for name, value in options.items() if value is not None}
    return SharedOptions(
        Reading(**{name: value for name, value in given.items() if name in _READING}),
        {name: value for name, value in given.items() if name in NOTATION_OF},
        {name: value for name, value in given.items() if name in of_measures},
    )


def checked_top(top: int | None) -> int | None:
    """How many rows to keep. None and 0 both keep all."""
    if top is not None and operator.index(top) < 0:
        raise ValueError(f"top= is a number of rows, not {top}")
    return top or None


def refuse_given(reason: str, **options: object) -> None:
    """An option that would have no effect is a mistake."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise ValueError(f"{name}= {reason}")


def record_of(workflow: str, source: object, *options: Mapping[str, Any]) -> dict[str, Any]:
    """The workflow, its input and the options in force, for a Parquet file's metadata."""
    given = {name: value for group in options for name, value in group.items() if value is not None}
    return {"command": workflow, **{name: _briefly(value) for name, value in {"input": source, **given}.items()}}


def _briefly(value: Any) -> Any:
    """Numbers, names and paths as they are; a frame or a corpus by its kind."""
    if isinstance(value, str | int | float | os.PathLike):
        return value
    if isinstance(value, list | tuple | set | range) and len(value) <= _LONGEST_RECORDED:
        return [_briefly(item) for item in value]
    return type(value).__name__
