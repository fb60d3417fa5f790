"""Put scored rows in order, and keep the best while the rest stream by."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.workflows.candidates import Candidates
from lexsig.workflows.gathering import gathered
from lexsig.workflows.scoring import SIGNIFICANT, Scoring

Order = NDArray[np.uint32]

_EVIDENCE = "lexsig evidence"
_INT32 = np.iinfo(np.int32)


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
        if scoring.first.kind == "bound" and SIGNIFICANT in scored:
            scored = scored.with_columns(_evidence_keys(scored, candidates, scoring))
        kept.append(scored)
        if top is not None:
            held = pl.concat(kept)
            kept = [gathered(held, _best(held, candidates, scoring, top))]
    table = pl.concat(kept, rechunk=False)
    table = gathered(table.drop(_EVIDENCE, strict=False), _best(table, candidates, scoring, top))
    if candidates.groups and "family" in table and not isinstance(candidates.family.size, str):
        # Each group came with its own, and the bounds were taken over all of them.
        table = table.with_columns(family=pl.lit(candidates.family.size))
    return Ranked(candidates.spelt(table), rows, significant)


def _best(rows: pl.DataFrame, of: Candidates, scoring: Scoring, top: int | None) -> Order:
    """Under a bound, the rows that are not significant come last, by their evidence.

    Their bounds would not do: a frequent word with no association at all has the one nearest to significance.
    """
    if _EVIDENCE in rows:
        leaders = rows[SIGNIFICANT].arg_true().to_numpy()
        by_score = leaders[_by_score(rows[leaders], of, scoring)]
        order = _by_key(rows[_EVIDENCE])
        order[: len(leaders)] = by_score
    else:
        order = _by_score(rows, of, scoring)
    return _within_groups(rows, order, of.groups, top)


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


def _evidence_keys(rows: pl.DataFrame, of: Candidates, scoring: Scoring) -> pl.Series:
    """Integers that rise as the evidence falls, to six digits. On a tie, a row seen once comes last.

    Significant rows have the least key.
    """
    evidence = scoring.evidence(rows, of).fill_null(-np.inf).cast(pl.Float32).to_numpy()
    bits = (0.0 - evidence).view(np.int32)
    rising = bits ^ ((bits >> 31) & _INT32.max)  # negative floats, as integers, run backwards
    keys = rising & ~1 | (_frequencies(rows, of) < 2).fill_null(True).to_numpy()
    keys[rows[SIGNIFICANT].to_numpy()] = _INT32.min
    return pl.Series(_EVIDENCE, keys)


def _by_key(keys: pl.Series) -> Order:
    """A stable sort. With key and row in one integer, it is several times quicker."""
    packed = np.concatenate([chunk.to_numpy() for chunk in keys.get_chunks()], dtype=np.int64)
    packed <<= 32
    packed |= np.arange(len(packed), dtype=np.uint32)
    packed.sort()
    return packed.astype(np.uint32)


def _within_groups(rows: pl.DataFrame, order: Order, groups: Sequence[str], top: int | None) -> Order:
    if not groups:
        return order[:top]
    keys = {f"group{place}": rows[name].gather(order) for place, name in enumerate(groups)}
    grouped = pl.DataFrame({**keys, "row": order}).sort(list(keys), nulls_last=True, maintain_order=True)
    if top is not None:
        grouped = grouped.filter(pl.int_range(pl.len()).over(list(keys)) < top)
    return grouped["row"].to_numpy()
