"""Count words, and set two samples of them side by side."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import polars as pl

from lexsig.core.kinds import same_kind
from lexsig.counting.tally import DocumentTally
from lexsig.counting.tokens import Tokens, check_punctuation, frequent, is_word, plain
from lexsig.schema.counts import checked_counts, checked_total, exact_sum


def count_words(
    tokens: Any,
    by: str | Sequence[str] | None = None,
    token: str = "token",
    doc: str | None = None,
    count: str | None = None,
    punctuation: Literal["skip", "keep"] = "skip",
) -> Any:
    """A frequency list, commonest first: `token`, `count` and `docs`.

    Args:
        tokens: A token table, counts by document, or corpus files, which are read a batch at a time.
        by: Columns whose groups each get their own list. `["group", "doc"]` gives all that
            `count_keywords` and `document_test` need, from one reading of the files.
        token: The column of words, such as "lemma".
        doc, count: The columns of documents and of counts; by default `doc` and `count`, if they are there.
        punctuation: Whether it is left out, or is kept as a word.

    >>> lexsig.count_words(lexsig.tokenize(["To be, or not to be", "Be"])).rows()
    [('be', 3, 2), ('to', 2, 1), ('not', 1, 1), ('or', 1, 1)]
    """
    names = [] if by is None else [by] if isinstance(by, str) else list(by)
    groups = {f"by{position}": name for position, name in enumerate(names)}
    words = word_counts(Tokens(tokens, token), groups, token, doc, count, punctuation)
    table = words.with_columns(pl.when(pl.col("missing") == 0).then("count")).drop("missing")
    descending = [False] * len(groups) + [True, False]
    table = table.sort(*groups, "count", "token", descending=descending, nulls_last=True)
    return same_kind(table.rename(groups), tokens)


def count_keywords(
    tokens: Any,
    group: str,
    target: Any,
    reference: Any = None,
    token: str = "token",
    doc: str | None = None,
    count: str | None = None,
    punctuation: Literal["skip", "keep"] = "skip",
    min_count: int = 1,
    min_docs: int = 0,
) -> Any:
    """Each word's count in a target and in the rest: `token`, `k1`, `n1`, `k2`, `n2`, `family`, `docs`.

    `k1` of the target's `n1` words, and `k2` of the reference's `n2`, are this one. `docs1` and `docs2`
    split `docs` likewise. `family` is the number of distinct words.

    Args:
        tokens: A token table, counts by document, or a dict of corpus files, whose keys are `group`.
        group: The column that tells the samples apart. Rows where it is null are left out.
        target, reference: A value of that column, or a list of them. By default the reference is the rest.
        token: The column of words, such as "lemma".
        doc, count: The columns of documents and of counts; by default `doc` and `count`, if they are there.
        punctuation: Whether it is left out, or is kept as a word.
        min_count, min_docs: Leave out words that are rarer in both samples together, after the totals.

    >>> words = pl.DataFrame({"token": ["tax", "cut", "tax", "war"], "year": [1981, 1981, 1981, 1942]})
    >>> lexsig.count_keywords(words, "year", 1981).rows()
    [('cut', 1, 3, 0, 1, 3), ('tax', 2, 3, 0, 1, 3), ('war', 0, 3, 1, 1, 3)]
    """
    words = word_counts(Tokens(tokens, token), {"group": group}, token, doc, count, punctuation)
    table = _side_by_side(with_sides(words, group, target, reference))
    return same_kind(frequent(table, pl.col("k1") + pl.col("k2"), min_count, min_docs), tokens)


def compare_lists(
    target: Any,
    reference: Any,
    token: str = "token",
    count: str = "count",
    min_count: int = 1,
) -> Any:
    """Two frequency lists side by side: `token`, `k1`, `n1`, `k2`, `n2` and `family`.

    Every entry counts, as it is spelt, and repeats are summed. A word that one list lacks has 0 there,
    so the lists must be whole, not cut at some frequency.

    Args:
        target, reference: Frames with a column of words and one of counts, as `read_counts` and
            `count_words` return them.
        token, count: The names of those columns.
        min_count: Leave out words that are rarer in both lists together, after the totals are taken.

    >>> ours = pl.DataFrame({"token": ["tax", "cut"], "count": [2, 1]})
    >>> lexsig.compare_lists(ours, pl.DataFrame({"token": ["tax"], "count": [5]})).rows()
    [('cut', 1, 3, 0, 5, 2), ('tax', 2, 3, 5, 5, 2)]
    """
    sides = []
    for in_target, frame in ((True, target), (False, reference)):
        if isinstance(frame, str | os.PathLike | list | Mapping):
            raise TypeError(
                "compare_lists takes two frames: use lexsig.read_counts(path) for a word list, "
                "or lexsig.count_words(path) for a corpus"
            )
        words = word_counts(Tokens(frame, token), {}, token, None, count, "keep")
        sides.append(words.select("token", "count", "missing", in_target=in_target))
    table = _side_by_side(pl.concat(sides, how="vertical_relaxed"))
    return same_kind(frequent(table, pl.col("k1") + pl.col("k2"), min_count, 0), target)


def word_counts(
    source: Tokens, by: Mapping[str, str], token: str, doc: str | None, count: str | None, punctuation: str
) -> pl.DataFrame:
    """By these roles and `token`: the `count` that is known, how many counts were `missing`, and `docs`."""
    check_punctuation(punctuation, "skip", "keep")
    columns = {**by, "token": token} | source.optional("count", count) | source.optional("doc", doc)
    tally = DocumentTally(*by, "token")
    for batch in source.batches(columns):
        if "count" in batch:
            counts = checked_counts(batch.lazy(), columns["count"], lazy=False)
            batch = counts.with_columns(pl.col("count").cast(pl.Int128), missing=pl.col("count").is_null()).collect()
        else:
            batch = batch.with_columns(count=pl.lit(1, pl.Int64), missing=0)
        tally.add(batch.with_columns(plain(batch["token"]), pl.col("missing").cast(pl.Int64)))
    words = tally.total().drop_nulls("token")
    if punctuation == "skip":
        words = words.filter(is_word(words["token"]))
    words.select(checked_total(exact_sum(pl.col("count"))))
    return words.with_columns(pl.col("count").cast(pl.Int64))


def with_sides(words: pl.DataFrame, name: str, target: Any, reference: Any) -> pl.DataFrame:
    """The rows of the two samples, with `in_target` in place of `group`, which the user knows as `name`."""
    groups = words["group"].unique().drop_nulls().sort()
    targets = _chosen(groups, name, target)
    references = ~targets if reference is None else _chosen(groups, name, reference)
    if (targets & references).any():
        raise ValueError(f"{groups.filter(targets & references)[0]!r} is in both the target and the reference")
    if not references.any():
        raise ValueError(f"every word is in the target; column {name!r} needs another value to compare with")
    sides = pl.DataFrame({"group": groups, "in_target": targets}).filter(targets | references)
    return words.join(sides, on="group").drop("group")


def _chosen(groups: pl.Series, name: str, choice: Any) -> pl.Series:
    several = isinstance(choice, list | tuple | set | range) or getattr(choice, "shape", ()) != ()
    values, wanted = groups.to_list(), set(choice) if several else {choice}
    # A range of years may have gaps, but a name that is not there is a slip.
    absent = wanted.difference(values)
    if absent == wanted or any(isinstance(value, str) for value in absent):
        raise ValueError(
            f"column {name!r} has no words under {min(absent, key=str, default=choice)!r}; it holds {values[:20]}"
        )
    return pl.Series([value in wanted for value in values])


def _side_by_side(words: pl.DataFrame) -> pl.DataFrame:
    samples = {"1": pl.col("in_target"), "2": ~pl.col("in_target")}
    summed = [name for name in ("count", "missing", "docs") if name in words]
    table = words.group_by("token").agg(
        (pl.col(name) * side).sum().alias(name + number) for name in summed for number, side in samples.items()
    )
    columns: dict[str, pl.Expr] = {}
    for number in samples:
        columns[f"k{number}"] = pl.when(pl.col(f"missing{number}") == 0).then(f"count{number}")
        columns[f"n{number}"] = pl.col(f"count{number}").sum()
    columns["family"] = pl.len().cast(pl.Int64)
    if "docs" in words:
        columns |= {"docs": pl.col("docs1") + pl.col("docs2"), "docs1": pl.col("docs1"), "docs2": pl.col("docs2")}
    return table.sort("token").select("token", **columns)
