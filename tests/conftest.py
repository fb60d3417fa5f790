import os
from pathlib import Path

import numpy as np
import polars as pl
import pytest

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
