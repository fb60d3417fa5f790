"""The command `phrases`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from lexsig.cli.choosing import Lengths, Rows, Unit, lengths, stop_words
from lexsig.cli.groups import given
from lexsig.cli.output import Output
from lexsig.cli.reading import Demo, Paths, Reading, source_of
from lexsig.workflows.phrases import phrases as rank_phrases

Language = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Whose function words to use. By default, tags or the list that fits best."),
]
FunctionWords = Annotated[
    str | None, typer.Option(metavar="LIST", help="Words that may not start or end a phrase: a file, or the,a,of.")
]
Alpha = Annotated[float | None, typer.Option(metavar="NUMBER", help="The chance of any false link; 0.05 by default.")]
Family = Annotated[
    float | None, typer.Option(metavar="NUMBER", help="What divides alpha. By default, all possible links.")
]
MergeInto = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Write the text there, with the significant phrases merged.")
]
MergeWith = Annotated[str | None, typer.Option(metavar="MARK", help="What joins a phrase's words; _ by default.")]


def phrases(
    paths: Paths = None,
    demo: Demo = False,
    n: Lengths = None,
    language: Language = None,
    stopwords: FunctionWords = None,
    alpha: Alpha = None,
    family: Family = None,
    unit: Unit = None,
    merge_into: MergeInto = None,
    merge_with: MergeWith = None,
    *,
    output: Output,
    rows: Rows,
    reading: Reading,
) -> None:
    """Find terms, names and other phrases of 2 to 5 words, and merge them into single tokens.

    A phrase is significant if its weakest link is: odds_lower is the least bound over the ways to cut it in two.

    lexsig phrases texts/ -o terms.xlsx

    lexsig phrases texts/ -n 2-4 --merge-into merged/
    """
    source, options = source_of(paths, demo, reading)
    options |= given(n=lengths(n), language=language, stopwords=stop_words(stopwords)) | rows.options
    options |= given(alpha=alpha, family=family, unit=unit, merge_into=merge_into, merge_with=merge_with)
    output.deliver(partial(rank_phrases, source, **options))
