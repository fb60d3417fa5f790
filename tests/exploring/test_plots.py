import io
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from matplotlib import pyplot
from matplotlib.text import Text

import lexsig

WORDS = ["$5^ or $6_", "_x_", "never", "plain"]
COUNTS = {"token": WORDS, "k1": [90, 60, 0, 50], "n1": [1000] * 4, "k2": [0, 10, 40, 50], "n2": [1000] * 4}


@pytest.fixture(params=["pandas", "polars", "lazy"])
def frame(request):
    table = pl.DataFrame(COUNTS)
    return {"pandas": table.to_pandas(), "polars": table, "lazy": table.lazy()}[request.param]


def drawn(ax, texts):
    ax.figure.canvas.draw()  # the first word would fail here if it were read as mathematics
    return [text.get_text() for text in texts]


def marked(ax, marker):
    return [y for line in ax.lines if line.get_marker() == marker for y in line.get_ydata()]


@pytest.mark.parametrize("estimate", ["odds_ratio", "log_ratio"])
def test_forest_marks_infinite_bounds(frame, estimate):
    ax = lexsig.plot.forest(frame, estimate)
    assert drawn(ax, ax.get_yticklabels()) == [WORDS[0], "_x_", "plain", "never"]
    assert (marked(ax, ">"), marked(ax, "<")) == ([0], [3]) and np.isfinite(ax.get_xlim()).all()


def test_forest_draws_the_exact_bounds(frame):
    (segment,) = lexsig.plot.forest(frame, "proportion", top=1, alpha=0.01).collections[0].get_segments()
    bounds = [bound(90, 1000, alpha=0.01) for bound in (lexsig.clopper_lower, lexsig.clopper_upper)]
    assert segment[:, 0].tolist() == bounds


def test_forest_of_given_columns(frame):
    _, ax = pyplot.subplots()
    assert lexsig.plot.forest(frame, "k1", "k2", "n1", sort=False, ax=ax) is ax
    assert [segment[0, 0] for segment in ax.collections[0].get_segments()] == COUNTS["k2"]
    with pytest.raises(ValueError, match="lower= and upper="):
        lexsig.plot.forest(frame, "k1")


def test_ranks(frame):
    ax = lexsig.plot.ranks(frame, top=2, alphas=[0.1, 1e-3])
    assert drawn(ax, ax.texts) == [WORDS[0], WORDS[0], "_x_", "_x_"]


def test_keywords_names_only_those_that_differ(frame):
    ax = lexsig.plot.keywords(frame)
    assert sorted(drawn(ax, ax.texts)) == sorted(WORDS[:3])


def test_curves_show_column_names_as_typed():
    ax = lexsig.plot.precision_recall(pl.DataFrame({"_$a^$": [2, 1], "y": [1, 0]}), "_$a^$", "y")
    assert drawn(ax, ax.get_legend().get_texts()) == ["_$a^$ (1.000)", "chance (0.500)"]


def test_null_distribution_of_a_table():
    table = [[5, 1, 0], [2, 6, 3]]
    ax = lexsig.plot.null_distribution(table)
    assert ax.lines[-1].get_xdata()[0] == pytest.approx(lexsig.table_test(table).stat)


@pytest.mark.parametrize(
    "plot",
    [
        lexsig.plot.forest,
        lexsig.plot.ranks,
        lexsig.plot.keywords,
        lambda table: lexsig.plot.phrases(table, "k1"),
        lambda table: lexsig.plot.across_groups(table, "n1"),
        lambda table: lexsig.plot.forest(table, by="n1"),
    ],
)
def test_an_empty_frame_gives_empty_axes(plot):
    ax = plot(pl.DataFrame(COUNTS).clear())
    assert drawn(ax, ax.texts) == []


RANKED = pl.DataFrame(
    {
        "w1": ["al", "red", "of"],
        "w2": ["qaida", "tape", "the"],
        **{"f": [50, 17, 900], "f1": [51, 40, 40_000], "f2": [51, 20, 20_000], "N": 10**6, "family": 10**9},
        **{"design_effect": [4.0, 1.0, 2.0], "odds_lower": [700.0, 9000.0, 0.8], "significant": [True, True, False]},
    }
)


def starts(ax):
    return [segment[0, 0] for segment in ax.collections[0].get_segments()]


@pytest.fixture(autouse=True)
def closed():
    yield
    pyplot.close("all")


def test_forest_keeps_a_ranked_tables_bounds_and_order():
    ax = lexsig.plot.forest(RANKED.to_pandas())
    assert drawn(ax, ax.get_yticklabels()) == ["al qaida", "red tape", "of the"]
    assert starts(ax) == RANKED["odds_lower"].to_list()
    assert drawn(ax, ax.texts) == ["f", "50", "17", "900"]
    first, second, third = map(tuple, ax.collections[0].get_colors())
    assert first == second != third


def test_forest_computes_missing_bounds_as_the_workflow_would():
    table = RANKED.drop("odds_lower")
    ax = lexsig.plot.forest(table)
    assert starts(ax) == table.assoc.odds_lower(design_effect="design_effect")["odds_lower"].to_list()
    assert table.assoc.odds_upper()["odds_upper"].max() > 1e16 and ax.get_xlim()[1] < 1e11


@pytest.mark.parametrize("level", [{}, {"alpha": 0.01}, {"family": 7}])
def test_forest_follows_the_accessors_level(level):
    table = RANKED.drop("odds_lower", "significant")
    assert starts(lexsig.plot.forest(table, sort=False, **level)) == list(table.assoc.odds_lower(**level)["odds_lower"])


def test_keywords_trusts_a_ranked_tables_verdict():
    table = pl.DataFrame(COUNTS).with_columns(log_ratio_lower=pl.Series([-1.0, 0.5, -9.0, -2.0]))
    ax = lexsig.plot.keywords(table.with_columns(significant=pl.col("log_ratio_lower") > 0))
    assert drawn(ax, ax.texts) == ["_x_"]


def test_keywords_names_do_not_collide():
    words = lexsig.datasets.state_of_the_union_words().with_columns(recent=pl.col("year") >= 1961)
    ax = lexsig.plot.keywords(lexsig.count_keywords(words, "recent", True, min_count=20))
    assert len(drawn(ax, ax.texts)) == 24
    boxes = [Text.get_window_extent(text) for text in ax.texts]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


BY_DECADE = pl.DataFrame(
    {
        "decade": [2000, 2000, 1990, 1990],
        **{"node": "tea", "collocate": ["green", "cup", "cup", "green"], "f": [9, 5, 7, 1]},
        **{"odds_lower": [30.0, 4.0, 8.0, 0.1], "significant": [True, True, True, False]},
    }
)


def test_forest_has_a_panel_for_each_group():
    panels = lexsig.plot.forest(BY_DECADE, by="decade", top=1).figure.axes
    assert [(ax.get_title("left"), *drawn(ax, ax.get_yticklabels())) for ax in panels] == [
        ("1990", "cup"),
        ("2000", "green"),
    ]


def test_across_groups_puts_each_row_at_its_group_and_word():
    ax = lexsig.plot.across_groups(BY_DECADE, "decade")
    assert drawn(ax, ax.get_xticklabels() + ax.get_yticklabels()) == ["1990", "2000", "cup", "green"]
    rings, dots = ax.collections[:2]
    assert rings.get_offsets().tolist() == [[0, 1]]
    assert dots.get_offsets().tolist() == [[1, 1], [1, 0], [0, 0]] and dots.get_array().tolist() == [30, 4, 8]


def test_dispersion_orders_the_documents():
    texts = pl.DataFrame({"text": ["a b a", "c c c a b"], "year": [2000, 1990]})
    ax = lexsig.plot.dispersion(texts, ["a b", "c"], by="year")
    assert starts(ax) == [3.5, 5.5]
    assert drawn(ax, ax.texts) == ["f", "2", "3", "docs", "2", "1"]


@pytest.mark.parametrize(
    "plot",
    [
        lexsig.plot.forest,
        lexsig.plot.keywords,
        lexsig.plot.ranks,
        lambda table: lexsig.plot.phrases(table, "k1"),
        lambda table: lexsig.plot.across_groups(table, "group"),
        lambda table: lexsig.plot.dispersion(table, table["token"].to_list(), by="group"),
    ],
)
def test_control_characters_are_drawn_as_text(plot):
    table = pl.DataFrame(COUNTS).with_columns(token=pl.Series(["\ufeff", "a\x1b$^$", "\n", "b"]), group=pl.lit("\x1b"))
    svg = io.StringIO()
    with pyplot.rc_context({"svg.fonttype": "none"}):
        plot(table.with_columns(doc=0)).figure.savefig(svg, format="svg")
    text = "".join(ElementTree.fromstring(svg.getvalue()).itertext())
    assert r"\ufeff" in text and r"a\x1b$^$" in text
