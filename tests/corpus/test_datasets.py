import polars as pl

from lexsig import datasets

ABOUT = ["speech", "year", "president", "party"]


def test_state_of_the_union():
    bigrams, words = datasets.state_of_the_union(), datasets.state_of_the_union_words()
    assert bigrams.columns == [*ABOUT, "w1", "w2", "count"]
    assert words.columns == [*ABOUT, "token", "count"]
    assert (words["speech"].n_unique(), words["year"].min()) == (125, 1901)
    assert 1_000_000 < words["count"].sum() < 1_020_000
    assert words.filter(pl.col("token").is_in(["applause", "laughter"]))["count"].sum() < 10
    firsts = bigrams.group_by("speech", token="w1").agg(paired=pl.sum("count"))
    assert (
        firsts.join(words, on=["speech", "token"]).filter(pl.col("paired") <= pl.col("count")).height == firsts.height
    )
