import os
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import pytest

from lexsig.cli import main

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(scope="session")
def reference():
    """The folder of right values."""
    return Path(__file__).parent / "reference"


@pytest.fixture(scope="session")
def outside():
    """A folder of other people's corpora and score files, which cannot be shipped with the project."""
    folder = os.environ.get("LEXSIG_OUTSIDE")
    if not folder or not Path(folder).is_dir():
        pytest.skip("LEXSIG_OUTSIDE does not name the folder of third-party files")
    return Path(folder)


class Backend:
    """One kind of frame: make one from columns, and read a result back as polars."""

    def __init__(self, name):
        self.name = name

    def make(self, columns):
        frame = pl.DataFrame(columns)
        if self.name == "dask":
            return pytest.importorskip("dask.dataframe").from_pandas(frame.to_pandas(), npartitions=3)
        return {"pandas": frame.to_pandas, "polars": frame.clone, "lazy": frame.lazy}[self.name]()

    def read(self, frame):
        if self.name in ("polars", "lazy"):
            assert isinstance(frame, pl.LazyFrame if self.name == "lazy" else pl.DataFrame)
            return frame.lazy().collect()
        return pl.from_pandas(frame.compute() if self.name == "dask" else frame)


@pytest.fixture(params=["pandas", "polars", "lazy", "dask"])
def backend(request):
    return Backend(request.param)


@pytest.fixture(scope="session")
def tables():
    """Seeded tables of every size, with every edge: more rows than one chunk holds."""
    random = np.random.default_rng(7)
    cells = np.exp(random.uniform(-1, random.choice([2, 5, 9, 25], (4, 70_000)))).astype(np.int64)
    return pl.DataFrame(dict(zip(["n11", "n12", "n21", "n22"], cells, strict=True)))


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        """The cells of the printed table, header first."""
        lines = self.out.partition("\n\n")[2].splitlines()
        return [line.split() for line in lines if line and not line.startswith("--")]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, status=0):
        result = Run(main([*shlex.split(line), *map(str, more)]), *capsys.readouterr())
        assert result.status == status, result.err
        return result

    return run


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    return save


@pytest.fixture
def with_cases(tmp_path, monkeypatch):
    """Work in a copy of the folder of small, awkward inputs."""
    shutil.copytree(Path(__file__).parent / "cases", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
