"""How often the bounds miss known rates, in simulated documents that use words in bursts."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.random import Generator
from numpy.typing import NDArray

from lexsig.counting.samples import two_samples
from lexsig.counting.word_counts import WordCounts

Floats = NDArray[np.float64]
Model = Callable[[Generator, Floats], Floats]  # from expected counts to counts

ALPHA = 0.05
TOTALS = (8, 40, 300, 5_000)  # the expected count of a word or a pair, in all documents
RATIOS = (0.25, 1.0, 4.0)


def even(rng: Generator, means: Floats) -> Floats:
    return rng.poisson(means).astype(float)


def mild(rng: Generator, means: Floats) -> Floats:
    """Each document has its own rate, from a gamma distribution of shape 2."""
    return even(rng, means * rng.gamma(2.0, 1 / 2.0, means.shape))


def wild(rng: Generator, means: Floats) -> Floats:
    """Likewise of shape 0.2, at which a tenth of the documents hold two thirds of the uses."""
    return even(rng, means * rng.gamma(0.2, 1 / 0.2, means.shape))


def clumps(rng: Generator, means: Floats) -> Floats:
    """Uses come in clumps of geometric size, 6 on average."""
    number = even(rng, means / 6)
    return number + even(rng, rng.gamma(number, 5.0))


MODELS: dict[str, Model] = {model.__name__: model for model in (even, mild, wild, clumps)}


class Coverage(NamedTuple):
    missed: float  # the share of bounds above the truth, at the frequency and ratio where it is greatest
    width: float  # the distance from estimate to bound, on the log scale, over that of the token bound: the mean


def keyword_coverage(rng: Generator, model: Model, sizes: tuple[int, int], corpora: int, words: int) -> Coverage:
    """Of `log_ratio_lower`, over so many corpora, each with so many words of each frequency and ratio."""
    totals, ratios = (grid.ravel().repeat(words) for grid in np.meshgrid(TOTALS, RATIOS))
    sides = np.repeat([0, 1], sizes)
    names, documents = pl.Series(np.arange(len(totals))), pl.DataFrame({"doc": np.arange(len(sides))})
    truth = pl.DataFrame({"token": names, "case": names // words, "truth": np.log2(ratios)})
    tables = []
    for _ in range(corpora):
        lengths = _lengths(rng, len(sides))
        exposure = np.where(sides == 0, ratios[:, None], 1.0) * lengths
        counts = model(rng, exposure * (totals / exposure.sum(axis=1))[:, None])
        sparse = WordCounts.from_arrays(names, documents, *counts.nonzero(), counts[counts > 0], lengths)
        tables.append(two_samples(sparse, sides, dispersion=True).join(truth, on="token"))
    table = pl.concat(tables).with_columns(estimate=(pl.col("k1") / pl.col("n1") * pl.col("n2") / pl.col("k2")).log(2))
    by_document = table.assoc.log_ratio_lower(alpha=ALPHA, design_effect="design_effect")["log_ratio_lower"]
    by_token = table.assoc.log_ratio_lower(alpha=ALPHA)["log_ratio_lower"]
    return _coverage(table, by_document, by_token, corpora * words)


def pair_coverage(
    rng: Generator, model: Model, documents: int, corpora: int, pairs: int, others: Model = even
) -> Coverage:
    """Of `odds_lower`. Each word of a pair has five times as many other uses, which follow the model `others`."""
    totals = np.repeat(TOTALS, pairs)
    names, filler = np.arange(len(totals)), np.full(len(totals), -1)
    tables = []
    for _ in range(corpora):
        lengths = _lengths(rng, documents)
        means = np.outer(totals, lengths / lengths.sum())
        counts = np.vstack([model(rng, means), others(rng, 5 * means), others(rng, 5 * means), lengths])
        rows, docs = counts.nonzero()
        first, second = np.r_[names, names, filler, -1], np.r_[names, filler, names, -1]
        uses = pl.DataFrame({"w1": first[rows], "w2": second[rows], "doc": docs, "count": counts[rows, docs]})
        rest = lengths.sum() + 11 * (totals.sum() - totals)
        truth = pl.DataFrame({"w1": names, "w2": names, "case": totals, "truth": np.log(rest / (25 * totals))})
        tables.append(uses.assoc.pairs("w1", "w2", doc="doc", dispersion=True).join(truth, on=["w1", "w2"]))
    table = pl.concat(tables).assoc.odds_ratio().with_columns(estimate=pl.col("odds_ratio").log())
    by_document = table.assoc.odds_lower(alpha=ALPHA, design_effect="design_effect")["odds_lower"].log()
    return _coverage(table, by_document, table.assoc.odds_lower(alpha=ALPHA)["odds_lower"].log(), corpora * pairs)


def _lengths(rng: Generator, documents: int) -> Floats:
    """Log-normal, so that one in twenty is five times the median or more; and long enough for all of the words."""
    lengths = rng.lognormal(0.0, 1.0, documents)
    return np.round(lengths * 1e9 / lengths.sum())


def _coverage(table: pl.DataFrame, by_document: pl.Series, by_token: pl.Series, trials: int) -> Coverage:
    """What was never used has no row, and no bound to miss with."""
    misses = table.with_columns(missed=by_document > table["truth"]).group_by("case").agg(pl.sum("missed"))
    widths = (table["estimate"] - by_document) / (table["estimate"] - by_token)
    return Coverage(
        misses["missed"].to_numpy().max() / trials, float(widths.filter(widths.is_finite()).to_numpy().mean())
    )
