"""The command `keywords`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from lexsig import workflows
from lexsig.cli.choosing import By, Lengths, Pos, Rows, StopWords, Unit, Whole, lengths, stop_words, tags
from lexsig.cli.groups import given
from lexsig.cli.measure_options import Measures
from lexsig.cli.output import Output
from lexsig.cli.reading import Reading, source_of

_DEMO_YEARS = range(1961, 2100)


def _of_cut_list(whose: str) -> Any:
    about = f"If the {whose}'s list was cut: the size of its corpus."
    return typer.Option(metavar="WORDS", help=about, rich_help_panel="A table of counts")


def keywords(
    path: Annotated[Path | None, typer.Argument(metavar="TARGET", help="A corpus or a word list.")] = None,
    other: Annotated[Path | None, typer.Argument(metavar="REFERENCE", help="What to set it against.")] = None,
    demo: Annotated[
        bool,
        typer.Option("--demo", help=f"Use the State of the Union addresses: by default, those since {_DEMO_YEARS[0]}."),
    ] = False,
    by: By = None,
    target: Annotated[
        list[str] | None, typer.Option(metavar="VALUE", help="The target's group; by default each in turn.")
    ] = None,
    reference: Annotated[
        list[str] | None, typer.Option(metavar="VALUE", help="The reference's group; by default the rest.")
    ] = None,
    n: Lengths = None,
    language: Annotated[str | None, typer.Option(metavar="NAME", help="Of the phrases' function words.")] = None,
    pos: Pos = None,
    stopwords: StopWords = None,
    unit: Unit = None,
    seed: Annotated[int | None, typer.Option(metavar="NUMBER", min=0, help="For the document test.")] = None,
    size: Annotated[int | None, _of_cut_list("target")] = None,
    reference_size: Annotated[int | None, _of_cut_list("reference")] = None,
    whole: Whole = None,
    *,
    output: Output,
    rows: Rows,
    reading: Reading,
    measures: Measures,
) -> None:
    """Rank the words of one corpus, group or word list against another.

    By default they go by log_ratio_lower, a lower bound on log2 of a word's rate in TARGET over that in REFERENCE.

    lexsig keywords novels/ newspapers/

    lexsig keywords reviews.csv --text review --by label

    lexsig keywords my_wordlist.txt reference_wordlist.txt -o keywords.xlsx
    """
    source, options = source_of([path] if path else None, demo, reading)
    if other is not None and (by or reference):
        raise ValueError("give a second path, or groups with --by, but not both")
    if demo and not by:
        options |= {"by": "year", "target": _DEMO_YEARS}
    options |= given(by=by, target=target, reference=other or reference, unit=unit, seed=seed)
    options |= given(n=lengths(n), language=language, pos=tags(pos), stopwords=stop_words(stopwords))
    options |= given(size=size, reference_size=reference_size, whole=whole) | rows.options | measures.options
    output.deliver(partial(workflows.keywords, source, **options))
