"""A concordance from a loaded corpus, beside quanteda's `kwic` from its tokens."""

import dataclasses
import functools
import shutil
import subprocess
from collections.abc import Iterator

import polars as pl

import lexsig
from benchmarks.corpora import english
from benchmarks.harness import Row, best_time

# Each query, with the type of pattern that is quickest for it in quanteda.
_QUERIES = {"government": "fixed", "united states": "fixed", "secur*": "glob", "the": "fixed"}
_KWIC = """
suppressMessages(library(quanteda))
arguments <- commandArgs(TRUE)
files <- list.files(arguments[1], full.names = TRUE)
texts <- tokens(vapply(files, function(file) readChar(file, file.size(file), useBytes = TRUE), ""))
queries <- matrix(arguments[-1], 2)
for (i in seq_len(ncol(queries))) {
  work <- function() kwic(texts, phrase(queries[1, i]), window = 5, valuetype = queries[2, i])
  cat(min(replicate(3, system.time(work())[["elapsed"]])), nrow(work()), "\\n")
}
"""


def rows(seed: int, fraction: float = 0.1) -> Iterator[Row]:
    """Skipped without quanteda, or without any source of text."""
    if not _has_quanteda():
        return
    try:
        folder = english(fraction)
    except FileNotFoundError:
        return
    arguments = [word for pair in _QUERIES.items() for word in pair]
    printed = subprocess.check_output(["Rscript", "-", folder, *arguments], input=_KWIC, text=True)
    corpus = lexsig.load_corpus(folder)
    for query, line in zip(_QUERIES, printed.splitlines(), strict=True):
        seconds, their_lines = line.split()
        search = functools.partial(_first_search, corpus, query)
        work = f"concordance of `{query}`: {search().height:,} lines from {len(corpus) / 1e6:.1f}M tokens"
        yield Row(work, f"quanteda `kwic` ({int(their_lines):,} lines)", float(seconds), best_time(search), at_least=10)


def _first_search(corpus: lexsig.Corpus, query: str) -> pl.DataFrame:
    """On a copy, which has none of what an earlier search worked out. Later searches are several times quicker."""
    return lexsig.concordance(dataclasses.replace(corpus), query)


def _has_quanteda() -> bool:
    command = ["Rscript", "-e", "library(quanteda)"]
    return shutil.which("Rscript") is not None and subprocess.run(command, capture_output=True).returncode == 0
