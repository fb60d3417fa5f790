"""Time every job from text, through Python and the shell, at a thousand, a million and 30 million tokens.

Run: python -m benchmarks.jobs FOLDER, with a folder of plain texts; by default the benchmarks' English ones.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import lexsig
from benchmarks.corpora import english
from benchmarks.harness import as_installed

SIZES = (1_000, 1_000_000, 30_000_000)
_BYTES_FOR_A_TOKEN = 5
_GROUPS = ("a", "b", "c")

COMMANDS = [
    "collocations texts",
    "collocations texts -o out.parquet",
    "collocations texts --by folder",
    "collocations texts --node 'use*'",
    "collocations texts --window 5",
    "collocations texts -o out.html",
    "collocations texts -o out.tex",
    "keywords texts/a texts",
    "keywords texts --by folder",
    "keywords texts --by folder --n 1-3",
    "compare the a texts",
    "phrases texts",
    "phrases texts --merge-into merged",
    "concordance the texts",
    "count texts -o out.parquet",
]


def calls(folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    """All but the first two start from a loaded corpus."""
    yield "load_corpus", lambda: lexsig.load_corpus(folder)
    yield "read_corpus", lambda: lexsig.read_corpus(folder)
    corpus = lexsig.load_corpus(folder)
    yield "collocations", lambda: lexsig.collocations(corpus).table
    yield "collocations, by folder", lambda: lexsig.collocations(corpus, by="folder").table
    yield "collocations, a wildcard node", lambda: lexsig.collocations(corpus, node="use*").table
    yield "keywords, one target", lambda: lexsig.keywords(corpus, by="folder", target="a").table
    yield "keywords, every group", lambda: lexsig.keywords(corpus, by="folder").table
    yield "key phrases", lambda: lexsig.keywords(corpus, by="folder", n=(1, 3)).table
    yield "compare", lambda: lexsig.compare("the", "a", corpus).table
    yield "phrases", lambda: lexsig.phrases(corpus).table
    found = lexsig.phrases(corpus)
    yield "merge_phrases", lambda: lexsig.merge_phrases(corpus, found)
    yield "concordance", lambda: lexsig.concordance(corpus, "the")
    yield "count_words", lambda: lexsig.count_words(corpus)
    yield "count_bigrams", lambda: lexsig.count_bigrams(corpus)
    yield "count_ngrams", lambda: lexsig.count_ngrams(corpus)
    yield "count_cooccurrences", lambda: lexsig.count_cooccurrences(corpus, window=5, min_count=2)
    yield "document_test", lambda: lexsig.document_test(corpus, "folder", "a")
    pairs = lexsig.count_bigrams(corpus, by="folder")
    yield "pool", lambda: pairs.assoc.pool(by=["w1", "w2"])
    yield "to_sparse", lambda: pairs.filter(folder="a").drop("folder").assoc.pmi().assoc.to_sparse("pmi")


def copy_some(files: list[Path], tokens: int, folder: Path) -> None:
    """About so many tokens, from files all over the corpus, dealt out to three subfolders."""
    wanted, total = tokens * _BYTES_FOR_A_TOKEN, sum(file.stat().st_size for file in files)
    chosen = files[:: max(1, min(total // wanted, len(files) // 12))]
    share = min(1.0, wanted / sum(file.stat().st_size for file in chosen))
    for number, file in enumerate(chosen):
        target = folder / _GROUPS[number % len(_GROUPS)] / f"{number}.txt"
        target.parent.mkdir(parents=True, exist_ok=True)
        text = file.read_text(encoding="utf-8")
        target.write_text(text[: round(len(text) * share)], encoding="utf-8")


def seconds(work: Callable[[], object]) -> str:
    start = time.perf_counter()
    work()
    return f"{time.perf_counter() - start:.3g}"


def run_command(line: str, folder: Path) -> None:
    environment = as_installed() | {"PYTHONPATH": str(Path(lexsig.__file__).parents[1])}
    command = [sys.executable, "-m", "lexsig", *shlex.split(line)]
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.jobs", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES)
    arguments = parser.parse_args()
    files = sorted((arguments.folder or english()).rglob("*.txt"))
    times: dict[str, dict[int, str]] = {}
    counted = {}
    for size in (arguments.sizes[0], *arguments.sizes):  # the first is run twice, to load its kernels
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            copy_some(files, size, folder / "texts")
            counted[size] = len(lexsig.load_corpus(folder / "texts"))
            for title, work in calls(folder / "texts"):
                times.setdefault(title, {})[size] = seconds(work)
            for line in COMMANDS:
                times.setdefault(f"`lexsig {line}`", {})[size] = seconds(lambda: run_command(line, folder))  # noqa: B023
    print(f"| Seconds | {' | '.join(f'{tokens:,} tokens' for tokens in counted.values())} |")
    print(f"|---|{'--:|' * len(counted)}")
    for title, by_size in times.items():
        print(f"| {title} | {' | '.join(by_size.values())} |")


if __name__ == "__main__":
    main()
