"""The commands `collocations` and `count`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import polars as pl
import typer

from lexsig import plot
from lexsig.cli.corpora import Demo, Paths, Reading, check_input
from lexsig.cli.counting import Counting, Pairs
from lexsig.cli.report import FORMATS, SHOWN, Cut, Report, run_record, save
from lexsig.cli.scoring import CountColumns, Scoring
from lexsig.cli.terminal import progress
from lexsig.counting import count_words
from lexsig.files.writing import check_target
from lexsig.frames.cell_columns import cell_columns
from lexsig.plot.canvas import row_labels
from lexsig.schema.names import PAIRS

_MOST_DRAWN = 100


def collocations(
    paths: Paths = None,
    demo: Demo = False,
    *,
    report: Report,
    cut: Cut,
    counting: Counting,
    reading: Reading,
    columns: CountColumns,
    scoring: Scoring,
) -> None:
    """Rank word pairs from text, a corpus file or a count table.

    By default they go by odds_lower, a lower bound on the odds ratio that holds for all possible pairs at once.

    lexsig collocations texts/ -o pairs.xlsx

    lexsig collocations treebank.conllu --relation obj --head-pos VERB

    lexsig collocations verbs.tsv --f in_construction --f1 sum --f2 in_corpus --N 100000000
    """
    check_input(paths, demo)
    scoring.default_to("odds_lower")
    pairs = counting.pairs(paths, reading, columns)
    counts = columns.find(pairs.table, scoring.binomial)
    over = scoring.settle_family(pairs.table) or _family_from_margins(pairs, counts, counting, scoring)
    frequency = next(iter(counts.values()))
    with progress("Scoring"):
        table = cut.apply(scoring.apply(pairs.table, counts), frequency)
    shown = [*pairs.words, *(name for name in (*counts.values(), "docs") if name in table.columns)]
    title = f"{len(table):,} {'pair' if len(pairs.words) > 1 else 'row'}s, ranked by {scoring.describe(over)}"
    record = run_record("collocations", paths, counting, reading, cut) | counts | scoring.record
    ranked = scoring.ranked(table, frequency)
    report.draw(lambda: _forest(ranked.head(min(report.top or SHOWN, _MOST_DRAWN)), pairs.words, counts, scoring))
    report.deliver(ranked, [*shown, *scoring.columns], [title], record)


def _forest(best: pl.DataFrame, words: list[str], counts: dict[str, Any], scoring: Scoring) -> Any:
    """The rows under the plain names of their notation, since the user's could be any."""
    level = scoring.level(best)
    sources = counts | {"family": level["family"]}
    named = {name: best[source] if isinstance(source, str) else source for name, source in sources.items()}
    rows = row_labels(best, words).to_frame().with_columns(**named)
    level["family"] = "family" if isinstance(level["family"], str) else level["family"]
    return plot.forest(rows, "proportion" if scoring.binomial else "odds_ratio", sort=False, top=len(rows), **level)


def _family_from_margins(pairs: Pairs, counts: dict[str, Any], counting: Counting, scoring: Scoring) -> str:
    """Give the bounds a family where a table has margins but states none, and put it in words.

    A table that was cut does not show the words it lost, but they are no more than the tokens that its margins
    leave unexplained. That limit keeps the bounds valid, and is exact for a whole table.
    """
    margins = _pair_margins(pairs, counts, counting)
    if margins is None:
        scoring.offer(family=max(len(pairs.table), 1))
        return f"these {len(pairs.table):,} rows (if the list was cut, give --family)"
    family, unseen = 1.0, 0.0
    for word, margin in zip(pairs.words, (margins["f1"], margins["f2"]), strict=True):
        seen = margins.select(word=pairs.table[word], margin=margin, total="N").unique(["word", "margin"])
        lost = seen.select((pl.col("total").max() - pl.col("margin").sum()).clip(0).fill_null(0)).item()
        lost = lost if len(seen) > 1 else 0  # a lone node word was chosen beforehand
        family, unseen = family * (len(seen) + lost), unseen + lost
    scoring.offer(family=family)
    if unseen:
        return f"a family of at most {family:,.0f} (the table is cut; give --family if you know it)"
    return f"a family of {family:,.0f}"


def _pair_margins(pairs: Pairs, counts: dict[str, Any], counting: Counting) -> pl.DataFrame | None:
    """f1, f2 and N, or None for a list of single words."""
    if len(pairs.words) != 2 or len(counts) != 4 or pairs.table.is_empty():
        return None
    margins = cell_columns(pairs.table, counts).select(
        f1=pl.col("n11") + pl.col("n12"),
        f2=pl.col("n11") + pl.col("n21"),
        N=pl.sum_horizontal(pl.all(), ignore_nulls=False),
    )
    # Where all rows share a margin, a second column of text is likelier to hold tags or remarks than words.
    shared = any(margins[name].drop_nulls().n_unique() == 1 for name in ("f1", "f2"))
    named = counting.first or counting.second or tuple(map(str.lower, pairs.words)) in PAIRS
    return None if shared and not named else margins


def count(
    paths: Paths = None,
    demo: Demo = False,
    *,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help=f"The table: {FORMATS}.")],
    words: Annotated[bool, typer.Option("--words", help="Make a frequency list of single words.")] = False,
    cut: Cut,
    counting: Counting,
    reading: Reading,
) -> None:
    """Count a corpus into a table of pairs with their margins, for `collocations` and `score`.

    lexsig count texts/ -o bigrams.parquet

    lexsig count corpus.vrt --node tea --left 3 --right 3 --token lemma -o tea.tsv
    """
    check_input(paths, demo)
    check_target(output)
    if words:
        table = cut.apply(_word_list(paths, counting, reading), "count")
    else:
        pairs = counting.pairs(paths, reading, CountColumns())
        if not pairs.counted:
            raise ValueError("this table has its margins already; give it to `lexsig score` or `collocations`")
        table = cut.apply(pairs.table, "f")
    save(table, output, run_record("count", paths, counting, reading, cut) | {"words": words})


def _word_list(paths: list[Path] | None, counting: Counting, reading: Reading) -> Any:
    if not paths or reading.are_tables(paths) or any(value is not None for value in asdict(counting).values()):
        raise ValueError("--words needs corpus files, and goes with none of the options that choose pairs")
    with progress("Counting"):
        table = count_words(reading.corpus(paths), token=reading.token or "token")
    # With its total beside it, the list can be cut and still be compared.
    return table.with_columns(N=pl.col("count").sum())
