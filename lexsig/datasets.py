"""Data that comes with lexsig.

The State of the Union texts come from the American Presidency Project (Gerhard Peters
and John T. Woolley, University of California, Santa Barbara). Please cite it if you use them.
"""

from pathlib import Path

import polars as pl

from lexsig.corpus import Corpus, load_corpus
from lexsig.counting import count_bigrams, count_words

__all__ = ["johnson_table1", "state_of_the_union", "state_of_the_union_texts", "state_of_the_union_words"]


def state_of_the_union_texts() -> pl.DataFrame:
    """The State of the Union addresses since 1901: `speech`, `year`, `decade`, `president`, `party` and `text`.

    >>> lexsig.datasets.state_of_the_union_texts().filter(year=1942).select("decade", "president").row(0)
    (1940, 'Franklin D. Roosevelt')
    """
    texts = pl.read_parquet(_contents("state_of_the_union.parquet"))
    return texts.insert_column(2, (texts["year"] // 10 * 10).alias("decade"))


def state_of_the_union() -> pl.DataFrame:
    """Bigram counts for each State of the Union address since 1901, about a million words in all.

    The columns are `speech`, `year`, `president`, `party`, `w1`, `w2` and `count`. Words are in lower
    case, and no pair spans punctuation.

    >>> pairs = lexsig.datasets.state_of_the_union().assoc.pairs("w1", "w2", doc="speech")
    >>> pairs.filter(w1="red", w2="tape").select("f", "docs").row(0)
    (17, 8)
    """
    corpus = _addresses()
    return _by_speech(corpus, count_bigrams(corpus, by="speech").select("speech", "w1", "w2", count="f"))


def state_of_the_union_words() -> pl.DataFrame:
    """Word counts for the same addresses: `speech`, `year`, `president`, `party`, `token` and `count`.

    >>> lexsig.datasets.state_of_the_union_words().filter(year=1942, token="war")["count"].item()
    31
    """
    corpus = _addresses()
    return _by_speech(corpus, count_words(corpus, by="speech").select("speech", "token", "count"))


def johnson_table1() -> pl.DataFrame:
    """Table 1 of Mark Johnson's "Trading recall for precision with confidence sets".

    Each `verb` had this `object` in `k` of its `n` uses, and `printed` is the paper's lower bound at `alpha`.

    >>> lexsig.datasets.johnson_table1().row(1)
    ('evade', 'taxes', 4, 4, 0.1, 0.562341)
    """
    return pl.read_csv(_contents("johnson_table1.csv"))


def _addresses() -> Corpus:
    return load_corpus(state_of_the_union_texts())


def _by_speech(corpus: Corpus, counts: pl.DataFrame) -> pl.DataFrame:
    speeches = corpus.documents.select("speech", "year", "president", "party")
    return speeches.join(counts, on="speech", maintain_order="left_right")


def _contents(name: str) -> bytes:
    """A wheel has the data inside the package, and a checkout has it beside the package."""
    package = Path(__file__).parent
    folder = package / "data" if (package / "data").is_dir() else package.parent / "data"
    return (folder / name).read_bytes()
