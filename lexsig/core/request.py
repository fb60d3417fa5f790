"""A call's arguments, checked and sorted into counts and options."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from lexsig.core.measure import Measure, suggestion
from lexsig.core.notation import NOTATION_OF, Counts, find_counts, name_positional
from lexsig.core.options import ALPHA, FAMILY, checked_alpha


class Task(NamedTuple):
    """A measure with its own options, as its formula takes them."""

    measure: Measure
    options: tuple[Any, ...]


class Request(NamedTuple):
    """Everything about a call but the data. It is small, and can be sent to another process."""

    tasks: tuple[Task, ...]
    counts: Counts
    alpha: float
    family: Any
    design_effect: Any = None

    @property
    def sources(self) -> dict[str, Any]:
        """What stands for each count, then for the family, then for the design effect if there is one."""
        sources = dict(zip(self.counts.notation.arguments, self.counts.sources, strict=True), family=self.family)
        if self.design_effect is not None:
            sources["design_effect"] = self.design_effect
        return sources

    @property
    def microseconds(self) -> float:
        """The most that one of its measures can cost on a row."""
        return max([measure.microseconds(*options) for measure, options in self.tasks])


def make_request(
    measures: Sequence[Measure],
    positional: Sequence[Any],
    keywords: Mapping[str, Any],
    columns: Sequence[Any],
    column_of: Callable[[Any], object],
) -> Request:
    """`columns` are the frame's, if there is one, and `column_of` gives the column that an argument names."""
    binomial = all([measure.binomial for measure in measures])  # noqa: C419 (a generator is slower)
    given = name_positional(positional, binomial, column_of)
    options: dict[str, Any] = {}
    for keyword, value in keywords.items():
        if keyword in given:
            raise TypeError(f"{keyword} is given twice, by position and by name")
        (given if keyword in NOTATION_OF else options)[keyword] = value
    if options:
        _refuse_unknown(options, measures)
    if columns:  # on a frame, None leaves a count to be found
        given = {argument: source for argument, source in given.items() if source is not None}
    tasks = [Task(measure, measure.encoded(options) if options else measure.default_options) for measure in measures]
    alpha = ALPHA.default if options.get("alpha") is None else checked_alpha(options["alpha"])
    family = FAMILY.default if options.get("family") is None else options["family"]
    return Request(tuple(tasks), find_counts(given, columns, binomial), alpha, family, options.get("design_effect"))


def _refuse_unknown(options: Mapping[str, Any], measures: Sequence[Measure]) -> None:
    known = [option.name for measure in measures for option in measure.options]
    for keyword in options:
        if keyword not in known:
            names = " or ".join(measure.name for measure in measures)
            raise TypeError(f"{keyword!r} is not an option of {names}{suggestion(keyword, sorted(set(known)))}")
