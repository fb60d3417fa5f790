"""From files of text to pairs and collocations, beside polars as an expert would write it."""

import contextlib
import pickle
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

import lexsig
from benchmarks.corpora import chinese, conllu, cyrillic, english, greek, vertical
from benchmarks.harness import Row, best_time

_WORD_OR_SIGN = r"\w+(?:['-]\w+)*|[^\w\s]"
_CHARACTER_OR_WORD = r"\p{Han}|[\w--\p{Han}]+|[^\w\s]"


def rows(seed: int) -> Iterator[Row]:
    """A corpus whose sources are not installed is skipped."""
    for script, folder, pattern, target in [
        ("Latin script", english, _WORD_OR_SIGN, 5.0),
        ("transliterated to Cyrillic", cyrillic, _WORD_OR_SIGN, 3.0),
        ("Greek", greek, _WORD_OR_SIGN, 3.0),
        ("Chinese", chinese, _CHARACTER_OR_WORD, 1.0),
    ]:
        with contextlib.suppress(FileNotFoundError):
            yield from _collocations(script, folder(), pattern, target)
    for name, file, by_hand in [("CoNLL-U", conllu, _conllu_by_hand), ("vertical", vertical, _vertical_by_hand)]:
        with contextlib.suppress(FileNotFoundError):
            yield _pairs(name, file(), by_hand)
    with contextlib.suppress(FileNotFoundError):
        yield _size(english())


def _collocations(script: str, folder: Path, pattern: str, target: float) -> Iterator[Row]:
    corpus = lexsig.load_corpus(folder)
    work = (
        f"files to ranked collocations, {script}: {len(corpus) / 1e6:.1f}M tokens in {corpus.documents.height:,} files"
    )
    del corpus
    peer, repeats = "polars by hand, counting only", 3
    theirs = best_time(lambda: _text_by_hand(folder, pattern), repeats)
    yield Row(work, peer, theirs, best_time(lambda: lexsig.collocations(folder).table, repeats), at_least=target)
    if script == "Latin script":
        ours = best_time(lambda: lexsig.collocations(folder, top=20).table, repeats)
        yield Row("the same with `top=20`, as the command shows it", peer, theirs, ours, at_least=target)


def _pairs(name: str, file: Path, by_hand: Callable[[Path], pl.DataFrame]) -> Row:
    work = f"a {name} file to pairs: {len(lexsig.load_corpus(file)) / 1e6:.1f}M tokens"
    theirs = best_time(lambda: by_hand(file), repeats=3)
    ours = best_time(lambda: lexsig.count_bigrams(file), repeats=3)
    return Row(work, "polars `read_csv` and `group_by`", theirs, ours, at_least=1.5)


def _size(folder: Path) -> Row:
    corpus = lexsig.load_corpus(folder)
    tokens = corpus.layer("token")
    arrays = [tokens.codes, tokens.numbers, corpus.space_after, corpus.sentence_starts, corpus.document_starts]
    strings = [tokens.values, corpus.spellings]
    views = 16 * sum(map(len, strings))  # which polars' estimate leaves out
    size = (
        sum(array.nbytes for array in arrays)
        + views
        + len(pickle.dumps(corpus.spelling_source))
        + sum(part.estimated_size() for part in [*strings, corpus.documents])
    )
    return Row("a loaded corpus of plain text", "12 bytes a token", 12.0 * len(corpus), size, within=1.0, unit="B")


def _text_by_hand(folder: Path, pattern: str) -> pl.DataFrame:
    texts = pl.LazyFrame({"text": [file.read_text("utf-8") for file in sorted(folder.iterdir())]})
    tokens = texts.select(w1=pl.col("text").str.to_lowercase().str.extract_all(pattern)).with_row_index("doc")
    pairs = tokens.explode("w1").with_columns(pl.col("w1").cast(pl.Categorical)).with_columns(w2=pl.col("w1").shift(-1))
    within = pairs.filter(pl.col("doc") == pl.col("doc").shift(-1))
    return within.group_by("w1", "w2").agg(f=pl.len(), docs=pl.col("doc").n_unique()).collect()


def _conllu_by_hand(file: Path) -> pl.DataFrame:
    lines = pl.read_csv(
        file, separator="\t", has_header=False, quote_char=None, comment_prefix="#", columns=[0, 1], infer_schema=False
    )
    lines.columns = ["id", "word"]
    words = lines.lazy().filter(pl.col("id").is_null() | pl.col("id").cast(pl.Int32, strict=False).is_not_null())
    return _adjacent(words.select("word"))


def _vertical_by_hand(file: Path) -> pl.DataFrame:
    lines = pl.read_csv(
        file, separator="\t", has_header=False, quote_char=None, schema={"word": pl.String}, truncate_ragged_lines=True
    )
    return _adjacent(lines.lazy().select(pl.when(~pl.col("word").str.starts_with("<")).then("word")))


def _adjacent(words: pl.LazyFrame) -> pl.DataFrame:
    """The pairs of a column in which null ends a sentence."""
    pairs = words.select(w1=pl.col("word").str.to_lowercase().cast(pl.Categorical)).with_columns(
        w2=pl.col("w1").shift(-1)
    )
    return pairs.drop_nulls().group_by("w1", "w2").len().collect()
