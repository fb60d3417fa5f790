"""The command `concordance`."""

from pathlib import Path
from typing import Annotated

import typer

from lexsig import search
from lexsig.cli.choosing import By, Pos, tags
from lexsig.cli.groups import given
from lexsig.cli.messages import note
from lexsig.cli.output import TABLE_FORMATS
from lexsig.cli.reading import Demo, Paths, Reading, source_of
from lexsig.files.writing import check_target, write_counts
from lexsig.reports import printable, table_text
from lexsig.workflows.inputs import read_corpus_only
from lexsig.workflows.ranking import SHOWN_ROWS, refuse_input


def concordance(
    query: Annotated[str, typer.Argument(metavar="QUERY", help='A word, "a phrase" or a "wild*" card.')],
    paths: Paths = None,
    demo: Demo = False,
    left: Annotated[int | None, typer.Option(metavar="WORDS", help="Words before it; 5 by default.")] = None,
    right: Annotated[int | None, typer.Option(metavar="WORDS", help="Words after it; 5 by default.")] = None,
    collocate: Annotated[str | None, typer.Option(metavar="WORD", help="Only where this is in that window.")] = None,
    relation: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="QUERY is the head, and --collocate the dependent.")
    ] = None,
    context: Annotated[int | None, typer.Option(metavar="WORDS", help="Words to show, if not the window.")] = None,
    pos: Pos = None,
    collocate_pos: Annotated[list[str] | None, typer.Option(metavar="TAG", help="The collocate's tag.")] = None,
    by: By = None,
    group: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="Only this value of --by.")] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help=f"Write the lines as {TABLE_FORMATS}.")
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(min=0, metavar="LINES", help=f"How many; 0 for all. {SHOWN_ROWS} on screen, all in a file."),
    ] = None,
    *,
    reading: Reading,
) -> None:
    """Show the lines behind a word, a phrase or a pair.

    lexsig concordance "red tape" texts/

    lexsig concordance tax --collocate cut --demo --by president
    """
    source, how_to_read = source_of(paths, demo, reading)
    if output:
        check_target(output)
    corpus, files = read_corpus_only(source, how_to_read)
    options = given(
        left=left, right=right, collocate=collocate, relation=relation, context=context, token=reading.token
    )
    options |= given(pos=tags(pos), collocate_pos=collocate_pos, by=by, group=group)
    lines = search.concordance(corpus, query, **options)
    title = [f"{len(lines):,} lines for {query}", f"Read {corpus.reading}"]
    if output is None:
        shown = lines.head(SHOWN_ROWS if top is None else top or len(lines))
        print(*map(printable, title), "", table_text(shown, shown.columns), sep="\n")
        return
    refuse_input(output, [files])
    written = lines.head(top or len(lines))
    write_counts(written, output)
    for line in (*title, f"Wrote {len(written):,} rows to {output}"):
        note(line)
