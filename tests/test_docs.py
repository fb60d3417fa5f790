"""Every example in the docstrings, the README, the manual and the notebooks runs, and prints what it shows."""

import doctest
import importlib
import os
import pkgutil
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import lexsig
from tools.generate import GENERATED

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("COLUMNS", "120")


def run_python(source, names, title):
    report = []
    test = doctest.DocTestParser().get_doctest(source, {}, title, title, 0)
    test.globs = names
    doctest.DocTestRunner(optionflags=FLAGS).run(test, out=report.append, clear_globs=False)
    assert not report, "".join(report)


def run_shell(session):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        script = f'lexsig() {{ {shlex.quote(sys.executable)} -m lexsig "$@"; }}; {command}'
        done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, encoding="utf-8")
        printed = done.stdout if done.returncode == 0 else done.stderr
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), f"{command}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page):
    names = {}
    for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        assert language != "python", "write examples as pycon, so that they run"
        if language == "pycon" and "pyspark" not in block:
            run_python(block, names, page.name)
        elif language == "console":
            run_shell(block)


def test_the_spark_recipe(monkeypatch):
    pytest.importorskip("pyspark")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    (recipe,) = (
        block for _, block in BLOCK.findall((ROOT / "docs/scaling.md").read_text("utf-8")) if "pyspark" in block
    )
    run_python(recipe, {}, "Spark")


def test_docstring_examples():
    """Those on the reference page have run there."""
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    modules = [
        module.name for module in pkgutil.walk_packages(lexsig.__path__, "lexsig.") if "__main__" not in module.name
    ]
    for module in map(importlib.import_module, modules):
        for test in doctest.DocTestFinder().find(module):
            if any(example.source.splitlines()[0] not in page for example in test.examples):
                run_python(test.docstring, {**vars(module), "lexsig": lexsig, "np": np, "pl": pl}, test.name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text(encoding="utf-8"))):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("path", GENERATED, ids=lambda path: path.name)
def test_generated_files_are_fresh(path):
    assert path.read_text(encoding="utf-8") == GENERATED[path](), "run python -m tools.generate"


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_notebook(path, monkeypatch):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("MPLBACKEND", raising=False)

    def figures(notebook):
        return sum("image/png" in out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", []))

    stored = nbformat.read(path, as_version=4)
    assert (
        figures(nbclient.NotebookClient(nbformat.read(path, as_version=4), timeout=600).execute())
        == figures(stored)
        > 0
    )
