import numpy as np
import polars as pl
import pytest
from scipy.stats import false_discovery_control

import lexsig


def textbook(p, family, method):
    padded = np.concatenate([p, np.ones(family - len(p))])
    if method in ("bh", "by"):
        return false_discovery_control(padded, method=method)[: len(p)]
    if method == "bonferroni":
        return np.minimum(p * family, 1)
    return np.array([min(1, max(q * (family - (p < q).sum()) for q in p[p <= own])) for own in p])


@pytest.mark.parametrize("method", ["bh", "by", "holm", "bonferroni"])
def test_each_group_is_adjusted_over_its_own_family(backend, method):
    random = np.random.default_rng(0)
    p, group = random.choice(random.random(60) ** 12, 150), random.integers(3, size=150)
    family = np.array([70, 400, 5000])[group]
    frame = backend.make({"g": [["a", "b", None][g] for g in group], "t_log10p": np.log10(p), "family": family})
    found = backend.read(frame.assoc.adjust("t", method=method, by="g"))
    for g in range(3):
        right = textbook(p[group == g], family[group == g][0], method)
        assert found["t_adjusted_p"].to_numpy()[group == g] == pytest.approx(right, rel=1e-11, abs=0)


def test_underflowed_and_missing_p_values(backend):
    frame = backend.make({"t_log10p": [-5000.0, None, -1.0]})
    assert backend.read(frame.assoc.adjust("t", family=1000))["t_adjusted_log10p"].to_list() == [-4997, None, 0]


@pytest.mark.parametrize(
    ("column", "added"), [("p", "adjusted_p"), ("t_p", "t_adjusted_p"), ("sleep", "sleep_adjusted_p")]
)
def test_a_plain_column_of_p_values(column, added):
    assert pl.DataFrame({column: [0.01]}).assoc.adjust(column, family=10)[added][0] == pytest.approx(0.1)


def test_an_empty_frame(backend):
    empty = backend.make(pl.DataFrame(schema={"t_log10p": pl.Float64, "family": pl.Int64}))
    assert backend.read(empty.assoc.adjust("t")).shape == (0, 4)


@pytest.mark.parametrize(
    ("columns", "message"),
    [({}, "needs the size of the family"), ({"family": [5, 6]}, "by="), ({"family": [1, 1]}, "no smaller than the 2")],
)
def test_the_family_is_never_guessed(backend, columns, message):
    with pytest.raises(lexsig.CountError, match=message):
        backend.read(backend.make({"t_log10p": [-3.0, -2.0], **columns}).assoc.adjust("t"))


def test_shuffled_words_give_next_to_no_discoveries():
    counts = lexsig.datasets.state_of_the_union()
    tokens = counts["w1", "w2"][np.repeat(np.arange(len(counts)), counts["count"])]

    def discoveries(pairs):
        scored = pairs.assoc.pairs("w1", "w2", count=None).assoc.exact_g2().assoc.adjust("exact_g2")
        return (scored["exact_g2_adjusted_p"] < 0.05).sum()

    assert discoveries(tokens) > 3000
    assert discoveries(tokens.with_columns(pl.col("w2").shuffle(seed=1))) <= 2
