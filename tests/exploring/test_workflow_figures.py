"""Each workflow draws its own rows, at its own level."""

import polars as pl
import pytest

import lexsig
from lexsig.plot.canvas import off_screen


@pytest.fixture(scope="module")
def corpus():
    return lexsig.load_corpus(lexsig.datasets.state_of_the_union_texts().filter(pl.col("year").is_between(1990, 2009)))


def figure(ranking):
    with off_screen():
        return ranking.plot()


def words(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


def starts(ax):
    return [segment[0, 0] for segment in ax.collections[0].get_segments()]


def test_another_measure_orders_the_rows_and_leaves_the_bounds(corpus):
    usual, by_g2 = (lexsig.collocations(corpus, node="tax", measures=name, alpha=0.2) for name in (None, "g2"))
    ax, bounds = figure(by_g2), dict(usual.table["collocate", "odds_lower"].rows())
    assert words(ax) == by_g2.table["collocate"].head(20).to_list()
    assert starts(ax)[:3] == [bounds[word] for word in words(ax)[:3]]


def test_counts_under_any_names():
    verbs = pl.DataFrame({"verb": ["give", "tell"], "inside": [50, 5], "all": [100, 300]})
    ranking = lexsig.collocations(verbs, f="inside", f1="sum", f2="all", N=10_000)
    assert starts(figure(ranking)) == ranking.table["odds_lower"].to_list()


def test_groups_get_panels_and_a_nodes_groups_get_columns(corpus):
    ranking = lexsig.keywords(corpus, by="decade", top=3)
    assert [word for ax in figure(ranking).figure.axes for word in words(ax)][:3] == ranking.table["token"][
        :3
    ].to_list()
    ax = figure(lexsig.collocations(corpus, node="security", by="decade"))
    assert [label.get_text() for label in ax.get_xticklabels()] == ["1990", "2000"] and "social" in words(ax)
