"""Files that the first release wrote open whole. They are never to be written again."""

import math
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import lexsig

WORDS = ['"', "'s", "#", "null", "NA", "007", "=sum", "-ing", "'-", "a,b", "é", "@x", '"his', 'said"', "1.10", "1.1"]
WORDS += ["x^2", "# no", "a;b|c", "count"]
TABLES = {
    "pairs": {
        "w1": WORDS,
        "w2": WORDS[::-1],
        "f": range(1, 21),
        "f1": range(101, 121),
        "f2": range(1201, 1221),
        "N": [2**53] * 20,
        "score": [math.inf, -math.inf, None, 5e-324, 1.234, *[0.1 + 0.2] * 15],
        "significant": [True, False] * 10,
    },
    "spaced": {"token": ["a\tb", " x ", "two\nlines", ",\n", '"', "\r"], "count": range(1, 7)},
    "total": {"token": ["tax", "war", "tea", "Total"], "count": [40, 9, 4, 53]},
}


@pytest.mark.parametrize("suffix", ["parquet", "tsv", "csv"])
@pytest.mark.parametrize("name", TABLES)
def test_a_released_file_opens_whole(name, suffix):
    path = Path(__file__).parent / "released" / f"{name}.{suffix}"
    for table in (lexsig.read_counts(path), lexsig.scan_counts(path).collect()):
        assert_frame_equal(table, pl.DataFrame(TABLES[name]), check_exact=True)
