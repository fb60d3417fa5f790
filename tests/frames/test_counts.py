from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig import CountError

RIGHT = lexsig.odds_lower(17, 29, 35, 46)
SIGNATURE = {"f": [17], "f1": [46], "f2": [52], "N": [127]}
NOTATIONS = [
    {"n11": [17], "n12": [29], "n21": [35], "n22": [46]},
    {"O11": [17], "o12": [29], "O21": [35], "O22": [46]},
    SIGNATURE,
    {"F": [17], "F1": [46], "F2": [52], "n": [127]},
    {"k1": [17], "n1": [46], "k2": [35], "n2": [81]},
    {"f1": [17], "N1": [46], "f2": [35], "N2": [81]},
]


@pytest.mark.parametrize("columns", NOTATIONS)
def test_every_notation_is_found(backend, columns):
    found = backend.read(backend.make(columns).assoc.odds_lower().assoc.clopper_lower())
    assert found.columns == [*columns, "odds_lower", "clopper_lower"]
    assert found.row(0)[4:] == (RIGHT, lexsig.clopper_lower(17, 46))


def test_counts_are_columns_or_numbers(backend):
    frame = backend.make({"pair": [17, 17], "f1": [46, 46], "^right$": [52, 52]})
    found = frame.assoc.odds_lower(f="pair", f2="^right$", N=127).assoc.odds_lower(17, 29, 35, 46, name="fixed")
    found = backend.read(found.assoc.clopper_lower("pair", "f1", name="floor").assoc.fisher(1, 2, 3, 4, name="t"))
    assert found["odds_lower"].to_list() == found["fixed"].to_list() == [RIGHT, RIGHT]
    assert found["floor"][0] == lexsig.clopper_lower(17, 46) and found["t_p"].to_list() == [1, 1]


@pytest.mark.parametrize(
    "dtype", ["int8", "uint8", "int32", "uint64", "float32", "Int16", "Float64", "int32[pyarrow]", "object", "category"]
)
def test_every_pandas_type(dtype):
    assert pd.DataFrame(SIGNATURE).astype(dtype).assoc.odds_lower()["odds_lower"][0] == RIGHT


@pytest.mark.parametrize("dtype", [pl.Int8, pl.UInt32, pl.UInt64, pl.Int128, pl.Float32, pl.Decimal(38, 0)])
def test_every_polars_type(dtype):
    frame = pl.DataFrame(SIGNATURE).cast(dtype)
    assert frame.assoc.odds_lower()["odds_lower"][0] == RIGHT
    assert frame.lazy().assoc.odds_lower().collect()["odds_lower"][0] == RIGHT


@pytest.mark.parametrize("column", [*SIGNATURE, "family"])
def test_a_missing_count_spoils_only_its_row(backend, column):
    columns = {name: values * 2 for name, values in SIGNATURE.items()} | {"family": [1, 1]}
    columns[column] = [None, columns[column][1]]
    found = backend.read(backend.make(columns).assoc.score("odds_lower", "fisher", "dice", family="family"))
    assert found["odds_lower"].to_list() == [None, RIGHT]
    assert found["fisher_log10p"].null_count() == found["dice"].null_count() == (column != "family")


@pytest.mark.parametrize(
    "missing",
    [
        pd.Series([None, 3], dtype="Int64"),
        pd.Series([None, 3], dtype="int64[pyarrow]"),
        pd.Series([pd.NA, Decimal(3)]),
        np.ma.array([1, 3], mask=[True, False]),
        [None, 3],
    ],
)
def test_every_kind_of_missing(missing):
    np.testing.assert_array_equal(lexsig.clopper_lower(missing, 5), [np.nan, lexsig.clopper_lower(3, 5)])


def test_undefined_values_are_null_in_polars():
    assert pl.DataFrame({"n11": [0], "n12": 0, "n21": 1, "n22": 1}).assoc.pmi()["pmi"].to_list() == [None]


def test_empty_frames(backend):
    empty = backend.make(pl.DataFrame(SIGNATURE).clear())
    assert backend.read(empty.assoc.score("odds_lower", "exact_g2")).shape == (0, 8)
    assert pd.DataFrame(columns=list(SIGNATURE)).assoc.g2().shape == (0, 5)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("f", -1, "f is negative"),
        ("f", 1.5, "f is not a whole number"),
        ("f", 47, r"f1 - f is negative.*f = 47, f1 = 46"),
        ("N", 80, r"N - f1 - f2 \+ f is negative"),
        ("N", 2**53 + 1, "past the limit of 2.53"),
        ("N", float("inf"), "past the limit"),
        ("f2", "52", "f2 must hold numbers"),
        ("f", True, "f must hold numbers"),
    ],
)
def test_bad_counts_are_refused(backend, column, value, message):
    with pytest.raises(CountError, match=message):
        backend.read(backend.make(SIGNATURE | {column: [value]}).assoc.g2())


def test_the_limit_is_exact():
    assert lexsig.expected(2**53 - 3, 1, 1, 1) > 0 and lexsig.clopper_lower(1, 2**53) > 0
    for n in (2**53 + 1, 10**400, pl.Series([None, 2**53 + 1]), pd.Series([None, 2**53 + 1], dtype="Int64"), [10**30]):
        with pytest.raises(CountError, match="past the limit"):
            lexsig.clopper_lower(1, n)
    with pytest.raises(CountError, match="total is past"):
        lexsig.expected(2**53 - 2, 1, 1, 1)


def test_an_error_names_the_first_bad_row_and_the_columns():
    hits = np.ones(100_000, dtype=int)
    hits[[40_000, 90_000]] = 9
    frame = pd.DataFrame({"hits": hits, "trials": 5})
    with pytest.raises(CountError, match=r"in row 40000: k \('hits'\) = 9, n \('trials'\) = 5"):
        pl.from_pandas(frame).assoc.clopper_lower("hits", "trials")
    with pytest.raises(CountError, match="in row 'w40000'"):
        frame.rename(index="w{}".format).assoc.clopper_lower("hits", "trials")


def test_margins_that_exceed_the_total():
    with pytest.raises(CountError, match="impossible"):
        lexsig.g2(f=150, f1=12593, f2=932, N=8)


def test_unclear_notations_show_the_call_to_make(backend):
    frame = backend.make(SIGNATURE)
    with pytest.raises(CountError, match=r"\(f='f', f1='f1', f2='f2', N='N'\)"):
        frame.assoc.g2("f", "f1", "f2", "N")
    with pytest.raises(CountError, match=r"\(f='f', f1='f1', f2='f2', N=127\)"):
        frame.assoc.g2("f", "f1", "f2", 127)
    with pytest.raises(CountError, match=r"more than one way.*n11='n11'.* or \(f='f'"):
        backend.make(SIGNATURE | NOTATIONS[0]).assoc.g2()
    with pytest.raises(CountError, match=r"found no counts.*\(f, f1, f2, N\)"):
        backend.make({"f": [1], "f1": [2]}).assoc.g2()
    with pytest.raises(CountError, match="not of one notation"):
        frame.assoc.g2(f="f", n12="f1")
    with pytest.raises(CountError, match="f='pair' is not a column"):
        frame.assoc.g2(f="pair")
    assert "g2" in backend.read(backend.make(SIGNATURE | NOTATIONS[0]).assoc.g2(f="f"))


def test_signature_series_and_expressions_by_position():
    frame = pd.DataFrame(SIGNATURE)
    for columns in ([frame[name] for name in SIGNATURE], map(pl.col, SIGNATURE)):
        with pytest.raises(CountError, match="by position"):
            lexsig.g2(*columns)
    f, f1, f2, total = map(pl.col, SIGNATURE)
    assert pl.DataFrame(SIGNATURE).select(lexsig.odds_lower(f, f1 - f, f2 - f, total - f1 - f2 + f)).item() == RIGHT


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda a: a.odds_lower(alpha=0.95), ValueError, "alpha=0.05"),
        (lambda a: a.odds_lower(alpha=0), ValueError, "1e-300 to 0.5"),
        (lambda a: a.odds_lower(alpha=float("nan")), ValueError, "finite"),
        (lambda a: a.odds_lower(family=0), CountError, "family must be 1 or more"),
        (lambda a: a.odds_lower(alhpa=0.1), TypeError, "did you mean 'alpha'"),
        (lambda a: a.fisher(alternative="two.sided"), ValueError, "'two-sided'"),
        (lambda a: a.fisher(draws=10**9), ValueError, "draws must be"),
        (lambda a: a.score("g2", alpha=0.1), TypeError, "not an option of g2"),
        (lambda a: a.score("logdice"), ValueError, "did you mean 'log_dice'"),
        (lambda a: a.clopper_lower("f", "f1", 0.1), TypeError, "alpha=0.01"),
        (lambda a: a.g2(f=[1]), TypeError, "lexsig.g2"),
    ],
)
def test_bad_options(call, error, message):
    with pytest.raises(error, match=message):
        call(pl.DataFrame(SIGNATURE).assoc)


def test_a_number_that_is_also_a_column_label_is_refused():
    frame = pd.DataFrame([[10, 2, 3, 40]])
    with pytest.raises(lexsig.CountError, match="could be a count or the column"):
        frame.assoc.fisher(0, 1, 2, 3)
    assert frame.rename(columns=str).assoc.fisher(*"0123")["fisher_p"].item() == lexsig.fisher(10, 2, 3, 40).p


def test_words_may_have_numbers_for_labels():
    rows = pd.DataFrame([("a", "x", 3), ("a", "y", 1), ("b", "x", 1), ("b", "y", 7), ("c", "y", 2)])
    named = rows.rename(columns=str).assoc.pairs("0", "1", "2").assoc.fit_strength("0")
    assert rows.assoc.pairs(0, 1, 2).assoc.fit_strength(0) == named
