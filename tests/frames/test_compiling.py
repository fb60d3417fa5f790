"""Kernels in surroundings that a user cannot mend: a damaged cache, another numba, numba's switches."""

import shutil

import pytest

from tests.frames.test_processes import DICE, output, start


@pytest.fixture(scope="module")
def warm_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    assert output(start(DICE, NUMBA_CACHE_DIR=str(folder))) == "0.25"
    return folder


@pytest.mark.parametrize(
    "damage",
    [
        {".nbi": lambda data: b"", ".nbc": lambda data: data[: len(data) // 2]},
        {".nbi": bytes, ".nbc": lambda data: data[:300] + bytes(500) + data[800:]},  # a sound pickle of bad code
    ],
    ids=["cut short", "overwritten"],
)
def test_a_damaged_cache_is_compiled_again(warm_cache, tmp_path, damage):
    cache = shutil.copytree(warm_cache, tmp_path / "cache")
    for file in cache.rglob("*.nb[ic]"):
        file.write_bytes(damage[file.suffix](file.read_bytes()))
    printed = output(start(DICE, NUMBA_CACHE_DIR=str(cache), NUMBA_DEBUG_CACHE="1"))
    assert "data saved" in printed and "data loaded" not in printed and printed.endswith("0.25")


@pytest.mark.parametrize(
    "change",
    [
        "numba.__version__ = '0.99.0'",
        "from numba.core.caching import Cache as C; C.load_overload = lambda s, *a, f=C._load_overload: f(s, *a); "
        "del C._load_overload",
    ],
    ids=["untested version", "renamed name"],
)
def test_another_numba_is_used_through_its_public_interface(change):
    code = f"import numba, sys; {change}\n{DICE}; print('lexsig.numerics.linking' in sys.modules)"
    assert output(start(code)).split() == ["0.25", "False"]


def test_kernels_are_compiled_where_the_users_own_functions_are_not(tmp_path):
    code = f"{DICE}; import numba; print(numba.config.DISABLE_JIT)"
    assert output(start(code, NUMBA_DISABLE_JIT="1", NUMBA_CACHE_DIR=str(tmp_path))).split() == ["0.25", "1"]


def test_bounds_checks_reach_helpers_in_spite_of_a_warm_cache(tmp_path):
    (tmp_path / "beyond.py").write_text("""
import numba, numpy as np
from lexsig.numerics.jit import kernel, scalar

@scalar
def after_last(values):
    return values[len(values)]

@kernel(numba.float64[::1])
def loop(values):
    return after_last(values)

try:
    print(loop(np.arange(4.0)[:2]))
except IndexError:
    print("caught")
""")
    code = f"import sys; sys.path.append({str(tmp_path)!r}); import beyond"
    assert [output(start(code, NUMBA_BOUNDSCHECK=switch)) for switch in "01"] == ["2.0", "caught"]
