"""Put scored rows in order, and keep the best while the rest stream by."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.columns import as_column
from lexsig.core.threads import run_in_threads, thread_count
from lexsig.workflows.candidates import Candidates
from lexsig.workflows.gathering import Held, gathered, stacked
from lexsig.workflows.scoring import SIGNIFICANT, Scoring

Order = NDArray[np.uint32]
Keys = NDArray[np.int32]

_INT32 = np.iinfo(np.int32)
_FEW_KEYS = 2**16


class Ranked(NamedTuple):
    """The best rows, and how many there were in all."""

    table: pl.DataFrame
    rows: int
    significant: int


class _Scored(NamedTuple):
    """Some rows with their scores."""

    table: pl.DataFrame
    keys: list[Keys]  # their `_evidence_keys`, in parts; none unless a bound ranks


def rank(candidates: Candidates, scoring: Scoring, top: int | None) -> Ranked:
    """Score every row, and keep the `top` of each group, best first."""
    ranker = _Ranker(candidates, scoring, top)
    table, rows, significant = ranker.all_rows() if top is None else ranker.best_rows()
    table = candidates.rows.spelt(candidates.rows.restored(table))
    if candidates.groups and "family" in table and not isinstance(candidates.family.size, str):
        # Each group came with its own, and the bounds were taken over all of them.
        table = table.with_columns(family=pl.lit(candidates.family.size))
    return Ranked(table, rows, significant)


class _Ranker:
    """Scores chunks, on any threads, and counts their rows."""

    def __init__(self, of: Candidates, scoring: Scoring, top: int | None) -> None:
        self._of, self._scoring, self._top = of, scoring, top
        self._rows: list[int] = []
        self._significant: list[int] = []

    def all_rows(self) -> Ranked:
        keys: list[Keys] = []

        def tables() -> Iterator[pl.DataFrame]:
            for chunk in self._of.rows.mapped(self._scored):
                keys.extend(chunk.keys)
                yield chunk.table

        held = stacked(tables(), self._of.rows.most_rows)
        return Ranked(gathered(held, self._best(held, keys)), sum(self._rows), sum(self._significant))

    def best_rows(self) -> Ranked:
        def best_of_both(earlier: _Scored, later: _Scored) -> _Scored:
            return self._cut(_Scored(earlier.table.vstack(later.table), earlier.keys + later.keys))

        best = functools.reduce(best_of_both, self._of.rows.mapped(lambda chunk: self._cut(self._scored(chunk))))
        return Ranked(best.table, sum(self._rows), sum(self._significant))

    def _scored(self, chunk: pl.DataFrame) -> _Scored:
        chunk, keys = self._scoring.scored(chunk, self._of), []
        self._rows.append(len(chunk))
        self._significant.append(int(chunk[SIGNIFICANT].sum()) if SIGNIFICANT in chunk else 0)
        if self._scoring.first.kind == "bound" and SIGNIFICANT in chunk:
            if self._top is not None and not self._of.groups and sum(self._significant) >= self._top:
                chunk = chunk.filter(chunk[SIGNIFICANT])  # the others can no longer be among the best
            keys = [_evidence_keys(chunk, self._of, self._scoring)]
        return _Scored(pl.DataFrame([column for column in chunk if column.name not in self._of.rows.implied]), keys)

    def _cut(self, rows: _Scored) -> _Scored:
        order = self._best(rows.table, rows.keys)
        return _Scored(gathered(rows.table, order), [np.concatenate(rows.keys)[order]] if rows.keys else [])

    def _best(self, rows: Held, keys: Sequence[Keys]) -> Order:
        """Under a bound, the rows that are not significant come last, by their evidence.

        Their bounds would not do: a frequent word with no association at all has the one nearest to significance.
        """
        if keys:
            order = _by_key(keys)
            leaders = order[: sum(np.count_nonzero(part == _INT32.min) for part in keys)]
            leaders[:] = leaders[_by_score(gathered(rows, leaders), self._of, self._scoring)]
        else:
            order = _by_score(rows, self._of, self._scoring)
        return _within_groups(rows, order, self._of.groups, self._top)


def _by_score(rows: Held, of: Candidates, scoring: Scoring) -> Order:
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


def _frequencies(rows: Held, of: Candidates) -> pl.Series:
    return rows[of.frequency] if isinstance(of.frequency, str) else pl.repeat(of.frequency, len(rows), eager=True)


def _evidence_keys(rows: pl.DataFrame, of: Candidates, scoring: Scoring) -> Keys:
    """Integers that rise as the evidence falls, to six digits. On a tie, a row seen once comes last.

    Significant rows have the least key.
    """
    evidence = scoring.evidence(rows, of).to_numpy().astype(np.float32)
    bits = np.fmin(0.0 - evidence, np.inf).view(np.int32)  # NaN becomes infinite
    rising = bits ^ ((bits >> 31) & _INT32.max)  # negative floats, as integers, run backwards
    keys: Keys = rising & ~1 | ~(as_column("f", _frequencies(rows, of)).values >= 2)
    keys[rows[SIGNIFICANT].to_numpy()] = _INT32.min
    return keys


def _by_key(keys: Sequence[Keys]) -> Order:
    """A stable sort. With key and row in one integer, it is several times quicker."""
    packed = np.empty(sum(map(len, keys)), np.int64)
    first = 0
    for part in keys:
        np.add(part.astype(np.int64) << 32, np.arange(first, first + len(part)), out=packed[first : first + len(part)])
        first += len(part)
    _sort(packed, thread_count())
    return packed.astype(np.uint32)


def _sort(numbers: NDArray[np.int64], threads: int) -> None:
    if threads < 2 or len(numbers) <= _FEW_KEYS:
        numbers.sort()
        return
    middle = len(numbers) // 2
    numbers.partition(middle)
    run_in_threads(lambda half: _sort(half, threads // 2), [numbers[:middle], numbers[middle:]])


def _within_groups(rows: Held, order: Order, groups: Sequence[str], top: int | None) -> Order:
    if not groups:
        return order[:top]
    keys = {f"group{place}": rows[name].gather(order) for place, name in enumerate(groups)}
    grouped = pl.DataFrame({**keys, "row": order}).sort(list(keys), nulls_last=True, maintain_order=True)
    if top is not None:
        grouped = grouped.filter(pl.int_range(pl.len()).over(list(keys)) < top)
    return grouped["row"].to_numpy()
