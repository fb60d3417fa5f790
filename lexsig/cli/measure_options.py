"""The options that choose measures and counts. They come from the registry, so a new measure needs no edit."""

import inspect
from collections.abc import Sequence
from typing import Any

from lexsig.cli.groups import Group, flag, given, option
from lexsig.core.measure import MEASURES, Measure
from lexsig.core.notation import NOTATION_OF
from lexsig.core.options import DESIGN_EFFECT, FAMILY, REQUIRED, Choice, Flag, Option
from lexsig.schema.margins import SUMS

_MOST_NAMED = 6
_COUNT_PREFIX = "count_"  # keeps these apart from other options of the same name


class Measures(Group):
    """The measures asked for, and their options."""

    def __init__(self, measures: list[str] | None = None, **own_options: Any) -> None:
        typed = [name for names in measures or () for name in names.split(",")]
        self.names = [name.strip().lower().replace("-", "_") for name in typed]
        self.own_options = given(**own_options)

    @classmethod
    def parameters(cls) -> list[inspect.Parameter]:
        takers: dict[str, list[tuple[Measure, Option]]] = {}
        for measure in MEASURES.values():
            for taken in measure.options:
                takers.setdefault(taken.name, []).append((measure, taken))
        about = "A measure that `lexsig measures` lists. Repeat for more; a ranking goes by the first."
        chooser = option("measures", list[str], "-m", "--measure", "--measures", metavar="NAME", help=about)
        return [chooser, *map(_measure_option, takers.values())]

    @property
    def options(self) -> dict[str, Any]:
        return given(measures=self.names or None) | self.own_options


class Counts(Group):
    """Where a table keeps its counts, if not under the usual names."""

    def __init__(self, **typed: str | None) -> None:
        self._typed = typed

    @classmethod
    def parameters(cls) -> list[inspect.Parameter]:
        options = []
        for name, notation in NOTATION_OF.items():
            about = f"Of {', '.join(notation.arguments)}."
            about += f" `sum` adds up --{SUMS[name]}." if name in SUMS else ""
            panel = "Counts in a table (each a column or a number)"
            options.append(option(_COUNT_PREFIX + name, str, flag(name), metavar="", help=about, rich_help_panel=panel))
        return options

    @property
    def options(self) -> dict[str, Any]:
        return given(**{name.removeprefix(_COUNT_PREFIX): text for name, text in self._typed.items()})


def _measure_option(takers: Sequence[tuple[Measure, Option]]) -> inspect.Parameter:
    first_measure, taken = takers[0]
    name, kind = taken.name, taken.kind
    are_bounds = len(takers) > _MOST_NAMED and first_measure.kind == "bound"
    users = "the bounds" if are_bounds else ", ".join(measure.name for measure, _ in takers)
    default = "" if taken.default is REQUIRED else f"; {str(taken.default)[:9]} by default"
    about = f"{kind.help} For {users}{default}."
    panel = "Options of the measures"
    if taken in (FAMILY, DESIGN_EFFECT):  # a number or a column, whose default depends on the table
        return option(name, str, flag(name), metavar="NUMBER", help=kind.help, rich_help_panel=panel)
    if isinstance(kind, Flag):
        return option(name, bool, f"{flag(name)}/--no-{flag(name)[2:]}", help=about, rich_help_panel=panel)
    if isinstance(kind, Choice):
        about = f"{', '.join(kind.words)}. {about}"
        return option(name, str, flag(name), metavar="WORD", help=about, rich_help_panel=panel)
    return option(name, kind.type, flag(name), metavar="NUMBER", help=about, rich_help_panel=panel)
