import json

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import lexsig
from lexsig import datasets

TEXT = "Red tape is bad. We cut red tape. We drink strong tea. We like red wine and strong tea.\n"
TREE = "1\tWe\twe\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\tpaid\tpay\tVERB\t_\t_\t0\troot\t_\t_\n"
TREE += "3\ttaxes\ttax\tNOUN\t_\t_\t2\tobj\t_\t_\n\n"


@pytest.fixture
def texts(save):
    save("texts/a.txt", TEXT * 3)
    save("texts/b.txt", TEXT + "Powerful cars are red. Strong cars are not.")


def test_the_demo_finds_fixed_terms_where_g2_finds_grammar(run):
    assert ["al", "qaida"] in [row[:2] for row in run("collocations --demo").rows]
    assert run("collocations --demo --unit token").rows[1][:2] == ["al", "qaida"]
    assert run("collocations --demo -m g2 --top 1").rows[1][:2] == ["of", "the"]


def test_collocations_are_the_librarys_over_the_family(run, texts):
    run("collocations texts -o out.parquet --min-count 2")
    expected = lexsig.count_bigrams("texts", min_count=2).assoc.odds_lower(family="family")
    table = pl.read_parquet("out.parquet")
    assert_frame_equal(table.drop("significant"), expected, check_row_order=False)
    assert table.filter("significant")["odds_lower"].is_sorted(descending=True)
    options = json.loads(pl.read_parquet_metadata("out.parquet")["lexsig"])["options"]
    assert (
        options.items() >= {"alpha": 0.05, "family": expected["family"][0], "min_count": 2, "input": ["texts"]}.items()
    )


@pytest.mark.parametrize("name", ["pairs.parquet", "texts/pairs.parquet", "pairs.tsv", "pairs.csv"])
@pytest.mark.parametrize("options", ["", "--node RED --left 1"])
def test_counting_first_changes_nothing(run, texts, name, options):
    direct = run(f"collocations texts {options}").rows
    run(f"count texts {options} -o {name}")
    assert run(f"collocations {name}").rows == direct
    assert run("collocations texts --top 1").rows[0][:2] == ["w1", "w2"]


def test_verb_object_pairs(run, save):
    save("tree.conllu", TREE * 2)
    assert run("collocations tree.conllu --relation obj --head-pos VERB").rows[1][:3] == ["pay", "tax", "2"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Verb;Noun;Freq\npay;tax;2\ncut;cost;1\n", ""),
        ("V,N\npay,tax\ncut,cost\npay,tax\n", ""),
        ("voice,a,b,hits\nx,pay,tax,2\nx,cut,cost,1\n", "--first A --second b --count hits"),
        ("a,b,year\npay,tax,1990\npay,tax,1991\ncut,cost,1990\n", "--count none"),
        ("a,b,j,l,r\npay,tax,2,2,2\ncut,cost,1,1,1\n", "--f j --f1 l --f2 r --N 3"),
    ],
)
def test_users_own_columns(run, save, text, options):
    save("t.csv", text)
    result = run(f"collocations t.csv {options}")
    assert result.rows[1][:5] == ["pay", "tax", "2", "2", "2"]
    assert "a family of 4\n" in result.out


def test_a_cut_table_keeps_its_margins_and_a_safe_family(run, texts):
    whole = lexsig.count_bigrams("texts")
    lexsig.write_counts(whole.drop("family").filter(pl.col("f") > 1), "cut.tsv")
    assert "the table is cut" in run("collocations cut.tsv -o out.parquet").err
    both = pl.read_parquet("out.parquet").join(whole.assoc.odds_lower(family="family"), on=["w1", "w2"])
    assert both["f1"].equals(both["f1_right"])
    assert (both["odds_lower"] <= both["odds_lower_right"]).all()
    assert "a family of 7\n" in run("collocations cut.tsv --family 7").out


def test_collexemes(run, save):
    save("go.tsv", "WORD\tCXN\tCORP\nsee\t12\t500\nget\t8\t900\n")
    run("collocations go.tsv --f cxn --f1 sum --f2 corp --N 1,000,000 -m collostruction -o out.tsv")
    expected = lexsig.collostruction(f=12, f1=20, f2=500, N=10**6)
    assert lexsig.read_counts("out.tsv").row(0) == ("see", 12, 500, expected, True)


def test_a_test_ranks_attraction_first_and_shows_tiny_p(run, save):
    save("t.csv", "w,n11,n12,n21,n22\nshuns,0,9000,9000,0\nmeets,2,1,1,2\nloves,5000,0,0,5000\n")
    rows = run("collocations t.csv -m fisher").rows
    assert [row[0] for row in rows[1:]] == ["loves", "meets", "shuns"]
    assert rows[1][-1] == "1.26e-3008"  # 2 / C(10000, 5000)


def test_words_are_not_acted_on(run, save):
    save("t.csv", 'w1,w2,count\n"[bold]:smile:","\x1b[31mred\n\u202e",3\n')
    assert run("collocations t.csv").rows[1][:2] == ["[bold]:smile:", r"\x1b[31mred\n\u202e"]


def test_keywords_of_two_lists(run, save):
    save("a.txt", '#Word Types: 2\n#Word Tokens: 90\n1\t60\t"\t\n2\t30\tthe\t\n')
    save("b.csv", "Word;Frequency\nthe;70\nwar;5\n")
    run("keywords a.txt b.csv -o out.tsv")
    expected = lexsig.log_ratio_lower(k1=60, n1=90, k2=0, n2=75, family=3)
    assert lexsig.read_counts("out.tsv").row(0) == ('"', 60, 90, 0, 75, 3, expected, True)


def test_a_treebanks_lemmas_against_a_list(run, save):
    save("tree.conllu", TREE)
    save("list.csv", "Word,hits\nPay,4\npay,1\n")
    rows = run("keywords tree.conllu list.csv --token lemma --count hits").rows
    assert ["pay", "1", "5"] in [row[:3] for row in rows]


def test_a_cut_list_keeps_its_total_and_invents_no_zero(run, texts):
    run("count texts --words --min-count 9 -o cut.tsv")
    run("keywords texts/b.txt cut.tsv -o out.tsv")
    table = lexsig.read_counts("out.tsv")
    assert table["n2"][0] == lexsig.count_words("texts")["count"].sum()
    assert table.filter(token="wine").select("k1", "k2").row(0) == (1, None)


def test_keywords_show_the_document_test(run, save):
    for number in range(8):
        save(f"new/{number}.txt", "tax cut now " * 9 + "zebra " * 200 * (number == 0))
        save(f"old/{number}.txt", "war cut now " * 9)
    header, *rows = run("keywords new old --unit token").rows
    assert header[-1] == "document_test_adjusted_p"
    assert [(row[0], float(row[-1]) < 0.05) for row in rows[:2]] == [("zebra", False), ("tax", True)]
    assert "document_test" not in run("keywords new/0.txt old/0.txt").out


@pytest.mark.parametrize(("side", "word", "context"), [("before", "w2", "w1"), ("after", "w1", "w2")])
def test_compare_is_the_librarys(run, side, word, context):
    result = run(f"compare Came went --demo --context {side} -o out.parquet")
    counts = datasets.state_of_the_union()
    test = counts.assoc.context_test([("came", "went")], word, context)
    assert f"statistic {test['stat'].item():.5g}, p = {test['p'].item():.3g}" in result.err
    expected = counts.assoc.contrast("came", "went", word, context).assoc.exact_g2()
    assert_frame_equal(pl.read_parquet("out.parquet", columns=expected.columns), expected, check_row_order=False)


def test_other_peoples_files(run, outside):
    treebank = run("collocations --relation obj --head-pos VERB", outside / "conllu/en_ewt-ud-dev.conllu")
    assert treebank.rows[1][5] == "1209"
    lists = sorted((outside / "antconc").iterdir())
    assert run("keywords", *lists).out.startswith("1,236,723 words against 759,930")
    assert run("collocations --first V1 --second V2", outside / "tables/causInto.tsv").rows[1][5] == "1426"
    assert "a family of 12,278,016" in run("collocations", outside / "nsp/kennedy.cnt").out


@pytest.mark.parametrize("tags", [["checked"] * 3, ["V", "N", "V"]])
def test_a_column_of_tags_does_not_make_a_word_list_a_table_of_pairs(run, save, tags):
    rows = ["see,120,1320,57000,6000000", "fetch,9,1320,240,6000000", "say,3,1320,91000,6000000"]
    save("plain.csv", "\n".join(["word,f,f1,f2,N", *rows]))
    save("tagged.csv", "\n".join(["word,f,f1,f2,N,tag", *map(",".join, zip(rows, tags, strict=True))]))
    plain, tagged = (run(f"collocations {name}.csv") for name in ("plain", "tagged"))
    assert "these 3 rows" in tagged.out
    assert [row[-1] for row in tagged.rows] == [row[-1] for row in plain.rows]


@pytest.mark.parametrize(("names", "options"), [("node,collocate", ""), ("a,b", "--first a --second b")])
def test_the_cut_pairs_of_one_node_keep_their_family(run, save, names, options):
    save("tea.csv", f"{names},f,f1,f2,N\ntea,green,20,500,90,100000\ntea,cup,30,500,200,100000\n")
    assert "a family of at most 99,712" in run(f"collocations tea.csv {options}").out
