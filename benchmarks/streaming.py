"""`lexsig score` on a large Parquet file: its time beside polars copying the output, and its peak memory."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from benchmarks.harness import Row, new_process
from lexsig import datasets

ROWS = 100_000_000
_MEASURES = ["-m", "clopper_lower", "-m", "odds_lower", "-m", "exact_g2"]
_COPY = "import sys, polars; polars.scan_parquet(sys.argv[1]).sink_parquet(sys.argv[2])"


def rows(seed: int, size: int = ROWS) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        counts, scored, copy = (Path(folder, f"{name}.parquet") for name in ("counts", "scored", "copy"))
        peaks = []
        for length in (1_000, size // 10, size):  # the first fills the compile cache
            _write_bigram_tables(counts, length, seed)
            seconds, peak = new_process("-m", "lexsig", "score", counts, scored, *_MEASURES)
            peaks.append(peak)
        os.sync()
        copying, _ = new_process("-c", _COPY, scored, copy)
    work = f"lexsig score, three measures, {size:,} rows"
    yield Row(work, "polars reading and rewriting the output", copying, seconds, within=3)
    yield Row(f"{work}: peak memory", "1 GB", 1e9, peaks[2], within=1, unit="B")
    yield Row(f"{work}: peak memory", "a tenth of the rows", peaks[1], peaks[2], within=1.5, unit="B")


def _write_bigram_tables(path: Path, length: int, seed: int) -> None:
    """The bigram tables of random samples of the speeches, one after another, so that rows seldom repeat."""
    generator, bigrams = np.random.default_rng(seed), datasets.state_of_the_union()
    speeches = bigrams["speech"].unique().sort()
    schema = bigrams.clear().assoc.pairs("w1", "w2").to_arrow().schema
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        while length > 0:
            sample = speeches.filter(generator.random(len(speeches)) < generator.uniform(0.7, 1.0))
            table = bigrams.filter(pl.col("speech").is_in(sample.implode())).assoc.pairs("w1", "w2").head(length)
            writer.write_table(table.to_arrow())
            length -= len(table)
