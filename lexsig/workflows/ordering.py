"""Put scored rows in order, and keep the best while the rest stream by."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.workflows.candidates import Candidates
from lexsig.workflows.scoring import SIGNIFICANT, Scoring

Order = NDArray[np.uint32]

_LOW_BITS = 2**31 - 1


class Ranked(NamedTuple):
    """The best rows, and how many there were in all."""

    table: pl.DataFrame
    rows: int
    significant: int


def rank(candidates: Candidates, scoring: Scoring, top: int | None) -> Ranked:
    """Score every row, and keep the `top` of each group, best first."""
    kept: list[pl.DataFrame] = []
    rows = significant = 0
    for chunk in candidates.chunks():
        scored = scoring.scored(chunk, candidates)
        rows += len(scored)
        significant += int(scored[SIGNIFICANT].sum()) if SIGNIFICANT in scored else 0
        kept.append(scored)
        if top is not None:
            kept = [_best(pl.concat(kept), candidates, scoring, top)]
    table = pl.concat(kept, rechunk=True)  # rows are gathered from one piece five times quicker than from many
    kept.clear()
    if top is None:
        table = _best(table, candidates, scoring, None)
    if candidates.groups and "family" in table and not isinstance(candidates.family.size, str):
        # Each group came with its own, and the bounds were taken over all of them.
        table = table.with_columns(family=pl.lit(candidates.family.size))
    return Ranked(candidates.spelt(table), rows, significant)


def _best(rows: pl.DataFrame, of: Candidates, scoring: Scoring, top: int | None) -> pl.DataFrame:
    """Under a bound, the rows that are not significant come last, by their evidence.

    Their bounds would not do: a frequent word with no association at all has the one nearest to significance.
    """
    if scoring.first.kind == "bound" and SIGNIFICANT in rows:
        is_significant = rows[SIGNIFICANT]
        leaders, others = is_significant.arg_true().to_numpy(), (~is_significant).arg_true().to_numpy()
        by_score = leaders[_by_score(rows.filter(is_significant), of, scoring)]
        is_rare = (_frequencies(rows, of) < 2).fill_null(True).to_numpy()
        order = np.concatenate([by_score, _by_falling_key(scoring.evidence(rows, of), is_rare, others)])
    else:
        order = _by_score(rows, of, scoring)
    return rows[_within_groups(rows, order, of.groups, top)]


def _by_score(rows: pl.DataFrame, of: Candidates, scoring: Scoring) -> Order:
    """By the first measure, then by frequency. A two-sided test puts the side that is sought before the other."""
    first = scoring.first
    score = rows[first.columns()[-1]]
    if first.is_test:
        side = scoring.oriented(rows[first.columns()[0]]).sign() if scoring.alternative == "two-sided" else 1
        score = -score * side
    elif first.kind == "bound":
        is_two_sided = first.neutral is not None and first.neutral.side == "either"
        score = scoring.oriented(score) if is_two_sided or scoring.seeks_repulsion else score
    keys = pl.DataFrame({"score": score, "ties": _frequencies(rows, of)})
    order = pl.arg_sort_by(keys.columns, descending=True, nulls_last=True, maintain_order=True)
    return keys.select(order).to_series().to_numpy()


def _frequencies(rows: pl.DataFrame, of: Candidates) -> pl.Series:
    return rows[of.frequency] if isinstance(of.frequency, str) else pl.repeat(of.frequency, len(rows), eager=True)


def _by_falling_key(keys: pl.Series, is_rare: NDArray[np.bool_], rows: Order) -> Order:
    """These rows by their keys, to seven digits; then the rare ones last; and else as they stand.

    Most rows of a large ranking come here. With all three in one integer, the sort is several times quicker.
    """
    bits = (0.0 - keys.fill_null(-np.inf).cast(pl.Float32).to_numpy()).view(np.int32)
    rising = bits ^ ((bits >> 31) & _LOW_BITS)  # negative floats, as integers, run backwards
    packed = (rising.astype(np.int64) << 1 | is_rare)[rows] << 31 | rows
    packed.sort()
    return np.asarray(packed.astype(np.uint32) & _LOW_BITS)


def _within_groups(rows: pl.DataFrame, order: Order, groups: Sequence[str], top: int | None) -> Order:
    if not groups:
        return order[:top]
    keys = {f"group{place}": rows[name].gather(order) for place, name in enumerate(groups)}
    grouped = pl.DataFrame({**keys, "row": order}).sort(list(keys), nulls_last=True, maintain_order=True)
    if top is not None:
        grouped = grouped.filter(pl.int_range(pl.len()).over(list(keys)) < top)
    return grouped["row"].to_numpy()
