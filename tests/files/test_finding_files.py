"""What paths hold: which files, and in which format."""

import io
import os
import threading
from pathlib import Path

import polars as pl
import pytest

import lexsig
from lexsig.core.text_files import explained, open_binary, shown_name
from lexsig.files import sources
from lexsig.files.reading import open_table
from lexsig.files.sources import find_input

CASES = Path(__file__).parents[1] / "cases"
PROSE = "It was, they said, 1984.\nNobody, least of all Ann, knew.\n"
LIST = "the\t50\nof\t30\ntax\t1\n"
CONLLU = "1\tWe\twe\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\tgo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content=PROSE):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


def names(found):
    return [file.as_posix() for file in found.files]


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (PROSE, "text"),
        ("", "text"),
        ("Chapter 1\n\nIt rained.\n\nChapter 2\n\nIt stopped.\n", "text"),
        ("\tIt rained all day.\n\tThen it stopped.\n\tWe went out.\n", "text"),
        ("Roses are red,\nViolets are blue,\nSugar is sweet,\nAnd so are you.\n", "text"),
        ("Yes, sir.\nNo, sir.\nWell, then.\n", "text"),
        ("red tape\nred wine\nstrong tea\n", "text"),
        ("and/or his/her way\nof doing it\n", "text"),
        ("我们来了,他们走了\n天黑了,灯亮了\n", "text"),
        ("RED TAPE\nNEW YORK\nSTRONG TEA\n", "text"),
        ("1\tThe first sentence of the corpus.\n2\tAnd here is the second one.\n", "numbered"),
        ("1. We pay tax.\n2. They cut costs.\n3. So it goes.\n", "numbered"),
        (LIST, "table"),
        ("the 50\nof 30\n", "table"),
        ("My list\n\nword;count\nthe;50\nof;30\n", "table"),
        ("1\t50\tthe\n2\t30\tof\n", "table"),
        ("1\tof the people\t50\n2\tin the world\t30\n", "table"),
        ("      1 of the people\n      2 in the world\n      7 one of the\n", "table"),
        ("the\tDT\t50\nof\tIN\t30\ntax\tNN\t1\n", "table"),
        ("red\ttape\nred\twine\n", "table"),
        ("token\tpos\nred\tJJ\ntape\tNN\n", "table"),
        ('label,text\ngood,"Strong tea.\nHot milk, too."\nbad,Weak tea\n', "table"),
        ('{"text": "Strong tea."}\n', "table"),
        (CONLLU, "conllu"),
        ("1\tWe\twe\twe\tPRP\tPRP\t_\t_\t2\t2\tSBJ\tSBJ\t_\t_\n", "conll2009"),
        ("New NNP B-NP\nYork NNP I-NP\nsleeps VBZ B-VP\n", "conll2003"),
        ("<s>\nDogs\nbark\n</s>\n", "vrt"),
        ("The_DT jury_NN said_VBD ._.\n", "tagged"),
    ],
)
def test_the_first_lines_tell_the_format(write, text, format):
    assert find_input(write("a.txt", text)).format == format
    assert find_input(write("b.txt", "\ufeff" + text.replace("\n", "\r\n"))).format == format


@pytest.mark.parametrize(
    ("name", "format"),
    [("word_tag", "tagged"), ("treetagger", "vrt"), ("conll03", "conll2003"), ("uniq_a", "table")],
)
def test_cases(name, format):
    assert find_input(CASES / f"{name}.txt").format == format


def test_a_folder_gives_its_texts_in_natural_order_and_names_the_rest(write):
    for name in ["10.md", "2.md", "Licence.to.Kill.txt", "sub/a.txt", "LICENSE", "saved.parquet", "a.pdf", ".hidden"]:
        write(f"texts/{name}")
    found = find_input("texts")
    assert names(found) == ["texts/2.md", "texts/10.md", "texts/Licence.to.Kill.txt", "texts/sub/a.txt"]
    assert [file.name for file in found.skipped] == ["LICENSE", "a.pdf", "saved.parquet"]
    assert "saved.parquet" in found.skipped_note
    assert set(found.roots) == set(find_input("texts/**/*.txt").roots) == {Path("texts")}
    assert found.holds(Path("texts/2.md").absolute()) and not found.holds("texts/a.pdf")


def test_a_corpus_may_mix_formats_but_hold_no_table(write):
    write("texts/a.txt"), write("texts/b.conllu", CONLLU)
    assert find_input("texts").formats == ("text", "conllu")
    write("texts/c.txt", LIST)
    with pytest.raises(ValueError, match=r"c\.txt is a table .* format='text'"):
        find_input("texts")
    assert find_input("texts", format="text").format == "text"


def test_few_of_many_files_are_opened(write, monkeypatch):
    for number in range(500):
        write(f"texts/{number}.txt")
    opened = []
    monkeypatch.setattr(sources, "open_binary", lambda file: opened.append(file) or open_binary(file))
    assert len(find_input("texts").files) == 500
    assert len(opened) < 100
    write("texts/1_all.txt", LIST)
    with pytest.raises(ValueError, match=r"all\.txt is a table"):
        find_input("texts")


def test_one_input_without_another(write):
    write("corpus/mystery/a.txt"), write("corpus/known/b.txt")
    target = find_input(Path("corpus/mystery").absolute())
    assert names(find_input("corpus", without=target)) == ["corpus/known/b.txt"]
    with pytest.raises(ValueError, match="on the other side too"):
        find_input("corpus/mystery", without=[target])


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.docx", b"PK\x03\x04", "a Word document"),
        ("a.pdf", b"%PDF-1.7", "a PDF"),
        ("a.txt", b"%PDF-1.7", "a PDF"),
        ("a.html", b"<p>Hello</p>", "HTML"),
        ("a.txt", b"<!DOCTYPE html>\n<html>", "HTML"),
        ("a.txt", b'<?xml version="1.0"?>\n<TEI><p>Hello there</p></TEI>', "XML"),
    ],
)
def test_other_formats_are_named(write, name, content, kind):
    for path in (write(f"folder/{name}", content), "folder"):
        with pytest.raises(ValueError, match=f"is {kind}, which lexsig does not read"):
            find_input(path)


def test_a_delta_lake_is_not_summed(write):
    write("lake/_delta_log/0.json"), write("lake/part-0.parquet")
    with pytest.raises(ValueError, match="Delta Lake"):
        lexsig.read_counts("lake")


def test_parquet_parts_come_whole_and_in_order(write):
    write("parts/_SUCCESS", "")
    for number, dtype in [(0, pl.Int8), (1, pl.UInt32), (10, pl.Int64), (2, pl.Int16)]:
        pl.DataFrame({"f": pl.Series([number * 50], dtype=dtype)}).write_parquet(f"parts/part.{number}.parquet")
    for path in ("parts", "parts/*"):
        assert lexsig.read_counts(path)["f"].to_list() == [0, 50, 100, 500]
    assert open_table("parts").locate(3).endswith("part.10.parquet, row 1")


@pytest.mark.parametrize(("text", "format"), [(LIST, "table"), (PROSE, "text")])
def test_standard_input(monkeypatch, text, format):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    for name in ("-", "/dev/stdin"):
        found = find_input(name)
        assert (found.format, shown_name(found.files[0]), found.files[0].read_text()) == (
            format,
            "standard input",
            text,
        )


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_text, args=[LIST], daemon=True).start()
    assert lexsig.scan_counts(tmp_path / "pipe").collect().rows() == [("the", 50), ("of", 30), ("tax", 1)]


def test_an_encoding_error_names_every_file_to_convert(write):
    write("t/a.txt", "café"), write("t/b.txt", b"caf\xe9"), write("t/c.txt", b"th\xe9")
    files = find_input("t").files
    with pytest.raises(ValueError, match=r"2 of 3 files .*b\.txt, .*c\.txt; convert them"):  # noqa: SIM117
        with explained(files[1], "utf-8", among=files):
            files[1].read_text("utf-8")
