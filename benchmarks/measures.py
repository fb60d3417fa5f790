"""The 2 x 2 measures, on one thread unless a row says otherwise."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import pandas as pd
import polars as pl
from association_measures import measures as association_measures
from fast_fisher.fast_fisher_cython import test1t as fast_fisher
from scipy import stats
from scipy.special import betaincinv
from scipy.stats.contingency import odds_ratio

import lexsig
from benchmarks import inputs
from benchmarks.harness import Row, best_time, threads

HEADLINE = ("clopper_lower", "odds_lower", "exact_g2")
ELEVEN = (
    *("z_score", "t_score", "g2", "simple_ll", "min_sensitivity", "delta_p"),
    *("dice", "log_ratio", "lrc", "pmi", "local_mi"),
)


def rows(seed: int) -> Iterator[Row]:
    real = inputs.real(seed)
    with threads(1):
        yield from bounds(real, seed)
        yield from design_effects()
        yield from exact_tests(real, seed)
        yield from against_association_measures(real)
        yield from polars_forms(real)
        yield from web_scale(real, seed)
        yield from single_calls()
        yield scoring_memory(real)
    for name in HEADLINE:
        with threads(1):
            one = best_time(getattr(real.assoc, name), 15)
        with threads(2):
            yield Row(f"`{name}`, two threads", "one thread", one, best_time(getattr(real.assoc, name), 15), 1.7)


def sampled_time(real, size, seed, peer):
    """A peer's time for the whole table, from a random sample of its rows."""
    s = real.sample(size, random_state=seed)
    tables = list(zip(*(c.tolist() for c in (s.f, s.f1 - s.f, s.f2 - s.f, s.N - s.f1 - s.f2 + s.f)), strict=True))
    return best_time(lambda: [peer(*table) for table in tables], 2) * len(real) / size


def scipy_odds_lower(a, b, c, d):
    return odds_ratio([[a, b], [c, d]]).confidence_interval(alternative="greater").low


def beta_time(k, n):
    shapes = k.to_numpy(float), (n - k + 1).to_numpy(float)
    return best_time(lambda: betaincinv(*shapes, 0.05), 3)


def factorized_beta(k, n):
    """scipy as an expert would call it on a real table: once for each distinct (k, n)."""
    codes, distinct = pd.factorize(k << 32 | n)
    k, n = distinct >> 32, distinct & (2**32 - 1)
    return betaincinv(k, n - k + 1, 0.05)[codes]


def bounds(real, seed):
    distinct, beta, odds = inputs.distinct(seed), beta_time(real.f, real.f1), best_time(real.assoc.odds_lower)
    factorized = best_time(partial(factorized_beta, real.f.to_numpy(), real.f1.to_numpy()), 15)
    ours = best_time(real.assoc.clopper_lower, 15)
    yield Row("`clopper_lower`, real", "scipy `betaincinv` behind `pd.factorize`", factorized, ours, 3)
    yield Row("`clopper_lower`, real", "scipy `betaincinv`", beta, ours, 10)
    ours = best_time(distinct.assoc.clopper_lower)
    yield Row("`clopper_lower`, distinct", "scipy `betaincinv`", beta_time(distinct.k, distinct.n), ours, 9)
    yield Row("`odds_lower`, real", "scipy `odds_ratio`", sampled_time(real, 500, seed, scipy_odds_lower), odds, 30_000)
    yield Row("`odds_lower`, real", "scipy `betaincinv`", beta, odds, 8)


def design_effects():
    pairs = inputs.dispersed()
    for name in ("odds_lower", "clopper_lower", "log_ratio_lower"):
        score = getattr(pairs.assoc, name)
        times = best_time(score, 9), best_time(partial(score, design_effect="design_effect"), 9)
        yield Row(f"`{name}` with a design effect, real", "itself without", *times, within=2)


def exact_tests(real, seed):
    theirs = sampled_time(real, 300_000, seed, fast_fisher)
    for name, target in (("exact_g2", 14), ("fisher", 6)):
        yield Row(f"`{name}`, real", "fast-fisher", theirs, best_time(getattr(real.assoc, name)), target)


def against_association_measures(real):
    options = {"alpha": 0.001, "family": len(real)}  # the peer's defaults
    theirs = best_time(lambda: association_measures.score(real, ["conservative_log_ratio"]), 2)
    yield Row("`lrc`, real", "association-measures", theirs, best_time(lambda: real.assoc.lrc(**options)), 20)
    theirs = best_time(lambda: association_measures.score(real), 2)
    ours = best_time(lambda: real.assoc.score(*ELEVEN, given="second", **options))
    yield Row("11 measures in one `score`, real", "association-measures", theirs, ours, 12)


def polars_forms(real):
    """Each form at whichever headline measure it is furthest behind on."""
    frame, columns = pl.from_pandas(real), {name: pl.col(name) for name in real}
    forms = {
        "polars eager": lambda name: getattr(frame.assoc, name)(),
        "polars expression": lambda name: frame.with_columns(getattr(lexsig, name)(**columns)),
    }
    for form, score in forms.items():
        times = {
            name: (best_time(getattr(real.assoc, name), 9), best_time(lambda: score(name), 9))  # noqa: B023
            for name in HEADLINE
        }
        worst = max(times, key=lambda name: times[name][1] / times[name][0])
        yield Row(f"{form}, at worst (`{worst}`)", "the pandas accessor", *times[worst], within=1.2)


def web_scale(real, seed):
    tables = inputs.web_scale(seed), inputs.web_scale(seed, independent=True)
    for name in (*HEADLINE, "fisher"):
        ordinary = best_time(getattr(real.assoc, name)) * inputs.ROWS / len(real)
        ours = max(best_time(getattr(table.assoc, name), 2) for table in tables)
        yield Row(f"`{name}`, cells of 1e9", "itself, real", ordinary, ours, within=20)


def single_calls():
    def each(work, calls):
        return best_time(lambda: [work() for _ in range(calls)]) / calls

    cells = a, b, c, d = 17, 229, 935, 1_381_647
    theirs = each(lambda: stats.fisher_exact([[a, b], [c, d]]), 100)
    yield Row("one `fisher` call", "scipy `fisher_exact`", theirs, each(lambda: lexsig.fisher(*cells), 2000), 10)
    theirs = each(lambda: scipy_odds_lower(*cells), 10)
    yield Row("one `odds_lower` call", "scipy `odds_ratio`", theirs, each(lambda: lexsig.odds_lower(*cells), 2000), 10)


def scoring_memory(real):
    tracemalloc.start()
    scored = real.assoc.score(*HEADLINE)
    peak = tracemalloc.get_traced_memory()[1] + real.memory_usage().sum()
    tracemalloc.stop()
    return Row("peak memory of `score`", "its columns", scored.memory_usage().sum(), peak, within=2, unit="B")
