"""The quality of the default rankings on real corpora, and the coverage of their bounds in simulations.

Run it as `python -m benchmarks.quality`. A corpus of NLTK's that `NLTK_DATA` does not hold is skipped.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator

import lexsig
from benchmarks import bursty
from benchmarks.corpora import _nltk, _read
from lexsig.counting.samples import two_samples
from lexsig.counting.word_counts import WordCounts
from lexsig.counting.word_sources import WordChoice, word_counts
from lexsig.workflows.units import LEAST_IN_A_CORPUS

DEMO = "State of the Union"
_WORDNET = Path("/usr/share/wordnet")
# The files, and what stands between a word and its tag.
_NLTK = {
    "Brown": ("brown/c[a-r][0-9][0-9]", "/"),
    "film reviews": ("movie_reviews/*/*", None),
    "Reuters": ("reuters/t*/*", None),
    "MASC": ("masc_tagged/*/*.txt", "_"),
    "Gutenberg": ("gutenberg/*.txt", None),
}
_SPLITS = ("5 v 5", "20 v 20", "10 v the rest", "the rest v 10", "halves")
_SIMULATED_SIDES = [(5, 5), (20, 20), (10, 200), (200, 10), (200, 200), (2_500, 2_500)]
_SIMULATED_DOCUMENTS = [5, 10, 30, 200, 5_000]


def texts_of(name: str) -> pl.DataFrame:
    """A row for each document, with its `text`."""
    if name == DEMO:
        return lexsig.datasets.state_of_the_union_texts()
    pattern, mark = _NLTK[name]
    texts = pl.DataFrame({"text": pl.Series([_read(file) for file in _nltk(pattern)], dtype=pl.String)})
    return texts if mark is None else texts.select(pl.col("text").str.replace_all(rf"{mark}[^\s{mark}]+(\s|$)", "$1"))


def false_keywords(rng: Generator, counts: WordCounts, split: str, trials: int) -> tuple[float, float] | None:
    """The share of random splits with any significant keyword, by document and by token."""
    total = len(counts.lengths)
    sizes = [total // 2, total - total // 2]
    if split != "halves":
        sizes = [total - 10 if size == "the rest" else int(size) for size in split.split(" v ")]
    if sum(sizes) > total:
        return None
    found = np.zeros(2)
    for _ in range(trials):
        sides = rng.permutation(np.repeat([0, 1, -1], [*sizes, total - sum(sizes)]))
        table = two_samples(counts, sides, dispersion=True).assoc.log_ratio_lower(family="family")
        table = table.filter(pl.col("log_ratio_lower") > 0).drop("log_ratio_lower")  # a design effect only lowers it
        bounds = table.assoc.log_ratio_lower(family="family", design_effect="design_effect")["log_ratio_lower"]
        found += (bounds > 0).any(), table.height > 0
    return found[0] / trials, found[1] / trials


def later_era_keywords() -> int:
    """The significant keywords of the addresses since 1961."""
    return int(lexsig.keywords(texts_of(DEMO), by="year", target=range(1961, 2100)).table["significant"].sum())


def replication(rng: Generator, texts: pl.DataFrame, unit: str = "auto") -> float:
    """The share of the top 200 in half of the documents that the others have twice, and ten times as expected."""
    is_held_out = rng.permutation(texts.height) < texts.height // 2
    top = lexsig.collocations(texts.filter(~is_held_out), unit=unit, top=200).table
    held_out = lexsig.count_bigrams(texts.filter(is_held_out), min_count=2)
    strong = held_out.filter(pl.col("f") * pl.col("N") >= 10 * pl.col("f1") * pl.col("f2"))
    return top.join(strong, on=["w1", "w2"]).height / top.height


def precision_over_g2(texts: pl.DataFrame, entries: pl.Series) -> list[float]:
    """The default ranking's average precision over G²'s, among the pairs seen at least 1, 2 and 5 times."""
    default = lexsig.collocations(texts).table
    default = default.with_columns(is_entry=pl.concat_str("w1", "w2", separator="_").is_in(entries.implode()))
    by_g2 = default.assoc.g2().sort("g2", "w1", "w2", descending=[True, False, False])

    def average_precision(table: pl.DataFrame, least: int) -> float:
        ranks = np.flatnonzero(table.filter(pl.col("f") >= least)["is_entry"].to_numpy()) + 1
        return float(np.mean(np.arange(1, len(ranks) + 1) / ranks))

    return [average_precision(default, least) / average_precision(by_g2, least) for least in (1, 2, 5)]


def keyword_rows(rng: Generator, corpora: dict[str, pl.DataFrame], trials: int) -> Iterator[list[str]]:
    yield ["Splits with a false keyword, at most 5% (by token)", *_SPLITS]
    for name, texts in corpora.items():
        counts = word_counts(texts, WordChoice())
        shares = [false_keywords(rng, counts, split, trials) for split in _SPLITS]
        cells = ["" if s is None else _judged(f"{s[0]:.1%} ({s[1]:.0%})", s[0] <= 0.05) for s in shares]
        yield [
            f"{name}: {texts.height:,} texts of {counts.lengths.min():,.0f} to {counts.lengths.max():,.0f} words",
            *cells,
        ]


def era_rows() -> Iterator[list[str]]:
    yield ["Keywords", "Significant, at least 200"]
    found = later_era_keywords()
    yield [f"{DEMO} since 1961", _judged(str(found), found >= 200)]


def collocation_rows(rng: Generator, corpora: dict[str, pl.DataFrame]) -> Iterator[list[str]]:
    precision = "Average precision on WordNet over G²'s, at least 1: f from 1, 2, 5"
    yield ["Collocations", "Top 200 that replicate, for Brown at least 90% (by token)", precision]
    indexes = [_read(file) for file in _WORDNET.glob("index.*")]
    entries = pl.Series([entry for index in indexes for entry in re.findall(r"(?m)^[^\s_]+_[^\s_]+(?= )", index)])
    for name, texts in corpora.items():
        ours, by_token = np.mean([replication(rng, texts) for _ in range(3)]), replication(rng, texts, "token")
        ratios = precision_over_g2(texts, entries) if indexes else []
        replicated = _judged(f"{ours:.0%} ({by_token:.0%})", name != "Brown" or ours >= 0.9)
        if texts.height // 2 < LEAST_IN_A_CORPUS:
            replicated = "too few documents to halve"
        yield [name, replicated, _judged(", ".join(f"{ratio:.2f}" for ratio in ratios), min(ratios, default=1) >= 1)]


def coverage_rows(rng: Generator) -> Iterator[list[str]]:
    """Each figure is the worst of several cases, each of 4,000 bounds (standard error 0.3%), or 1,000 (0.7%)."""
    yield ["Bounds at 5% that miss, in the worst case", *bursty.MODELS, "width over the token bound's, if even"]
    for sides in _SIMULATED_SIDES:
        corpora = 10 if sum(sides) > 1_000 else 40
        found = [bursty.keyword_coverage(rng, model, sides, corpora, 100) for model in bursty.MODELS.values()]
        yield ["keywords, {:,} v {:,}".format(*sides), *(f"{c.missed:.1%}" for c in found), f"{found[0].width:.2f}"]
    for documents in _SIMULATED_DOCUMENTS:
        corpora = 10 if documents > 1_000 else 40
        found = [bursty.pair_coverage(rng, model, documents, corpora, 100) for model in bursty.MODELS.values()]
        yield [f"pairs, {documents:,} documents", *(f"{c.missed:.1%}" for c in found), f"{found[0].width:.2f}"]
    found = [bursty.pair_coverage(rng, model, 200, 40, 100, others=model) for model in bursty.MODELS.values()]
    yield ["pairs, 200 documents, whose words have bursts of their own", *(f"{c.missed:.1%}" for c in found), ""]


def _judged(cell: str, is_met: bool) -> str:
    return cell if is_met else f"{cell}, **missed**"


def _print_table(rows: Iterator[list[str]]) -> None:
    header = next(rows)
    print(f"\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parts = ["keywords", "collocations", "coverage"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts, help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--seed", type=int, default=1, help="from which splits and simulations are drawn")
    parser.add_argument("--trials", type=int, default=100, help="random splits of each kind")
    parser.add_argument("--corpus", action="append", choices=[DEMO, *_NLTK], help="all by default")
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    corpora = {name: texts for name in arguments.corpus or [DEMO, *_NLTK] if len(texts := texts_of(name))}
    if "keywords" in arguments.parts:
        _print_table(keyword_rows(rng, corpora, arguments.trials))
        _print_table(era_rows())
    if "collocations" in arguments.parts:
        _print_table(collocation_rows(rng, corpora))
    if "coverage" in arguments.parts:
        _print_table(coverage_rows(rng))


if __name__ == "__main__":
    main()
