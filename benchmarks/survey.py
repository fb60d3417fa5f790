"""Time the whole surface, to find what is slow beside its neighbours or grows faster than its input.

Run: python -m benchmarks.survey [measures interfaces files] [--seed N]
"""

import argparse
import contextlib
import io
import tempfile
import time

import numpy as np
import pandas as pd
import polars as pl

import lexsig
from benchmarks import inputs
from benchmarks.harness import best_time, threads
from lexsig.cli import main as command

SIZES = (100, 10**6, 10**7)


def show(title, cells):
    print(f"{title:44}", *(f"{cell:>12}" for cell in cells), flush=True)


def measures(seed):
    """Nanoseconds a row, on one thread."""
    shapes = {
        "real": inputs.real(seed),
        "small cells": inputs.small(seed),
        "keyness": inputs.keyness(seed),
        "web": inputs.web_scale(seed),
        "independent": inputs.web_scale(seed, independent=True),
    }
    shapes = {name: table if name == "real" else table.head(200_000) for name, table in shapes.items()}
    calls = [(name, {"strength": 100} if name == "bayes_lower" else {}) for name in lexsig.measures()["name"]]
    calls += [(name, {"alpha": alpha}) for name in ("clopper_lower", "odds_lower") for alpha in (1e-12, 1e-300)]
    calls += [
        ("odds_ratio", {"conditional": True}),
        ("fisher", {"alternative": "greater"}),
        ("fisher", {"mid_p": True}),
    ]
    calls += [("exact_g2", {"method": "monte_carlo", "draws": 100}), ("odds_lower", {"family": "groups"})]
    show("ns a row", shapes)
    for name, options in calls:
        times = []
        for table in shapes.values():
            score = getattr(table.assign(groups=np.arange(len(table)) % 1000 + 1).assoc, name)
            with threads(1):
                times.append(best_time(lambda: score(**options), 1) / len(table))  # noqa: B023
        show(" ".join([name, *(f"{k}={v}" for k, v in options.items())])[:44], (f"{t * 1e9:,.0f}" for t in times))


def zipfian(seed, rows):
    random = np.random.default_rng(seed)
    words = pl.Series([f"w{rank}" for rank in range(100_000)])
    w1, w2 = (words.gather(inputs.log_uniform(random, 1, len(words), rows).astype(int) - 1) for _ in range(2))
    doc = np.arange(rows) * max(rows // 5000, 4) // rows
    return pl.DataFrame({"w1": w1, "w2": w2, "count": 1, "doc": doc, "side": doc % 2, "group": np.arange(rows) // 20})


def signatures(seed, rows):
    counts = pl.from_pandas(inputs.real(seed)).sample(rows, with_replacement=True, seed=seed)
    return zipfian(seed, rows).select("w1", "w2").hstack(counts)


KINDS = {
    "polars": lambda frame: frame,
    "lazy": lambda frame: frame.lazy(),
    "pandas": lambda frame: frame.to_pandas(),
    "categorical": lambda frame: frame.cast({"w1": pl.Categorical, "w2": pl.Categorical}).to_pandas(),
    "Arrow": lambda frame: frame.to_pandas(use_pyarrow_extension_array=True),
}
ON_COUNTS = {
    "score": lambda frame: frame.assoc.score("clopper_lower", "odds_lower", "exact_g2"),
    "exact_g2 and adjust": lambda frame: frame.assoc.exact_g2().assoc.adjust("exact_g2", family=1e10),
}
ON_TOKENS = {
    "pairs": lambda frame: frame.assoc.pairs("w1", "w2"),
    "pairs, by document": lambda frame: frame.assoc.pairs("w1", "w2", doc="doc"),
    "pairs, groups of 20": lambda frame: frame.assoc.pairs("w1", "w2", by="group"),
    "count_bigrams": lambda frame: lexsig.count_bigrams(frame, "w1"),
    "count_windows": lambda frame: lexsig.count_windows(frame, "w0", token="w1"),
    "count_keywords": lambda frame: lexsig.count_keywords(frame, "side", 1, token="w1"),
    "contrast": lambda frame: frame.assoc.contrast("w0", "w1"),
}


def once(work):
    start = time.perf_counter()
    result = work()
    if isinstance(result, pl.LazyFrame):
        result.collect()
    return f"{(time.perf_counter() - start) * 1e3:,.1f}"


def interfaces(seed):
    """Milliseconds on all cores, through each kind of frame."""
    for make, calls in ((signatures, ON_COUNTS), (zipfian, ON_TOKENS)):
        for rows in (100, *SIZES):  # the first is run twice, to load its kernels
            table = make(seed, rows)
            frames = [convert(table) for convert in KINDS.values()]
            show(f"\nms for {rows:,} rows", KINDS)
            for name, call in calls.items():
                show(name, [once(lambda: call(frame)) for frame in frames])  # noqa: B023


def files(seed):
    """Milliseconds on all cores, for files and commands."""
    times = {}
    for rows in (100, *SIZES):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            table, work = signatures(seed, rows), {}
            for name in ("t.parquet", "t.tsv", "t.csv"):
                work[f"write {name}"] = lambda name=name: lexsig.write_counts(table, name)  # noqa: B023
                work[f"read {name}"] = lambda name=name: lexsig.read_counts(name)
            work["pandas reads t.csv"] = lambda: pd.read_csv("t.csv")
            for line in ["score t.parquet s.parquet -m odds_lower", "score t.tsv s.tsv -m odds_lower"]:
                work[f"lexsig {line}"] = lambda line=line: command(line.split())
            for name, job in work.items():
                with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                    times.setdefault(name, {})[rows] = once(job)
    show("ms for so many rows", (f"{rows:,}" for rows in SIZES))
    for name, by_size in times.items():
        show(name[:44], by_size.values())


if __name__ == "__main__":
    parts = {part.__name__: part for part in (measures, interfaces, files)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=f"any of {', '.join(parts)}")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](arguments.seed)
