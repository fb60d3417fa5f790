"""Read users' tables, and find the columns that hold words and frequencies."""

import re
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.kinds import column_names
from lexsig.files import read_counts
from lexsig.schema.names import COUNTS, FREQUENCIES, PAIRS, TOKENS


def read_tables(paths: Sequence[Path], encoding: str) -> pl.DataFrame:
    """The rows of all these tables. Words are composed as the tokenizer composes them, so that they match."""
    tables = [read_counts(path, encoding=encoding) for path in paths]
    for path, table in zip(paths, tables, strict=True):
        if set(table.columns) != set(tables[0].columns):
            raise ValueError(f"{path} does not have the columns of {paths[0]}: {', '.join(tables[0].columns)}")
    table = pl.concat(tables, how="diagonal_relaxed")
    return table.with_columns(table[name].cast(pl.String).str.normalize("NFC") for name in _words(table))


def find_column(table: pl.DataFrame | pl.LazyFrame, name: str, flag: str) -> str:
    """The column that an option names, in any letter case."""
    names = column_names(table)
    found = [name] if name in names else [column for column in names if column.lower() == name.lower()]
    if len(found) != 1:
        raise ValueError(f"there is no column {name!r} for {flag}; the columns are {', '.join(names)}")
    return str(found[0])


def pair_columns(table: pl.DataFrame, first: str | None, second: str | None) -> list[str]:
    """The columns of first and second words, as far as they can be told: there may be fewer or more."""
    given = {flag: find_column(table, name, flag) for flag, name in [("--first", first), ("--second", second)] if name}
    if len(given) == 2:
        return list(given.values())
    by_lower = {name.lower(): name for name in table.columns}
    usual = [[by_lower[name] for name in pair] for pair in PAIRS if set(pair) <= set(by_lower)]
    others = [name for name in (usual[0] if usual else _words(table)) if name not in given.values()]
    return [*given.values(), *others] if first else [*others, *given.values()]


def token_column(table: pl.DataFrame, given: str | None) -> str:
    """The column of words in a frequency list."""
    if given:
        return find_column(table, given, "--token")
    by_lower = {name.lower(): name for name in table.columns}
    found = [by_lower[name] for name in TOKENS if name in by_lower][:1] or _words(table)
    if len(found) != 1:
        raise ValueError(f"name the column of words with --token; the columns are {', '.join(table.columns)}")
    return found[0]


def count_column(table: pl.DataFrame, given: str | None, words: Sequence[str]) -> str | None:
    """The column of frequencies, or None where each row is one occurrence."""
    name = _count_name(table, given, words)
    if name is not None:
        require_numbers(table, name)
    return name


def require_numbers(table: pl.DataFrame | pl.LazyFrame, name: str) -> None:
    """Name the first value that keeps this column from being numbers."""
    if table.collect_schema()[name] == pl.String:
        values = table.lazy().select(value=pl.nth(column_names(table).index(name))).drop_nulls()
        for value in values.filter(~pl.col("value").str.contains("^(0|[1-9][0-9]*)$")).head(1).collect()["value"]:
            raise CountError(f"column {name!r} must hold counts, but has {value!r}")


def _count_name(table: pl.DataFrame, given: str | None, words: Sequence[str]) -> str | None:
    if given:
        return None if given == "none" and given not in table else find_column(table, given, "--count")
    others = [name for name in table.columns if name not in words]
    found = [name for name in others if name.lower() in FREQUENCIES[:-1]] or [
        name for name in others if re.search(r"^n$|freq|\bcount", name.lower().replace("_", " "))
    ]
    if len(found) == 1:
        return found[0]
    # A column of numbers that goes by another name could as well be years as counts.
    if found or any(table[name].cast(pl.String).str.contains(r"^\d").any() for name in others if name != "doc"):
        raise CountError(
            f"name the column of frequencies with --count (the columns are {', '.join(table.columns)}), "
            "or give --count none if each row is one occurrence"
        )
    return None


def has_some_margins(table: pl.DataFrame) -> bool:
    """Whether more than one column of numbers has a name that the notations use."""
    return (
        sum(name.lower() in COUNTS - {"docs", "family"} and table[name].dtype.is_numeric() for name in table.columns)
        > 1
    )


def _words(table: pl.DataFrame) -> list[str]:
    return [name for name, dtype in table.schema.items() if dtype in (pl.String, pl.Categorical, pl.Enum)]
