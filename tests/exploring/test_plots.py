import numpy as np
import polars as pl
import pytest
from matplotlib import pyplot

import lexsig

WORDS = ["$5^ or $6_", "_x_", "never", "plain"]
COUNTS = {"token": WORDS, "k1": [90, 60, 0, 50], "n1": [1000] * 4, "k2": [0, 10, 40, 50], "n2": [1000] * 4}


@pytest.fixture(params=["pandas", "polars", "lazy"])
def frame(request):
    table = pl.DataFrame(COUNTS)
    yield {"pandas": table.to_pandas(), "polars": table, "lazy": table.lazy()}[request.param]
    pyplot.close("all")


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


@pytest.mark.parametrize("plot", [lexsig.plot.forest, lexsig.plot.ranks, lexsig.plot.keywords])
def test_an_empty_frame_gives_empty_axes(plot):
    ax = plot(pl.DataFrame(COUNTS).clear())
    assert drawn(ax, ax.texts) == []
