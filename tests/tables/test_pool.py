import functools
import math
import shutil
import subprocess

import numpy as np
import polars as pl
import pytest
from pool_oracle import PoolOracle

import lexsig

CELLS = ["n11", "n12", "n21", "n22"]
ALTERNATIVES = ["two-sided", "greater", "less"]
# Admissions to six departments at Berkeley, by sex (Bickel, Hammel and O'Connell 1975).
BERKELEY = [[512, 313, 89, 19], [353, 207, 17, 8], [120, 205, 202, 391]]
BERKELEY += [[138, 279, 131, 244], [53, 138, 94, 299], [22, 351, 24, 317]]


oracle_of = functools.cache(PoolOracle)


def frame_of(strata):
    return pl.DataFrame(np.array(strata).reshape(-1, 4), schema=CELLS, orient="row")


def pool(strata, **options):
    return lexsig.assoc(frame_of(strata)).pool(**options).row(0, named=True)


def assert_exact(strata, alpha, alternative):
    oracle, found = oracle_of(tuple(map(tuple, strata))), pool(strata, alpha=alpha, alternative=alternative)
    if len(oracle.weights) > 1:
        assert oracle.estimate_error(found["odds_ratio"]) < 1e-10
        assert oracle.bound_error(found["odds_lower"], 1, alpha) < 1e-10
        assert oracle.bound_error(found["odds_upper"], -1, alpha) < 1e-10
    assert found["pool_log10p"] == pytest.approx(oracle.log10p(alternative), abs=4e-11)


@pytest.mark.parametrize("alpha", [0.5, 0.05, 1e-12, 1e-280])  # the last leaves no room for convolution
@pytest.mark.parametrize("largest", [0, 9])
def test_random_groups_agree_with_exact_sums(alpha, largest):
    generator = np.random.default_rng(largest)
    for trial in range(24):
        strata = (10 ** generator.uniform(-0.3, 1.4, (generator.integers(1, 7), 4))).astype(np.int64)
        for cells in strata:
            cells[generator.integers(4)] *= 10 ** generator.integers(largest + 1)
        assert_exact(strata, alpha, ALTERNATIVES[trial % 3])


@pytest.mark.parametrize("alternative", ALTERNATIVES)
@pytest.mark.parametrize(
    "strata",
    [
        pytest.param([[700, 600, 600, 700], [3, 1, 0, 4]], id="a grid, and a tie across the mode"),
        pytest.param([[30, 10, 10, 30]] * 9, id="ties"),
        pytest.param([[1, 0, 10**9, 1], [0, 1, 1, 10**9]], id="a sum that hardly varies"),
        pytest.param([[90, 10, 500, 10**9], [70, 3, 800, 10**12]], id="p is below the floats"),
        pytest.param([[0, 400, 500, 300], [0, 200, 10, 7]], id="the least sum"),
        pytest.param([[300, 0, 500, 300], [9, 200, 0, 700]], id="the greatest sum"),
        pytest.param([[1, 0, 0, 1]] * 560 + [[0, 1, 1, 0]] * 440, id="1,000 matched pairs"),
        pytest.param([[1, 1, 1, 1]] * 700, id="the mode"),
    ],
)
def test_hard_groups_agree_with_exact_sums(strata, alternative):
    assert_exact(strata, 0.01, alternative)


@pytest.mark.parametrize("alternative", ALTERNATIVES)
def test_one_stratum_gives_the_plain_measures_at_any_counts(alternative):
    generator = np.random.default_rng(3)
    cells = (10 ** generator.uniform(-0.3, 15, (600, 4))).astype(np.int64)
    near = cells[:300].astype(float) ** 0.5  # tables near independence
    cells[:300] = generator.poisson(near[:, [0, 0, 1, 1]] * near[:, [2, 3, 2, 3]])
    frame = frame_of(cells).with_row_index().filter(pl.min_horizontal(CELLS) > 0)
    found = lexsig.assoc(frame).pool("index", alpha=0.01, family=1000, alternative=alternative)
    plain = frame.assoc.score("odds_lower", "odds_upper", alpha=1e-5).assoc.odds_ratio(conditional=True)
    for name in ("odds_lower", "odds_upper", "odds_ratio"):
        np.testing.assert_allclose(found[name], plain[name], rtol=1e-10)
    log10p = frame.assoc.fisher(alternative=alternative)["fisher_log10p"]
    np.testing.assert_allclose(found["pool_log10p"], log10p, rtol=1e-10, atol=4e-11)


def test_huge_strata_whose_sum_is_binomial():
    """Against an endless second row, each n11 is binomial at the same rate, and so is their sum."""
    trials = np.array([10**9, 3 * 10**8, 5000, 7])
    successes = trials // 2 + [40_000, 9000, -30, 2]
    endless = np.full(4, 10**15)
    found = pool(np.column_stack([successes, trials - successes, endless, endless]), alpha=1e-6)
    share = lexsig.clopper_lower(k=int(successes.sum()), n=int(trials.sum()), alpha=1e-6)
    assert found["odds_lower"] == pytest.approx(share / (1 - share), rel=1e-9)  # 1e15 is not quite endless


def test_huge_strata_that_disagree_keep_their_digits():
    strata = [[3 * 10**9, 10**9, 10**9, 3 * 10**9], [10**9, 3 * 10**9, 3 * 10**9, 10**9], [2, 1, 1, 2], [1, 2, 2, 1]]
    found = pool(strata)
    assert found["odds_ratio"] == pytest.approx(1, abs=1e-13) and found["pool_p"] == 1
    assert found["odds_lower"] * found["odds_upper"] == pytest.approx(1, abs=1e-13)
    assert math.log(found["odds_upper"]) == pytest.approx(1.6448536 / 1e9**0.5, rel=1e-4)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_r_agrees():
    cells = ",".join(str(n) for a, b, c, d in BERKELEY for n in (a, c, b, d))
    program = (
        f"x <- array(c({cells}), c(2, 2, 6)); r <- mantelhaen.test(x, exact=TRUE); "
        "cat(sprintf('%.15g', c(r$estimate, r$conf.int, mantelhaen.test(x)$estimate, r$p.value)))"
    )
    theirs = list(map(float, subprocess.check_output(["Rscript", "-e", program]).split()))
    ours = list(pool(BERKELEY, alpha=0.025).values())
    assert ours[:3] == pytest.approx(theirs[:3], rel=2e-4) and ours[3:5] == pytest.approx(theirs[3:], rel=1e-10)


def test_empty_strata_change_nothing():
    padded = pool([[0, 0, 0, 0], *BERKELEY, [5, 3, 0, 0], [0, 3, 0, 9]])
    assert padded == {**pool(BERKELEY), "n_strata": 9}
    assert list(pool([[0, 0, 0, 0], [5, 3, 0, 0]]).values()) == [None, 0, math.inf, None, 1, 0, 2]
    assert pool([])["pool_p"] == 1
    assert lexsig.assoc(frame_of([]).with_columns(word=pl.lit("a"))).pool("word").shape == (0, 8)


TRIALS = pl.DataFrame(
    {
        "drug": ["b", None, "b", "a", "a", "c", "c"],
        "k1": [9, 3, 4, 1, 0, 2, None],
        "n1": [10, 5, 20, 9, 8, 4, 4],
        "k2": [12, 1, 1, 5, 6, 1, 1],
        "n2": 30,
    }
)


@pytest.mark.parametrize("kind", ["lazy", "pandas", "dask"])
def test_every_kind_of_frame_gives_its_own_kind(kind):
    right = lexsig.assoc(TRIALS).pool("drug")
    assert right["drug"].to_list() == ["a", "b", "c", None]
    assert right["pool_p"].is_null().to_list() == [False, False, True, False]
    if kind == "lazy":
        found = lexsig.assoc(TRIALS.lazy()).pool("drug").collect()
    elif kind == "pandas":
        found = pl.from_pandas(lexsig.assoc(TRIALS.to_pandas()).pool("drug"))
    else:
        frame = pytest.importorskip("dask.dataframe").from_pandas(TRIALS.to_pandas(), npartitions=3)
        found = pl.from_pandas(lexsig.assoc(frame).pool("drug").compute())
    assert found.equals(right)


@pytest.mark.parametrize(
    "keys",
    [
        pl.Series(["b", None, "é", "a", ""]),
        pl.Series(["b", None, "c", "a", "B"], dtype=pl.Categorical),
        pl.Series(["b", None, "c", "a", "d"], dtype=pl.Enum(list("dcbae"))),
        pl.Series([4, 0, 2, 7, 1], dtype=pl.UInt8),
        pl.Series([2**62, -5, None, 0, 3]),
        pl.Series([0.5, math.nan, None, -math.inf, 0.0]),
        pl.Series([True, None, False, True, False]),
        pl.Series([3, 1, None, 2, 0], dtype=pl.Date),
        pl.Series([None] * 5),
    ],
    ids=lambda keys: str(keys.dtype.base_type()),
)
def test_groups_are_those_of_polars_whatever_the_keys(keys):
    generator = np.random.default_rng(0)
    names = ["a", "b", "c"]
    frame = frame_of(generator.poisson(4, (60, 4))).with_columns(
        keys.gather(generator.integers(5, size=60)).alias(name) for name in names
    )
    for by in (names[:1], names):
        right = frame.group_by(by).agg(pl.len(), *CELLS).sort(by, nulls_last=True)
        found = lexsig.assoc(frame).pool(by)
        assert found.select(by).equals(right.select(by)) and found.schema["a"] == keys.dtype
        assert found["n_strata"].to_list() == right["len"].to_list()
        assert found["pool_p"][-1] == pool(np.transpose(right.select(CELLS).row(-1)))["pool_p"]


def test_counts_and_levels_are_given_as_for_the_bounds():
    right = lexsig.assoc(TRIALS).pool("drug", alpha=0.0005)["odds_lower"].to_numpy()
    renamed = TRIALS.rename({"k1": "hits"}).drop("n2").with_columns(family=pl.Series([100, 100, 3, 100, 9, 1, 1]))
    for options in ({}, {"family": 100}, {"alpha": 0.05, "family": "family"}, {"alpha": 0.0005}):
        found = lexsig.assoc(renamed).pool("drug", k1="hits", n2=30, **options)
        np.testing.assert_allclose(found["odds_lower"], right, rtol=1e-12)
    adjusted = lexsig.assoc(renamed).pool("drug", k1="hits", n2=30).drop_nulls("pool_p").assoc.adjust("pool")
    assert "pool_adjusted_p" in adjusted.columns


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"alpha": 0.95}, ValueError, "alpha=0.05"),
        ({"family": 0}, ValueError, "family must be"),
        ({"family": "k1"}, lexsig.CountError, "must be 1 or more"),
        ({"alternative": "more"}, ValueError, "'greater'"),
        ({"alpah": 0.1}, TypeError, "did you mean 'alpha'"),
        ({"by": "age"}, ValueError, "no column 'age'"),
        ({"n1": 2}, lexsig.CountError, "impossible counts"),
        ({"n2": 2**52}, lexsig.CountError, r"2\^53"),
        ({"strata": "drug"}, ValueError, "both words"),
    ],
)
def test_bad_input_is_named(options, error, message):
    with pytest.raises(error, match=message):
        lexsig.assoc(TRIALS.drop_nulls()).pool(**options)


def test_strata_restore_the_pairs_that_a_builder_leaves_out():
    counts = np.random.default_rng(0).poisson(1.0, (3, 4, 5))
    counts[0, 0] = 0
    age, drug, event = np.nonzero(counts)
    reports = pl.DataFrame({"age": age, "drug": drug, "event": event, "count": counts[counts > 0]})
    pairs = reports.assoc.pairs("drug", "event", by="age")
    found = lexsig.assoc(pairs).pool(["drug", "event"], strata="age")
    for row in found.iter_rows(named=True):
        i, j = row["drug"], row["event"]
        margins = [(t[i, j], t[i].sum(), t[:, j].sum(), t.sum()) for t in counts]
        right = pool([[f, f1 - f, f2 - f, n - f1 - f2 + f] for f, f1, f2, n in margins], family=20)
        assert (row["odds_lower"], row["pool_p"]) == pytest.approx((right["odds_lower"], right["pool_p"]))
    unasked = lexsig.assoc(pairs).pool(["drug", "event"])
    assert unasked.equals(lexsig.assoc(pairs).pool(["drug", "event"], strata="age"))
    assert lexsig.assoc(pairs).pool(["drug", "event"], strata=[])["n_strata"].sum() == len(pairs)
    with pytest.raises(lexsig.CountError, match="min_count"):
        lexsig.assoc(pairs.filter(pl.col("f") > 1)).pool(["drug", "event"], strata="age")
