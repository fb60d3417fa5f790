"""`design_effect=`, the accessor's default level, and each bound's value of no association."""

import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig.core.measure import MEASURES
from lexsig.frames.scoring import family_for

BOUNDS = [name for name, measure in MEASURES.items() if measure.kind == "bound"]
FRAMES = {
    "pandas": (pd.DataFrame, lambda frame: frame),
    "polars": (pl.DataFrame, lambda frame: frame),
    "lazy": (pl.LazyFrame, pl.LazyFrame.collect),
    "dask": (lambda columns: dd.from_pandas(pd.DataFrame(columns), npartitions=2), lambda frame: frame.compute()),
}
COUNTS = {"f": [17, 30, 4], "f1": [246, 30, 9], "f2": [952, 30, 70], "N": [10**6] * 3}


def bound(name, *cells, **options):
    return getattr(lexsig, name)(*cells, **options, **({"strength": 20} if name == "bayes_lower" else {}))


def tables(rows):
    random = np.random.default_rng(0)
    cells = np.exp(random.uniform(-1, [[6], [10], [10], [16]], (4, rows))).astype(int)
    return cells + np.array([[1], [0], [0], [1]])


@pytest.fixture(params=FRAMES)
def scored(request):
    """Scores columns on one kind of frame, and gives a result column as an array."""
    make, collect = FRAMES[request.param]

    def score(columns, *names, **options):
        return collect(lexsig.assoc(make(columns)).score(*names, **options))[names[0]].to_numpy()

    return score


@pytest.mark.parametrize("name", BOUNDS)
def test_1_changes_no_bit_and_just_above_1_changes_little(name):
    cells = tables(500)
    plain = bound(name, *cells)
    assert np.array_equal(bound(name, *cells, design_effect=1), plain)
    assert np.array_equal(bound(name, *cells, design_effect=np.tile([1, 2.7], 250))[::2], plain[::2])
    assert bound(name, *cells, design_effect=1 + 1e-12) == pytest.approx(plain, rel=1e-8, abs=1e-10)


@pytest.mark.parametrize("name", BOUNDS)
def test_it_divides_all_four_cells(name):
    cells = tables(500)
    assert np.array_equal(bound(name, *cells * 7, design_effect=7), bound(name, *cells))


@pytest.mark.parametrize("alpha", [0.5, 0.05, 1e-10])
@pytest.mark.parametrize("name", [name for name in BOUNDS if not name.startswith(("sterne", "bayes"))])
def test_a_bound_widens_with_it(name, alpha):
    effects = np.geomspace(1, 500, 120)
    bounds = bound(name, *tables(150)[:, :, None], alpha=alpha, design_effect=effects)
    inward = abs(bounds) if name == "lrc" else -bounds if name.endswith("upper") else bounds
    assert (inward[:, 1:] <= inward[:, :-1]).all()


@pytest.mark.parametrize("name", BOUNDS)
@pytest.mark.parametrize("table", [(30, 0, 0, 10**6), (30, 7, 45, 10**6), (30, 2, 1, 31)])
def test_nothing_jumps_where_a_cell_becomes_whole(name, table):
    effects = np.array([1.5, 2, 7, 10, 15, 30, 45])
    before, after = (bound(name, *table, alpha=1e-6, design_effect=effects * step) for step in (1 - 1e-12, 1 + 1e-12))
    assert before == pytest.approx(after, rel=1e-8, abs=0)


@pytest.mark.parametrize("name", ["odds_lower", "odds_upper", "sterne_odds_lower"])
def test_the_odds_bounds_keep_the_tables_symmetries(name):
    a, b, c, d = tables(500)
    effects = np.random.default_rng(1).uniform(1, 9, 500)
    plain = bound(name, a, b, c, d, design_effect=effects)
    for cells in [(a, c, b, d), (d, b, c, a), (d, c, b, a)]:
        assert bound(name, *cells, design_effect=effects) == pytest.approx(plain, rel=1e-11, abs=0)
    if name == "odds_lower":
        assert 1 / lexsig.odds_upper(b, a, d, c, design_effect=effects) == pytest.approx(plain, rel=1e-11, abs=0)


@pytest.mark.parametrize("effect", [29, 30, 31])
def test_a_name_that_one_document_repeats_ranks_as_a_pair_seen_once(effect):
    once, twice = (lexsig.odds_lower(f, 0, 0, 10**6 * f // 30, family=10**9) for f in (1, 2))
    repeated = lexsig.odds_lower(30, 0, 0, 10**6, family=10**9, design_effect=effect)
    assert once / 3 < repeated < once * 3 < twice / 10**4


def test_the_line_is_drawn_though_its_lower_end_underflows():
    level = {"alpha": 1e-300, "family": 1e60}
    assert lexsig.odds_lower(2, 0, 0, 2, design_effect=2, **level) == 0
    ends = -360, np.log10(lexsig.odds_lower(2, 0, 0, 2, **level))
    found = lexsig.odds_lower(2, 0, 0, 2, design_effect=1.5, **level)
    assert np.log10(found) == pytest.approx(np.mean(ends), abs=1e-11)


def test_every_kind_of_frame_takes_a_column_or_a_number(scored):
    columns, right = {**COUNTS, "d": [2.5, None, 1.0]}, lexsig.odds_lower(**COUNTS, design_effect=[2.5, np.nan, 1])
    assert np.isnan(right).tolist() == [False, True, False]
    np.testing.assert_array_equal(scored(columns, "odds_lower", design_effect="d"), right)
    assert scored(columns, "odds_lower", design_effect=2.5)[0] == right[0]
    np.testing.assert_array_equal(scored(columns, "g2", "odds_lower", design_effect="d"), lexsig.g2(**COUNTS))


def test_expressions_take_it():
    frame = pl.DataFrame({**COUNTS, "d": [2, None, 1]})
    found = frame.select(lexsig.odds_lower(**{name: pl.col(name) for name in COUNTS}, design_effect=pl.col("d")))
    assert found.equals(frame.assoc.odds_lower(design_effect="d").select("odds_lower"))
    assert found["odds_lower"].null_count() == 1


@pytest.mark.parametrize(
    ("effect", "message"),
    [(0.9, "1 or more"), ([1, 0], "in row 1"), (np.inf, "limit"), (10**400, "limit"), ("big", "must hold numbers")],
)
def test_a_bad_design_effect_is_refused(effect, message):
    with pytest.raises(lexsig.CountError, match=f"design_effect.*{message}"):
        lexsig.clopper_lower(3, 9, design_effect=effect)


def test_only_bounds_take_it():
    with pytest.raises(TypeError, match="not an option of g2"):
        lexsig.g2(1, 2, 3, 4, design_effect=2)


@pytest.mark.parametrize("spelling", ["family", "Family"])
def test_the_family_column_serves_unless_a_level_is_stated(scored, spelling):
    columns = {**COUNTS, spelling: [10**6] * 3, "design_effect": [3.0] * 3}
    for given, meant in [({}, {"family": 10**6}), ({"alpha": 0.05}, {}), ({"family": 9}, {"family": 9})]:
        np.testing.assert_array_equal(scored(columns, "odds_lower", **given), lexsig.odds_lower(**COUNTS, **meant))


@pytest.mark.parametrize("values", [["Uralic", "Celtic", "Bantu"], [True, False, True]])
def test_a_family_column_of_anything_but_numbers_is_left_alone(scored, values):
    np.testing.assert_array_equal(scored({**COUNTS, "family": values}, "odds_lower"), lexsig.odds_lower(**COUNTS))


def test_two_family_columns_are_ambiguous():
    with pytest.raises(lexsig.CountError, match="family='Family'"):
        family_for(pl.DataFrame({"Family": [2], "FAMILY": [3]}))


def test_shuffled_text_has_no_pair_above_1():
    counts = lexsig.datasets.state_of_the_union()
    rows = np.repeat(np.arange(len(counts)), counts["count"])
    words = counts["w1"].cast(pl.Categorical).to_physical().to_numpy()[np.random.default_rng(0).permutation(rows)]
    pairs = pl.DataFrame({"w1": words[:-1], "w2": words[1:]}).assoc.pairs("w1", "w2", count=None)
    assert pairs.assoc.odds_lower()["odds_lower"].max() < 1
    assert (pairs.assoc.odds_lower(alpha=0.05)["odds_lower"] > 1).sum() > 10**5


@pytest.mark.parametrize("name", BOUNDS)
def test_each_bound_knows_what_is_significant(name):
    a, b, c, d = np.array([(500, 500, 1000, 9000), (100, 900, 1000, 9000), (5, 995, 1000, 9000)]).T
    neutral = MEASURES[name].neutral
    right = [not name.endswith("upper"), False, name.endswith("upper") or name == "lrc"]
    assert neutral.excluded_by(bound(name, a, b, c, d), rate=(a + c) / (a + b + c + d)).tolist() == right
