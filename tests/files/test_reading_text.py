import gzip

import polars as pl
import pytest

import lexsig
from lexsig.files import records
from lexsig.files.sources import find_input

CLEAN = "verb,noun,f,size\nthe,café,1200,1382828\nnull,NA,3,1382828\n007,'s,2,1382828\n"
ROWS = [("the", "café", 1200, 1382828), ("null", "NA", 3, 1382828), ("007", "'s", 2, 1382828)]
SEMICOLONS = CLEAN.replace(",", ";")
SAVED = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "sep line": "sep=;\n" + SEMICOLONS,
    "title": "Verbs, nouns and counts\n\n" + CLEAN,
    "padded title": "Verbs,,,\n,,,\n" + CLEAN,
    "export details": "Corpus,BNC,,\nRows,3,,\n,,,\n" + CLEAN,
    "group names": "words,,counts,\n" + CLEAN,
    "comments": "# one, two, three, four\n##:: size = 3\n" + CLEAN,
    "empty rows": CLEAN.replace("null", "\n  \n,,,\nnull") + ",,,\n\n",
    "empty last column": CLEAN.replace("\n", ",\n"),
    "totals": CLEAN + "Total,,1205,\n",
    "thousands commas": CLEAN.replace("1200", '"1,200"').replace("1382828", '"1,382,828"'),
    "thousands points": SEMICOLONS.replace("1200", "1.200").replace("1382828", "1.382.828"),
    "thousands spaces": SEMICOLONS.replace("1200", "1\xa0200").replace("1382828", "1 382 828"),
    "whole floats": CLEAN.replace("1200", "1.2E+03").replace(",3,", ",3.0,"),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table(read, way):
    table = read(SAVED[way])
    assert (table.columns, table.rows()) == (["verb", "noun", "f", "size"], ROWS)


@pytest.mark.parametrize("separator", ["\t", ","])
def test_bare_quotes_are_words(read, separator):
    rows = [('"', "the", 5), ('"', '"', 4), ("#", '"his', 3), ("of", '"', 2), ('"', "'s", 1)]
    text = "".join(separator.join(map(str, row)) + "\n" for row in [("a", "b", "f"), *rows])
    assert read(text).rows() == rows


def test_quotes_that_a_spreadsheet_added_come_off(read):
    assert read('word\tf\n""""\t1\n","\t2\n"a\tb"\t3\n')["word"].to_list() == ['"', ",", "a\tb"]
    assert read('word\tf\n"so"\t1\n')["word"].to_list() == ['"so"']
    assert read('f,word\n1,"a\nb"\n2, "c, d"\n3,e\n')["word"].to_list() == ["a\nb", "c, d", "e"]


def test_an_apostrophe_is_no_guard_in_a_file_with_bare_formulas(read):
    assert read("word,f\n'-,1\n-ing,2\n")["word"].to_list() == ["'-", "-ing"]


def test_types(read):
    table = read("token;year;score;gold;f\n1990;1990;0,5;TRUE;NA\n7;2001;-1,25E-3;FALSE;\n8;2002;2;TRUE;4\n")
    assert table.rows() == [
        ("1990", 1990, 0.5, True, None),
        ("7", 2001, -0.00125, False, None),
        ("8", 2002, 2.0, True, 4),
    ]


def test_tables_without_numbers_or_without_rows(read):
    assert read("Pairs\n\nV,N\ncount,word\ntake,f\n").to_dict(as_series=False) == {
        "V": ["count", "take"],
        "N": ["word", "f"],
    }
    assert read("w1,w2,f\n").schema == {"w1": pl.String, "w2": pl.String, "f": pl.Int64}


def test_column_names_are_only_names(read):
    assert read("self,*,^a$,line\nx,1,2,3\n").to_dicts() == [{"self": "x", "*": 1, "^a$": 2, "line": 3}]


def test_row_names_from_r_and_pandas(read):
    assert read('"word"\t"f"\n"1"\t"a"\t5\n"2"\t"b"\t6\n').rows() == [(1, "a", 5), (2, "b", 6)]
    assert read(",word,f\n0,a,5\n1,b,6\n").columns == ["column_1", "word", "f"]


@pytest.mark.parametrize("text", ["word\t5\ncount\t3\n", "      5 word\n      3 count\n"])
def test_a_word_list_needs_no_header(read, text):
    assert read(text).select("token", "count").rows() == [("word", 5), ("count", 3)]


def test_the_word_total_is_kept(read):
    assert len(read("word,f\na,1\nb,2\nTotal,4\n")) == len(read("word,f\na,1\nb,2\ntotal,3\n")) == 3


def test_nsp(read):
    counts = read('@count.Ngram=2\n100\n<<>><>2 3 4 \n"<>007<>1 1 5 \n', "x.cnt")
    assert counts.columns == ["w1", "w2", "f", "f1", "f2", "N"]
    assert counts.rows() == [("<", ">", 2, 3, 4, 100), ('"', "007", 1, 1, 5, 100)]
    assert read("100\nred<>tape<>1 9.5 2 3 4 \n", "x.ll").rows() == [("red", "tape", 2, 3, 4, 100, 1, 9.5)]


def test_antconc(read):
    head = '#Word Types: 2\n#Word Tokens: {}\n#Search Hits: 0\n1\t5\t#\t\n2\t3\t"\t\n'
    assert read(head.format(8), "x.txt").to_dict(as_series=False) == {"token": ["#", '"'], "count": [5, 3]}
    assert read(head.format(90), "cut.txt")["N"].to_list() == [90, 90]
    newer = read("Type\tRank\tFreq\tRange\nthe\t1\t5\t2\n", "x.txt")
    assert newer.select("token", "count").rows() == [("the", 5)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (CLEAN + "a,b,4\n", "line 5 has 3 fields where 4"),
        (CLEAN + "a,b,4,5,6\n", "line 5 has 5 fields"),
        (CLEAN.replace(",3,", ",about 3,"), "line 3 has 'about 3' in column 'f'"),
        ("w1,N\na,5.000\nb,5.000\n", "thousands or decimals"),
        ("a,f,f\nx,1,2\n", "names the column 'f' twice"),
        ("a,1,2,3\nb,4,5,6\n", "no header"),
        ("red<>tape<>2 3 4\n", "total number of bigrams"),
        ("9\na<>b<>c<>1 1 1 1 1 1 1\n", "bigrams"),
        ("9\na<>b<>1 1 1\nc<>d<>1 1\n", "line 3"),
    ],
)
def test_bad_files_are_explained(read, text, message):
    with pytest.raises(ValueError, match=f"counts.csv: .*{message}"):
        read(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_must_be_named(tmp_path, encoding):
    path = tmp_path / "counts.csv"
    path.write_text(CLEAN, encoding=encoding)
    with pytest.raises(ValueError, match="encoding='cp1252'"):
        lexsig.read_counts(path)
    assert lexsig.read_counts(path, encoding=encoding).rows() == ROWS


def test_gzip_whole_and_cut(tmp_path):
    path = tmp_path / "counts.ds.gz"
    path.write_bytes(gzip.compress(CLEAN.encode()))
    assert lexsig.read_counts(path).rows() == ROWS
    path.write_bytes(path.read_bytes()[:-12])
    with pytest.raises(ValueError, match="not a whole gzip file"):
        lexsig.read_counts(path)


@pytest.mark.parametrize("size", [30, 31, 37, 64])
def test_blocks_do_not_show(read, monkeypatch, size):
    monkeypatch.setattr(records, "BLOCK_CHARACTERS", size)
    words = [*map(str, range(20)), "a\r\nb", "007"]
    table = read("key,f\r\n" + "".join(f'"{word}",{i}\r\n' for i, word in enumerate(words)))
    assert table.rows() == list(zip(words, range(22), strict=True))


def test_a_scan_takes_filters_and_limits(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN, encoding="utf-8")
    (tmp_path / "b.csv").write_text(SEMICOLONS, encoding="utf-8")
    scan = lexsig.scan_counts(tmp_path / "a.csv")
    assert scan.filter(pl.col("f") < 5).select("verb").head(1).collect().item() == "null"
    assert scan.head(2).filter(pl.col("f") < 5).select(pl.len()).collect().item() == 1
    assert lexsig.read_counts(tmp_path / "*.csv").rows() == ROWS * 2


@pytest.mark.parametrize(
    ("name", "rows", "column", "total"),
    [
        ("antconc/BM-MDG_wordlist.txt", 56_062, "count", 1_236_723),
        ("antconc/IAMS_wordlist.txt", 69_476, "count", 759_930),
        ("nsp/kennedy.cnt", 12_930, "f", 19_106),
        ("nsp/kennedy.f2.extended.cnt", 2_193, "N", 2_193 * 19_106),
        ("nsp/kennedy.f2.ll", 2_193, "N", 2_193 * 19_106),
        ("ucs/ucs-gold.ds.gz", 2_012, "N", 2_012 * 191_998),
        ("ucs/krenn_pp_verb.ds", 5_102, "b.TP", 566),
        ("scores/log-ratio-gold.tsv", 599, "f1", 599 * 168_329),
        ("scores/scipy_fisher_from_r.csv", 84, "pvalue", None),
        ("tables/df-zeros.tsv", 6_284, "O11", None),
        ("tables/brown_bigrams.tbl", 24_167, "O22", None),
        ("tables/BNCInChargeOf.tsv", 250, "N.in", 250 * 9_117),
        ("tables/goVerb.tsv", 752, "CXN.FREQ", None),
        ("tables/causInto.tsv", 1_426, None, None),
        ("tables/moa_encow_freqs_bom.csv", 7_354, "Freq", None),
    ],
)
def test_other_peoples_files_read_whole(outside, name, rows, column, total):
    table = lexsig.read_counts(outside / name)
    assert find_input(outside / name).format == "table"
    assert len(table) == rows
    assert sum(table.null_count().row(0)) == 0
    assert column is None or table[column].dtype.is_numeric()
    assert total is None or table[column].sum() == total
