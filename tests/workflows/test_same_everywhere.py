"""One answer from Python, the accessor and the shell, however the table is laid out."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import lexsig


@pytest.fixture(scope="module")
def texts():
    whole = lexsig.datasets.state_of_the_union_texts().gather_every(5)
    return whole.select("party", "decade", body=pl.col("text").str.slice(0, 6000))


@pytest.mark.parametrize(
    ("line", "arguments", "options"),
    [
        ("collocations", (), {}),
        ("collocations --unit token --alpha 0.01 --min-count 2", (), {"unit": "token", "alpha": 0.01, "min_count": 2}),
        ("collocations --by party --top 7 --stopwords english", (), {"by": "party", "top": 7, "stopwords": "english"}),
        (
            "collocations --node 'nation*' --left 2 -m log_dice",
            (),
            {"node": "nation*", "left": 2, "measures": "log_dice"},
        ),
        ("collocations --window 2 --min-docs 3 --keep-case", (), {"window": 2, "min_docs": 3, "lowercase": False}),
        ("keywords --by party", (), {"by": "party"}),
        ("keywords --by decade --target 1900 --target 1910", (), {"by": "decade", "target": [1900, 1910]}),
        ("keywords --by party --n 1-3 --min-count 3", (), {"by": "party", "n": (1, 3), "min_count": 3}),
        ("compare we they --context after", ("we", "they"), {"context": "after"}),
        ("compare we they --left 2 --right 2 -m fisher", ("we", "they"), {"left": 2, "right": 2, "measures": "fisher"}),
        ("phrases --n 2-3", (), {"n": (2, 3)}),
    ],
)
def test_python_and_the_shell_agree(run, texts, line, arguments, options):
    name = line.split()[0]
    texts.write_csv("texts.csv")
    run(f"{line} texts.csv -o out.parquet")
    table = getattr(lexsig, name)(*arguments, "texts.csv", **options).table
    assert len(table) > 5
    assert_frame_equal(pl.read_parquet("out.parquet"), table, check_exact=True)
    assert_frame_equal(getattr(texts.assoc, name)(*arguments, **options), table, check_exact=True)
    in_pandas = getattr(lexsig, name)(*arguments, texts.to_pandas(), **options).table
    assert_frame_equal(pl.from_pandas(in_pandas), table, check_exact=True)


def test_the_other_commands_agree(run, texts):
    texts.write_csv("texts.csv")
    run("concordance 'the united' texts.csv --by party --left 2 -o lines.parquet")
    assert_frame_equal(pl.read_parquet("lines.parquet"), lexsig.concordance(texts, "the united", 2, by="party"))
    run("count texts.csv -o counts.parquet")
    counts = lexsig.count_bigrams(texts, dispersion=True)
    assert_frame_equal(pl.read_parquet("counts.parquet"), counts)
    for flags, options in (("", {}), ("--alpha 0.05", {"alpha": 0.05}), ("--design-effect 2", {"design_effect": 2})):
        run(f"score counts.parquet scored.parquet -m odds_lower {flags}")
        assert_frame_equal(pl.read_parquet("scored.parquet"), counts.assoc.odds_lower(**options), check_exact=True)


@pytest.mark.parametrize("options", ["", "--by party", "--node we --left 1 -m log_dice"])
def test_counting_first_changes_nothing(run, texts, options):
    texts.write_csv("texts.csv")
    run(f"collocations texts.csv {options} -o direct.parquet")
    run(f"count texts.csv {options.partition(' -m')[0]} -o counts.tsv")
    run(f"collocations counts.tsv {options.replace('--node we --left 1', '')} -o later.parquet")
    assert_frame_equal(pl.read_parquet("later.parquet"), pl.read_parquet("direct.parquet"))


def random_pairs(random):
    words = random.zipf(1.6, (2, random.integers(30, 400))) % 12
    rows = pl.DataFrame({"w1": [f"a{word}" for word in words[0]], "w2": [f"b{word}" for word in words[1]]})
    return rows.assoc.pairs("w1", "w2", count=None)


def relaid(table, random):
    """The same table with its columns shuffled, and their names in any letter case."""
    shuffled = table.select(list(random.permutation(table.columns)))
    return shuffled.rename(lambda name: random.choice([name.upper(), name.lower(), name.title()]).item())


def notations(pairs):
    f, f1, f2, total = map(pl.col, ("f", "f1", "f2", "N"))
    yield pairs
    yield pairs.select("w1", "w2", count=f)
    yield pairs.select("w1", "w2", O11=f, O12=f1 - f, O21=f2 - f, O22=total - f1 - f2 + f)
    yield pairs.select("w1", "w2", k1=f, n1=f1, k2=f2 - f, n2=total - f1)
    yield pairs.drop("family").rename({"w1": "left", "w2": "right"})


def values(ranking, *names):
    table = ranking.table.rename(str.lower).rename({"left": "w1", "right": "w2"}, strict=False)
    return table.select(*names, "significant").rows()


@pytest.mark.parametrize("seed", range(6))
def test_no_result_depends_on_the_order_case_or_notation_of_columns(seed):
    random = np.random.default_rng(seed)
    pairs = random_pairs(random)
    ranked = values(lexsig.collocations(pairs, measures="clopper_lower"), "w1", "w2", "clopper_lower")
    compared = values(lexsig.compare("b1", "b2", pairs), "w1", "k1", "n1", "k2", "n2", "lrc")
    for table in notations(pairs):
        table = relaid(table, random)
        assert values(lexsig.collocations(table, measures="clopper_lower"), "w1", "w2", "clopper_lower") == ranked
        assert values(lexsig.compare("b1", "b2", table), "w1", "k1", "n1", "k2", "n2", "lrc") == compared
    lists = [pairs.filter(w2=word).select(word="w1", freq="f", N="f2") for word in ("b1", "b2")]
    expected = lexsig.keywords(*lists).table
    assert_frame_equal(lexsig.keywords(*(relaid(words, random) for words in lists)).table, expected)
