"""The command `compare`."""

from functools import partial
from typing import Annotated, Any, Literal

import polars as pl
import typer

from lexsig import plot
from lexsig.cli.corpora import Demo, Paths, Reading, check_input
from lexsig.cli.counting import Counting
from lexsig.cli.report import Report, run_record
from lexsig.cli.scoring import CountColumns, Scoring
from lexsig.cli.terminal import format_p
from lexsig.frames.accessor import assoc


def _test_option(about: str, metavar: str | None = None) -> Any:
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
    statistic: Annotated[Literal["g2", "x2", "probability"], _test_option("What orders the tables.")] = "g2",
    method: Annotated[Literal["auto", "exact", "monte_carlo"], _test_option("How to find p.")] = "auto",
    draws: Annotated[int | None, _test_option("How many tables to sample.", "NUMBER")] = None,
    seed: Annotated[int, _test_option("For the sampling.", "NUMBER")] = 0,
    *,
    report: Report,
    counting: Counting,
    reading: Reading,
    columns: CountColumns,
    scoring: Scoring,
) -> None:
    """Test whether two words keep different company, and list the contexts that differ most.

    lexsig compare came went --demo

    lexsig compare strong powerful texts/ --context after
    """
    check_input(paths, demo)
    scoring.default_to("exact_g2")
    pairs = counting.pairs(paths, reading, columns)
    if len(pairs.words) != 2:
        raise ValueError("name the table's two columns of words with --first and --second")
    context = context or ("after" if counting.node else "before")
    around, own = pairs.words if context == "before" else reversed(pairs.words)
    words = [typed if typed in pairs.table[own].cast(pl.String) else reading.spelt(typed) for typed in (word, other)]
    roles = (own, around, next(iter(columns.find(pairs.table, scoring.binomial).values())))
    table = _contexts(pairs.table, words, *roles)
    tested = assoc(pairs.table).context_test(
        [tuple(words)], *roles, statistic=statistic, method=method, draws=draws, seed=seed
    )
    test = tested.row(0, named=True)
    over = scoring.settle_family(table)
    table = scoring.apply(table, {})
    first, second = (f"{word} ({size:,})" for word, size in zip(words, table.select("n1", "n2").row(0), strict=True))
    title = [
        f"{first} against {second}, by the {len(table):,} words {context} them",
        f"Whole table: {_verdict(test)}",
        f"Contexts by {scoring.describe(over)}; k1 counts {words[0]} and k2 counts {words[1]}",
    ]
    record = run_record("compare", paths, counting, reading) | scoring.record
    record |= {"words": words, "context": context, "statistic": statistic, "seed": seed, "whole_table": test}
    null = partial(assoc(pairs.table).null_distribution, words[0], words[1], *roles, statistic=statistic, seed=seed)
    report.draw(lambda: plot.null_distribution(null()))
    report.deliver(
        scoring.ranked(table, "k1", either_way=True), [table.columns[0], "k1", "k2", *scoring.columns], title, record
    )


def _contexts(pairs: pl.DataFrame, words: list[str], word: str, context: str, count: str) -> pl.DataFrame:
    table = assoc(pairs).contrast(words[0], words[1], word, context, count)
    if table["k1"].sum() < table["n1"][0] or table["k2"].sum() < table["n2"][0]:
        raise ValueError("the table was cut, so a context that it lacks may not be 0; compare in the corpus")
    return table


def _verdict(test: dict[str, Any]) -> str:
    p = f"p {'≤' if test['at_floor'] else '='} {format_p(test['log10p'])}"
    how = (
        f"{test['method']}, {test['draws']:,} draws, ± {test['log10p_se']:.2g} in log10"
        if test["draws"]
        else test["method"]
    )
    return f"statistic {test['stat']:.5g}, {p} ({how})"
