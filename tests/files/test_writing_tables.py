import json
import math

import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import lexsig
from lexsig.core.version import __version__

WORDS = ['"', "'s", "#", "null", "NA", "007", "=sum", "-ing", "'-", "a,b", "é", "@x", "<r>&</r>"]
TABLE = pl.DataFrame(
    {
        "verb": WORDS,
        "f": [2**53, None, *range(len(WORDS) - 2)],
        "score": [math.inf, -math.inf, None, 5e-324, 1.234, *[0.1 + 0.2] * (len(WORDS) - 5)],
        "at_floor": [i % 2 == 0 for i in range(len(WORDS))],
    }
)
READABLE = ["x.parquet", "x.tsv", "x.CSV", "x.tsv.gz", "x.csv.gz"]


@pytest.mark.parametrize("name", READABLE)
@pytest.mark.parametrize(
    "kind", [lambda t: t, pl.DataFrame.lazy, lambda t: t.to_pandas(use_pyarrow_extension_array=True)]
)
def test_what_is_written_reads_back(tmp_path, name, kind):
    lexsig.write_counts(kind(TABLE), tmp_path / name)
    assert_frame_equal(lexsig.read_counts(tmp_path / name), TABLE, check_exact=True)
    assert [path.name for path in tmp_path.iterdir()] == [name]


awkward = st.text("\"',;|\t\n\r #=-a1.<>", min_size=1, max_size=5)


@pytest.mark.parametrize("name", ["x.tsv", "x.csv"])
@settings(max_examples=150, derandomize=True, deadline=None)
@given(rows=st.lists(st.tuples(awkward, st.integers(0, 10**6), awkward), max_size=6))
@example(rows=[('""""', 1, '","')])
def test_any_words_read_back(tmp_path_factory, name, rows):
    path = tmp_path_factory.getbasetemp() / name
    table = pl.DataFrame(rows, {"w1": pl.String, "f": pl.Int64, "w2": pl.String}, orient="row")
    lexsig.write_counts(table, path)
    assert_frame_equal(lexsig.read_counts(path), table)


def test_tsv_is_verbatim(tmp_path):
    lexsig.write_counts(TABLE.with_columns(pl.col("verb").cast(pl.Categorical)), tmp_path / "x.tsv")
    lines = (tmp_path / "x.tsv").read_text("utf-8").splitlines()
    assert [line.split("\t")[0] for line in lines] == ["verb", *WORDS]


def test_csv_holds_no_formula(tmp_path):
    table = pl.DataFrame({"=word": ["=sum", "-ing", "'s"], "g2": -1.5}, {"=word": pl.Categorical, "g2": float})
    lexsig.write_counts(table, tmp_path / "x.csv")
    text = (tmp_path / "x.csv").read_text("utf-8")
    assert text == '\ufeff"\'=word","g2"\n"\'=sum",-1.5\n"\'-ing",-1.5\n"\'s",-1.5\n'
    assert lexsig.read_counts(tmp_path / "x.csv").to_dicts() == table.to_dicts()


def test_xlsx_words_are_text_cells(tmp_path):
    lexsig.write_counts(TABLE.lazy(), tmp_path / "x.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "x.xlsx").active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [(word, "s") for word in ["verb", *WORDS]]
    assert [cell.value for cell in sheet["C"][1:4]] == ["inf", "-inf", None]
    assert sheet["B4"].value == 0


def test_xlsx_refuses_what_a_sheet_cannot_hold(tmp_path):
    with pytest.raises(ValueError, match="1,048,575 rows"):
        lexsig.write_counts(pl.select(f=pl.int_range(2**20)), tmp_path / "x.xlsx")
    assert not list(tmp_path.iterdir())


def test_parquet_metadata(tmp_path):
    lexsig.write_counts(TABLE, tmp_path / "x.parquet", options={"seed": 7})
    record = json.loads(pl.read_parquet_metadata(tmp_path / "x.parquet")["lexsig"])
    assert record == {"version": __version__, "options": {"seed": 7}}


def test_an_index_of_words_is_kept(tmp_path):
    lexsig.write_counts(pd.DataFrame({"f": [1]}, index=pd.Index(["a"], name="w")), tmp_path / "x.tsv")
    assert lexsig.read_counts(tmp_path / "x.tsv").to_dicts() == [{"w": "a", "f": 1}]


@pytest.mark.parametrize("name", READABLE)
def test_the_output_may_be_the_input(tmp_path, name):
    path = tmp_path / name
    lexsig.write_counts(TABLE, path)
    path.chmod(0o600)
    lexsig.write_counts(lexsig.scan_counts(path).with_columns(more=1), path)
    assert lexsig.read_counts(path).drop("more").equals(TABLE)
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", [*READABLE, "x.xlsx"])
def test_a_failed_write_leaves_the_old_file(tmp_path, name):
    path = tmp_path / name
    path.write_text("old")
    for _ in range(100):  # polars opens a file in the background, which races with the failure
        with pytest.raises(pl.exceptions.InvalidOperationError):
            lexsig.write_counts(TABLE.lazy().with_columns(pl.col("verb").cast(int)), path)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link.tsv").symlink_to(tmp_path / "real.tsv")
    lexsig.write_counts(TABLE, tmp_path / "link.tsv")
    assert (tmp_path / "link.tsv").is_symlink()
    assert len(lexsig.read_counts(tmp_path / "real.tsv")) == len(TABLE)


@pytest.mark.parametrize(("name", "message"), [("x.doc", "end it in"), ("no/x.csv", "no folder"), ("", "name a file")])
def test_bad_targets(tmp_path, name, message):
    with pytest.raises((ValueError, OSError), match=message):
        lexsig.write_counts(TABLE, tmp_path / name)


@pytest.mark.parametrize("name", READABLE)
def test_an_iterator_of_frames_streams(tmp_path, name):
    lexsig.write_counts(TABLE.iter_slices(5), tmp_path / name, options={"seed": 7})
    assert_frame_equal(lexsig.read_counts(tmp_path / name), TABLE, check_exact=True)
    assert name != "x.parquet" or '"seed": 7' in pl.read_parquet_metadata(tmp_path / name)["lexsig"]
    with pytest.raises(ZeroDivisionError):
        lexsig.write_counts((TABLE.head(1 // rows) for rows in (1, 0)), tmp_path / name)
    assert [len(lexsig.read_counts(path)) for path in tmp_path.iterdir()] == [len(TABLE)]


def test_decimals_are_numbers_in_xlsx(tmp_path):
    lexsig.write_counts(pl.DataFrame({"f": [12]}).cast(pl.Decimal(38, 0)), tmp_path / "x.xlsx")
    assert openpyxl.load_workbook(tmp_path / "x.xlsx").active["A2"].value == 12
