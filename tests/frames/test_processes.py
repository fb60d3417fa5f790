"""Calls from threads, forks, cold caches, read-only installs and Ctrl-C."""

import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import lexsig

PACKAGE = Path(lexsig.__file__).parent
DICE = "import lexsig; print(lexsig.dice(1, 2, 4, 8))"
BIG_FRAME = """
import numpy as np, pandas as pd, polars as pl, lexsig
counts = dict(zip(["n11", "n12", "n21", "n22"], np.random.default_rng(0).integers(1, 900, (4, {rows}))))
"""


def start(code, folder=PACKAGE.parent, **variables):
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"} | variables
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", code], cwd=folder, env=environment, **pipes)


def output(process):
    try:
        printed, errors = process.communicate(timeout=240)
    finally:
        process.kill()
    assert process.returncode == 0, errors
    return printed.strip()


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "lexsig", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def test_several_threads(tables):
    def score(alpha):
        return tables.assoc.score("clopper_lower", "odds_lower", alpha=alpha)

    alphas = [0.05, 1e-3, 1e-9, 0.3] * 2
    with ThreadPoolExecutor(4) as pool:
        assert all(found.equals(score(alpha)) for alpha, found in zip(alphas, pool.map(score, alphas), strict=True))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_after_a_fork():
    code = """
import multiprocessing
def score(kind):
    return kind(counts).assoc.odds_lower()["odds_lower"].to_numpy().sum()
parent = [score(pd.DataFrame), score(pl.DataFrame)]
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map_async(score, [pd.DataFrame, pl.DataFrame]).get(60) == parent)
"""
    assert output(start(BIG_FRAME.format(rows=100_000) + code)) == "True"


def test_many_processes_on_a_cold_cache(tmp_path):
    processes = [start(DICE, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(6)]
    assert [output(process) for process in processes] == ["0.25"] * 6
    warm = output(start(DICE, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_DEBUG_CACHE="1"))
    assert "data loaded" in warm and "data saved" not in warm and warm.endswith("0.25")


def test_no_folder_to_cache_in(copy):
    for folder in [path.parent for path in copy.rglob("__init__.py")]:
        (folder / "__pycache__").touch()  # a file in the folder's place stops even the superuser
    blocked = str(copy / "lexsig/__pycache__/home")
    assert output(start(DICE, copy, HOME=blocked, XDG_CACHE_HOME=blocked)) == "0.25"
    assert not list(copy.rglob("*.nbi"))


def test_the_cache_notices_an_edit_to_a_helper(copy):
    assert output(start(DICE, copy)) == "0.25"
    table = copy / "lexsig/core/table.py"
    table.write_text(table.read_text().replace("= n11 + n12,", "= n11 + n12 + 8,"))
    assert output(start(DICE, copy)) == "0.125"


@pytest.mark.parametrize("threads", ["1", "2"])
@pytest.mark.parametrize(
    "call",
    [
        "pd.DataFrame(counts).assoc.exact_g2(**slow)",
        "pl.LazyFrame(counts).assoc.exact_g2(**slow).collect()",
    ],
)
def test_ctrl_c(threads, call):
    code = f"""
lexsig.exact_g2(1, 2, 3, 4)
slow = dict(method="monte_carlo", draws=100_000)
try:
    print("working", flush=True)
    {call}
except KeyboardInterrupt:
    print("stopped", flush=True)
"""
    process = start(BIG_FRAME.format(rows=200_000) + code, LEXSIG_THREADS=threads)
    try:
        assert process.stdout.readline() == "working\n"
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        process.wait(20)  # the whole job would take a quarter of an hour
        assert process.stdout.read() == "stopped\n"
    finally:
        process.kill()


def test_importing_loads_no_library_that_was_not_asked_for():
    heavy = {"pandas", "pyarrow", "dask", "matplotlib", "typer", "scipy.special"}
    code = (
        f"import sys, lexsig; print({heavy} & set(sys.modules)); import pandas; print(type(pandas.DataFrame().assoc))"
    )
    assert output(start(code)) == "set()\n<class 'lexsig.accessor.Accessor'>"


def test_a_bad_thread_cap(monkeypatch, tables):
    monkeypatch.setenv("LEXSIG_THREADS", "many")
    with pytest.raises(ValueError, match="LEXSIG_THREADS"):
        tables.assoc.dice()


def test_threads_that_fight_over_a_tiny_memo(monkeypatch):
    k = np.random.default_rng(0).integers(1, 9, 2_000_000)
    right = lexsig.clopper_lower(np.arange(9), 8)[k]
    monkeypatch.setattr("lexsig.core.evaluate.empty_memo", lambda rows: np.zeros((4, 4), np.int64))
    assert (lexsig.clopper_lower(k, 8) == right).all()
