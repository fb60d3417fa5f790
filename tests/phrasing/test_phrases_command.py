"""`lexsig phrases`, and the merged text that it writes."""

import gzip

import polars as pl
import pytest

import lexsig
from lexsig.cli import main
from tests.phrasing.test_finding import planted

TEXTS = ["  " + " ".join(tokens).replace(" .", ".\r\n") for tokens in planted({"Red Tape": 2}, documents=12)]


@pytest.fixture
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, text in enumerate(TEXTS):
        file = tmp_path / "texts" / "ab"[number // 6] / f"{number % 6}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
    return tmp_path / "texts"


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_the_command_gives_the_table_of_the_function(texts, capsys):
    assert main(["phrases", "texts", "-n", "2-3", "--alpha", "0.01", "--stopwords", "the,of", "-o", "t.parquet"]) == 0
    assert pl.read_parquet("t.parquet").equals(lexsig.phrases(texts, (2, 3), stopwords=["the", "of"], alpha=0.01).table)
    assert main(["phrases", "texts"]) == 0
    shown = capsys.readouterr().out
    assert "1 significant" in shown and "English stop list" in shown and "red tape" in shown


def test_merged_files_keep_their_names_and_layout(texts):
    before = contents(texts)
    assert main(["phrases", "texts", "--merge-into", "out/merged", "--merge-with", "+", "--doc", "folder"]) == 0
    assert contents(texts) == before
    merged = contents(texts.parent / "out" / "merged")
    assert merged == {name: text.replace(b"Red Tape", b"Red+Tape") for name, text in before.items()}


@pytest.mark.parametrize("folder", ["texts", "texts/../texts", "texts/new", "link", "texts/a/0.txt"])
def test_the_input_is_never_written_over(texts, folder, capsys):
    (texts.parent / "link").symlink_to(texts)
    before = contents(texts)
    assert main(["phrases", "texts", "--merge-into", folder]) != 0
    assert "--merge-into" in capsys.readouterr().err and contents(texts) == before


def test_two_files_never_share_an_output(texts):
    (texts / "a" / "0.txt.gz").write_bytes(gzip.compress(b"more text"))
    with pytest.raises(ValueError, match="both be written"):
        lexsig.phrases(texts, merge_into="out")


@pytest.mark.parametrize("suffix", ["csv", "parquet", "jsonl"])
def test_a_table_is_written_with_its_other_columns(tmp_path, suffix):
    kind = "ndjson" if suffix == "jsonl" else suffix
    reviews = pl.DataFrame({"stars": range(12), "review": [" ".join(text.split()) for text in TEXTS]})
    getattr(reviews, f"write_{kind}")(tmp_path / f"reviews.{suffix}")
    lexsig.phrases(tmp_path / f"reviews.{suffix}", top=1, merge_into=tmp_path / "out")
    merged = getattr(pl, f"read_{kind}")(tmp_path / "out" / f"reviews.{suffix}")
    assert merged.equals(reviews.with_columns(pl.col("review").str.replace_all("Red Tape", "Red_Tape")))


def test_other_sources_get_a_sentence_a_line(tmp_path):
    lists = planted({"red tape": 2}, documents=12)
    lexsig.phrases(lists, merge_into=tmp_path)
    expected = "".join(" ".join(tokens).replace("red tape", "red_tape") + "\n\n" for tokens in lists)
    assert (tmp_path / "merged.txt").read_text() == expected
    with pytest.raises(FileExistsError, match="there already"):
        lexsig.phrases(lists, merge_into=tmp_path)
