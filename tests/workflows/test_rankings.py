import json
import math

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import lexsig
from lexsig.counting import buckets


@pytest.fixture(scope="module")
def corpus():
    return lexsig.load_corpus(lexsig.datasets.state_of_the_union_texts().gather_every(3))


@pytest.fixture(scope="module")
def ranking(corpus):
    return lexsig.collocations(corpus)


def test_the_default_is_the_accessors_chain_across_documents(corpus, ranking):
    counts = lexsig.count_bigrams(corpus, dispersion=True)
    expected = counts.assoc.odds_lower(design_effect="design_effect").with_columns(significant=pl.col("odds_lower") > 1)
    assert_frame_equal(ranking.table.sort("w1", "w2"), expected, check_exact=True)
    by_token = lexsig.collocations(corpus, unit="token").table.drop("significant").sort("w1", "w2")
    assert_frame_equal(by_token, lexsig.count_bigrams(corpus).assoc.odds_lower(), check_exact=True)


def test_significant_rows_come_first_and_the_rest_go_by_their_evidence(ranking):
    table = ranking.table.assoc.g2()
    significant = table["significant"].sum()
    assert table["significant"].is_sorted(descending=True)
    assert table["odds_lower"][:significant].is_sorted(descending=True)
    evidence = table["g2"][significant:]
    assert (evidence.diff() <= 1e-6 * evidence.abs()).all()
    assert f"\n{significant:,} significant across 42 documents" in repr(ranking)


@pytest.mark.parametrize("options", [{}, {"by": "party"}, {"measures": "pmi"}, {"measures": "exact_g2"}])
def test_top_gives_the_first_rows_of_the_whole(corpus, options):
    whole = lexsig.collocations(corpus, **options).table
    first = whole.filter(pl.int_range(pl.len()).over(options.get("by", pl.lit(0))) < 3000)
    assert_frame_equal(lexsig.collocations(corpus, top=3000, **options).table, first)


@pytest.mark.parametrize("top", [None, 20, 3000])
@pytest.mark.parametrize("options", [{}, {"by": "party"}, {"measures": "g2", "min_count": 2}, {"node": ["the", "of"]}])
def test_chunks_and_threads_change_no_ranking(corpus, monkeypatch, options, top):
    monkeypatch.setattr(buckets, "JOB_ENTRIES", 20_000)
    in_chunks = lexsig.collocations(corpus, top=top, **options)
    monkeypatch.setattr(buckets, "JOB_ENTRIES", 2**30)
    monkeypatch.setattr(buckets, "_LEAST_JOB_ENTRIES", 2**30)
    monkeypatch.setenv("LEXSIG_THREADS", "1")
    at_once = lexsig.collocations(corpus, top=top, **options)
    assert_frame_equal(in_chunks.table, at_once.table, check_exact=True)
    assert in_chunks.method == at_once.method


def test_the_family_covers_all_groups(corpus):
    counts = lexsig.count_bigrams(corpus, by="party")
    family = counts.unique("party")["family"].sum()
    assert lexsig.collocations(corpus, by="party").table["family"].unique().to_list() == [family]


@pytest.mark.parametrize(("documents", "unit"), [(9, "token"), (10, "document")])
def test_documents_are_the_unit_from_ten_or_five_a_side(documents, unit):
    texts = pl.DataFrame({"text": ["red tape"] * documents, "side": (["a", "b"] * 5)[:documents]})
    for ranking in (lexsig.collocations(texts), lexsig.keywords(texts, by="side", target="a")):
        assert ranking.options["unit"] == unit
        assert ("these texts only" in ranking.method) == ("design_effect" not in ranking.table) == (unit == "token")


def test_each_group_has_the_unit_that_it_would_have_as_the_target(corpus):
    ranking = lexsig.keywords(corpus, by="party", family=10**5)
    by_decade = lexsig.keywords(corpus, by="decade")
    assert ranking.options["unit"] == "document" and "every group has fewer than 5" in by_decade.method
    texts = pl.DataFrame({"text": ["tax tax cut", "war"] * 6 + ["zebra " * 50], "genre": [*"ab" * 6, "c"]})
    mixed = lexsig.keywords(texts, by="genre", family=12)
    assert "tokens as the unit for 1 of the 3 groups" in repr(mixed)
    for genre in "ac":
        alone = lexsig.keywords(texts, by="genre", target=genre, family=12, min_count=1).table
        assert_frame_equal(
            mixed.table.filter(genre=genre)["token", "log_ratio_lower"], alone["token", "log_ratio_lower"]
        )


def test_a_list_of_texts_is_no_list_of_paths():
    texts = ["We cut red tape.", "Red tape is a tax."]
    assert lexsig.collocations(texts).table.row(0)[:3] == ("red", "tape", 2)
    assert lexsig.keywords(texts, ["We like tea."]).table["n1"][0] == 9


def test_one_text_makes_no_keyword():
    new = ["tax cut now " * 30 + "zebra " * 200 * (number == 0) for number in range(12)]
    texts = pl.DataFrame({"text": [*new, *["war cut now " * 30] * 12], "era": ["new"] * 12 + ["old"] * 12})
    for unit, expected in (("auto", ["tax"]), ("token", ["tax", "zebra"])):
        table = lexsig.keywords(texts, by="era", target="new", unit=unit).table
        assert table.filter("significant")["token"].to_list() == expected


def test_a_cut_on_keywords_looks_at_the_target(corpus):
    whole = lexsig.keywords(corpus, by="party", target="Democratic").table
    cut = lexsig.keywords(corpus, by="party", target="Democratic", min_count=5, min_docs=3).table
    assert_frame_equal(cut, whole.filter(pl.col("k1") >= 5, pl.col("docs1") >= 3))


def test_log_dice_around_a_node_is_sketch_engines(corpus):
    table = lexsig.collocations(corpus, node="tax", measures="log_dice").table
    words = dict(lexsig.count_words(corpus).select("token", "count").rows())
    collocate, f, log_dice = table.select("collocate", "f", "log_dice").row(0)
    assert log_dice == pytest.approx(14 + math.log2(2 * f / (words["tax"] + words[collocate])))
    assert not {"and", "of", "the"} & set(table["collocate"][:20])


def test_compare_adjusts_its_tests(corpus):
    ranking = lexsig.compare("is", "was", corpus)
    pairs = lexsig.count_bigrams(corpus)
    expected = pairs.assoc.contrast("is", "was").assoc.exact_g2().assoc.adjust("exact_g2", "holm")
    assert_frame_equal(ranking.table.select(expected.columns).sort("w1"), expected)
    assert ranking.options["whole_table"]["p"] == pairs.assoc.context_test([("is", "was")])["p"].item()
    assert ranking.table["significant"].equals(ranking.table["lrc"] != 0)
    assert "takes tokens as independent" in ranking.method


def test_the_method_is_said_and_stored(ranking, tmp_path):
    for part in ("42 texts", "document", "odds_lower", "alpha 0.05", "a family of", "seed 0", lexsig.__version__):
        assert part in ranking.method
    ranking.write(tmp_path / "pairs.parquet")
    stored = json.loads(pl.read_parquet_metadata(tmp_path / "pairs.parquet")["lexsig"])["options"]
    assert (stored["method_paragraph"], stored["unit"]) == (ranking.method, "document")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"txet": "text"}, "did you mean 'text'"),
        ({"unit": "docs"}, "unit= must be"),
        ({"top": -1}, "number of rows"),
        ({"node": "a", "relation": "obj"}, "does not go with"),
        ({"mid_p": True}, "not an option of odds_lower"),
        ({"first": "w1"}, "is for tables"),
    ],
)
def test_mistakes_are_named(corpus, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        lexsig.collocations(corpus, **options)
