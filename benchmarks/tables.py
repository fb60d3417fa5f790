"""Tests on larger tables, beside R's and scipy's random tables."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
from scipy import special, stats

import lexsig
from benchmarks.harness import Row, best_time, threads
from lexsig.datasets import state_of_the_union

R, SCIPY = "R chisq.test", "scipy random_table"
DRAWS = 1_000_000

_R_PROGRAM = """
arguments <- commandArgs(TRUE)
counts <- as.matrix(read.table(arguments[1]))
run <- function() system.time(chisq.test(counts, simulate.p.value = TRUE, B = as.integer(arguments[2])))[["elapsed"]]
cat(min(run(), run(), run()))
"""


def rows(seed: int) -> Iterator[Row]:
    generator = np.random.default_rng(seed)
    pairs = state_of_the_union().assoc.pairs("w1", "w2")
    frequencies = pairs.select("w2", "f2").unique().sort("f2", "w2").to_pandas()

    def two_words(least: int, most: int) -> np.ndarray:
        words = generator.choice(frequencies.w2[frequencies.f2.between(least, most)], 2, replace=False)
        return pairs.assoc.contrast(*map(str, words)).select("k1", "k2").to_numpy().T

    with threads(1):
        for least, most in [(100, 300), (1_000, 5_000)]:
            table = two_words(least, most)
            ours, work = _our_draw(table, seed), f"Monte Carlo, real {_size(table)}, per draw"
            yield Row(work, R, _r_draw(table), ours, at_least=30)
            yield Row(work, SCIPY, _scipy_draw(table), ours, at_least=60)
        for kind, shape, mean in [("sparse", (50, 200), 0.1), ("dense", (8, 8), 20), ("dense", (5, 5), 10_000)]:
            table = _uneven_table(generator, shape, mean)
            theirs, peer = min((_r_draw(table), R), (_scipy_draw(table), SCIPY))
            yield Row(f"Monte Carlo, {kind} {_size(table)}, per draw", peer, theirs, _our_draw(table, seed), at_least=3)
        yield _far_tail(_thinned(generator, two_words(10_000, 10**6), 20_000), seed)
        yield from _many_words(generator, pairs, seed)


def _far_tail(table: np.ndarray, seed: int) -> Row:
    cells = _long_form(table)
    result = cells.assoc.table_test("row", "column", seed=seed).iloc[0]
    if result.at_floor or result.log10p_se > 0.03:
        raise RuntimeError(f"the far tail was not reached: {result.to_dict()}")
    ours = best_time(lambda: cells.assoc.table_test("row", "column", seed=seed), 3)
    work = f"far tail, real {_size(table)}, log10 p = {result.log10p:.0f}"
    return Row(work, f"{R}, 100,000 draws", 100_000 * _r_draw(table), ours, within=1)


def _many_words(generator: np.random.Generator, pairs: pl.DataFrame, seed: int) -> Iterator[Row]:
    """Far tails that no peer reaches. The time allowed stands in for one, and the error must be within its own."""
    frequencies = pairs.select("w2", "f2").unique().sort("f2", "w2")
    tuples = [("big", "large", "great")]
    for words, least, most in [(4, 2_500, 5_000), (10, 500, 2_000)]:
        common = frequencies.filter(pl.col("f2").is_between(least, most))["w2"].to_list()
        tuples.append(tuple(map(str, generator.choice(common, words, replace=False))))
    pairs.assoc.context_test(tuples[0], draws=2_000)  # loads the kernels
    for words in tuples:
        start = time.perf_counter()
        result = lexsig.assoc(pairs).context_test(words, seed=seed).row(0, named=True)
        seconds = time.perf_counter() - start
        if result["at_floor"] or result["log10p_se"] > max(0.1, -0.01 * result["log10p"]):
            raise RuntimeError(f"the far tail was not reached: {result}")
        size = f"{result['n_rows']} x {result['n_columns']:,} of {result['total']:,}"
        work = f"far tail, real {size}, log10 p = {result['log10p']:.1f} ± {result['log10p_se']:.2g}"
        yield Row(work, "the time allowed", 10.0, seconds, within=1)


def _our_draw(table: np.ndarray, seed: int) -> float:
    cells, draws = _long_form(table), DRAWS if table.size < 1_000 else DRAWS // 10
    test = lexsig.assoc(cells).table_test
    return best_time(lambda: test("row", "column", method="monte_carlo", draws=draws, seed=seed), 3) / draws


def _r_draw(table: np.ndarray) -> float:
    draws = 5_000_000 // table.size
    with tempfile.TemporaryDirectory() as folder:
        program, counts = Path(folder, "time.R"), Path(folder, "counts.txt")
        program.write_text(_R_PROGRAM)
        np.savetxt(counts, table, fmt="%d")
        return float(subprocess.check_output(["Rscript", program, counts, str(draws)])) / draws


def _scipy_draw(table: np.ndarray) -> float:
    """scipy's tables, by the quicker of its two methods, and their Σ n·log n by look-up."""
    draws, counts = 2_000_000 // table.size, np.arange(table.sum() + 1)
    law, terms = stats.random_table(table.sum(axis=1), table.sum(axis=0)), special.xlogy(counts, counts)
    methods = ["patefield", "boyett"] if table.mean() < 100 else ["patefield"]
    times = [best_time(lambda m=m: terms[law.rvs(draws, method=m)].sum(axis=(1, 2)), 2) for m in methods]
    return min(times) / draws


def _uneven_table(generator: np.random.Generator, shape: tuple[int, int], mean: float) -> np.ndarray:
    shares = np.outer(*(generator.lognormal(0.0, 0.5, length) for length in shape))
    return _without_empties(generator.poisson(mean * shares / shares.mean()))


def _thinned(generator: np.random.Generator, table: np.ndarray, total: int) -> np.ndarray:
    return _without_empties(generator.multivariate_hypergeometric(table.ravel(), total).reshape(table.shape))


def _without_empties(table: np.ndarray) -> np.ndarray:
    return table[table.any(axis=1)][:, table.any(axis=0)]


def _long_form(table: np.ndarray) -> pd.DataFrame:
    row, column = np.nonzero(table)
    return pd.DataFrame({"row": row, "column": column, "count": table[row, column]})


def _size(table: np.ndarray) -> str:
    return f"{table.shape[0]} x {table.shape[1]:,} of {table.sum():,}"
