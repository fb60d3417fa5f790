import gzip
import random

import polars as pl
import pytest

import lexsig
from lexsig.corpus import reading

CONLLU = """\
# newdoc id = one
# text = We paid #taxes
1\tWe\twe\tPRON\t_\t_\t2\tnsubj\t_\t_
2\tpaid\tpay\tVERB\t_\t_\t0\troot\t_\t_
2.1\tpaid\tpay\tVERB\t_\t_\t_\t_\t_\t_
3\t#Taxes\t_\tNOUN\t_\t_\t2\tobj\t_\t_

# newdoc id = one
1-2\tDámelo\t_\t_\t_\t_\t_\t_\t_\t_
1\tDa\tdar\tVERB\t_\t_\t0\troot\t_\t_
2\t"\t"\tPUNCT\t_\t_\t1\tobj:x\t_\t_
"""
VRT = """\
<text id="one">
<s>
Cafés\tNNS\tcafé
<g/>
<\tSYM\t&lt;
</s>
<s>
#\tSYM\t#
</s>
</text>
<text>
run\tVB\trun
</text>
"""
TEXT = 'Café one. "Two" three\n\nfour'
SAMPLES = {"a.conllu": CONLLU, "a.vrt": VRT, "a.txt": TEXT}


def test_conllu(write):
    tokens = lexsig.read_corpus(write("a.conllu", CONLLU))
    assert tokens.columns == ["doc", "sentence", "token", "lemma", "pos", "head", "relation", "id"]
    assert tokens.rows() == [
        ("a.conllu#one", 0, "we", "we", "PRON", 2, "nsubj", 1),
        ("a.conllu#one", 0, "paid", "pay", "VERB", 0, "root", 2),
        ("a.conllu#one", 0, "#taxes", None, "NOUN", 2, "obj", 3),
        ("a.conllu#one#2", 1, "da", "dar", "VERB", 0, "root", 1),
        ("a.conllu#one#2", 1, '"', '"', "PUNCT", 1, "obj:x", 2),
    ]
    assert lexsig.count_dependencies("a.conllu")[:, :2].rows() == [("dar", '"'), ("pay", "#taxes")]


def test_vrt(write):
    assert lexsig.read_corpus(write("a.vrt", VRT)).rows() == [
        ("a.vrt#one", 0, "cafés", "café", "NNS"),
        ("a.vrt#one", 0, "<", "<", "SYM"),
        ("a.vrt#one", 1, "#", "#", "SYM"),
        ("a.vrt#2", 2, "run", "run", "VB"),
    ]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Run\trun\tVB", None),
        ("<!-- #vrt positional-attributes: word ref lemma pos -->\nRun\t1\trun\tVB", None),
        ("1\tRun\tVB\trun", [None, "token", "pos", "lemma"]),
    ],
)
def test_vrt_columns(write, text, columns):
    tokens = lexsig.read_corpus(write("a.vrt", text), columns=columns, lowercase=False)
    assert tokens.select("token", "lemma", "pos").rows() == [("Run", "run", "VB")]


@pytest.mark.parametrize("name", SAMPLES)
def test_however_a_file_is_saved(write, name):
    text = SAMPLES[name]
    expected = lexsig.read_corpus(write(name, text)).drop("doc")
    for other, contents, encoding in [
        (name, "\ufeff" + text.replace("\n", "\r\n"), "utf-8"),
        (name, "\n\n" + text.replace("\n", " \r").rstrip(), "utf-8"),
        (name, text.replace("é", "e\u0301"), "utf-8"),
        (name, text.encode("utf-16"), "utf-16"),
        (name, text.encode("cp1252"), "cp1252"),
        (name.upper() + ".GZ", gzip.compress(text.encode()), "utf-8"),
        ("misnamed.txt", text, "utf-8"),
    ]:
        assert lexsig.read_corpus(write(other, contents), encoding=encoding).drop("doc").equals(expected)


@pytest.mark.parametrize("name", ["a.conllu", "a.vrt"])
def test_blank_lines_split_no_annotated_sentence(write, name):
    expected = lexsig.read_corpus(write(name, SAMPLES[name]))
    assert lexsig.read_corpus(write(name, SAMPLES[name].replace("\n", "\n\n"))).equals(expected)


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("a.txt", "café".encode("cp1252"), r"a\.txt.*encoding="),
        ("a.txt", "plain".encode("utf-16-le"), "encoding="),
        ("a.txt.gz", gzip.compress(b"cut short")[:-9], "gzip"),
        ("a.conllu", CONLLU.replace("\tPUNCT", " PUNCT"), r"a\.conllu, line 11"),
        ("a.conllu", CONLLU.replace("\t2\tobj", "\tx\tobj"), "line 6"),
    ],
)
@pytest.mark.parametrize("size", [16, 2**20])
def test_bad_files_are_named(write, batch_bytes, size, name, contents, message):
    batch_bytes(size)
    with pytest.raises(ValueError, match=message):
        lexsig.read_corpus(write(name, contents))


def test_folders_and_globs(write):
    for name in ["b.txt", "sub/a[1].txt", "tree.txt", ".hidden.txt", "README.md", "photo.png"]:
        write(f"texts/{name}", "word")
    write("texts/tree.conllu", CONLLU)

    def files(paths):
        return lexsig.read_corpus(paths)["doc"].str.extract(r"([^/\\#]+)(?:#|$)").unique(maintain_order=True).to_list()

    with pytest.warns(UserWarning, match=r"photo\.png"):
        assert files("texts") == ["b.txt", "a[1].txt", "tree.conllu"]
    assert files("texts/**/*.txt") == ["b.txt", "a[1].txt", "tree.txt"]
    assert lexsig.read_corpus(["texts/sub", "texts/sub/a[1].txt"]).height == 1
    with pytest.raises(FileNotFoundError, match="nowhere"):
        files("nowhere")


def test_keywords_of_two_folders(write):
    for number in range(4):
        write(f"new/{number}.txt", "tax cut")
        write(f"old/{number}.txt", "tax war")
    folders = {"new": "new", "old": "old"}
    assert lexsig.count_keywords(folders, "group", "new").row(0) == ("cut", 4, 8, 0, 8, 3, 4, 4, 0)
    assert lexsig.document_test(folders, "group", "new")["document_test_p"][0] == pytest.approx(2 / 70)


@pytest.mark.parametrize("size", [23, 150])
@pytest.mark.parametrize("suffix", ["txt", "conllu", "vrt"])
def test_batches_change_nothing(write, monkeypatch, batch_bytes, suffix, size):
    rng = random.Random(size)
    words = ["the ", "the ", "a ", "b\n", "c", ". ", '" ', ", ", "\n\n", "U.S. "]
    for number in range(3):
        text = {"txt": "".join(rng.choices(words, k=90)), "conllu": f"{CONLLU}\n" * 2, "vrt": VRT * 2}[suffix]
        write(f"texts/{number}.{suffix}", text)
    tokens = lexsig.read_corpus("texts")
    nodes = tokens["token"].filter(tokens["token"].str.contains("[a-z]")).unique()
    counters = [lexsig.count_bigrams, lexsig.count_words, lambda given: lexsig.count_windows(given, nodes, 3, 1)]
    counters += [lexsig.count_dependencies] if suffix == "conllu" else []
    expected = [count(tokens) for count in counters]
    batch_bytes(size)
    monkeypatch.setattr(reading, "TOKENS_IN_BATCH", 7)
    corpus = lexsig.scan_corpus("texts", format=suffix.replace("txt", "text"), columns=["token", "pos", "lemma"])
    assert len(list(corpus)) > 3
    assert pl.concat(corpus).equals(tokens)
    for count, table in zip(counters, expected, strict=True):
        assert count(corpus).equals(table)


@pytest.mark.parametrize(
    ("name", "sentences", "words", "pairs"),
    [("en_ewt-ud-dev", 2001, 25147, 1209), ("zh_gsd-ud-test", 500, 12010, 749)],
)
def test_real_treebanks(outside, name, sentences, words, pairs):
    path = outside / "conllu" / f"{name}.conllu"
    tokens = lexsig.read_corpus(path)
    assert (tokens["sentence"].n_unique(), tokens.height) == (sentences, words)
    assert lexsig.count_dependencies(path, head_pos="VERB")["f"].sum() == pairs


def test_a_real_vertical_file(outside):
    tokens = lexsig.read_corpus(outside / "vrt" / "empirist.vrt")
    assert (tokens["doc"].n_unique(), tokens["sentence"].n_unique(), tokens.height) == (37, 2081, 22858)


def test_real_word_lists(outside):
    lists = (lexsig.read_counts(outside / "antconc" / f"{name}_wordlist.txt") for name in ("BM-MDG", "IAMS"))
    table = lexsig.compare_lists(*lists)
    assert (table["k1"].sum(), table["k2"].sum()) == table.select("n1", "n2").row(0) == (1236723, 759930)
