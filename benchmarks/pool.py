"""A common odds ratio over ten strata, beside R's exact Mantel-Haenszel test."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

import lexsig
from benchmarks.harness import Row, best_time, threads
from lexsig.datasets import state_of_the_union, state_of_the_union_words

R = "R mantelhaen.test(exact=TRUE)"
STRATA = 10

_R_PROGRAM = """
cells <- scan(commandArgs(TRUE)[1], quiet = TRUE)
groups <- array(cells, c(2, 2, 10, length(cells) / 40))
test <- function(g) try(mantelhaen.test(groups[, , , g], exact = TRUE), silent = TRUE)  # its root finder can fail
invisible(test(1))
cat(system.time(for (g in seq_len(dim(groups)[4])) test(g))[["elapsed"]])
"""
_PERIOD = ((pl.col("year") - pl.col("year").min()) * STRATA // (pl.col("year").max() - pl.col("year").min() + 1)).alias(
    "period"
)


def rows(seed: int, sample: int = 1_000) -> Iterator[Row]:
    """R's time is that of a random sample of the groups."""
    generator = np.random.default_rng(seed)
    inputs = {"real pairs": _pairs(), "real keywords": _keywords(), "cells near 20": _dense(generator)}
    with threads(1):
        for name, table in inputs.items():
            groups = table["group"].n_unique()
            ours = best_time(lambda table=table: lexsig.assoc(table).pool("group"), 3) / groups
            theirs = _r_time(table, generator.choice(groups, sample, replace=False))
            yield Row(f"`pool`, {name}, {STRATA} strata, per group", R, theirs, ours, at_least=1_000)


def _pairs() -> pl.DataFrame:
    """Each pair seen five times or more, in ten periods."""
    counts = state_of_the_union().with_columns(_PERIOD)
    count = pl.col("count").sum()
    table = counts.group_by("w1", "w2").agg(count).filter(pl.col("count") >= 5).sort("w1", "w2").with_row_index("group")
    table = table.join(counts.group_by("period").agg(N=count), how="cross")
    for name, words in {"f": ["w1", "w2"], "f1": ["w1"], "f2": ["w2"]}.items():
        table = table.join(counts.group_by("period", *words).agg(count.alias(name)), ["period", *words], "left")
    f, f1, f2, total = (pl.col(name).fill_null(0) for name in ("f", "f1", "f2", "N"))
    return table.sort("period", "group").select("group", n11=f, n12=f1 - f, n21=f2 - f, n22=total - f1 - f2 + f)


def _keywords() -> pl.DataFrame:
    """Each word, in odd years against even ones, in ten periods."""
    counts = state_of_the_union_words().with_columns(_PERIOD)
    odd, even = (pl.col("count").filter(pl.col("year") % 2 == rest).sum() for rest in (1, 0))
    table = counts.select(pl.col("token").unique().sort()).with_row_index("group")
    table = table.join(counts.group_by("period").agg(n1=odd, n2=even), how="cross")
    table = table.join(counts.group_by("period", "token").agg(k1=odd, k2=even), ["period", "token"], "left")
    k1, n1, k2, n2 = (pl.col(name).fill_null(0) for name in ("k1", "n1", "k2", "n2"))
    return table.sort("period", "group").select("group", n11=k1, n12=n1 - k1, n21=k2, n22=n2 - k2)


def _dense(generator: np.random.Generator, groups: int = 10_000) -> pl.DataFrame:
    cells = generator.poisson(generator.uniform(10, 30, (groups * STRATA, 4)))
    table = pl.DataFrame(cells, schema=["n11", "n12", "n21", "n22"], orient="row")
    return table.with_columns(group=pl.int_range(pl.len()) // STRATA)


def _r_time(table: pl.DataFrame, groups: np.ndarray) -> float:
    cells = table.filter(pl.col("group").is_in(groups.tolist())).sort("group").select("n11", "n21", "n12", "n22")
    with tempfile.TemporaryDirectory() as folder:
        program, counts = Path(folder, "time.R"), Path(folder, "counts.txt")
        program.write_text(_R_PROGRAM)
        np.savetxt(counts, cells.to_numpy(), fmt="%d")
        return float(subprocess.check_output(["Rscript", program, counts])) / len(groups)
