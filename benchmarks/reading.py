"""Reading count tables and tables of texts, beside pandas' `read_csv`."""

import csv
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

import lexsig
from benchmarks.harness import Row, best_time

ROWS = 1_000_000


def rows(seed: int, size: int = ROWS) -> Iterator[Row]:
    generator = np.random.default_rng(seed)
    pairs = lexsig.datasets.state_of_the_union().assoc.pairs("w1", "w2").select("w1", "w2", "f", "f1", "f2", "N")
    counts = pairs[generator.integers(len(pairs), size=size)]
    scored = counts.assoc.score("g2", "log_dice")
    texts = counts.group_by(id=pl.int_range(size) // 200).agg(text=(pl.col("w1") + ", " + pl.col("w2")).str.join("\n"))
    verbatim = {"sep": "\t", "quoting": csv.QUOTE_NONE}
    cases = [
        ("counts, TSV", "counts.tsv", partial(lexsig.write_counts, counts), verbatim),
        ("counts, CSV as lexsig writes it", "quoted.csv", partial(lexsig.write_counts, counts), {}),
        ("counts, CSV as pandas writes it", "plain.csv", counts.write_csv, {}),
        ("counts and two scores, TSV", "scored.tsv", partial(lexsig.write_counts, scored), verbatim),
        ("texts of 200 lines, CSV", "texts.csv", texts.write_csv, {}),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for work, name, write, options in cases:
            path = Path(folder, name)
            write(path)
            theirs = best_time(partial(pd.read_csv, path, keep_default_na=False, **options), repeats=2)
            ours = best_time(partial(lexsig.read_counts, path), repeats=2)
            target = 1 if work.startswith("counts") else None
            yield Row(f"reading {work}, {size:,} lines", "pandas read_csv", theirs, ours, at_least=target)
