"""Importance sampling of the far tail, for tables with two rows.

One tilt usually does. It fails where it leaves a large column bimodal, with the tables that matter in the
valley. The tables are then split at the valley into strata, and each stratum gets a tilt of its own.
"""

import math
from dataclasses import dataclass

import numpy as np

from lexsig.tables.monte_carlo import TARGET_ERROR, Estimate, TailQuestion, stream
from lexsig.tables.statistic import Floats
from lexsig.tables.two_row_matching import matched_weight, variance
from lexsig.tables.two_row_tilt import Columns, best_tilt, log_chance_of_rows, tabulate
from lexsig.tables.workers import Workers

_FIRST_DRAWS, _MANY_DRAWS, _MOST_DRAWS = 2**11, 2**15, 2**19
_PROMISED_TOTAL = 20_000
# Work after which to aim at no more than the target, and to give up on a table above and below the promised total.
_CHEAP_NANOSECONDS, _LARGE_NANOSECONDS, _PROMISED_NANOSECONDS = 1e8, 5e9, 2e10


@dataclass
class _Stratum:
    """The tables whose columns keep to these outcomes, and those that differ by swapping equal columns."""

    kinds: list[Columns]
    log_factor: float
    tilt: Floats
    log_bound: float
    normal_weight: float  # what `weight` is, roughly, unless the tilt is bimodal
    draws: int = 0
    nanoseconds: float = 0.0  # that they took
    weight: float = 0.0  # p over its bound
    variance: float = 1.0

    @property
    def log_error(self) -> float:
        return self.log_bound + 0.5 * math.log(self.variance)


class TwoRowTail:
    def __init__(self, question: TailQuestion, workers: Workers) -> None:
        self._question, self._workers = question, workers
        self._margins, self._log_least = question.margins, question.log_least
        self._generator = np.random.Generator(np.random.PCG64(int(stream(question.margins, question.seed, -1))))
        self._spent, self._draws = 0.0, 0

    def estimate(self) -> Estimate | None:
        """p, or an upper limit on it. None if the counts are too large."""
        kinds = tabulate(self._margins, self._question.power, self._question.threshold, self._log_least)
        if kinds is None:
            return None
        budget = _PROMISED_NANOSECONDS if self._margins.total <= _PROMISED_TOTAL else _LARGE_NANOSECONDS
        strata = [self._stratum(kinds, -log_chance_of_rows(self._margins), np.zeros(2))]
        while (estimate := self._combine(strata)).error > self._aim:
            worst = max(range(len(strata)), key=lambda place: strata[place].log_error)
            stratum = strata[worst]
            draws = max(_FIRST_DRAWS, 4 * stratum.draws)
            if self._draws + draws > self._question.most_draws or self._spent + 4.0 * stratum.nanoseconds > budget:
                break
            if stratum.draws and (divide := _choose_divide(stratum)):
                strata[worst : worst + 1] = self._split(stratum, *divide)
            elif draws <= _MOST_DRAWS:
                self._sample(stratum, draws)
            else:
                break
        if estimate.error > 4.0 * TARGET_ERROR:  # too rough for its own error to be trusted
            log_bound = np.logaddexp.reduce([stratum.log_bound for stratum in strata])
            return Estimate(min(float(log_bound), 0.0), 1.0, "importance", self._draws, True)
        return estimate

    @property
    def _aim(self) -> float:
        return TARGET_ERROR * (0.7 if self._spent < _CHEAP_NANOSECONDS else 1.0)

    def _spend(self, nanoseconds: float) -> None:
        self._spent += nanoseconds
        self._workers.report()

    def _stratum(self, kinds: list[Columns], log_factor: float, start: Floats) -> _Stratum:
        self._spend(5e3 * len(kinds))
        tilt, log_bound, normal_weight = best_tilt(kinds, start, self._log_least - log_factor - 30.0, self._spend)
        return _Stratum(kinds, log_factor, tilt, log_bound + log_factor, normal_weight)

    def _sample(self, stratum: _Stratum, draws: int) -> None:
        """Earlier draws are dropped: having looked too rough, they would bias the estimate."""
        before = self._spent
        self._spend(1e5 * len(stratum.kinds))
        stratum.weight, stratum.variance = matched_weight(
            stratum.kinds, stratum.tilt, self._margins.rows[0], draws, self._generator, self._spend
        )
        stratum.draws, stratum.nanoseconds, self._draws = draws, self._spent - before, self._draws + draws
        self._workers.report(draws=draws)

    def _split(self, stratum: _Stratum, place: int, divide: int) -> list[_Stratum]:
        """A stratum for each number of this kind's columns that lie above the divide."""
        kind, others = stratum.kinds[place], stratum.kinds[:place] + stratum.kinds[place + 1 :]
        parts = []
        for above in range(kind.number + 1):
            sides = kind.within(kind.number - above, slice(divide)), kind.within(above, slice(divide, None))
            log_factor = stratum.log_factor + math.log(math.comb(kind.number, above))
            parts.append(self._stratum(others + [side for side in sides if side.number], log_factor, stratum.tilt))
        return parts

    def _combine(self, strata: list[_Stratum]) -> Estimate:
        self._spend(1e3 * len(strata))
        terms = [stratum.log_bound + math.log(stratum.weight) for stratum in strata if stratum.weight > 0.0]
        log_p = float(np.logaddexp.reduce(terms))
        log_error = 0.5 * np.logaddexp.reduce([2.0 * stratum.log_error for stratum in strata])
        return Estimate(min(log_p, 0.0), math.exp(min(log_error - log_p, 10.0)), "importance", self._draws, False)


def _choose_divide(stratum: _Stratum) -> tuple[int, int] | None:
    """The kind of column to split and where, or None if more draws promise more."""
    exhausted = stratum.draws >= _MOST_DRAWS
    expected = stratum.normal_weight if stratum.draws < _MANY_DRAWS else math.inf
    in_valley = stratum.weight + 2.0 * math.sqrt(stratum.variance) < 0.25 * expected
    if not exhausted and (not in_valley or stratum.variance < 0.1 * stratum.weight**2):
        return None
    choices = []
    for place, kind in enumerate(stratum.kinds):
        log_law = kind.tilted(stratum.tilt)
        peaks = np.minimum(np.maximum.accumulate(log_law), np.maximum.accumulate(log_law[::-1])[::-1])
        depths, law = peaks - log_law, np.exp(log_law)
        spread = variance(kind.cells, law)
        if kind.number > 64 or len(law) == 1:
            continue
        if depths.max() > 2.0 and spread * law.max() ** 2 > 1.0:  # no log-concave law is so spread
            choices.append((True, spread, place, int(depths.argmax())))
        elif exhausted:
            middle = int(np.searchsorted(np.cumsum(law), 0.5))
            choices.append((False, spread, place, max(middle, 1)))
    return max(choices)[2:] if choices else None
