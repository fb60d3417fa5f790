"""Scan Parquet files and partitioned folders, and write a file from batches."""

import itertools
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import polars as pl

from lexsig.core.text_files import shown_name
from lexsig.files.part import Part, counting
from lexsig.schema.formats import PARQUET_SUFFIXES
from lexsig.schema.names import WORDS

METADATA_KEY = "lexsig"
_ROW_GROUP = 1 << 18
_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"
_PARTITION_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def is_parquet(path: Path) -> bool:
    """Whether this file is Parquet, by its name or by its first bytes."""
    if path.suffix.lower() in PARQUET_SUFFIXES:
        return True
    with path.open("rb") as file:
        return file.read(5) == b"PAR1\x15"


def open_parquet(files: Sequence[Path], roots: Sequence[Path]) -> list[Part]:
    """Each file's rows. Folders named `key=value` between its root and it add columns."""
    partitions = [_partition(file, root) for file, root in zip(files, roots, strict=True)]
    types = _partition_types(partitions)
    parts = []
    for file, partition in zip(files, partitions, strict=True):
        rows = pl.scan_parquet(file.absolute(), glob=False, hive_partitioning=False)
        try:
            stored = rows.collect_schema()
        except (pl.exceptions.PolarsError, OSError) as error:
            raise ValueError(f"{shown_name(file)} cannot be read as Parquet: {error}") from None
        keys = [pl.lit(value).cast(types[key]).alias(key) for key, value in partition.items() if key not in stored]
        parts.append(Part(rows.with_columns(keys) if keys else rows, ["Parquet"], counting(rows)))
    return parts


def write_batches(batches: Iterator[pl.DataFrame], path: Path, metadata: dict[str, str]) -> None:
    """Write frames one below the other, holding one at a time. All take the first one's types."""
    from pyarrow.parquet import ParquetWriter

    tables = map(_as_arrow, batches)
    first = next(tables, None)
    if first is None:
        raise ValueError("there are no frames to write; give at least one, which may have no rows")
    schema = first.schema.with_metadata(metadata)
    with path.open("wb") as file, ParquetWriter(file, schema, compression="zstd") as writer:
        for table in itertools.chain([first], tables):
            writer.write_table(table.cast(schema), _ROW_GROUP)


def _as_arrow(batch: pl.DataFrame) -> Any:
    if not isinstance(batch, pl.DataFrame):
        raise TypeError(f"an iterator must give polars DataFrames, not {type(batch).__name__}")
    return batch.with_columns((pl.selectors.categorical() | pl.selectors.enum()).cast(pl.String)).to_arrow()


def stored_record(path: Path) -> Any:
    """What lexsig noted in this file's metadata when it wrote it, or None."""
    if not (path.is_file() and is_parquet(path)):
        return None
    with path.open("rb") as file:
        return json.loads(pl.read_parquet_metadata(file).get(METADATA_KEY, "null"))


def _partition(file: Path, root: Path) -> dict[str, str | None]:
    pairs = (folder.partition("=") for folder in file.parent.parts[len(root.parts) :] if "=" in folder)
    return {unquote(key): None if value == _NO_VALUE else unquote(value) for key, _, value in pairs}


def _partition_types(partitions: Sequence[dict[str, str | None]]) -> dict[str, pl.DataType]:
    """The type of each partition key. Left to guess, polars would read the word 007 as 7."""
    types: dict[str, pl.DataType] = {}
    for partition in partitions:
        for key, value in partition.items():
            is_number = value is None or _PARTITION_NUMBER.fullmatch(value)
            is_text = key.lower() in WORDS or types.get(key) == pl.String or not is_number
            types[key] = pl.String() if is_text else pl.Int64()
    return types
