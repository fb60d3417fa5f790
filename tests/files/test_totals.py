"""A row of totals is left out, or asked about; a word never is."""

from pathlib import Path

import pandas as pd
import pytest

import lexsig

CASES = Path(__file__).parents[1] / "cases"
LONG = "".join(f"word{number},{1200 // number}\n" for number in range(1, 11))  # sums to 3514


@pytest.mark.parametrize("name", ["total_lower.csv", "total_top.csv"])
def test_cases(read, name):
    text = (CASES / name).read_text()
    for separator in ",;\t":
        assert read(text.replace(",", separator))["count"].to_list() == [40, 4, 9]


@pytest.mark.parametrize("label", ["total", "Insgesamt", "Итого", "合計", "Total général", "All", ""])
def test_a_total_in_any_language(read, label):
    assert read(f"word,n\ntax,40\nwar,4\ntea,9\n{label},53\n")["n"].sum() == 53
    assert read(f'word,Anzahl\n{label},"3,514"\n{LONG}')["Anzahl"].sum() == 3514


def test_a_gap_is_witness_enough(read):
    assert len(read("a,b,f\nred,tape,40\nred,wine,4\nhot,tea,9\nKopā,,53\n")) == 3


def test_a_label_does_not_turn_ranks_into_words(read):
    table = read("rank,word,f\n1,tax,40\n2,tea,9\n3,war,4\nTotal,,53\n")
    assert table.rows() == [(1, "tax", 40), (2, "tea", 9), (3, "war", 4)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"word,f\n{LONG}Kopā,3514\n", "line 12 .* is the sum of the other rows"),
        ("word,f\ntax,40\ntea,9\nwar,4\nKopā,53\n", "line 5 .* is the sum of the other rows"),
        (f"word,f\n{LONG}Total,90000\n", "the total of more rows"),
        ((CASES / "total_pivot.csv").read_text(), "line 4 and 2 more are subtotals"),
        ("Row Labels,f\nred,44\ntape,40\nwine,4\nhot,9\ntea,9\nGrand Total,53\n", "must hold subtotals"),
    ],
)
def test_what_may_be_a_total_is_asked_about(read, text, message):
    with pytest.raises(lexsig.CountError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "word,f\nthe,100\nof,60\ntax,40\n",
        "word,f\nthe,10\nof,5\na,3\nb,2\n",
        "word,f\na,20\nb,30\nthe,50\n",
        f"word,f\n{LONG}total,7\n",
        f"word,f\nall,1300\n{LONG}",
        "w1,w2,f,note\nred,tape,40,ok\nred,wine,4,ok\nhot,tea,44,\n",
        ",verb,noun\n0,pay,tax\n1,pay,fee\n2,cut,cost\n3,sum,total\n",
    ],
)
def test_a_word_is_kept(read, text):
    assert len(read(text)) == text.count("\n") - 1


@pytest.mark.parametrize("name", ["All", "Kopā"])
def test_a_crosstabs_margins_are_no_counts(name):
    words, contexts = pd.Series(list("aaaaabbbbbccab")), pd.Series(list("xxxxyyyyzzzxzy"))
    with_margins = pd.crosstab(words, contexts, margins=True, margins_name=name)
    assert lexsig.table_test(with_margins) == lexsig.table_test(pd.crosstab(words, contexts))
    with pytest.raises(lexsig.CountError, match="sums of the others"):
        lexsig.table_test(with_margins.reset_index(drop=True).set_axis(range(4), axis=1))


def test_a_matrix_of_counts_is_whole():
    assert lexsig.table_test(pd.DataFrame([[1, 2, 3], [2, 4, 6], [3, 6, 9]])).total == 36
    assert lexsig.table_test(pd.DataFrame({"x": [5, 5], "y": [5, 5]}, index=["a", "b"])).total == 20
