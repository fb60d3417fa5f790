import pytest

from lexsig.core.version import __version__

FILES = {
    "text.txt": "Red tape is bad.",
    "empty.txt": "",
    "pairs.csv": "a,b,count\nred,tape,3\n",
    "years.csv": "a,b,year\nred,tape,1990\n",
    "no_total.csv": "a,b,f,f1,f2\nred,tape,3,4,5\n",
    "cut.csv": "w1,w2,f,f1,f2,N\nred,tape,3,4,5,90\nred,wine,1,4,5,90\n",
    "dirty.csv": "a,b,hits\nred,tape,3\nred,wine,many\nold,wine,4\n",
    "lists/one.txt": "the\t5\nof\t3\n",
    "cut.parquet": "PAR1",
}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("collocations", "--demo"),
        ("collocations text.txt --demo", "not both"),
        ("collocations nowhere", "no file or folder 'nowhere'"),
        ("collocations text.txt pairs.csv", "one kind"),
        ("collocations text.txt -o out.doc", ".parquet"),
        ("collocations text.txt -m odds_lowr", "did you mean 'odds_lower'"),
        ("collocations text.txt --alpha 0.95", "--alpha 0.05"),
        ("collocations text.txt -m g2 --mid-p", "--mid-p is not an option of g2"),
        ("collocations text.txt -m bayes_lower", "needs --strength"),
        ("collocations text.txt --left 2", "--left needs --node"),
        ("collocations text.txt --N 5", "--N is for tables"),
        ("collocations text.txt --relation obj", "treebank"),
        ("collocations text.txt --encoding klingon", "klingon"),
        ("collocations empty.txt", "no pairs"),
        ("collocations pairs.csv --encoding klingon", "klingon"),
        ("collocations pairs.csv --node red", "--node needs a corpus"),
        ("collocations pairs.csv --first verb", "no column 'verb' for --first"),
        ("collocations pairs.csv --min-docs 2", "--min-docs needs"),
        ("collocations years.csv", "--count"),
        ("collocations dirty.csv --first a --second b --count hits", "many"),
        ("collocations no_total.csv", "--N"),
        ("collocations lists text.txt", "is a table"),
        ("collocations cut.parquet", "Parquet"),
        ("keywords text.txt", "give a reference"),
        ("keywords text.txt empty.txt", "no words"),
        ("compare tape wine text.txt", "'wine'"),
        ("compare tape wine cut.csv", "was cut"),
        ("count cut.csv -o out.tsv", "margins already"),
        ("score cut.csv out.tsv", "-m odds_lower"),
        ("score pairs.csv out.tsv -m g2", "lexsig count"),
    ],
)
def test_bad_input_gets_one_line(run, save, line, message):
    for name, text in FILES.items():
        save(name, text)
    result = run(line, status=1)
    assert (result.out, result.err.count("\n")) == ("", 1)
    assert message in result.err


@pytest.mark.parametrize("line", ["scor", "score in.csv", "collocations --top many", "count --demo"])
def test_bad_usage_gets_one_line(run, line):
    assert run(line, status=2).err.count("\n") == 1


def test_another_encoding_is_asked_for_and_taken(run, tmp_path):
    for name, text in [("t.csv", "a,b,count\ncafé,noir,3\n"), ("t.txt", "café noir")]:
        (tmp_path / name).write_text(text, encoding="cp1252")
        assert "--encoding" in run(f"collocations {name}", status=1).err
        assert run(f"collocations {name} --encoding cp1252").rows[1][0] == "café"


def test_version_and_help(run):
    assert run("--version").out == f"lexsig {__version__}\n"
    assert "collocations" in run("").out
    for command in ("collocations", "keywords", "compare", "count", "score"):
        assert f"lexsig {command} " in run(f"{command} --help").out
