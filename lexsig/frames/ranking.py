"""Judge rankings against labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import column_names, same_kind, to_lazy
from lexsig.frames.base import Frame


def precision_recall(
    frame: Frame,
    scores: str | Sequence[str],
    label: str,
    *,
    n: int | Sequence[int] | None = None,
    ascending: bool | None = None,
) -> Frame:
    """How well each column of scores puts the true pairs first.

    Returns `score`, `n`, the `precision` and `recall` of the n best rows, and the whole ranking's
    `average_precision`. Each is its mean over all orders of tied rows (McSherry and Najork 2008), so row order
    does not matter. Rows with no score rank last, and rows with no label are left out.

    scores: One or more columns.
    label: A column of True and False, or 1 and 0.
    n: One or more lengths of list; by default, every length. One beyond the table means all of it.
    ascending: Whether small scores are best. By default they are for a test's `_p` and `_log10p` only.

    >>> judged = pl.DataFrame({"g2": [9.0, 5.0, 5.0, 1.0], "true": [1, 1, 0, 0]})
    >>> lexsig.precision_recall(judged, "g2", "true", n=2).select("precision", "recall").row(0)
    (0.75, 0.75)
    """
    names = [scores] if isinstance(scores, str) else list(dict.fromkeys(scores))
    if not names:
        raise ValueError("name at least one column of scores")
    table = to_lazy(frame, [*names, label]).collect()
    truth = _truth(table.get_column(label))
    judged, lengths = truth.is_not_null(), _lengths(n, truth.count())
    curves = []
    for name in names:
        score = table.get_column(name)
        if not score.dtype.is_numeric():
            raise TypeError(f"the scores in {name!r} must be numbers, but are {score.dtype}")
        small_is_best = _is_p_value(name, column_names(frame)) if ascending is None else ascending
        curve = _curve(score.filter(judged), truth.filter(judged), small_is_best)
        curves.append(curve[lengths - 1].select(pl.lit(name).alias("score"), pl.all()))
    return same_kind(pl.concat(curves), frame)  # type: ignore[no-any-return]


def _is_p_value(name: str, columns: list[Any]) -> bool:
    return name.endswith("log10p") or name == "p" or (name.endswith("_p") and f"{name[:-1]}log10p" in columns)


def _truth(labels: pl.Series) -> pl.Series:
    numbers = (
        labels.cast(pl.Float64).fill_nan(None) if labels.dtype.is_numeric() or labels.dtype == pl.Boolean else None
    )
    if numbers is None or not numbers.drop_nulls().is_in([0.0, 1.0]).all():
        found = labels.drop_nulls().unique().sort().head(5).to_list()
        raise ValueError(f"the labels in {labels.name!r} must be True and False or 1 and 0, but include {found}")
    if not numbers.sum():
        raise ValueError(f"no label in {labels.name!r} is true, so there is nothing to recall")
    return numbers


def _lengths(n: int | Sequence[int] | None, rows: int) -> Any:
    lengths = np.arange(1, rows + 1) if n is None else np.atleast_1d(n)
    if lengths.dtype.kind not in "iu" or (lengths < 1).any():
        raise ValueError(f"n must be one or more whole numbers from 1 up, not {n!r}")
    return np.minimum(lengths, rows)


def _curve(score: pl.Series, truth: pl.Series, ascending: bool) -> pl.DataFrame:
    ties = (
        pl.DataFrame({"score": score.fill_nan(None) if score.dtype.is_float() else score, "true": truth})
        .group_by("score")
        .agg(pl.len().cast(pl.Int64), pl.col("true").sum())
        .sort("score", descending=not ascending, nulls_last=True)
    )
    sizes, trues = ties["len"].to_numpy(), ties["true"].to_numpy()
    size, true, rows_before, hits_before = (
        np.repeat(column, sizes) for column in (sizes, trues, sizes.cumsum() - sizes, trues.cumsum() - trues)
    )
    n = np.arange(1, len(score) + 1)
    hits = hits_before + (n - rows_before) * true / size
    hits_if_true = hits_before + 1 + (n - rows_before - 1) * (true - 1) / np.maximum(size - 1, 1)
    average = (true / size * hits_if_true / n).sum() / trues.sum()
    return pl.DataFrame({"n": n, "precision": hits / n, "recall": hits / trues.sum(), "average_precision": average})
