"""Data that comes with lexsig.

The State of the Union counts are made from the texts of the American Presidency Project (Gerhard Peters
and John T. Woolley, University of California, Santa Barbara). Please cite it if you use them.
"""

from pathlib import Path

import polars as pl

__all__ = ["johnson_table1", "state_of_the_union", "state_of_the_union_words"]


def state_of_the_union() -> pl.DataFrame:
    """Bigram counts for each State of the Union address since 1901, about a million words in all.

    The columns are `speech`, `year`, `president`, `party`, `w1`, `w2` and `count`. Words are in lower
    case, and no pair spans punctuation.

    >>> pairs = lexsig.datasets.state_of_the_union().assoc.pairs("w1", "w2", doc="speech")
    >>> pairs.filter(w1="red", w2="tape").select("f", "docs").row(0)
    (17, 8)
    """
    return _by_speech("state_of_the_union_bigrams.parquet", "w1", "w2")


def state_of_the_union_words() -> pl.DataFrame:
    """Word counts for the same addresses: `speech`, `year`, `president`, `party`, `token` and `count`.

    >>> lexsig.datasets.state_of_the_union_words().filter(year=1942, token="war")["count"].item()
    31
    """
    return _by_speech("state_of_the_union_words.parquet", "token")


def johnson_table1() -> pl.DataFrame:
    """Table 1 of Mark Johnson's "Trading recall for precision with confidence sets".

    Each `verb` had this `object` in `k` of its `n` uses, and `printed` is the paper's lower bound at `alpha`.

    >>> lexsig.datasets.johnson_table1().row(1)
    ('evade', 'taxes', 4, 4, 0.1, 0.562341)
    """
    return pl.read_csv(_contents("johnson_table1.csv"))


def _by_speech(name: str, *words: str) -> pl.DataFrame:
    speeches = pl.read_csv(_contents("state_of_the_union_speeches.csv"))
    counts = pl.read_parquet(_contents(name))
    return speeches.join(counts, on="speech", maintain_order="left_right").select(*speeches.columns, *words, "count")


def _contents(name: str) -> bytes:
    """A wheel has the data inside the package, and a checkout has it beside the package."""
    package = Path(__file__).parent
    folder = package / "data" if (package / "data").is_dir() else package.parent / "data"
    return (folder / name).read_bytes()
