"""Tables of texts, workbooks, JSON Lines, and the arguments that overrule the rules."""

import bz2
import csv
import io
import lzma
import random
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import lexsig
from lexsig.files import records, regular
from lexsig.files.reading import open_table

CASES = Path(__file__).parents[1] / "cases"


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    ("name", "columns", "first"),
    [
        ("sections.csv", ["law", "section", "count"], ("act", "1.1", 40)),
        ("per_million.csv", ["word", "freq"], ("the", 55.125)),
        ("ranked_list.txt", ["token", "count"], ("the", 500)),
        ("one_column.tsv", ["token", "count"], ("red tape", 40)),
        ("multiline.csv", ["label", "text"], ("good", "Strong tea.\nHot milk.\nStrong tea.")),
        ("sketch_a.csv", ["Item", "Frequency", "Relative frequency"], ("the", 60000, 60000.0)),
        ("uniq_a.txt", ["count", "token"], (90, "the")),
    ],
)
def test_cases(name, columns, first):
    table = lexsig.read_counts(CASES / name)
    assert (table.columns, table.row(0)) == (columns, first)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("word,freq\nthe,55.125\ntax,4\n", [("the", 55.125), ("tax", 4.0)]),
        ("word\tscore\nthe\t1.234\ntax\t4\n", [("the", 1.234), ("tax", 4.0)]),
        ('word,rate\nthe,"1,234.5"\ntax,4.25\n', [("the", 1234.5), ("tax", 4.25)]),
        ("word;rate\nthe;1.234,5\ntax;4,250\n", [("the", 1234.5), ("tax", 4.25)]),
        ("9\n@@bob<>@ann<>1 2 3\n", [("@bob", "@ann", 1, 2, 3, 9)]),
        ("     12 \n      3 of the people\n      2 1984\n", [(12, None), (3, "of the people"), (2, "1984")]),
        ("      3 red\ttape\n      2 hot\ttea\n", [(3, "red", "tape"), (2, "hot", "tea")]),
        ('"word" "f"\n"1" "red tape" 5\n"2" "tea" 6\n', [(1, "red tape", 5), (2, "tea", 6)]),
        ('"word", "f"\n"red, tape", 5\n"tea", 6\n', [("red, tape", 5), ("tea", 6)]),
        ('"the"\t5\n"of"\t3\n', [("the", 5), ("of", 3)]),
        ("My list,\n,\nthe,5\nof,3\n", [("the", 5), ("of", 3)]),
        ("Wort\tAnzahl\nder\t12.000\nund\t7\n", [("der", 12000), ("und", 7)]),
        ('#Word Types: 2,,\n#Word Tokens: 90,,\n1,5,","\n2,3,of\n', [(",", 5, 90), ("of", 3, 90)]),
        ("new york 40\nthe 30\n", [("new york", 40), ("the", 30)]),
        ("40 new york\n30 the\n", [(40, "new york"), (30, "the")]),
        ('text,title\n",\na\n",x\nb,"\n,"\n', [(",\na\n", "x"), ("b", "\n,")]),
        ("doc,tokens\na,50\n", [("a", 50)]),
        ('id,text,note\n1,"a, b",\n2,c,ok\n', [(1, "a, b", None), (2, "c", "ok")]),
        ("0,1\nthe,5\nof,3\n", [("the", 5), ("of", 3)]),
        ("word,1990,2000\nthe,5,6\nof,3,4\n", [("the", 5, 6), ("of", 3, 4)]),
        ("Types,2\nTokens,8\n\nWort,Anzahl\nder,5\ndie,3\nund,2\n", [("der", 5), ("die", 3), ("und", 2)]),
        ("word,f\nthe,5,\nof,3,\n", [("the", 5), ("of", 3)]),
        ("word,f\r\r\nthe,5\r\r\nof,3\r\r\n", [("the", 5), ("of", 3)]),
        ("word,f\nx^2,5\n", [("x^2", 5)]),
        ('word,f\n"the,5\nof,3\nsaid",2\n', [('"the', 5), ("of", 3), ('said"', 2)]),
        ('a,b\n",x\nof,y\n",z\n', [('"', "x"), ("of", "y"), ('"', "z")]),
        ('id,text\n1,5" nails\n2,"a,\nb"\n', [(1, '5" nails'), (2, "a,\nb")]),
        ('text\n"Tea, please."\n\nNo milk\n', [("Tea, please.",), ("No milk",)]),
        ("text\nTea, please.\nNo, thanks.\n", [("Tea, please.",), ("No, thanks.",)]),
    ],
)
def test_more_ways_of_saving(read, text, rows):
    assert read(text).rows() == rows


def test_what_may_be_a_header_is_asked_about(read):
    text = (CASES / "no_header.csv").read_text()
    with pytest.raises(ValueError, match=r"line 1 may be the header or a row.*header=False"):
        read(text)
    assert read(text, header=False).to_dict(as_series=False)["w1"] == ["red", "red", "strong", "red"]
    assert read(text, header=True).columns == ["red", "tape"]
    assert read(text, columns=[None, "noun"]).to_dict(as_series=False) == {"noun": ["tape", "wine", "tea", "tape"]}
    with pytest.raises(ValueError, match="header=2"):
        read("Liste,heute\nWort,Anzahl\nder,5\ndie,3\n")
    assert read("Liste,heute\nWort,Anzahl\nder,5\ndie,3\n", header=2).columns == ["Wort", "Anzahl"]


def test_arguments_overrule(read):
    assert read("a,b:2\nc,d:1\n", separator=":").rows() == [("a,b", 2), ("c,d", 1)]
    assert read("Wort,Anzahl\nder,5\n", columns=["token", "count"]).to_dicts() == [{"token": "der", "count": 5}]
    for name, value in [("separator", "::"), ("header", 0), ("header", 9), ("columns", "ab"), ("columns", ["a"])]:
        with pytest.raises(ValueError, match=name):
            read("a,1\n", **{name: value})


def test_a_table_says_how_it_was_read_and_where_its_rows_are(tmp_path):
    (tmp_path / "a.csv").write_text('My list\n\nword;f\nTotal;30\n"a\nb";10\n\nc;20\n')
    (tmp_path / "b.csv").write_text("word;f\nd;1\n")
    for lazily in (False, True):
        table = open_table(tmp_path, lazily=lazily)
        assert table.parts == (2, 1)
        assert [Path(table.locate(row)).name for row in range(3)] == ["a.csv, line 5", "a.csv, line 8", "b.csv, line 2"]
    assert open_table(tmp_path / "a.csv").reading == (
        "semicolon-separated, header on line 3, 1 title line skipped, total on line 4 left out"
    )


texts = st.text('ab ,;\t\n"', max_size=12).map(lambda text: f"{text}x".strip(" "))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(rows=st.lists(st.tuples(texts, texts), min_size=1, max_size=5), separator=st.sampled_from(",;"))
def test_valid_csv_is_read(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "texts.csv"
    path.write_bytes(as_csv([("text", "title"), *rows], delimiter=separator).encode())
    assert lexsig.read_counts(path).rows() == rows


@pytest.mark.parametrize("separator", ",\t")
def test_texts_of_any_length(read, monkeypatch, separator):
    monkeypatch.setattr(records, "BLOCK_CHARACTERS", 50_000)
    rows = [(number, 'He said, "yes, tea".\n' * lines, "x") for number, lines in enumerate([9_000, 2, 4_000])]
    assert read(as_csv([("id", "review", "label"), *rows], delimiter=separator)).rows() == rows


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("line", ["", "a,1", "a,1,2.5,3", "a,1.5,2", "a,,", '",2,1', 'a,"1",', " a , 1,2", "007,7,NA"])
def test_the_short_cut_changes_nothing(tmp_path, monkeypatch, separator, line):
    generator = random.Random(0)
    lines = [f"w{number},{number},{generator.random()}" for number in range(300)]
    path = tmp_path / "counts.csv"
    path.write_text("\n".join(["word,f,score", *lines, line, lines[1]]).replace(",", separator))

    def outcome(least_bytes):
        monkeypatch.setattr(regular, "LEAST_BYTES", least_bytes)
        try:
            table = lexsig.read_counts(path)
        except ValueError as error:
            return str(error)
        return table.schema, table.rows()

    assert outcome(0) == outcome(10**9)


@pytest.mark.parametrize(("suffix", "module"), [("xz", lzma), ("bz2", bz2)])
def test_compressed(tmp_path, suffix, module):
    path = tmp_path / f"texts.jsonl.{suffix}"
    path.write_bytes(module.compress((CASES / "texts.jsonl").read_bytes()))
    assert_frame_equal(lexsig.read_counts(path), lexsig.scan_counts(CASES / "texts.jsonl").collect())
    path.write_bytes(b"no archive at all")
    with pytest.raises(ValueError, match="is not a whole"):
        lexsig.read_counts(path)


def test_json(read):
    rows = [{"text": "é", "n": None}, {"text": "b", "n": 2}]
    assert read('\ufeff{"text": "\\u00e9"}\r\n\r\n{"text": "b", "n": 2}', "a.txt").to_dicts() == rows
    assert read('[\n {"text": "é"},\n {"text": "b", "n": 2}\n]', "a.json").to_dicts() == rows
    with pytest.raises(ValueError, match=r"a\.jsonl: this is not JSON Lines"):
        read('{"text": "a"}\n{"text": \n', "a.jsonl")


def test_a_workbook_is_read_by_the_same_rules(tmp_path):
    book = openpyxl.Workbook()
    rows = [("007", 40, 1 / 3), (1984, 4, 1e-300), ("a,\nb", 9, 1.234)]
    for row in [["My list"], [], ["word", "f", "score"], *rows, ["Total", 53]]:
        book.active.append([None, *row])
    book.create_sheet("cover", 0).append(["Exported today"])
    book.save(tmp_path / "a.xlsx")
    table = open_table(tmp_path / "a.xlsx")
    assert table.rows.collect().rows() == [(str(word), f, score) for word, f, score in rows]
    assert table.reading.startswith("sheet 'Sheet' of 2, header on line 3")
    (tmp_path / "b.xlsx").write_text("no workbook")
    with pytest.raises(ValueError, match="cannot be read as a workbook"):
        lexsig.read_counts(tmp_path / "b.xlsx")


def test_errors_go_to_the_decoder(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"word,f\ncaf\xe9,1\n")
    assert lexsig.read_counts(tmp_path / "a.csv", errors="replace").equals(pl.DataFrame({"word": "caf\ufffd", "f": 1}))
