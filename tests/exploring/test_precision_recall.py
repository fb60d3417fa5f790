import itertools

import numpy as np
import polars as pl
import pytest

import lexsig


def test_ties_give_the_mean_over_all_their_orders(backend):
    scores, labels = [9.0, 5.0, 5.0, 5.0, 1.0, None, None], np.array([0, 1, 1, 0, 1, 0, 1])
    orders = itertools.product([(0,)], itertools.permutations([1, 2, 3]), [(4,)], itertools.permutations([5, 6]))
    ranked = np.array([labels[list(itertools.chain(*order))] for order in orders])
    precision = ranked.cumsum(axis=1) / np.arange(1, 8)
    frame = backend.make({"s": scores[::-1], "true": labels[::-1] == 1})
    found = backend.read(lexsig.precision_recall(frame, "s", "true"))
    assert found["precision"].to_numpy() == pytest.approx(precision.mean(axis=0))
    assert found["recall"].to_numpy() == pytest.approx(ranked.cumsum(axis=1).mean(axis=0) / 4)
    assert found["average_precision"][0] == pytest.approx((precision * ranked).sum(axis=1).mean() / 4)


def test_small_p_values_are_best_and_unlabelled_rows_are_left_out():
    frame = pl.DataFrame({"t_p": [0.1, 0.01, 0.001], "t_log10p": [-1, -2, -3], "delta_p": [0.1, 0.2, 0.3]})
    found = lexsig.precision_recall(frame.with_columns(y=pl.Series([0, 1, None])), frame.columns, "y", n=[1, 50])
    assert found["n"].to_list() == [1, 2] * 3 and found["precision"].to_list() == [1, 0.5] * 3


@pytest.mark.parametrize(("labels", "message"), [([1, 2], "include"), (["yes", "no"], "include"), ([0, 0], "no label")])
def test_bad_labels(labels, message):
    with pytest.raises(ValueError, match=message):
        lexsig.precision_recall(pl.DataFrame({"s": [1, 2], "y": labels}), "s", "y")


def test_krenns_collocations(outside):
    names = ["g2", "pmi", "clopper_lower", "odds_lower"]
    scored = lexsig.read_counts(outside / "ucs/krenn_pp_verb.ds").assoc.score(*names, alpha=1e-4)
    found = lexsig.precision_recall(scored, names, "b.TP", n=100)["average_precision"]
    assert found.to_list() == pytest.approx([0.289, 0.210, 0.371, 0.224], abs=0.001)
