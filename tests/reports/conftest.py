import polars as pl
import pytest

import lexsig
from lexsig.reports import Report
from lexsig.search.examples import examples
from lexsig.search.occurrences import Search

ACTIVE = [
    "<script>document.title='run'</script>",
    "<img src=x onerror=\"document.title='run'\">",
    "100%",
    "a_b|c",
    "_x_ *y* `z`",
    "[a](b) &amp;",
    r"\input{x} $#^~ --",
    "שלום",
    "\x1b[2J\u202eab\ufeff\n",
]


@pytest.fixture(scope="session")
def words():
    """Words that some reader of text would act on, each with the way that it must be shown."""
    return {word: word for word in ACTIVE} | {ACTIVE[-1]: r"\x1b[2J\u202eab\ufeff\n"}


@pytest.fixture(scope="session")
def report():
    """A row for each of those words, of which the last two are not significant."""
    tokens = [(f"<i>{doc}</i>", token) for doc in range(7) for word in ACTIVE for token in ("before", word, "after")]
    corpus = lexsig.load_corpus(pl.DataFrame(tokens, ["doc", "token"], orient="row"))
    bounds = [1234.5, 90.0, 8.0, 7.0, 6.0, 5.0, 1.5, 0.5, 1e-9]
    table = pl.DataFrame({"token": ACTIVE, "f": 7000, "odds_lower": bounds, "high": float("inf")})
    table = table.with_columns(significant=pl.col("odds_lower") > 1)
    return Report(
        title=["Words <b>& 50% more</b>", "7 texts from `a_b`"],
        method="1. At α = 0.05, G² ≥ 3 in <u>texts</u>.",
        table=table,
        shown=["token", "f", "odds_lower", "high"],
        total_rows=table.height,
        figure=lambda: lexsig.plot.forest(table, "odds_lower", "odds_lower", "high"),
        examples=lambda rows: examples(corpus, rows, ["token"], Search()),
    )
