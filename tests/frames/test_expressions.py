"""Measures as polars expressions, and the accessor's hold on its frame."""

import gc
import weakref

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import lexsig
from lexsig.core.measure import MEASURES

PAIRS = pl.DataFrame({"g": ["a", "a", "b"], "f": [3, 1, 4], "f1": [9, 5, 8], "f2": [6, 7, 5], "N": [40, 40, 40]})
f, f1, f2, N = map(pl.col, ["f", "f1", "f2", "N"])


@pytest.mark.parametrize(
    "expression",
    [
        f.assoc.dice(),
        f.assoc.dice(N=40),
        lexsig.assoc(f.alias("pair")).dice(f1="f1", f2=f2 + 0, N=40),
        f.assoc.dice(f1 - f, f2 - f, N - f1 - f2 + f),
        f.assoc.dice(n1="f1", k2=f2 - f, n2=N - f1),
    ],
)
def test_the_expression_is_the_first_count(expression):
    assert PAIRS.select(expression).to_dict(as_series=False) == {"dice": [6 / 15, 2 / 12, 8 / 13]}


def test_every_measure_is_there_and_mistakes_are_named():
    assert {name for name in dir(f.assoc) if not name.startswith("_")} == set(MEASURES)
    assert PAIRS.select(f.assoc.clopper_lower("f1", alpha=0.1))[0, 0] == lexsig.clopper_lower(3, 9, alpha=0.1)
    with pytest.raises(lexsig.CountError, match="give the counts that go with 'pair'"):
        pl.col("pair").assoc.dice()
    with pytest.raises(TypeError, match="first count"):
        f.assoc.dice(f="f")
    with pytest.raises(TypeError, match="alhpa"):
        f.assoc.odds_lower(alhpa=0.1)


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_a_lazy_filter_does_not_score_what_an_earlier_one_removed(engine):
    k, n = pl.col("k"), pl.col("n")
    possible = pl.LazyFrame({"k": [1, 9, 0], "n": [3, 3, 3]}).filter(k <= n)
    assert possible.filter(lexsig.clopper_lower(k, n) > 0).collect(engine=engine).rows() == [(1, 3)]
    assert possible.assoc.clopper_lower().filter(pl.col("clopper_lower") > 0).collect(engine=engine).height == 1


@pytest.mark.parametrize("kind", [pl.DataFrame, pl.LazyFrame])
@pytest.mark.parametrize("options", [{}, {"method": "monte_carlo"}], ids=["exact", "monte_carlo"])
def test_sampling_inside_groups(kind, options):
    def p(f, f1, f2, N):
        return lexsig.exact_g2(f=f, f1=f1, f2=f2, N=N, **options).struct.field("p")

    of_sums, of_rows = p(f.sum(), f1.sum(), f2.sum(), N.sum()), p(f, f1, f2, N)
    sums = PAIRS.group_by("g", maintain_order=True).sum().select("g", of_rows)
    assert_frame_equal(kind(PAIRS).group_by("g", maintain_order=True).agg(of_sums).lazy().collect(), sums)
    assert_frame_equal(kind(PAIRS).select("g", of_sums.over("g")).lazy().collect(), sums[[0, 0, 1]])
    assert_frame_equal(kind(PAIRS).select(of_rows.over("g")).lazy().collect(), PAIRS.select(of_rows))


@pytest.mark.parametrize("kind", [pl.DataFrame, pl.LazyFrame, pd.DataFrame])
def test_a_frame_is_freed_without_the_garbage_collector(kind):
    frame = kind(PAIRS.to_dict(as_series=False))
    frame.assoc.dice()
    reference = weakref.ref(frame)
    gc.disable()
    try:
        del frame
        assert reference() is None
    finally:
        gc.enable()
