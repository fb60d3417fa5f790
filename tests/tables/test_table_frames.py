import os
import signal
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import polars as pl
import pytest

import lexsig
from lexsig.core import progress
from lexsig.datasets import state_of_the_union

KINDS = {
    "polars": lambda frame: frame,
    "lazy": lambda frame: frame.lazy(),
    "enum": lambda frame: frame.with_columns(pl.col(pl.String).cast(pl.Categorical)),
    "pandas": lambda frame: frame.to_pandas(),
    "arrow": lambda frame: frame.to_pandas(use_pyarrow_extension_array=True),
    "category": lambda frame: frame.with_columns(pl.col(pl.String).cast(pl.Categorical)).to_pandas(),
}
COUNTS = pl.DataFrame(
    {
        "verb": ["pay", "pay", "cut", "cut", "owe", "pay", None, "cut"],
        "object": ["tax", "fee", "tax", "cost", "fee", "tax", "fee", "fee"],
        "count": [3, 5, 6, 4, 2, 1, 1, 0],
    }
)


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


@pytest.fixture(scope="module")
def speeches():
    return state_of_the_union()


def rows(result, given):
    assert type(result) is type(given)
    return (pl.from_pandas(result) if isinstance(result, pd.DataFrame) else result.lazy().collect()).rows()


def test_each_group_equals_its_matrix(kind, two_words):
    generator = np.random.default_rng(0)
    tables = [generator.poisson(2, (2 + size % 2, 2 + size % 3)) + 1 for size in range(70)]
    tables += [two_words(900, 200, 1.5), generator.poisson(30, (4, 4))]
    cells = [(group, f"r{i}", f"c{j}", int(n)) for group, t in enumerate(tables) for (i, j), n in np.ndenumerate(t)]
    frame = kind(pl.DataFrame(cells, ["g", "r", "c", "n"], orient="row").sample(fraction=1, shuffle=True, seed=0))
    expected = [(group, *lexsig.table_test(table)) for group, table in enumerate(tables)]
    assert rows(frame.assoc.table_test("r", "c", "n", by="g"), frame) == expected


def test_repeats_are_summed_and_null_is_a_label(kind):
    frame = kind(COUNTS)
    expected = lexsig.table_test([[4, 5, 0], [6, 0, 4], [0, 2, 0], [0, 1, 0]])
    assert rows(frame.assoc.table_test("verb", "object"), frame) == [expected]
    assert rows(frame.assoc.pairs("verb", "object").assoc.table_test("verb", "object"), frame) == [expected]
    assert rows(frame.assoc.table_test("verb", "object", count=None), frame)[0][-2] == len(COUNTS)


def test_a_missing_count_spoils_only_its_table(kind):
    cells = {"g": [*"aaaabbbb"], "r": [0, 0, 1, 1] * 2, "c": [0, 1] * 4, "count": [1, None, 3, 4, 5, 1, 2, 8]}
    frame = kind(pl.DataFrame(cells))
    expected = [("a", *[None] * 12), ("b", *lexsig.table_test([[5, 1], [2, 8]]))]
    assert rows(frame.assoc.table_test("r", "c", by=["g"]), frame) == expected


def test_empty_frames(kind):
    frame = kind(COUNTS.with_columns(g=1).clear())
    assert rows(frame.assoc.table_test("verb", "object", by="g"), frame) == []
    assert rows(frame.assoc.table_test("verb", "object"), frame)[0][:2] == (0, 1)
    assert rows(frame.assoc.context_test([]), frame) == []


def test_context_test(kind):
    frame = kind(COUNTS)
    expected = [
        ("tax", "fee", None, *lexsig.table_test([[4, 6, 0, 0], [5, 0, 2, 1]])),
        ("cost", "tax", "fee", *lexsig.table_test([[0, 4, 0, 0], [4, 6, 0, 0], [5, 0, 2, 1]])),
    ]
    for table in (frame, frame.assoc.pairs("verb", "object")):
        assert rows(table.assoc.context_test([("tax", "fee"), ["cost", "tax", "fee"]]), frame) == expected
    by_verb = rows(frame.assoc.context_test(("pay", "cut"), word="verb"), frame)
    assert by_verb == [("pay", "cut", *lexsig.table_test([[4, 5, 0], [6, 0, 4]]))]


def test_contrast(kind):
    frame = kind(COUNTS)
    counts = [("cut", 6, 0), ("owe", 0, 2), ("pay", 4, 5), (None, 0, 1)]
    for table in (frame, frame.assoc.pairs("verb", "object")):
        for totals, (n1, n2) in {"words": (10, 8), "corpus": (22, 22)}.items():
            result = table.assoc.contrast("tax", "fee", totals=totals)
            assert rows(result, frame) == [(verb, k1, n1, k2, n2, 4) for verb, k1, k2 in counts]
    assert len(rows(result.assoc.exact_g2().assoc.adjust("exact_g2"), frame)) == 4


def test_words_can_be_numbers():
    frame = pd.DataFrame({0: [1, 1, 2, 2], 1: [7, 8, 7, 8], 2: [5, 1, 2, 8]})
    assert frame.assoc.context_test([(1, 2)], 0, 1, 2).p[0] == lexsig.table_test([[5, 1], [2, 8]]).p
    assert list(frame.assoc.contrast(1, 2, 0, 1, 2).columns) == [1, "k1", "n1", "k2", "n2", "family"]


def test_a_cut_table_is_refused_and_a_filtered_one_keeps_its_margins():
    pairs = COUNTS.assoc.pairs("verb", "object", min_count=3)
    with pytest.raises(lexsig.CountError, match="without min_count"):
        pairs.assoc.contrast("tax", "fee")
    chosen = COUNTS.assoc.pairs("verb", "object").filter(pl.col("object") != "cost")
    assert chosen.assoc.contrast("pay", "cut", word="verb").select("n1", "n2").row(0) == (9, 10)


def test_pedersen_figure_6():
    counts = pl.DataFrame({"w1": ["who", "who", "the"], "w2": ["came", "went", "end"], "count": [7, 3, 927_990]})
    result = counts.assoc.contrast("came", "went", totals="corpus").assoc.exact_g2()
    assert round(result["exact_g2_p"].item(), 3) == 0.344


def test_real_pairs_are_ranked(speeches):
    words = [("came", "went"), ("rise", "fall"), ("strong", "powerful"), ("is", "was"), ("the", "a")]
    result = speeches.assoc.context_test(words)
    assert result.equals(speeches.assoc.pairs("w1", "w2").assoc.context_test(words))
    assert result.equals(speeches.assoc.pairs("w1", "w2", by="party").assoc.context_test(words))
    assert result["log10p"].is_sorted(descending=True) and result["log10p"][-1] < -1000
    assert result["log10p_se"].max() <= 0.03 and not result["at_floor"].any()


def test_null_distribution_of_two_words(speeches):
    null = speeches.assoc.null_distribution("came", "went", draws=500)
    matrix = speeches.assoc.contrast("came", "went").select("k1", "k2")
    np.testing.assert_array_equal(null.statistics, lexsig.null_distribution(matrix, draws=500).statistics)
    assert null[1:] == (lexsig.table_test(matrix).stat, len(matrix) - 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda assoc: assoc.contrast("tax", "toll"), "'object' has no 'toll'"),
        (lambda assoc: assoc.context_test([("tax", "fee"), ("Tax", 3)]), "no 'Tax', 3; did you mean 'tax'"),
        (lambda assoc: assoc.contrast("pay", "cut"), "pass word='verb'"),
        (lambda assoc: assoc.contrast("tax", "tax"), "different words"),
        (lambda assoc: assoc.context_test("tax"), "two or more"),
        (lambda assoc: assoc.contrast("tax", "fee", totals="all"), "totals must be"),
        (lambda assoc: assoc.contrast("tax", "fee", word="noun"), "word= and context="),
        (lambda assoc: assoc.table_test("verb", "noun"), "no column 'noun'"),
    ],
)
def test_mistakes_are_named(kind, call, message):
    with pytest.raises(ValueError, match=message):
        call(kind(COUNTS).assoc)


@pytest.mark.parametrize("counts", [[1, -1], [1.5, 1.0], [2**53, 1]])
def test_bad_counts_in_a_frame(kind, counts):
    with pytest.raises(lexsig.CountError):
        kind(pl.DataFrame({"r": [0, 1], "c": [0, 1], "count": counts})).assoc.table_test("r", "c")


def test_progress_shows_on_standard_error_after_a_delay(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "DELAY_SECONDS", 1e6)
    COUNTS.assoc.table_test("verb", "object", method="monte_carlo")
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "DELAY_SECONDS", -1.0)
    COUNTS.assoc.table_test("verb", "object", method="monte_carlo")
    COUNTS.assoc.context_test([("tax", "fee"), ("tax", "cost")])
    out, err = capsys.readouterr()
    assert out == "" and "draws" in err and "tables" in err


@pytest.mark.parametrize(("tables", "method"), [(1, "monte_carlo"), (4, "monte_carlo"), (1, "auto")])
def test_ctrl_c_ends_long_work(tables, method):
    program = f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # first, so that polars puts its own handler in front
import lexsig, polars as pl
cells = [(g, i % 9, i // 9, i**3 % 23) for g in range({tables}) for i in range(900)]
for draws in (2000, 10**11):
    pl.DataFrame(cells, [*"grcn"], orient="row").assoc.table_test("r", "c", "n", by="g", method="{method}", draws=draws)
    print(flush=True)
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], env=environment, **pipes) as process:
        try:
            process.stdout.readline()
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=20)[1]
        finally:
            process.kill()
