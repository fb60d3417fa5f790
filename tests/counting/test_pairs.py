import random
from collections import Counter

import pandas as pd
import polars as pl
import pytest

import lexsig
from tests.counting import naive

KINDS = {"pandas": pl.DataFrame.to_pandas, "polars": lambda frame: frame, "lazy": pl.DataFrame.lazy}


@pytest.fixture(params=KINDS)
def pairs(request):
    def build(columns, *arguments, **options):
        given = KINDS[request.param](pl.DataFrame(columns))
        table = given.assoc.pairs(*arguments, **options)
        assert type(table) is type(given)
        return pl.from_pandas(table) if request.param == "pandas" else table.lazy().collect()

    return build


@pytest.mark.parametrize("seed", range(5))
def test_equals_a_naive_count(pairs, seed):
    pick = random.Random(seed).choice
    rows = [
        (pick("xy"), pick([*"abc", None]), pick([*"defg", None]), pick(range(4)), pick(range(5))) for _ in range(90)
    ]
    f, f1, f2, total = Counter(), Counter(), Counter(), Counter()
    for group, first, second, _, count in rows:
        f[group, first, second] += count
        f1[group, first] += count
        f2[group, second] += count
        total[group] += count
    expected = [
        (
            *(g, a, b, n, f1[g, a], f2[g, b], total[g]),
            sum(key[0] == g for key in f1) * sum(key[0] == g for key in f2),
            len({row[3] for row in rows if row[:3] == (g, a, b) and row[4]}),
        )
        for (g, a, b), n in f.items()
        if n >= 3
    ]
    columns = dict(zip(["g", "a", "b", "text", "count"], zip(*rows, strict=True), strict=True))
    table = pairs(columns, "a", "b", by="g", doc="text", min_count=3)
    assert table.columns == ["g", "a", "b", "f", "f1", "f2", "N", "family", "docs"]
    assert table.rows() == sorted(expected, key=lambda row: [word or "~" for word in row[:3]])
    assert pairs(columns, "a", "b", by="g", doc="text", min_count=3, min_docs=3).equals(
        table.filter(pl.col("docs") >= 3)
    )


@pytest.mark.parametrize("dtype", [pl.Int32, pl.UInt32, pl.UInt64, pl.Float64])
def test_sums_do_not_wrap(pairs, dtype):
    table = pairs({"a": ["x"] * 4, "b": ["y"] * 4, "count": pl.Series([2**31 - 1] * 4).cast(dtype)}, "a", "b")
    assert table.row(0)[2:6] == (4 * (2**31 - 1),) * 4


@pytest.mark.parametrize("bad", [-1, 1.5, float("inf"), 2**53 + 1, "3", True])
def test_bad_counts_are_refused(pairs, bad):
    with pytest.raises(lexsig.CountError, match="column 'n'"):
        pairs({"a": ["x"], "b": ["y"], "n": [bad]}, "a", "b", count="n")


def test_a_negative_count_cannot_hide_in_a_sum():
    with pytest.raises(lexsig.CountError, match="-1 in row 1"):
        pl.DataFrame({"a": [1, 1], "b": [2, 2], "count": [5, -1]}).assoc.pairs("a", "b")


@pytest.mark.parametrize("counts", [[2**53, 1], [2**53] * 2048])
def test_totals_past_the_limit_are_refused(pairs, counts):
    with pytest.raises(lexsig.CountError, match=str(sum(counts))):
        pairs({"a": [0] * len(counts), "b": [0] * len(counts), "count": counts}, "a", "b")


@pytest.mark.parametrize("missing", [None, float("nan")])
def test_a_missing_count_spoils_its_own_pair_only(pairs, missing):
    table = pairs({"a": [*"xxx"], "b": [*"ppq"], "count": [missing, 2.0, 3.0]}, "a", "b")
    assert table.rows() == [("x", "p", None, 5, 2, 5, 2), ("x", "q", 3, 5, 3, 5, 2)]


def test_no_rows(pairs):
    empty = pl.DataFrame(schema={"a": pl.String, "b": pl.String, "count": pl.Int64})
    assert pairs(empty, "a", "b").shape == (0, 7)


def test_any_column_names(pairs):
    table = pairs({"second": ["x"], "^count$": ["y"], "count": ["z"]}, "second", "^count$", None, by="count")
    assert table.row(0, named=True) == {"count": "z", "second": "x", "^count$": "y"} | dict.fromkeys(
        ["f", "f1", "f2", "N", "family"], 1
    )


def test_mistakes_say_what_to_type(pairs):
    with pytest.raises(ValueError, match="count=None"):
        pairs({"a": [1], "b": [2]}, "a", "b")
    with pytest.raises(ValueError, match="two columns named 'N'"):
        pairs({"V": [1], "N": [2]}, "V", "N", count=None)
    with pytest.raises(ValueError, match="doc="):
        pairs({"a": [1], "b": [2]}, "a", "b", count=None, min_docs=2)


def test_pandas_keys_keep_their_types():
    frame = pd.DataFrame({"a": pd.Categorical(["y", "x"], ["y", "x", "z"]), "b": pd.array([2**60 + 1, None], "Int64")})
    table = frame.assoc.pairs("a", "b", count=None)
    pd.testing.assert_frame_equal(table[["a", "b"]], frame.iloc[::-1].reset_index(drop=True))


@pytest.mark.parametrize("counts", [[1, "x"], ["x", 1], [1, 2**70]])
def test_pandas_objects_that_are_no_counts(counts):
    with pytest.raises(lexsig.CountError, match="column 'count'"):
        pd.DataFrame({"a": [1, 2], "b": [1, 2], "count": counts}).assoc.pairs("a", "b")


def test_pandas_columns_without_names():
    table = pd.DataFrame([["x", "y", 3]]).assoc.pairs(0, 1, count=2)
    assert table[[0, 1, "f"]].to_numpy().tolist() == [["x", "y", 3]]


def test_a_lazy_frame_is_not_read():
    def fail(batch):
        raise AssertionError("read")

    lazy = pl.LazyFrame({"a": [1], "b": [2], "count": [3]}).map_batches(fail)
    assert lazy.assoc.pairs("a", "b").collect_schema().names()[2:] == ["f", "f1", "f2", "N", "family"]


@pytest.mark.parametrize("by", [(), ("genre",)])
def test_dispersion_is_that_of_the_counters(pairs, by):
    tokens = naive.random_tokens(2)
    by_document = lexsig.count_bigrams(naive.token_table(tokens), by=["genre", "doc"]).select(pl.nth(range(5)))
    table = pairs(by_document, "w1", "w2", "f", by=by, doc="doc", min_count=2, dispersion=True)
    naive.assert_rows(table, naive.bigrams(tokens, by, min_count=2, dispersion=True))


def test_dispersion_of_missing_counts_zeros_and_no_rows(pairs):
    rows = pl.DataFrame({"a": [*"xxyz"], "b": [*"kkkk"], "doc": [1, 2, 1, 2], "count": [2, None, 0, 6]})
    table = pairs(rows, "a", "b", doc="doc", min_count=0, dispersion=True)
    assert table["dp"].to_list() == [None, None, 0.25]
    assert table["design_effect"].is_null().to_list() == [True, False, False]
    assert pairs(rows[:0], "a", "b", doc="doc", dispersion=True).columns == table.columns
    with pytest.raises(ValueError, match="doc="):
        pairs(rows, "a", "b", dispersion=True)


def test_a_sparse_matrix(backend):
    table = lexsig.count_bigrams(naive.token_table(naive.random_tokens(0))).reverse()
    matrix, rows, columns = backend.make(table).assoc.to_sparse("pmi")
    assert (rows, columns) == (sorted(set(table["w1"])), sorted(set(table["w2"])))
    cells = matrix.tocoo()
    found = {(rows[i], columns[j], value) for i, j, value in zip(cells.row, cells.col, cells.data, strict=True)}
    assert found == set(table.assoc.pmi().select("w1", "w2", "pmi").rows())


def test_a_sparse_matrix_has_one_row_for_each_pair():
    table = pl.DataFrame({"year": [1, 2, 2], "a": ["x", "x", None], "b": [*"yyz"], "f": [1, 2, 0]})
    with pytest.raises(ValueError, match=r"\('x', 'y'\) has several rows"):
        table.assoc.to_sparse()
    matrix, rows, _ = table.filter(year=2).assoc.to_sparse(first="b", second="a")
    assert (rows, matrix.toarray().tolist()) == (["y", "z"], [[2, 0], [0, 0]])
    assert table[:0].assoc.to_sparse(first="a", second="b").matrix.shape == (0, 0)
