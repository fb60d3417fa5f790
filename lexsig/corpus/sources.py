"""Tell what kind of source something is, and hand it to its reader."""

import itertools
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import is_dask, is_pandas
from lexsig.corpus.coded import Corpus
from lexsig.corpus.describing import described
from lexsig.corpus.from_files import read_files
from lexsig.corpus.from_spacy import is_doc, read_docs
from lexsig.corpus.from_tables import finished, read_frame, read_series, read_table_files
from lexsig.corpus.from_texts import numbered_documents, read_texts
from lexsig.corpus.from_tokens import read_lists
from lexsig.corpus.options import Options
from lexsig.files.sources import Input, find_input

_SAMPLED_ITEMS = 100
_LIKE_A_PATH = re.compile(r"[^\n]*[^\s.]\.[A-Za-z]\w{0,7}|[~.]*[/\\][^\n]*|[^\n,.]*[/\\*][^\n,.]*")


def read_source(source: Any, options: Options) -> Corpus:
    """The corpus of anything that `load_corpus` takes."""
    if isinstance(source, pl.Series) or (is_pandas(source) and source.ndim == 1):
        if len(source) and is_doc(next(iter(source))):
            return _read_items(source, options)
        return read_series(source, options)
    if isinstance(source, pl.DataFrame | pl.LazyFrame) or is_pandas(source) or is_dask(source):
        return read_frame(source, options)
    if isinstance(source, str | os.PathLike | Input):
        return read_inputs(found_inputs(source, options), options)
    if isinstance(source, Mapping):
        return _read_mapping(source, options)
    if is_doc(source):
        return _read_items([source], options)
    if isinstance(source, Iterable) and not isinstance(source, bytes):
        return _read_items(source, options)
    raise TypeError(
        f"expected paths, texts, lists of tokens or a pandas or polars DataFrame, not {type(source).__name__}"
    )


def found_inputs(paths: Any, options: Options) -> dict[Any, Input]:
    """The files of each group. Paths that are no dict are the one group None."""
    groups = paths.items() if isinstance(paths, Mapping) else [(None, paths)]
    if not groups:
        raise FileNotFoundError("no files were given")
    return {
        group: find_input(files, format=options.format, encoding=options.encoding, errors=options.errors)
        for group, files in groups
    }


def read_inputs(groups: Mapping[Any, Input], options: Options) -> Corpus:
    """The corpus of files that have been found."""
    are_tables = {found.format == "table" for found in groups.values()}
    if len(are_tables) > 1:
        raise ValueError("some of the groups are tables and some are not; give one kind, or format=")
    if True in are_tables:
        return read_table_files(groups, options)
    return finished(read_files(groups, options), replace(options, metadata=None))


def _read_mapping(source: Mapping[Any, Any], options: Options) -> Corpus:
    """Groups of paths or of texts, or texts by name."""
    values = list(source.values())
    if values and are_texts(values):
        return _read_strings(pl.DataFrame({"doc": list(source), "text": values}), options)
    if values and all(isinstance(value, list | tuple) and are_texts(value) for value in values):
        return _read_strings(pl.DataFrame({"group": list(source), "text": values}).explode("text"), options)
    return read_inputs(found_inputs(source, options), options)


def _read_items(source: Iterable[Any], options: Options) -> Corpus:
    """Docs, lists of tokens, texts or paths. NaN is a missing one, as pandas has it."""
    rest: Iterator[Any] = (None if isinstance(item, float) and math.isnan(item) else item for item in source)
    start = list(itertools.islice(rest, _SAMPLED_ITEMS))
    items = itertools.chain(start, rest)
    if start and is_doc(start[0]):
        return finished(described(read_docs(items, options), "from spaCy"), options)
    if any(isinstance(item, list | tuple | np.ndarray | Set) for item in start):
        return finished(described(_read_lists(list(items), options), "from lists of tokens"), options)
    if are_texts(start):
        return _read_strings(pl.DataFrame({"text": pl.Series(list(items), dtype=pl.String)}), options)
    return read_inputs(found_inputs(list(items), options), options)


def _read_strings(table: pl.DataFrame, options: Options) -> Corpus:
    return finished(described(read_texts([table], "text", options), ""), options)


def _read_lists(lists: list[Any], options: Options) -> Corpus:
    kinds = set(map(type, lists))
    if any(issubclass(kind, str) for kind in kinds):
        raise TypeError("some items are lists of tokens and some are strings; give one kind")
    if type(None) in kinds:
        lists = [() if tokens is None else tokens for tokens in lists]
    has_sets = any(issubclass(kind, Set) for kind in kinds)  # baskets, whose order would differ from run to run
    flat: list[Any] = []
    for tokens in lists:
        flat.extend(sorted(tokens) if has_sets and isinstance(tokens, Set) else tokens)
    if flat and isinstance(flat[0], list | tuple):
        raise TypeError(f"each list must hold tokens, not {flat[0]!r:.60}; for sentences or tags, make a token table")
    lengths = np.fromiter(map(len, lists), np.int64, len(lists))
    return read_lists(pl.Series("token", flat), lengths, numbered_documents(len(lists)), options)


def are_texts(items: Sequence[Any]) -> bool:
    """Strings are texts if most have spaces and do not look like paths, and none names a file that exists."""
    given = [item for item in items[:_SAMPLED_ITEMS] if item is not None]
    if not all(isinstance(item, str) for item in given):
        return False
    filled = [item for item in given if item]
    like_prose = [item for item in filled if re.search(r"\s|[。，]", item) and not _LIKE_A_PATH.fullmatch(item[:300])]
    return 2 * len(like_prose) >= max(len(filled), 1) and not any(map(os.path.exists, filled))
