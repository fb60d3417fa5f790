"""Large tables are held and reordered by kernels, which must give what polars gives."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from lexsig.counting import taking
from lexsig.workflows import gathering


@pytest.fixture(autouse=True)
def small_sizes(monkeypatch):
    monkeypatch.setattr(taking, "FEW_ROWS", 0)
    monkeypatch.setattr(gathering, "FEW_ROWS", 0)
    monkeypatch.setattr(gathering, "_ROWS_AT_ONCE", 64)


def test_chunks_of_numbers_come_back_whole_in_any_order():
    rng = np.random.default_rng(0)
    table = pl.DataFrame(
        {
            "code": rng.integers(99, size=500, dtype=np.int32),
            "small": rng.integers(2**31, size=500),
            "large later": np.arange(500) * 2**23,
            "negative later": 400 - np.arange(500),
            "score": pl.Series(np.append(rng.normal(size=497), [np.inf, -np.inf, np.nan]), nan_to_null=True),
            "flag": rng.random(500) < 0.5,
            **{f"more {number}": rng.random(500) for number in range(12)},
        }
    )
    held = gathering.stacked([table[:0], table[:200], table[200:201], table[201:]], most_rows=10)
    assert len(held) == 500 and all(held[name].equals(table[name], check_dtypes=True) for name in table.columns)
    for rows in (rng.permutation(500), np.array([7, 7]), np.array([])):
        assert_frame_equal(gathering.gathered(held, rows.astype(np.uint32)), table[rows.astype(np.uint32)])


def test_columns_of_any_type_are_taken():
    words = pl.Series(["left out", "", "tea", "twelve bytes", "longer than a view", "чай" * 9])[1:]
    numbers = pl.Series([1, 2, 3, 4, 2**31 - 1])
    table = pl.DataFrame(
        {
            "sliced": words,
            "in chunks": pl.concat([words[:3], words[3:] + "!"], rechunk=False),
            "with a null": words.replace("tea", None),
            "category": words.cast(pl.Categorical),
            **{str(kind): numbers.cast(kind) for kind in (pl.Int32, pl.Int64, pl.Float64, pl.UInt32, pl.Boolean)},
        }
    )
    rows = np.random.default_rng(0).integers(5, size=100, dtype=np.uint32)
    assert_frame_equal(gathering.gathered(table, rows), table[rows])
