import polars as pl
import pytest

import lexsig


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "run=1" / "counts (copy)"
    for year, word in [(1990, "007"), (2000, "12")]:
        part = root / f"year={year}" / f"key={word}"
        part.mkdir(parents=True)
        pl.DataFrame({"f": [year // 1000]}).write_parquet(part / "part-0.parquet")
    (root / "_SUCCESS").touch()
    (root / "_temporary").mkdir()
    (root / "_temporary" / "part-1.parquet").touch()
    return root


@pytest.mark.parametrize("pattern", ["", "year=*", "year=*/*/*.parquet"])
def test_partitions_become_columns(folder, pattern):
    assert lexsig.read_counts(folder / pattern).to_dicts() == [
        {"f": 1, "year": 1990, "key": "007"},
        {"f": 2, "year": 2000, "key": "12"},
    ]


def test_folders_that_polars_and_pandas_write(tmp_path):
    table = pl.DataFrame({"w1": ["007", "a/b c"], "f": [1, 2]})
    table.write_parquet(tmp_path / "polars", partition_by="w1")
    table.to_pandas().to_parquet(tmp_path / "pandas", partition_cols=["w1"])
    for name in ("polars", "pandas"):
        assert lexsig.read_counts(tmp_path / name).to_dicts() == table.to_dicts()


def test_a_name_with_brackets_is_no_glob(tmp_path):
    pl.DataFrame({"f": [1]}).write_parquet(tmp_path / "a1.parquet")
    lexsig.write_counts(pl.DataFrame({"f": [2]}), tmp_path / "a[1].parquet")
    assert lexsig.read_counts(tmp_path / "a[1].parquet").item() == 2


def test_bad_paths(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file or folder"):
        lexsig.scan_counts(tmp_path / "*.parquet")
    with pytest.raises(FileNotFoundError, match="holds no texts and no tables"):
        lexsig.scan_counts(tmp_path)
    (tmp_path / "cut.parquet").write_bytes(b"PAR1 and no more")
    with pytest.raises(ValueError, match="cannot be read as Parquet"):
        lexsig.scan_counts(tmp_path / "cut.parquet")
