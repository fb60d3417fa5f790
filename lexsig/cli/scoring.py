"""The options that choose measures and counts. They come from the registry, so a new measure needs no edit."""

import contextlib
import inspect
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import polars as pl

from lexsig.cli.groups import Group, option
from lexsig.cli.tables import find_column, require_numbers
from lexsig.core.kinds import column_names
from lexsig.core.measure import MEASURES, Measure, find_measure
from lexsig.core.notation import NOTATION_OF, NOTATIONS, find_counts, has_counts
from lexsig.core.options import ALPHA, FAMILY, REQUIRED, Choice, Flag, Option
from lexsig.frames.accessor import assoc

Table = TypeVar("Table", pl.DataFrame, pl.LazyFrame)

_SUMS = {"f1": "f", "n1": "k1", "n2": "k2"}  # totals that a whole list of words sums to


def flag(name: str) -> str:
    """How the command line spells a keyword."""
    return "--" + name.rstrip("_").replace("_", "-")


class Scoring(Group):
    """The measures asked for, and their options."""

    def __init__(self, measure: list[str] | None = None, **options: Any) -> None:
        names = [name.strip().lower().replace("-", "_") for given in measure or () for name in given.split(",")]
        self.measures = [find_measure(name) for name in dict.fromkeys(names)]
        self.options = {name: value for name, value in options.items() if value is not None}

    @classmethod
    def parameters(cls) -> list[inspect.Parameter]:
        takers: dict[str, list[tuple[Measure, Option]]] = {}
        for measure in MEASURES.values():
            for taken in measure.options:
                takers.setdefault(taken.name, []).append((measure, taken))
        about = "A measure that `lexsig measures` lists. Repeat for more; a ranking goes by the first."
        chooser = option("measure", list[str], "-m", "--measure", metavar="NAME", help=about)
        return [chooser, *map(_measure_option, takers.values())]

    def default_to(self, name: str) -> None:
        """Use this measure if none was asked for."""
        self.measures = self.measures or [find_measure(name)]

    def offer(self, **options: Any) -> None:
        """Pass on those of these options that a measure takes."""
        self.options |= {name: value for name, value in options.items() if name in self._defaults}

    @property
    def binomial(self) -> bool:
        return all(measure.binomial for measure in self.measures)

    @property
    def columns(self) -> list[str]:
        """The columns that `apply` adds, less the logarithms, which the terminal shows as p."""
        return [column for measure in self.measures for column in measure.columns()[:2]]

    @property
    def record(self) -> dict[str, Any]:
        """The measures and the value of every option that they take."""
        return {"measures": [measure.name for measure in self.measures], **self._defaults, **self.options}

    @property
    def _defaults(self) -> dict[str, Any]:
        return {taken.name: taken.default for measure in self.measures for taken in measure.options}

    def settle_family(self, table: pl.DataFrame) -> str:
        """Take the family from the user or the table, and put it in words; "" if neither has one."""
        own = next((name for name in table.columns if name.lower() == FAMILY.name), None)
        if own and table[own].dtype.is_numeric() and FAMILY.name not in self.options:
            self.offer(family=own)
        if FAMILY.name not in self.options:
            return ""
        family = _source(table, self.options[FAMILY.name], FAMILY.name)
        sizes = table[family].unique().drop_nulls() if isinstance(family, str) else [family]
        return f"a family of {float(sizes[0]):,.0f}" if len(sizes) == 1 else f"the families in column {family}"

    def describe(self, family: str) -> str:
        """The measure that ranks, and its level if it is a bound."""
        first = self.measures[0]
        return f"{first.name} at alpha {self.record[ALPHA.name]:g} over {family}" if first.tails else first.name

    def level(self, table: Table) -> dict[str, Any]:
        """The alpha and family in force, the latter as a number or a column of this table."""
        family = self.options.get(FAMILY.name, FAMILY.default)
        family = _source(table, family, FAMILY.name) if isinstance(family, str) else family
        return {ALPHA.name: self.options.get(ALPHA.name, ALPHA.default), FAMILY.name: family}

    def apply(self, table: Table, counts: dict[str, Any]) -> Table:
        """The table with the measures' columns."""
        options = self.options | {name: value for name, value in self.level(table).items() if name in self.options}
        with _in_flags():
            return assoc(table).score(*(measure.name for measure in self.measures), **counts, **options)

    def ranked(self, table: pl.DataFrame, ties: object, either_way: bool = False) -> pl.DataFrame:
        """The strongest rows first. A test puts attraction before repulsion, unless `either_way`."""
        first = self.measures[0]
        key = table[first.columns()[-1]]
        if first.is_test:
            key = -key if either_way else -key * table[first.columns()[0]].sign()
        keys = [pl.lit(key), pl.lit(table[ties])] if isinstance(ties, str) else [pl.lit(key)]
        return table.sort(keys, descending=True, nulls_last=True, maintain_order=True)


class CountColumns(Group):
    """Where a table keeps its counts, if not under the usual names."""

    def __init__(self, **given: str | None) -> None:
        self.given = {name.removeprefix("count_"): text for name, text in given.items() if text is not None}

    @classmethod
    def parameters(cls) -> list[inspect.Parameter]:
        options = []
        for name, notation in NOTATION_OF.items():
            about = f"Of {', '.join(notation.arguments)}." + (
                f" `sum` adds up --{_SUMS[name]}." if name in _SUMS else ""
            )
            panel = "Counts in a table (each a column or a number)"
            options.append(option(f"count_{name}", str, flag(name), metavar="", help=about, rich_help_panel=panel))
        return options

    def spell_out(self, table: Table) -> bool:
        """Whether the table comes with its margins, so that they must not be summed again."""
        return bool(self.given) or has_counts(column_names(table))

    def find(self, table: Table, binomial: bool) -> dict[str, Any]:
        """The column or number that stands for each count, with the joint frequency first."""
        sums = [name for name, text in self.given.items() if text == "sum" and name in _SUMS]
        sums = [] if "sum" in column_names(table) else sums
        sources = {name: _source(table, text, name) for name, text in self.given.items() if name not in sums}
        for name in sums:
            column = find_column(table, str(sources.get(_SUMS[name], _SUMS[name])), flag(_SUMS[name]))
            require_numbers(table, column)
            sources[name] = int(table.lazy().select(pl.col(column).cast(pl.Float64).sum()).collect().item())
        with _in_flags():
            counts = find_counts(sources, column_names(table), binomial)
        for source in counts.sources:
            if isinstance(source, str):
                require_numbers(table, source)
        return dict(zip(counts.notation.arguments, counts.sources, strict=True))


def _source(table: Table, text: str, name: str) -> str | float:
    if text not in column_names(table):
        if re.fullmatch(r"-?\d+|\d{1,3}([,_]\d{3})+", text):
            return int(text.replace(",", ""))
        if re.fullmatch(r"\d+(\.\d+)?[eE]\+?\d+", text):
            return float(text)
    return find_column(table, text, flag(name))


def _measure_option(takers: Sequence[tuple[Measure, Option]]) -> inspect.Parameter:
    name, kind, default = takers[0][1].name, takers[0][1].kind, takers[0][1].default
    users = "the bounds" if len(takers) > 6 and takers[0][0].tails else ", ".join(m.name for m, _ in takers)
    about = f"{kind.help} For {users}" + ("." if default is REQUIRED else f"; {str(default)[:9]} by default.")
    settings = {"help": about, "rich_help_panel": "Options of the measures"}
    if name == FAMILY.name:
        settings["help"] = f"{kind.help} Rankings use all possible pairs or words; `score` uses 1."
        return option(name, str, flag(name), metavar="NUMBER", **settings)
    if isinstance(kind, Flag):
        return option(name, bool, f"{flag(name)}/--no-{flag(name)[2:]}", **settings)
    if isinstance(kind, Choice):
        settings["help"] = f"{', '.join(kind.words)}. {about}"
        return option(name, str, flag(name), metavar="WORD", **settings)
    return option(name, kind.type, flag(name), metavar="NUMBER", **settings)


@contextlib.contextmanager
def _in_flags() -> Iterator[None]:
    """Turn an error about Python's keywords into one about options."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise type(error)(_reworded(str(error))) from None


def _reworded(message: str) -> str:
    if message.startswith("found no"):
        forms = " or ".join(" ".join(map(flag, notation.arguments)) for notation in NOTATIONS[:-1])
        return (
            f"{message.rpartition('; give ')[0]}; give a column or a number for each of {forms} "
            "(--f1 sum adds up a whole list), or build margins with `lexsig count`"
        )
    names = {*NOTATION_OF, *(taken.name for measure in MEASURES.values() for taken in measure.options)}
    keyword = "|".join(map(re.escape, names))
    message = re.sub(rf"^'({keyword})' is not", lambda match: f"{flag(match[1])} is not", message)
    return re.sub(rf"(?:,( ))?\b({keyword})=", lambda match: f"{match[1] or ''}{flag(match[2])} ", message)
