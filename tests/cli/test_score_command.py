import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import lexsig
from lexsig.core.measure import MEASURES

COUNTS = pl.DataFrame({"w": ["007", "null", "=a"], "f": [17, None, 0], "f1": 246, "f2": 952, "N": 1_382_828})


def start(*arguments, **streams):
    environment = os.environ | {"PYTHONPATH": str(Path(lexsig.__file__).parent.parent)}
    command = [sys.executable, "-m", "lexsig", *arguments]
    return subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, **streams)


@pytest.mark.parametrize("name", ["t.parquet", "t.tsv", "t.csv"])
def test_score_in_place_is_the_librarys(run, name):
    lexsig.write_counts(COUNTS, name)
    run(f"score {name} {name} -m odds_lower -m exact_g2,g2 --alpha 1e-4 --mid-p --no-signed")
    expected = COUNTS.assoc.score("odds_lower", "exact_g2", "g2", alpha=1e-4, mid_p=True, signed=False)
    assert_frame_equal(lexsig.read_counts(name), expected, check_dtypes=False, check_exact=True)


def test_the_metadata_has_defaults_too_and_the_earlier_record(run):
    lexsig.write_counts(COUNTS, "in.parquet", options={"corpus": "mine"})
    run("score in.parquet out.parquet -m fisher --method monte_carlo --draws 50")
    options = json.loads(pl.read_parquet_metadata("out.parquet")["lexsig"])["options"]
    assert (options["seed"], options["draws"], options["earlier"]["options"]) == (0, 50, {"corpus": "mine"})


@pytest.mark.parametrize("name", ["in.parquet", "in.tsv"])
def test_a_bad_row_halfway_leaves_the_old_output(run, save, name):
    f = pl.int_range(300_000, eager=True).alias("f") % 5
    lexsig.write_counts(f.scatter(200_000, 99).to_frame().with_columns(f1=9, f2=9, N=100), name)
    save("out.tsv", "old")
    result = run(f"score {name} out.tsv -m g2", status=1)
    assert result.err.startswith("lexsig: impossible counts")
    assert "f = 99" in result.err
    assert Path("out.tsv").read_text() == "old"
    assert {path.name for path in Path().iterdir()} == {name, "out.tsv"}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_killed_run_leaves_the_old_output(run, save, how):
    pl.select(f=pl.int_range(200_000), f1=10**6, f2=10**6, N=10**7).write_parquet("in.parquet")
    save("out.parquet", "old")
    process = start("score", "in.parquet", "out.parquet", "-m", "fisher", "--method", "monte_carlo")
    try:
        while process.poll() is None and not list(Path().glob(".*.part")):
            time.sleep(0.02)
        time.sleep(0.5)
        process.send_signal(how)
        assert process.communicate(timeout=20)[1] == b""
    finally:
        process.kill()
    assert Path("out.parquet").read_text() == "old"
    assert how == signal.SIGKILL or (process.returncode, list(Path().glob(".*"))) == (128 + how, [])


def test_a_closed_pipe_is_quiet():
    process = start("measures", stdout=subprocess.PIPE)
    process.stdout.close()
    assert process.stderr.read() == b""
    process.wait()


def test_every_measure_and_option_is_offered(run):
    listing, usage = run("measures").out, run("score --help").out
    for name, measure in MEASURES.items():
        assert f"\n{name} " in listing
        for option in measure.options:
            flag = "--" + option.name.rstrip("_").replace("_", "-")
            assert flag in usage
            assert flag in run(f"measures {name}").out
