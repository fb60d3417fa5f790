"""Read corpus files into a token table, or leave them to be read when they are counted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from lexsig.corpus.coded import Corpus, units_of
from lexsig.corpus.layouts import check_columns
from lexsig.corpus.options import Options
from lexsig.corpus.sources import found_inputs, read_inputs
from lexsig.files.sources import Input, Paths

TOKENS_IN_BATCH = 2**19


@dataclass(frozen=True)
class Scan:
    """Files and how to read them. Iterating yields their token table in batches. See `scan_corpus`."""

    groups: Mapping[Any, Input]
    options: Options

    def __iter__(self) -> Iterator[pl.DataFrame]:
        corpus = read_inputs(self.groups, self.options)
        return (_token_table(corpus, block) for block in corpus.blocks(TOKENS_IN_BATCH))


def scan_corpus(
    paths: Paths | Mapping[str, Paths],
    format: str | None = None,
    encoding: str = "utf-8",
    lowercase: bool | None = None,
    columns: Sequence[str | None] | None = None,
    sentence_per_line: bool = False,
    progress: bool = False,
    **options: Any,
) -> Scan:
    """Like `load_corpus` for files, but read nothing yet. A counter then keeps the codes on disk, not in memory.

    >>> import lexsig, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "old.txt").write_text("Café society", "cp1252")
    ...     lexsig.count_bigrams(lexsig.scan_corpus(folder, encoding="cp1252")).row(0)[:3]
    ('café', 'society', 1)
    """
    chosen = Options(
        format=format,
        encoding=encoding,
        lowercase=lowercase,
        columns=columns,
        sentence_per_line=sentence_per_line,
        progress=progress,
        may_spill=True,
        **options,
    )
    groups = found_inputs(paths, chosen)
    if columns is not None and any(found.format != "table" for found in groups.values()):
        check_columns(columns)
    return Scan(groups, chosen)


def read_corpus(
    paths: Paths | Mapping[str, Paths],
    format: str | None = None,
    encoding: str = "utf-8",
    lowercase: bool | None = None,
    columns: Sequence[str | None] | None = None,
    sentence_per_line: bool = False,
    progress: bool = False,
    **options: Any,
) -> pl.DataFrame:
    """Read files into a token table: `doc`, `sentence`, `token` and any annotation.

    The options are those of `load_corpus`, which needs a tenth of the memory. A dict of paths adds its keys as `group`.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "one.vrt").write_text("<s>\\nDogs\\tNNS\\tdog\\n</s>\\n")
    ...     lexsig.read_corpus(folder).drop("doc").row(0, named=True)
    {'sentence': 0, 'token': 'dogs', 'lemma': 'dog', 'pos': 'NNS'}
    """
    scan = scan_corpus(paths, format, encoding, lowercase, columns, sentence_per_line, progress, **options)
    corpus = read_inputs(scan.groups, scan.options)
    return _token_table(corpus, range(len(corpus)))


def _token_table(corpus: Corpus, block: range) -> pl.DataFrame:
    tokens = corpus.tokens(block)
    if "group" not in corpus.documents.columns:
        return tokens
    return tokens.with_columns(corpus.documents["group"].gather(units_of(corpus.document_starts, block)))
