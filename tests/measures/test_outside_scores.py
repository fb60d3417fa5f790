import math

import numpy as np
import polars as pl
import pytest

import lexsig

BAN = math.log10(2)


@pytest.mark.parametrize(
    ("column", "ours"),
    [
        ("Dice", lambda t: t["dice"]),
        ("Fisher.pv", lambda t: -t["fisher_log10p"]),
        ("Jaccard", lambda t: t["jaccard"]),
        ("MI", lambda t: t["pmi"] * BAN),
        ("MI3", lambda t: t["mi3"] * BAN),
        ("MS", lambda t: t["min_sensitivity"]),
        ("Poisson.Stirling", lambda t: t["poisson_stirling"] / math.log(10)),
        ("chi.squared", lambda t: t["x2"]),
        ("local.MI", lambda t: t["local_mi"] * BAN),
        ("log.likelihood", lambda t: t["g2"]),
        ("odds.ratio", lambda t: t["odds_ratio"].log10().clip(upper_bound=1e7)),  # what UCS writes for infinity
        ("simple.ll", lambda t: t["simple_ll"]),
        ("t.score", lambda t: t["t_score"]),
        ("z.score", lambda t: t["z_score"]),
    ],
)
def test_ucs(outside, column, ours):
    points = lexsig.measures().filter(kind="point")["name"]
    table = lexsig.read_counts(outside / "ucs/ucs-gold.ds.gz").assoc.score(*points, "fisher", alternative="greater")
    assert ours(table).to_numpy() == pytest.approx(table[f"am.{column}"].to_numpy(), rel=1e-9, abs=1e-9)


def test_ucs_where_p_underflows(outside):
    table = lexsig.read_counts(outside / "ucs/krenn_pp_verb.ds").assoc.fisher(alternative="greater")
    assert (table["fisher_p"] == 0).sum() > 90
    assert -table["fisher_log10p"].to_numpy() == pytest.approx(table["am.Fisher.pv"].to_numpy(), rel=1e-7, abs=1e-7)


def test_nsp(outside):
    total, *lines = (outside / "nsp/kennedy.f2.ll").read_text().splitlines()
    _, score, f, f1, f2 = np.array([line.rpartition("<>")[2].split() for line in lines], dtype=float).T
    assert lexsig.g2(f=f, f1=f1, f2=f2, N=int(total), signed=False) == pytest.approx(score, rel=1e-9, abs=1e-9)


def test_everts_log_ratios(outside):
    right = lexsig.read_counts(outside / "scores/log-ratio-gold.tsv")
    found = right["f", "f1", "f2", "N"].assoc.score("lrc", "log_ratio_lower", "log_ratio", family=len(right))
    assert found["lrc"].to_numpy() == pytest.approx(right["lrc"].to_numpy(), rel=1e-9)
    assert found["log_ratio_lower"].to_numpy() == pytest.approx(right["lrc.positive"].to_numpy(), rel=1e-9)


def test_fisher_against_r(outside):
    for row in pl.read_csv(outside / "scores/scipy_fisher_from_r.csv", infer_schema=False).iter_rows(named=True):
        cells = [int(row[cell]) for cell in "abcd"]
        p = lexsig.fisher(*cells, alternative=row["alternative"].replace(".", "-")).p
        assert p == pytest.approx(float(row["pvalue"]), rel=1e-10)
        estimate = lexsig.odds_ratio(*cells, conditional=True)
        assert estimate == pytest.approx(float(row["conditional_odds_ratio"]), rel=0.03)  # R stops its search early
