"""What Jupyter and type checkers see."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import lexsig

SCRIPT = """\
from typing import assert_type
import pandas as pd
import polars as pl
import lexsig

def rank(counts: pl.LazyFrame, table: pd.DataFrame) -> None:
    pairs = lexsig.assoc(counts).pairs("verb", "object", min_count=2)
    assert_type(lexsig.assoc(pairs).odds_lower(alpha=1e-4, family="family"), pl.LazyFrame)
    assert_type(lexsig.assoc(table).score("g2", "fisher", f="pair", N=1000, mid_p=True), pd.DataFrame)
    assert_type(lexsig.assoc(table).adjust("fisher", method="holm"), pd.DataFrame)
    assert_type(lexsig.fisher(1, 2, 3, 4).log10p, float)
    counts.with_columns(lexsig.clopper_lower(pl.col("k"), 10), lexsig.g2(f=table["f"], f1=[1], f2=2, N=9))
    lexsig.write_counts(lexsig.count_bigrams(lexsig.tokenize("a b")), "out.tsv")
    lexsig.assoc(table).odds_lower(alhpa=0.1)  # wrong
    lexsig.assoc(table).fisher(alternative="two.sided")  # wrong
    lexsig.assoc(table).odds_lwer()  # wrong
    lexsig.assoc(table).score("g2", singed=False)  # wrong
    lexsig.clopper_lower(1, 2, alhpa=0.1)  # wrong
"""


@pytest.mark.parametrize("checker", [["mypy"], ["pyright", "--pythonpath", sys.executable]], ids=["mypy", "pyright"])
def test_type_checkers_catch_only_the_mistakes(checker, tmp_path):
    pytest.importorskip(checker[0])
    (tmp_path / "script.py").write_text(SCRIPT)
    environment = os.environ | {
        "PYTHONPATH": str(Path(lexsig.__file__).parents[1]),
        "PYRIGHT_PYTHON_IGNORE_WARNINGS": "1",
    }
    command = [sys.executable, "-m", *checker, "script.py"]
    report = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    wrong = {number for number, line in enumerate(SCRIPT.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"script\.py:(\d+).* error", report))) == wrong, report


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pl.LazyFrame])
def test_tab_and_question_mark(kind):
    shell = pytest.importorskip("IPython").InteractiveShell.instance()
    completer = pytest.importorskip("IPython.core.completer")
    shell.user_ns["df"] = kind({"f": [1]})
    with completer.provisionalcompleter():
        offered = {completion.text.rpartition(".")[2] for completion in shell.Completer.completions("df.assoc.", 9)}
    assert {"odds_lower", "exact_g2", "pairs", "score", "context_test"} <= offered
    shown = re.sub(r"\x1b\[.*?m", "", shell.object_inspect_text("df.assoc.odds_lower"))  # less its colours
    assert all(part in shown for part in ("alpha: float | None = None", "P(X ≥ n11) = alpha", ">>> "))
