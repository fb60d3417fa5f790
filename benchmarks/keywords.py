"""`lexsig keywords` with its document test, from two folders of text, beside the first release."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import lexsig
from benchmarks.corpora import english
from benchmarks.harness import Row, as_installed

RELEASE = "9d9ab27"
FILES = 6_300  # about 20 million tokens

_ROOT = Path(__file__).parents[1]
# A child's peak memory starts from its parent's, so a small process stands between it and the benchmark.
_REPORT_USE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
    "use = resource.getrusage(resource.RUSAGE_CHILDREN); print([use.ru_utime + use.ru_stime, use.ru_maxrss])"
)


class Use(NamedTuple):
    seconds: float  # of all cores
    peak_bytes: float


def rows(seed: int, files: int = FILES) -> Iterator[Row]:
    """Without the texts there are no rows, and without the release's commit only those of memory."""
    try:
        texts = sorted(english().iterdir())[:files]
    except FileNotFoundError:
        return
    half = len(texts) // 2
    splits = {"unlike halves": (texts[:half], texts[half:]), "alternate files": (texts[::2], texts[1::2])}
    with tempfile.TemporaryDirectory() as scratch:
        release = _release(Path(scratch, "release"))
        small = _folders(Path(scratch, "small"), (texts[:20], texts[-20:]))
        for code in filter(None, (_ROOT, release)):
            _keywords(code, small, seed)  # compiles
        tokens = len(lexsig.load_corpus(texts))
        for name, sides in splits.items():
            folders = _folders(Path(scratch, name), sides)
            work = f"`keywords` with its document test, {name} of {tokens / 1e6:.1f}M tokens"
            ours = _keywords(_ROOT, folders, seed)
            if release:
                theirs = _keywords(release, folders, seed)
                yield Row(f"{work}: processor time", "the first release", theirs.seconds, ours.seconds, at_least=4)
            yield Row(f"{work}: memory", "1 GB", 1e9, ours.peak_bytes, within=1, unit="B")


def _release(folder: Path) -> Path | None:
    try:
        archive = subprocess.run(["git", "archive", RELEASE, "lexsig"], cwd=_ROOT, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def _folders(parent: Path, sides: Sequence[Sequence[Path]]) -> list[Path]:
    folders = [parent / "target", parent / "reference"]
    for folder, files in zip(folders, sides, strict=True):
        folder.mkdir(parents=True)
        for file in files:
            os.link(file, folder / file.name)
    return folders


def _keywords(code: Path, folders: Sequence[Path], seed: int) -> Use:
    """Run the command from the package in the folder `code`."""
    command = [sys.executable, "-m", "lexsig", "keywords", *map(str, folders), f"--seed={seed}", "--top=50"]
    done = subprocess.run(
        [sys.executable, "-c", _REPORT_USE, *command], cwd=code, env=as_installed(), check=True, stdout=subprocess.PIPE
    )
    seconds, peak = json.loads(done.stdout)
    return Use(seconds, peak * (1 if sys.platform == "darwin" else 1024))
