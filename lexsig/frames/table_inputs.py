"""Read the columns that the tests on larger tables need from any kind of frame."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.kinds import column_names, is_dask, is_pandas, same_kind
from lexsig.schema.counts import checked_counts, checked_total, exact_sum, with_roles


def read_cells(frame: Any, columns: Mapping[str, str], count: str | None) -> pl.LazyFrame:
    """These columns under their roles, and a checked `count`. A table of pairs calls its counts `f`."""
    if count is None:
        return with_roles(frame, columns).with_columns(count=pl.lit(1, pl.Int64))
    names = column_names(frame)
    if count == "count" and count not in names:
        found = [name for wanted in ("count", "f") for name in names if str(name).lower() == wanted]
        if not found:
            raise ValueError(
                f"there is no column 'count' or 'f' among {names}; "
                "name it with count=, or pass count=None if each row is one occurrence"
            )
        count = found[0]
    rows = with_roles(frame, {**columns, "count": count})
    return checked_counts(rows, count, lazy=isinstance(frame, pl.LazyFrame))


def keyed_like(frame: Any, keys: pl.DataFrame, names: Sequence[str], values: pl.DataFrame) -> Any:
    """Keys under the user's names, then values, as the kind of frame that was given."""
    for name in names:
        if name in values.columns or names.count(name) > 1:
            raise ValueError(f"the result would have two columns named {name!r}; rename one")
    table = same_kind(
        pl.DataFrame([*keys.rename(dict(zip(keys.columns, map(str, names), strict=True))), *values]), frame
    )
    if is_pandas(frame) and names:
        table.columns = [*names, *values.columns]
        return table.astype({name: frame.dtypes[name] for name in names})
    return table


class WordRows:
    """The rows of some words in a table of pairs or of raw counts."""

    def __init__(self, frame: Any, words: Sequence[Any], word: str | None, context: str | None, count: str | None):
        self.word, self.context = _word_columns(frame, word, context)
        names = column_names(frame)
        is_first = self.word == "w1" or (self.word != "w2" and _precedes(names, self.word, self.context))
        margins = {"own": "f1" if is_first else "f2", "N": "N"} if {"f", "f1", "f2", "N"} <= set(names) else {}
        margins = margins if count == "f" or (count == "count" and count not in names) else {}
        self._all = read_cells(frame, {"word": self.word, "context": self.context, **margins}, count)
        self.rows = self._select("word", words)
        self._require(words)
        self._refuse_if_cut()

    def frequency(self, word: Any) -> int:
        """How often a word occurs. A table of pairs remembers that after some contexts are filtered out."""
        return _total(self.rows.lazy().filter(pl.col("word").eq_missing(word)), "own")

    def corpus_size(self) -> int:
        return _total(self._all, "N")

    def _select(self, role: str, words: Sequence[Any]) -> pl.DataFrame:
        rows, dtype = self._all, self._all.collect_schema()[role]
        is_text = not (dtype.is_numeric() or dtype.is_temporal() or dtype == pl.Boolean)
        if is_text:
            rows, dtype = rows.with_columns(pl.col(role).cast(pl.String)), pl.String()
        wanted = [word for word in words if word is None or isinstance(word, str) == is_text]
        chosen = pl.col(role).is_in(pl.Series(wanted, dtype=dtype, strict=False).implode(), nulls_equal=None in wanted)
        return rows.filter(chosen).collect()

    def _require(self, words: Sequence[Any]) -> None:
        present = set(self.rows["word"].unique())
        missing = [word for word in dict.fromkeys(words) if word not in present]
        if not missing:
            return
        message = f"column {self.word!r} has no " + ", ".join(map(repr, missing[:10]))
        message += f" or {len(missing) - 10:,} more of the words" if len(missing) > 10 else ""
        if isinstance(missing[0], str) and len(self._select("word", [missing[0].lower()])):
            message += f"; did you mean {missing[0].lower()!r}?"
        elif len(self._select("context", missing[:1])):
            message += f"; to look in {self.context!r}, pass word={self.context!r}, context={self.word!r}"
        raise ValueError(message)

    def _refuse_if_cut(self) -> None:
        if "own" not in self.rows.columns:
            return
        is_short = self.rows.group_by("word").agg(short=pl.col("count").sum() < pl.col("own").max())["short"].any()
        if is_short and self._all.select(pl.col("count").min() > 1).collect().item():
            raise CountError(
                "the table was cut, and a pair that it has lost would count as 0, which makes words look more "
                "different than they are; build it without min_count or min_docs"
            )


def _total(rows: pl.LazyFrame, margin: str) -> int:
    """The sum of the counts or, if all these rows state one larger margin, that."""
    total = checked_total(exact_sum(pl.col("count")))
    if margin in rows.collect_schema():
        stated = pl.col(margin)
        total = pl.max_horizontal(total, pl.when(stated.min() == stated.max()).then(stated.max()))
    return int(rows.select(total).collect().item())


def _precedes(names: list[Any], first: str, second: str) -> bool:
    return first in names and second in names and names.index(first) < names.index(second)


def _word_columns(frame: Any, word: str | None, context: str | None) -> tuple[str, str]:
    """By default the word is the second of a pair, and its context the first."""
    if word is None or context is None:
        pair = ["w1", "w2"] if {"w1", "w2"} <= set(column_names(frame)) else _text_columns(frame)
        if len(pair) != 2 or not {word, context} <= {None, *pair}:
            raise ValueError(f"name the two columns with word= and context=; the columns are {column_names(frame)}")
        context, word = reversed(pair) if pair[0] == word or pair[1] == context else pair
    if word == context:
        raise ValueError(f"word and context must be different columns, but both are {word!r}")
    return word, context


def _text_columns(frame: Any) -> list[str]:
    if is_pandas(frame) or is_dask(frame):
        return [name for name, dtype in frame.dtypes.items() if dtype.kind in "OU"]
    return [name for name, dtype in frame.collect_schema().items() if dtype in (pl.String, pl.Categorical, pl.Enum)]
