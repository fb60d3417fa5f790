"""The command `keywords`."""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from lexsig import datasets, plot
from lexsig.cli.corpora import Reading, check_input
from lexsig.cli.report import Cut, Report, run_record
from lexsig.cli.scoring import Scoring
from lexsig.cli.tables import count_column, read_tables, token_column
from lexsig.cli.terminal import progress
from lexsig.counting import count_keywords, count_words, document_test
from lexsig.frames.accessor import assoc

_DEMO_YEAR = 1961


def keywords(
    target: Annotated[Path | None, typer.Argument(metavar="TARGET", help="A corpus or a word list.")] = None,
    reference: Annotated[Path | None, typer.Argument(metavar="REFERENCE", help="What to set it against.")] = None,
    demo: Annotated[
        bool,
        typer.Option("--demo", help=f"Set the State of the Union addresses since {_DEMO_YEAR} against earlier ones."),
    ] = False,
    seed: Annotated[int, typer.Option(metavar="NUMBER", min=0, help="For the document test, and any sampling.")] = 0,
    *,
    report: Report,
    cut: Cut,
    reading: Reading,
    scoring: Scoring,
) -> None:
    """Rank the words of one corpus or word list against another.

    By default they go by log_ratio_lower, a lower bound on log2 of a word's rate in TARGET over that in REFERENCE.

    Given documents, a test that reassigns them stands beside it. A word with a large p owes its rank to a few texts.

    lexsig keywords novels/ newspapers/

    lexsig keywords my_wordlist.txt reference_wordlist.txt -o keywords.xlsx
    """
    paths = [path for path in (target, reference) if path]
    check_input(paths, demo)
    if len(paths) == 1:
        raise ValueError("give a REFERENCE to set the target against")
    scoring.default_to("log_ratio_lower")
    scoring.offer(seed=seed)
    with progress("Counting"):
        sides = _demo_sides() if demo else _sides(paths, reading)
        words = _stacked(sides)
        table = _with_stated_totals(count_keywords(words, "group", 1, punctuation="keep"), sides)
    over = scoring.settle_family(table)
    sizes = table.select("n1", "n2").row(0)
    title = [f"{sizes[0]:,} words against {sizes[1]:,}, ranked by {scoring.describe(over)}"]
    shown = ["token", "k1", "k2", *(["docs1", "docs2"] if "doc" in words else []), *scoring.columns]
    if "doc" in words and all(side["doc"].n_unique() > 1 for side in sides):
        table = _with_document_test(table, words, seed)
        shown.append("document_test_adjusted_p")
        first, second = (side["doc"].n_unique() for side in sides)
        title.append(f"Document test: {first:,} documents against {second:,}, adjusted by Benjamini-Hochberg")
    table = scoring.apply(cut.apply(table, "k1", "docs1"), {})
    record = run_record("keywords", paths, reading, cut) | scoring.record | {"seed": seed}
    report.draw(lambda: plot.keywords(table, labels="token", **scoring.level(table)))
    report.deliver(scoring.ranked(table, "k1"), shown, title, record)


def _demo_sides() -> list[pl.DataFrame]:
    words = datasets.state_of_the_union_words()
    recent = pl.col("year") >= _DEMO_YEAR
    return [words.filter(side).select("token", "count", doc="speech") for side in (recent, ~recent)]


def _sides(paths: list[Path], reading: Reading) -> list[pl.DataFrame]:
    """For each side `token` and `count`, with `doc` and the stated total `N` where it has them."""
    are_lists = [reading.are_tables([path]) for path in paths]
    sides = []
    for path, is_list in zip(paths, are_lists, strict=True):
        if not is_list:
            side = count_words(reading.corpus([path]), by="doc", token=reading.token or "token")
        else:
            side = _word_list(path, reading, beside_corpus=not all(are_lists))
        if not side["count"].sum():
            raise ValueError(f"{path} has no words")
        sides.append(side)
    return sides


def _word_list(path: Path, reading: Reading, beside_corpus: bool) -> pl.DataFrame:
    table = read_tables([path], reading.encoding)
    token = token_column(table, None if beside_corpus and reading.token not in table.columns else reading.token)
    count = count_column(table, reading.count, [token])
    side = table.select(table[token].cast(pl.String).alias("token"), count=table[count] if count else pl.lit(1))
    if beside_corpus and not reading.keep_case:
        side = side.with_columns(pl.col("token").str.to_lowercase())
    if "N" in table and count != "N" and table["N"].dtype.is_numeric() and table["N"].n_unique() == 1:
        side = side.with_columns(table["N"])
    return side.with_columns(table["doc"]) if "doc" in table else side


def _stacked(sides: list[pl.DataFrame]) -> pl.DataFrame:
    """Both sides in one table, as groups 1 and 2, with documents only if both have them."""
    has_docs = all("doc" in side for side in sides)
    rows = []
    for group, side in enumerate(sides, start=1):
        doc = [pl.format(f"{group}:{{}}", "doc").alias("doc")] if has_docs else []
        rows.append(side.select("token", "count", *doc, group=pl.lit(group)))
    return pl.concat(rows, how="vertical_relaxed")


def _with_stated_totals(table: pl.DataFrame, sides: list[pl.DataFrame]) -> pl.DataFrame:
    """A cut list keeps its own total. A word that it lacks has an unknown count there, not 0."""
    for number, side in enumerate(sides, start=1):
        if "N" in side and side["N"][0] != side["count"].sum():
            listed = pl.when(pl.col(f"k{number}") > 0).then(f"k{number}")
            table = table.with_columns(listed, pl.lit(side["N"][0], pl.Int64).alias(f"n{number}"))
    return table


def _with_document_test(table: pl.DataFrame, words: pl.DataFrame, seed: int) -> pl.DataFrame:
    with progress("Testing by document"):
        tested: pl.DataFrame = document_test(words, "group", 1, punctuation="keep", seed=seed)
    results = assoc(tested).adjust("document_test").select("token", "^document_test.*$")
    return table.join(results, on="token", how="left", maintain_order="left")
