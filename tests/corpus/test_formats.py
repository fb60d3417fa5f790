"""Annotated and tagged files, folders, encodings and metadata."""

import bz2
import lzma
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig.corpus import as_corpus

CASES = Path(__file__).parent.parent / "cases"


def column(source, name="token", **options):
    return lexsig.load_corpus(source, **options).tokens()[name].to_list()


def pairs(source, **options):
    return {(first, second): f for first, second, f, *_ in lexsig.count_bigrams(source, **options).rows()}


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("word_tag.txt", [("the", "at"), ("jury", "nn")]),
        ("treetagger.txt", [("the", "DT"), ("red", "JJ")]),
        ("conll03.txt", [("new", "NNP"), ("york", "NNP")]),
        ("tokens.csv", [("red", "JJ"), ("tape", "NN")]),
        ("reordered.conllu", [("we", "PRON"), ("pay", "VERB")]),
        ("tamil.vrt", [("நாய்கள்", "NOUN"), ("குரைத்தன", "VERB")]),
    ],
)
def test_words_and_tags(name, start):
    assert lexsig.load_corpus(CASES / name).tokens().select("token", "pos").rows()[:2] == start


def test_declared_columns(write):
    assert lexsig.count_dependencies(CASES / "reordered.conllu").row(0)[:2] == ("pay", "tax")
    assert pairs(CASES / "refword.vrt") == {("koirat", "haukkuvat"): 1}
    cupt = write("a.cupt", "# global.columns = FORM XPOS PARSEME:MWE\n# text = # 1\n#\tSYM\t*\n1\tCD\t*\n\nGo\tVB\t*\n")
    assert lexsig.read_corpus(cupt).drop("doc").rows() == [(0, "#", "SYM"), (0, "1", "CD"), (1, "go", "VB")]


@pytest.mark.parametrize("format", [None, "conllu"])
def test_conll_2009(write, format):
    text = "1\tPaid\tpay\tpay\tVBD\tVBD\t_\t_\t0\t0\tROOT\tROOT\tY\tpay.01\n"
    text += "2\ttaxes\ttax\ttax\tNNS\tNNS\t_\t_\t1\t1\tOBJ\tOBJ\t_\t_\n"
    corpus = lexsig.load_corpus(write("a.conll", text), format=format)
    assert lexsig.count_dependencies(corpus, "OBJ", head_pos="VBD").row(0)[:2] == ("pay", "tax")


def test_heads_refer_to_ids(write):
    rows = [(2, "pay", 0, "root"), (5, "tax", 2, "obj"), (6, "lost", 3, "obj"), (2, "go", "_", "_")]
    text = "".join(f"{id}\t{word}\t_\t_\t_\t_\t{head}\t{relation}\t_\t_\n" for id, word, head, relation in rows)
    corpus = lexsig.load_corpus(write("a.conllu", text))
    assert (corpus.heads.tolist(), corpus.sentence_starts.tolist()) == ([0, -1, 0, 0], [0, 3, 4])


def test_the_habits_of_vertical_files():
    assert column(CASES / "lempos.vert", "lemma") == ["the-x", "clock-n", ",", "strike-v", "."]
    assert column(CASES / "unknown.vrt", "lemma")[:5] == ["the", None, None, None, "cat"]
    assert column(CASES / "entities.vrt") == ["don't", "café", "|", "&lt;", "<", "<3", "—"]
    assert "n't" in column(CASES / "curly.conllu")
    assert column(CASES / "treetagger.txt", "sentence")[:7] == [0, 0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize("size", [9, 2**16])
def test_where_no_space_follows(write, batch_bytes, size):
    batch_bytes(size)
    conllu = write("a.conllu", "1\tGo\t_\t_\t_\t_\t_\t_\t_\tA=b|SpaceAfter=No\n2\t!\t_\t_\t_\t_\t_\t_\t_\t_\n")
    for source, expected in [(conllu, [False, True]), (CASES / "lempos.vert", [True, False, True, False, True])]:
        corpus = lexsig.load_corpus(source)
        assert corpus.space_after[corpus.layer("token").codes].tolist() == expected


def test_one_layout_for_all_vertical_files(write):
    write("c/a.vrt", "<s>\nthe\tthe\tDT\nred\tred\tJJ\ntape\ttape\tNN\n</s>\n")
    write("c/b.vrt", "<s>\nwent\tgo\tVBD\n</s>\n")
    assert column("c", "lemma") == ["the", "red", "tape", "go"]
    assert "vertical text (token, lemma, pos)" in lexsig.load_corpus("c").reading


def test_tagged_text(write):
    tagged = write("a.txt", "New_York_NNP sleeps_VBZ 1/2_CD\nit_PRP does_VBZ ._. So_RB\n")
    assert lexsig.read_corpus(tagged).drop("doc").rows() == [
        *[(0, "new_york", "NNP"), (0, "sleeps", "VBZ"), (0, "1/2", "CD")],
        *[(1, "it", "PRP"), (1, "does", "VBZ"), (1, ".", "."), (2, "so", "RB")],
    ]
    assert column(write("b.txt", r"1\/2/CD and/or/CC bare"), format="tagged") == ["1/2", "and/or", "bare"]


def test_conll_2003_has_documents(write):
    text = "-DOCSTART- -X- O O\n\nEU NNP B-NP B-ORG\n# # O O\n\nacts VBZ B-VP O\n\n" * 2
    assert lexsig.read_corpus(write("a.txt", text)).rows()[1:4] == [
        ("a.txt#1", 0, "#", "#"),
        ("a.txt#1", 1, "acts", "VBZ"),
        ("a.txt#2", 2, "eu", "NNP"),
    ]


def test_numbered_sentences(write):
    file = write("a.txt", "1\tWe cut red tape\n2\tThey cut 3 taxes\n3\tRed tape hurts us\n")
    assert lexsig.read_corpus(file).filter(sentence=1)["token"].to_list() == ["they", "cut", "3", "taxes"]


def test_attributes_become_metadata(write):
    text = """<doc genre="R&amp;D" id='d'>\n<text id="a" year=1990>\nx\n</text>\n<text id="b">\ny\n</text>\n</doc>
<text id="c">\nz\n</text>\n"""
    assert lexsig.load_corpus(write("a.vrt", text)).documents.to_dict(as_series=False) == {
        "doc": ["a.vrt#a", "a.vrt#b", "a.vrt#c"],
        "genre": ["R&D", "R&D", None],
        "id": ["a", "b", "c"],
        "year": ["1990", None, None],
    }


def test_folders_compression_and_what_is_left_out(write):
    write("c/new/a.txt.xz", lzma.compress(b"red tape"))
    write("c/old/Licence.to.Kill.txt.bz2", bz2.compress(b"red wine"))
    write("c/empty.txt", "")
    write("c/photo.png", "")
    with pytest.warns(UserWarning, match=r"photo\.png"):
        corpus = lexsig.load_corpus("c")
    assert corpus.documents["folder"].to_list() == [None, "new", "old"]
    assert corpus.reading.startswith("3 texts from 3 files of plain text, 4 words; left out")
    assert lexsig.load_corpus(["c/new", "c/old"]).documents["folder"].to_list() == ["new", "old"]


def test_files_can_be_grouped_into_documents(write):
    files = [write(name, name[-5] * 2) for name in ("c/x/a.txt", "c/y/b.txt", "c/x/c.txt")]
    corpus = lexsig.load_corpus(files, doc="folder")
    assert corpus.tokens().rows() == [("x", 0, "aa"), ("x", 1, "cc"), ("y", 2, "bb")]


def test_a_file_in_another_encoding(write):
    write("c/a.txt", "café")
    write("c/b.txt", "café".encode("cp1252"))
    with pytest.raises(ValueError, match=r"1 of 2 files .*b\.txt; convert"):
        lexsig.load_corpus("c")
    assert column("c", errors="ignore") == ["café", "caf"]


@pytest.mark.parametrize(("name", "kind"), [("a.pdf", "PDF"), ("a.docx", "Word"), ("a.html", "HTML")])
def test_other_formats_are_named(write, name, kind):
    with pytest.raises(ValueError, match=kind):
        lexsig.load_corpus(write(name, "words"))


@pytest.mark.parametrize("names", [["2.txt", "1.txt"], [2, 1], ["x/2.txt", "./x/1.txt"], ["c\\x\\2", "c\\x\\1"]])
def test_metadata_is_joined_by_file_name(write, names):
    for number in (1, 2, 3):
        write(f"c/x/{number}.txt", "word")
    table = pd.DataFrame({"year": [2002, 2001], "file": names})
    table.to_csv("about.csv", index=False)
    for metadata in (table, "about.csv"):
        corpus = lexsig.load_corpus("c", metadata=metadata)
        assert corpus.documents["year"].to_list() == [2001, 2002, None]
        assert corpus.reading.endswith("metadata by `file`, which lacks 1 text")


@pytest.mark.parametrize(
    ("names", "message"),
    [(["b", "c"], "no column of metadata="), (["x/a", "x/a"], "several rows"), (["a", "b"], "no col")],
)
def test_metadata_that_does_not_fit(write, names, message):
    write("c/x/a.txt", "word")
    write("c/y/a.txt", "word")
    with pytest.raises(ValueError, match=message):
        lexsig.load_corpus("c", metadata=pl.DataFrame({"file": names, "year": [1, 2]}))


def test_a_vertical_line_without_its_token(write):
    with pytest.raises(ValueError, match=r"a\.vrt, line 2: expected 2"):
        lexsig.load_corpus(write("a.vrt", "1\tword\nstray\n"), columns=["id", "token"])


def test_files_of_tokens_are_spelt_by_the_rule(write):
    file = write("a.csv", "token,pos\nCafe\u0301,N\nDon’t,V\n")
    assert column(file) == ["café", "don't"]
    assert column(lexsig.scan_corpus(file), lowercase=False) == ["Café", "Don't"]


@pytest.mark.parametrize("bad", [b"caf\xe9", b"\xe2\x80", b"\xed\xa0\xbd", b"\xc0\xa0", b"a\0b"])
def test_the_file_that_does_not_decode_is_named_among_its_batch(write, bad):
    files = [write(f"{number}.txt", b"tea " + (bad if number == 2 else "café".encode())) for number in range(5)]
    with pytest.raises(ValueError, match=r"^1 of 5 files are not utf-8 text: 2.txt;"):
        lexsig.load_corpus(files, format="text")


@pytest.mark.parametrize("name", ["curly.conllu", "reordered.conllu", "entities.vrt", "lempos.vert", "conll03.txt"])
def test_words_are_the_same_when_their_annotation_is_not_read(name):
    whole, words = lexsig.load_corpus(CASES / name), as_corpus(CASES / name, words_only=True)
    assert list(words.layers) == ["token"] and words.reading == whole.reading
    assert words.tokens().equals(whole.tokens().select("doc", "sentence", "token"))
