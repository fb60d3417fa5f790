"""From a new process to a first result."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.harness import Row, as_installed, best_time

BASELINE = "import pandas, polars, numba"
FIRST_RESULT = "import pandas, lexsig; pandas.DataFrame(dict(f=[17], f1=246, f2=952, N=1382828)).assoc.{}()"


def run(code: str, **variables: str) -> None:
    subprocess.run([sys.executable, "-c", code], env=as_installed() | variables, check=True)


def run_cold(code: str) -> None:
    with tempfile.TemporaryDirectory() as cache:
        run(code, NUMBA_CACHE_DIR=cache)


def rows(seed: int) -> Iterator[Row]:
    baseline = best_time(lambda: run(BASELINE))
    scripts = [FIRST_RESULT.format(name) for name in ("clopper_lower", "odds_lower", "exact_g2")]
    for work, start, repeats, within in (("new process", run, 5, 2), ("first ever compile", run_cold, 1, 10)):
        slowest = max(best_time(lambda: start(script), repeats) for script in scripts)  # noqa: B023
        yield Row(f"{work}, slowest headline measure", f"`{BASELINE}`", baseline, slowest, within=within)
    demo = "from lexsig.cli import main; import io, sys; sys.stdout = io.StringIO(); main(['collocations', '--demo'])"
    compiling = best_time(lambda: run_cold(demo), 1) - best_time(lambda: run(demo), 1)
    yield Row("compiling for the first `make demo`", "15 s", 15.0, compiling, within=1.0)
