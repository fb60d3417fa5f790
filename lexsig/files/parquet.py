"""Scan Parquet files, globs and partitioned folders."""

import json
import re
from pathlib import Path
from typing import Any

import polars as pl

from lexsig.schema.names import WORDS

METADATA_KEY = "lexsig"
_SUFFIXES = {".parquet", ".pq"}
_PARTITION_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}|__HIVE_DEFAULT_PARTITION__")


def is_parquet(path: Path) -> bool:
    """Whether this file is Parquet, by its name or by its first bytes."""
    with path.open("rb") as file:
        return path.suffix.lower() in _SUFFIXES or file.read(5) == b"PAR1\x15"


def parquet_files(folder: Path) -> list[Path]:
    """The data files under a folder, less the hidden and `_temporary` ones that other writers leave."""
    return sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in _SUFFIXES
        and file.is_file()
        and not any(part[0] in "._" and "=" not in part for part in file.relative_to(folder).parts)
    )


def scan_parquet(asked: Path, found: list[Path]) -> pl.LazyFrame:
    """One table of the files and folders found for a path. Folders named `key=value` below it add columns."""
    files = [file for match in found for file in (parquet_files(match) if match.is_dir() else [match])]
    if not files:
        raise ValueError(f"{asked} holds no Parquet files; for other tables give a glob, such as {asked}/*.csv")
    keys = _partition_types(files)
    above = [key for key in keys if any(re.fullmatch(rf"{re.escape(key)}=[^*?\[]*", p) for p in asked.parts)]
    partitioned = len(keys) > len(above)
    try:
        stored = pl.scan_parquet(files[0], glob=False, hive_partitioning=False).collect_schema()
        schema = {key: stored.get(key, dtype) for key, dtype in keys.items()} if partitioned else None
        table = pl.scan_parquet(files, glob=False, hive_partitioning=partitioned, hive_schema=schema)
        table.collect_schema()
    except pl.exceptions.PolarsError as error:
        raise ValueError(f"{asked} cannot be read as Parquet: {error}") from None
    return table.drop(key for key in above if partitioned and key not in stored)


def stored_record(path: Path) -> Any:
    """What lexsig noted in this file's metadata when it wrote it, or None."""
    if not (path.is_file() and is_parquet(path)):
        return None
    with path.open("rb") as file:
        return json.loads(pl.read_parquet_metadata(file).get(METADATA_KEY, "null"))


def _partition_types(files: list[Path]) -> dict[str, pl.DataType]:
    """The type of each partition key. Left to guess, polars would read the word 007 as 7."""
    types: dict[str, pl.DataType] = {}
    for file in files:
        for key, _, value in (part.partition("=") for part in file.parent.parts if "=" in part):
            is_text = key.lower() in WORDS or types.get(key) == pl.String
            types[key] = pl.String() if is_text or not _PARTITION_NUMBER.fullmatch(value) else pl.Int64()
    return types
