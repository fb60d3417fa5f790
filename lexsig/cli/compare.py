"""The command `compare`."""

from functools import partial
from typing import Annotated, Any, Literal

import typer

from lexsig import workflows
from lexsig.cli.choosing import Pairs, Unit
from lexsig.cli.groups import given
from lexsig.cli.measure_options import Counts, Measures
from lexsig.cli.output import Output
from lexsig.cli.reading import Demo, Paths, Reading, source_of


def _of_test(about: str, metavar: str | None = None) -> Any:
    return typer.Option(help=about, metavar=metavar, rich_help_panel="The whole-table test")


def compare(
    word: Annotated[str, typer.Argument(metavar="WORD")],
    other: Annotated[str, typer.Argument(metavar="WORD")],
    paths: Paths = None,
    demo: Demo = False,
    context: Annotated[
        Literal["before", "after"] | None,
        typer.Option(
            help="Compare what stands before the words (the default), or after. With --relation, "
            "their heads or their dependents."
        ),
    ] = None,
    unit: Unit = None,
    statistic: Annotated[Literal["g2", "x2", "probability"] | None, _of_test("What orders the tables.")] = None,
    method: Annotated[Literal["auto", "exact", "monte_carlo"] | None, _of_test("How to find p.")] = None,
    draws: Annotated[int | None, _of_test("How many tables to sample.", "NUMBER")] = None,
    seed: Annotated[int | None, _of_test("For the sampling.", "NUMBER")] = None,
    *,
    output: Output,
    pairs: Pairs,
    reading: Reading,
    counts: Counts,
    measures: Measures,
) -> None:
    """Test whether two words keep different company, and list the contexts that differ most.

    lexsig compare came went --demo

    lexsig compare strong powerful texts/ --context after
    """
    source, options = source_of(paths, demo, reading)
    options |= given(context=context, unit=unit, statistic=statistic, method=method, draws=draws, seed=seed)
    options |= pairs.options | counts.options | measures.options
    output.deliver(partial(workflows.compare, word, other, source, **options))
