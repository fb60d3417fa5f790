"""Each counter of pairs against a count in plain Python."""

import json
import random

import numpy as np
import polars as pl
import pytest

import lexsig
from lexsig.counting import buckets, numbering, sample
from lexsig.counting.bigrams import bigram_counts
from lexsig.search import groups
from tests.counting import naive

pytestmark = pytest.mark.filterwarnings("ignore:not in the corpus")
NODES = ["the", "b*", "the a", "the the", "the *", "absent"]


@pytest.fixture(params=range(24))
def case(request, monkeypatch):
    """Tokens and options, under some size of block and of pass, and some number of threads."""
    rng = random.Random(request.param)
    monkeypatch.setattr(sample, "BLOCK_PAIRS", rng.choice([3, 17, 64, 2**17]))
    monkeypatch.setattr(groups, "BLOCK_TOKENS", rng.choice([5, 2**20]))
    monkeypatch.setattr(buckets, "PASS_ENTRIES", rng.choice([100, 2**24]))
    monkeypatch.setattr(buckets, "JOB_ENTRIES", rng.choice([40, 2**18]))
    monkeypatch.setattr(numbering, "MOST_IN_A_GRID", rng.choice([0, 2**25]))
    threads = rng.choice([1, 1, 3])
    for module in (sample, buckets):
        monkeypatch.setattr(module, "thread_count", lambda: threads)
    options = {
        "by": rng.choice([(), (), ("genre",), ("speaker",), ("speaker", "genre"), ("doc",)]),
        "stopwords": rng.choice([(), ("the", "7")]),
        "dispersion": rng.random() < 0.7,
        "min_count": rng.choice([1, 1, 2]),
        "min_docs": rng.choice([0, 0, 2]),
    }
    return rng, naive.random_tokens(request.param), options


def random_tags(rng):
    return rng.choice([(None, None), (None, None), ("ADJ", "NOUN"), (None, "VERB"), ("NOUN", "NOUN")])


def test_bigrams(case):
    rng, tokens, options = case
    options |= {"punctuation": rng.choice(["break", "skip", "keep"]), "pos": random_tags(rng)}
    naive.assert_rows(lexsig.count_bigrams(naive.token_table(tokens), **options), naive.bigrams(tokens, **options))


def test_dependencies(case):
    rng, tokens, options = case
    options["pos"] = random_tags(rng)
    table = lexsig.count_dependencies(naive.token_table(tokens), **options)
    naive.assert_rows(table, naive.dependencies(tokens, **options))


def test_cooccurrences_in_a_window(case):
    rng, tokens, options = case
    options |= {"punctuation": rng.choice(["skip", "keep"]), "pos": random_tags(rng)}
    window = rng.choice([1, 2, 5, 10**30])
    table = lexsig.count_cooccurrences(naive.token_table(tokens), window, **options)
    naive.assert_rows(table, naive.sliding(tokens, window, **options))


def test_cooccurrences_within_a_unit(case):
    rng, tokens, options = case
    options |= {"punctuation": rng.choice(["skip", "keep"]), "pos": random_tags(rng)}
    options["within"] = rng.choice(["sentence", "doc"])
    table = lexsig.count_cooccurrences(naive.token_table(tokens), **options)
    naive.assert_rows(table, naive.baskets(tokens, **options))


def test_windows(case):
    rng, tokens, options = case
    options |= {"punctuation": rng.choice(["skip", "keep"]), "collocate_pos": rng.choice([None, None, "ADJ"])}
    left, right = rng.choice([(5, 5), (0, 2), (1, 0), (10**30, 1)])
    table = lexsig.count_windows(naive.token_table(tokens), NODES, left, right, **options)
    naive.assert_rows(table, naive.windows(tokens, NODES, left, right, **options))
    f, f1, f2, total = table["f", "f1", "f2", "N"]
    assert ((f <= f1) & (f <= f2) & (f1 + f2 - f <= total)).all()


def test_a_large_vocabulary_comes_out_sorted():
    random = np.random.default_rng(0)
    words = pl.Series("w1", np.where(random.random(30_000) < 0.3, 7, random.integers(0, 10**6, 30_000)))
    pairs = pl.DataFrame([words[:-1], words[1:].alias("w2")])
    assert lexsig.count_bigrams(words).equals(pairs.assoc.pairs("w1", "w2", count=None))


def test_counts_on_codes_sort_as_their_words(monkeypatch):
    monkeypatch.setattr(buckets, "JOB_ENTRIES", 10)
    corpus = lexsig.load_corpus(naive.token_table(naive.random_tokens(1)))
    table = lexsig.count_bigrams(corpus, by=["speaker", "genre"])
    counts = bigram_counts(corpus, by=["speaker", "genre"])
    chunks = list(counts.mapped(pl.DataFrame.clone))
    coded = pl.concat(chunks)
    assert len(chunks) > 1
    assert coded.equals(coded.sort(*counts.groups, *counts.words))
    assert counts.spelt(coded.reverse().select("w2", "f", "genre")).equals(table.reverse().select("w2", "f", "genre"))
    assert counts.spelt(pl.DataFrame({"w1": counts.codes_of("w1", ["the", "zzz"])})).item() == "the"
    assert counts.family == table.unique(["speaker", "genre"])["family"].sum()
    assert bigram_counts(corpus).documents == [corpus.documents.height]


def test_windows_that_other_tools_count_twice(reference):
    cases = map(json.loads, (reference / "reported.jsonl").read_text("utf-8").splitlines())
    case = next(case for case in cases if case["kind"] == "counting" and "tokens" in case["input"])
    given = case["input"]
    table = lexsig.count_windows(pl.DataFrame({"token": given["tokens"]}), [*"ACE"], given["left"], given["right"])
    found = {
        f"node {node}, collocate {word}": [[f, f1 - f], [f2 - f, total - f1 - f2 + f]]
        for node, word, f, f1, f2, total, _, _ in table.rows()
    }
    for name, right in case["expected"].items():
        assert found[name] == right["union_table"]
