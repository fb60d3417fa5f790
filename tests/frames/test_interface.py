import inspect
import math
import pickle
import tracemalloc
from typing import Annotated

import numpy as np
import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig.core import measure as registry
from lexsig.core.options import Number
from lexsig.frames.signatures import accessor_method, plain_function

RIGHT = [lexsig.clopper_lower(1, 4), lexsig.clopper_lower(4, 4)]


def test_a_function_returns_the_kind_it_was_given():
    assert type(lexsig.clopper_lower(np.int32(4), 4.0)) is float
    assert lexsig.clopper_lower([[1], [4]], [4, 4, 4]).tolist() == [[RIGHT[0]] * 3, [RIGHT[1]] * 3]
    series = lexsig.clopper_lower(pd.Series([1, 4], index=["a", "a"]), np.array([4, 4]))
    pd.testing.assert_series_equal(series, pd.Series(RIGHT, index=["a", "a"], name="clopper_lower"))
    assert lexsig.clopper_lower(pl.Series([1, 4]), 4).equals(pl.Series("clopper_lower", RIGHT), check_names=True)
    test = lexsig.fisher(pl.Series([1, 4]), 2, 3, 9)
    assert test._fields == ("stat", "p", "log10p") and isinstance(test.p, pl.Series)


def test_expressions():
    frame = pl.DataFrame({"g": [0, 1], "k": [1, 4], "size": [1, 1]})
    bound = lexsig.clopper_lower(pl.col("k"), pl.lit(4), family="size")
    assert frame.with_columns(bound)["clopper_lower"].to_list() == RIGHT
    assert frame.lazy().filter(bound > 0.1).collect()["k"].to_list() == [4]
    grouped = frame.group_by("g", maintain_order=True).agg(lexsig.clopper_lower(pl.col("k").sum(), 4))
    assert grouped["clopper_lower"].to_list() == RIGHT
    tests = frame.select(lexsig.fisher(pl.col("k"), 2, 3, 9)).unnest("fisher")
    assert tests.columns == ["stat", "p", "log10p"] and tests.row(1) == lexsig.fisher(4, 2, 3, 9)


def test_series_that_do_not_line_up_are_refused():
    with pytest.raises(lexsig.CountError, match="different indexes"):
        lexsig.clopper_lower(pd.Series([1, 2]), pd.Series([3, 4], index=[1, 0]))
    with pytest.raises(lexsig.CountError, match="do not broadcast"):
        lexsig.clopper_lower([1, 2], [3, 4, 5])


def test_the_input_and_its_index_are_untouched():
    frame = pd.DataFrame({"k": [1, 4], "n": 4, 7: "x"}, index=["b", "b"])
    before, scored = frame.copy(), frame.assoc.clopper_lower()
    pd.testing.assert_frame_equal(scored, before.assign(clopper_lower=RIGHT))
    scored.iloc[0, 0] = 99
    pd.testing.assert_frame_equal(frame, before)


def test_scoring_again_replaces_the_column(backend):
    frame = backend.make({"k": [1, 4], "n": [4, 4]}).assoc.clopper_lower(alpha=0.3).assoc.clopper_lower()
    assert backend.read(frame).rows() == [(1, 4, RIGHT[0]), (4, 4, RIGHT[1])]


def test_a_lazy_frame_lets_filters_through():
    assert (
        pl.LazyFrame({"k": [9, 4], "n": 4}).filter(k=4).assoc.clopper_lower().collect()["clopper_lower"][0] == RIGHT[1]
    )
    plan = pl.LazyFrame({"k": [1], "n": 4}).assoc.clopper_lower().filter(k=4).explain()
    assert plan.index("FILTER") > plan.index("WITH_COLUMNS")


def test_scoring_needs_little_more_memory_than_its_output():
    frame = pl.DataFrame({"f": np.ones(2_000_000, np.int32), "f1": 10, "f2": 20, "N": 1000})
    frame.head().assoc.score("odds_lower", "exact_g2")
    tracemalloc.start()
    frame.assoc.score("odds_lower", "exact_g2")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * 8 * len(frame) * 1.1 + 4e6 * lexsig.core.threads.thread_count()


def test_every_measure_has_a_true_signature_and_docstring():
    for name, measure in registry.MEASURES.items():
        for function in (getattr(lexsig, name), getattr(pd.DataFrame().assoc, name)):
            assert {option.name for option in measure.options} < set(inspect.signature(function).parameters)
            assert measure.definition in " ".join(function.__doc__.split()) and ">>>" in function.__doc__
        assert pickle.loads(pickle.dumps(getattr(lexsig, name))) is getattr(lexsig, name)
    assert set(lexsig.measures()["name"]) == set(registry.MEASURES)


def test_point_measures_say_what_other_tools_call_them():
    for measure in registry.MEASURES.values():
        if measure.kind == "point":
            assert all(tool in measure.doc for tool in ("NLTK", "association-measures", "UCS", "NSP")), measure.name


def geometric_mean(t, power: Annotated[float, Number("Of the margins.", 0.0)] = 0.5):
    """n11 over the geometric mean of its margins."""
    return t.n11 / math.pow(t.r1 * t.c1, power)


def test_a_new_measure_is_one_decorated_function(monkeypatch, backend):
    monkeypatch.setitem(registry.MEASURES, "geometric_mean", None)
    registry.measure()(geometric_mean)
    added, frame = registry.MEASURES["geometric_mean"], backend.make({"f": [3], "f1": [4], "f2": [9], "N": [50]})
    assert plain_function(added)(3, 1, 6, 40, power=1) == 3 / 36
    assert backend.read(accessor_method(added)(frame.assoc))["geometric_mean"][0] == 0.5
