"""The weakest link, function words, fragments and the ranking."""

from collections import Counter

import numpy as np
import polars as pl
import pytest

import lexsig
from tests.phrasing.test_ngrams import windows

FUNCTION_WORDS = ["of", "the"]


@pytest.fixture(scope="module")
def addresses():
    return lexsig.load_corpus(lexsig.datasets.state_of_the_union_texts().tail(40))


def planted(phrases, documents=30, seed=0):
    """Token lists of random words, with each phrase put into every list so many times."""
    random = np.random.default_rng(seed)
    filler = [*(f"word{number}" for number in range(400)), *["the", "of", "and", "in", "."] * 50]
    lists = []
    for _ in range(documents):
        pieces = [*random.choice(filler, 200), *(phrase for phrase, times in phrases.items() for _ in range(times))]
        lists.append(" ".join(random.permutation(pieces)).split())
    return lists


def significant(ranking):
    return ranking.table.filter("significant")["phrase"].to_list()


@pytest.mark.parametrize("unit", ["token", "document"])
@pytest.mark.parametrize("seed", range(3))
def test_the_weakest_link_equals_brute_force(random_tokens, small_jobs, seed, unit):
    tokens = random_tokens(seed, size=1500)
    found = lexsig.phrases(tokens, n=(2, 5), stopwords=FUNCTION_WORDS, unit=unit, alpha=0.2)
    runs = {n: [tuple(row["token"] for row in window) for window in windows(tokens, n)] for n in range(1, 6)}
    repeated = {n: [run for run, f in Counter(runs[n]).items() if f >= 2] for n in runs}
    fronts = {n: sum(run[0] not in FUNCTION_WORDS for run in repeated[n]) for n in runs}
    backs = {n: sum(run[-1] not in FUNCTION_WORDS for run in repeated[n]) for n in runs}
    family = sum(fronts[cut] * backs[n - cut] for n in range(2, 6) for cut in range(1, n))
    assert found.options["family"] == family
    assert set(found.table["n"]) == {2, 3, 4, 5}
    for row in found.table.iter_rows(named=True):
        words, n = tuple(row["phrase"].split()), row["n"]
        level = {"alpha": 0.2, "family": family, "design_effect": row.get("design_effect", 1.0)}
        f = runs[n].count(words)
        f1 = [sum(run[:cut] == words[:cut] for run in runs[n]) for cut in range(1, n)]
        f2 = [sum(run[cut:] == words[cut:] for run in runs[n]) for cut in range(1, n)]
        weakest = min(lexsig.odds_lower(f=f, f1=a, f2=b, N=len(runs[n]), **level) for a, b in zip(f1, f2, strict=True))
        assert (row["f"], row["odds_lower"]) == (f, pytest.approx(weakest, rel=1e-9))


@pytest.mark.parametrize("unit", ["token", "document"])
@pytest.mark.parametrize("seed", range(3))
def test_shuffled_text_has_no_significant_phrase(addresses, seed, unit):
    shuffled = addresses.tokens().with_columns(pl.col("token").shuffle(seed))
    found = lexsig.phrases(shuffled, unit=unit)
    assert len(found.table) > 1000 and significant(found) == []


def test_the_ranking_of_real_text(addresses):
    found = lexsig.phrases(addresses)
    table = found.table
    assert table.columns == ["phrase", "n", "f", "docs", "design_effect", "odds_lower", "score", "significant"]
    assert table["score"].is_sorted(descending=True)
    assert (table["score"] > 1).equals(table["significant"]) and (table["odds_lower"] > 1).equals(table["significant"])
    assert {"united states", "middle east", "social security", "health care"} <= set(table["phrase"][:40])
    assert "English stop list" in found.method and "The unit is the document" in found.method
    assert lexsig.phrases(addresses, top=7).table.equals(table.head(7))
    for phrase, f in table.select("phrase", "f").head(5).rows():
        assert len(lexsig.concordance(addresses, phrase)) == f


def test_fragments_give_way_and_function_words_stay_inside():
    found = lexsig.phrases(planted({"wall street journal": 2, "house of representatives": 1, "wall street": 1}))
    assert sorted(significant(found)) == ["house of representatives", "wall street", "wall street journal"]
    assert "street journal" not in found.table["phrase"]


def test_what_one_document_repeats_is_not_significant():
    lists = planted({"red tape": 1})
    lists[0] += ["captain", "ahab", "."] * 60
    assert significant(lexsig.phrases(lists)) == ["red tape"]
    assert set(significant(lexsig.phrases(lists, unit="token"))) == {"red tape", "captain ahab"}
    assert "captain ahab" in significant(lexsig.phrases(lists[:9]))


@pytest.mark.parametrize(
    ("language", "text", "phrase"),
    [
        ("French", "Le chemin de fer est dans la ville et il a vu qu'il y a un chemin de fer", "chemin de fer"),
        ("German", "Der rote Wein ist auf dem Tisch und das ist der rote Wein", "rote wein"),
        ("Polish", "To jest Unia Europejska i nie tylko że Unia Europejska się w tym", "unia europejska"),
        ("English", "The T cell isn't in the blood, and we're sure it's a T cell", "t cell"),
    ],
)
def test_the_language_is_the_one_that_fits(language, text, phrase):
    found = lexsig.phrases(pl.DataFrame({"text": [text]}))
    assert f"the {language} stop list, which fits best" in found.method
    assert found.table["phrase"].to_list() == [phrase]


def test_language_and_stop_words_can_be_given():
    lists = [["The", "red", "tape", ",", "die", "Hard"]] * 2

    def found(**options):
        return sorted(lexsig.phrases(lists, n=2, **options).table["phrase"])

    assert found(language="EN") == found(stopwords="english") == ["die hard", "red tape"]
    assert found(language="german") == ["red tape", "the red"]
    assert found(stopwords=[]) == ["die hard", "red tape", "the red"]
    assert found(language="en", stopwords=iter(["Hard"])) == ["red tape"]
    with pytest.raises(ValueError, match=r"no stop list for 'elvish'.*stopwords="):
        found(language="elvish")


@pytest.mark.parametrize(
    ("tags", "origin"),
    [("DET NOUN ADP NOUN", "from the tags."), ("DT NN IN NNS", "the tags and the English"), ("q r s t", "no list")],
)
def test_tags_of_a_known_set_mark_function_words(tags, origin):
    tokens = pl.DataFrame({"sentence": [0] * 4 + [1] * 4, "token": ["zu", "blick", "vo", "grack"] * 2})
    found = lexsig.phrases(tokens.with_columns(pos=pl.Series(tags.split() * 2)))
    assert origin in found.method
    assert found.table["phrase"].to_list() == ["zu blick vo grack" if origin == "no list" else "blick vo grack"]


@pytest.mark.parametrize("lists", [[[]], [["."], []], [["alone"]], [["the", "the"]] * 12, [["a b", "c"]] * 3])
def test_text_with_no_phrase_gives_an_empty_ranking(lists):
    found = lexsig.phrases(lists)
    assert found.table.is_empty() and "0 phrases" in repr(found)
    assert lexsig.merge_phrases(lists, found) == lists


@pytest.mark.parametrize(
    ("options", "message"),
    [({"n": (1, 3)}, "from 2 up"), ({"n": (2, 99)}, "may reach 50"), ({"alpha": 2}, "alpha"), ({"f": "x"}, "f=")],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        lexsig.phrases([["red", "tape"]], **options)


def test_a_table_of_counts_is_refused():
    with pytest.raises(ValueError, match="running text"):
        lexsig.phrases(lexsig.count_bigrams([["red", "tape"]]))


@pytest.mark.parametrize("subject", ["corp", "htfl"])
def test_the_score_finds_terms_better_than_frequency(outside, subject):
    folder = outside / "terms" / subject
    terms = [line.partition("\t")[0] for line in (folder / "terms.tsv").read_text("utf-8").splitlines()]
    table = lexsig.phrases(folder / "texts", n=(2, 4)).table

    def summed_precision(rows):
        ranks = rows["phrase"].is_in(terms).arg_true().to_numpy() + 1
        return np.sum(np.arange(1, len(ranks) + 1) / ranks)

    assert summed_precision(table) > 1.2 * summed_precision(table.sort("f", "phrase", descending=True))
