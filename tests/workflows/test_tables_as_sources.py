"""Count tables as people export them: each gives the right numbers, or a refusal that says what to type."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import lexsig

pytestmark = pytest.mark.usefixtures("with_cases")


def row_of(ranking, **words):
    return ranking.table.filter(**words).row(0, named=True)


def test_a_list_that_was_cut_needs_its_size():
    with pytest.raises(lexsig.CountError, match=r"no count of 1.*size=.*whole=True"):
        lexsig.keywords("top300.csv", "top100.csv")
    with pytest.raises(lexsig.CountError, match="reference_size="):
        lexsig.keywords("top300.csv", "top100.csv", size=1_005_488)
    table = lexsig.keywords("top300.csv", "top100.csv", size=1_005_488, reference_size=1_005_488).table
    assert (table["significant"].sum(), table["k2"].null_count()) == (0, 200)
    assert lexsig.keywords("top300.csv", "top100.csv", whole=True).table["k2"].null_count() == 0


def test_relative_frequencies_give_the_sizes():
    ranking = lexsig.keywords("sketch_a.csv", "sketch_b.csv")
    tax = row_of(ranking, token="tax")
    assert (tax["n1"], tax["n2"], tax["k2"], tax["log_ratio_lower"]) == (10**6, 10**7, None, None)
    assert not ranking.table["significant"].any()


def test_a_stated_total_is_used():
    lists = lexsig.read_counts("antconc_cut.txt"), lexsig.read_counts("whole.csv")
    for table in (lexsig.compare_lists(*lists), lexsig.keywords(*lists).table):
        assert table.filter(token="the").select("k1", "n1", "k2", "n2").row(0) == (6000, 100_000, 6000, 100_000)


def test_compare_refuses_a_cut_table_with_no_margins():
    with pytest.raises(lexsig.CountError, match="was cut"):
        lexsig.compare("gova", "govb", "same_word_cut5.csv")
    ranking = lexsig.compare("gova", "govb", "same_word_whole.csv")
    assert ranking.options["whole_table"]["p"] == pytest.approx(0.16, abs=0.03)
    assert not ranking.table["significant"].any()


def test_a_word_list_supplies_a_cut_tables_margins():
    pairs = pl.DataFrame({"w1": [f"a{number}" for number in range(40)], "w2": "b", "count": 5})
    words = pl.DataFrame({"word": [*pairs["w1"], "b", "rare"], "freq": [9] * 40 + [700, 1]})
    with pytest.raises(lexsig.CountError, match="margins="):
        lexsig.collocations(pairs)
    for size, total in ((None, 1061), (50_000, 50_000)):
        table = lexsig.collocations(pairs, margins=words, size=size).table
        assert table.select("f", "f1", "f2", "N").unique().rows() == [(5, 9, 700, total)]
    with pytest.raises(lexsig.CountError, match="lacks 'a0'"):
        lexsig.collocations(pairs, margins=words[1:])


def test_row_numbers_are_no_counts():
    Path("r.csv").write_text('"","verb","noun"\n"1","pay","tax"\n"2","pay","tax"\n"3","cut","cost"\n')
    for name, expected in (("pandas_index.csv", (3, 6)), ("r.csv", (2, 3))):
        row = row_of(lexsig.collocations(name), verb="pay")
        assert (row["f"], row["N"]) == expected


def test_lists_from_uniq():
    assert lexsig.keywords("uniq_a.txt", "uniq_b.txt").table["token"][0] == "tax"


def test_totals_are_not_data():
    for name in ("total_lower.csv", "total_top.csv"):
        assert row_of(lexsig.collocations(name), w1="red", w2="tape")["N"] == 53
    with pytest.raises(lexsig.CountError, match="subtotals"):
        lexsig.collocations("total_pivot.csv")


def test_a_blank_count_is_asked_for():
    with pytest.raises(lexsig.CountError, match=r"blank_count\.csv, line 2 has no count"):
        lexsig.keywords("blank_count.csv", "list.csv")


def test_a_repeated_pair_is_summed_where_that_is_right(run, save):
    with pytest.raises(lexsig.CountError, match="'red' 'tape' has several rows"):
        lexsig.collocations("repeated_pair.csv")
    save("texts/a.txt", "Red tape. Red wine. Strong tea.")
    save("texts/b.txt", "Red tape. Weak tea.")
    run("count texts/a.txt -o a.tsv")
    run("count texts/b.txt -o b.tsv")
    assert_frame_equal(lexsig.collocations(["a.tsv", "b.tsv"]).table, lexsig.collocations("texts").table.drop("docs"))


def test_rows_that_differ_in_a_tag_or_a_group_are_kept_apart():
    tagged = pl.DataFrame({"w1": "red", "w2": "tape", "pos": ["N", "V"], "f": [9, 1], "f1": 20, "f2": [10, 4], "N": 99})
    assert lexsig.collocations(tagged).table["pos"].to_list() == ["N", "V"]
    grouped = tagged.drop("pos").with_columns(decade=pl.Series([1980, 1990]), N=pl.Series([99, 80]))
    assert lexsig.collocations(grouped).table["decade"].to_list() == [1980, 1990]


def test_words_stay_words_and_remarks_are_no_counts():
    assert sorted(lexsig.collocations("sections.csv").table["section"]) == ["1.1", "1.10", "2.5"]
    assert lexsig.collocations("pairs_country.csv").table["N"][0] == 2
    with pytest.raises(ValueError, match=r"55\.125"):
        lexsig.keywords("per_million.csv", "list.csv")


def test_common_exports():
    assert row_of(lexsig.collocations("one_column.tsv"), w1="red", w2="tape")["f1"] == 65
    assert row_of(lexsig.keywords("ranked_list.txt", "list.csv"), token="the")["n1"] == 810


def test_counters_and_value_counts_are_tables():
    words, pairs = ["tax", "tax", "cut"], [("red", "tape"), ("red", "tape"), ("red", "wine")]
    for counted in (
        Counter(words),
        pd.Series(words).value_counts(),
        pd.Series(words, name="w").value_counts().to_frame(),
    ):
        assert row_of(lexsig.keywords(counted, "list.csv").report, token="tax")["k1"] == 2
    for counted in (Counter(pairs), pd.DataFrame(pairs).value_counts()):
        assert row_of(lexsig.collocations(counted).report, w2="tape")["f"] == 2


def test_both_sides_are_spelt_by_one_rule():
    assert not lexsig.keywords("prose_dont.txt", "list_dont.csv").table["significant"].any()
    cased = pl.DataFrame({"word": ["The", "the", "tax"], "count": [300, 250, 40]})
    assert row_of(lexsig.keywords(cased, "list.csv"), token="the")["k1"] == 550
    assert row_of(lexsig.keywords(cased, "list.csv", lowercase=False), token="The")["significant"]


def test_a_table_on_standard_input():
    command = [sys.executable, "-m", "lexsig", "collocations", "-", "-o", "out.tsv"]
    subprocess.run(command, input=Path("annotated.csv").read_bytes(), check=True, capture_output=True)
    assert lexsig.read_counts("out.tsv")["N"][0] == 53


def test_a_part_is_set_against_the_rest_of_its_corpus(save):
    save("corpus/mystery/a.txt", "A body in the library")
    save("corpus/news/b.txt", "A tax rise")
    assert lexsig.keywords("corpus/mystery", "corpus").table.select("n1", "n2").row(0) == (5, 3)


@pytest.mark.parametrize(
    "line", ["collocations annotated.csv --top 1", "count annotated.csv", "keywords list.csv whole.csv"]
)
def test_the_input_is_not_written_over(run, line):
    name = line.split()[1]
    before = Path(name).read_bytes()
    assert "is the input" in run(f"{line} -o ./{name}", status=1).err
    assert Path(name).read_bytes() == before


def test_one_sided_tests_and_upper_bounds_rank_the_repelled_first():
    table = pl.DataFrame({"w": ["meets", "loves", "shuns"], "n11": [2, 50, 0], "n12": [1, 0, 90]})
    table = table.with_columns(n21="n12", n22="n11")
    for options in ({"measures": "fisher", "alternative": "less"}, {"measures": "odds_upper"}):
        ranked = lexsig.collocations(table, **options).table
        assert ranked.select("w", "significant").rows() == [("shuns", True), ("meets", False), ("loves", False)]
