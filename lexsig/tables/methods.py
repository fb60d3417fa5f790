"""Choose a method for each table in a batch, and gather the results."""

import math
from typing import Any

import numpy as np

from lexsig.tables.annealing.tail import annealed_tail
from lexsig.tables.batch import Batch
from lexsig.tables.chi_squared_tail import chi_squared_tail
from lexsig.tables.enumeration import CHEAP, MODERATE, UTMOST, enumerate_tables
from lexsig.tables.monte_carlo import (
    Estimate,
    RandomTables,
    TailQuestion,
    describe,
    far_target,
    sample,
    sample_until_precise,
)
from lexsig.tables.options import DEFAULT_DRAWS, Options
from lexsig.tables.statistic import PROBABILITY, X2, Integers, tie_threshold
from lexsig.tables.two_by_two import two_by_two
from lexsig.tables.two_row_tail import TwoRowTail
from lexsig.tables.workers import Workers

_TABLES_AT_ONCE = 64
# What "auto" spends on plain draws: before it tries the other methods, and when they have failed too.
_PILOT_NANOSECONDS, _UTMOST_NANOSECONDS = 5e6, 3e9
_LOG_COMMON = math.log(1e-3)  # above which no method beats plain draws


def run_tests(batch: Batch, options: Options) -> dict[str, Any]:
    """The result's columns, with a place for each table."""
    from scipy.special import chdtrc

    with Workers(len(batch), options.draws if options.method == "monte_carlo" else None) as workers:
        tests = _Tests(batch, options, workers)
        log_p, error, method, draws, at_floor = tests.run()
    freedom, rows, columns = batch.degrees_of_freedom, batch.rows.lengths, batch.columns.lengths
    stat = np.where(freedom > 0, tests.observed + tests.offsets, 0.0)
    most_x2 = np.where(freedom > 0, batch.totals * (np.minimum(rows, columns) - 1), np.nan)
    counted = (method == "monte_carlo") & (draws > 0)
    p = np.exp(log_p)
    p[counted] = np.round(p * (draws + 1))[counted] / (draws + 1)[counted]  # the very fraction
    return {
        "stat": stat,
        "p": p,
        "log10p": log_p / math.log(10.0),
        "log10p_se": error / math.log(10.0),
        "method": method,
        "draws": draws,
        "at_floor": at_floor,
        "asymptotic_p": chdtrc(np.maximum(freedom, 1), np.maximum(stat, 0.0)),
        "n_rows": rows,
        "n_columns": columns,
        "total": batch.totals.astype(np.int64),
        "cramers_v": np.minimum(np.sqrt(batch.observed(X2) / most_x2), 1.0),
    }


class _Tests:
    def __init__(self, batch: Batch, options: Options, workers: Workers) -> None:
        self._batch, self._options, self._workers = batch, options, workers
        self.observed, self.offsets = batch.observed(options.power), batch.offsets(options.power)
        self._thresholds = tie_threshold(self.observed, batch.rows.lengths * batch.columns.lengths)
        # A cell's term for probability is at least what the cell takes from the table's log probability.
        self._log_least = -0.5 * batch.observed(PROBABILITY)

    def run(self) -> list[Any]:
        """The fields of `Estimate`, as arrays."""
        count, freedom = len(self._batch), self._batch.degrees_of_freedom
        log_p = np.where(freedom > 0, np.nan, 0.0)
        self._workers.report(tables=int((freedom == 0).sum()))
        if self._options.method != "monte_carlo":
            self._settle_cheap_tables(log_p)
        fields = [log_p, np.zeros(count), np.full(count, "exact", object)]
        fields += [np.zeros(count, np.int64), np.zeros(count, bool)]
        rest = np.flatnonzero(np.isnan(log_p)).tolist()
        for field, values in zip(fields, zip(*self._workers.map_tables(self._test, rest), strict=True), strict=False):
            field[rest] = values
        return fields

    def _settle_cheap_tables(self, log_p: Any) -> None:
        batch, power = self._batch, self._options.power
        square, larger = np.flatnonzero(batch.degrees_of_freedom == 1), np.flatnonzero(batch.degrees_of_freedom > 1)
        if len(square):
            log_p[square] = two_by_two(batch, square, self._thresholds, power)
            self._workers.report(tables=len(square))

        def settle(start: int) -> None:
            tables: Integers = larger[start : start + _TABLES_AT_ONCE]
            log_p[tables] = found = enumerate_tables(batch, tables, self._thresholds, power, CHEAP)
            self._workers.report(tables=int(np.isfinite(found).sum()))

        self._workers.map_tables(settle, range(0, len(larger), _TABLES_AT_ONCE))

    def _test(self, table: int) -> Estimate:
        options = self._options
        if options.method == "monte_carlo":
            estimate = sample(self._random_tables(table), self._thresholds[table], options.draws or DEFAULT_DRAWS)
        elif options.method == "auto":
            estimate = self._best_estimate(table)
        elif exact := self._enumerate(table, UTMOST):
            estimate = exact
        else:
            raise ValueError(
                f"a {describe(self._batch.margins(table))} has too many rearrangements to enumerate; "
                'use method="auto" or method="monte_carlo", which sample them'
            )
        self._workers.report(tables=1)
        return estimate

    def _best_estimate(self, table: int) -> Estimate:
        """Try the methods from the cheapest up, until one is precise."""
        tables, threshold, limit = self._random_tables(table), self._thresholds[table], self._options.draws
        pilot = max(int(_PILOT_NANOSECONDS / tables.nanoseconds), 1024)
        utmost = limit or int(_UTMOST_NANOSECONDS / tables.nanoseconds)
        plain = sample_until_precise(tables, threshold, min(pilot, utmost))
        if plain.is_precise:
            return plain
        question, far = self._question(table), None
        if len(question.margins.rows) == 2:
            far = self._enumerate(table, MODERATE) or TwoRowTail(question, self._workers).estimate()
        if far and far.is_precise:
            return far
        if exact := self._enumerate(table, UTMOST):
            return exact
        if far and not far.at_floor and far.log_p < -math.log(utmost):
            return far
        if not plain.at_floor and utmost > plain.draws:
            plain = sample_until_precise(tables, threshold, utmost)
        if plain.is_precise or (plain.log_p > _LOG_COMMON and not plain.at_floor):
            return plain
        smooth = chi_squared_tail(question, self.observed[table] + self.offsets[table])
        if smooth and smooth.error <= far_target(smooth.log_p):
            return smooth
        annealed = annealed_tail(question, self._workers)
        if not (annealed or smooth or far) and utmost > plain.draws == pilot:
            plain = sample_until_precise(tables, threshold, utmost)
        return min(filter(None, (plain, far, smooth, annealed)), key=_vagueness)

    def _question(self, table: int) -> TailQuestion:
        options, margins = self._options, self._batch.margins(table)
        threshold, log_least = float(self._thresholds[table]), float(self._log_least[table])
        return TailQuestion(margins, options.power, threshold, log_least, options.seed, options.draws or math.inf)

    def _enumerate(self, table: int, steps: int) -> Estimate | None:
        log_p = enumerate_tables(self._batch, np.array([table]), self._thresholds, self._options.power, steps)[0]
        self._workers.report()
        return None if math.isnan(log_p) else Estimate(log_p, 0.0, "exact", 0, False)

    def _random_tables(self, table: int) -> RandomTables:
        return RandomTables(self._batch.margins(table), self._options.power, self._options.seed, self._workers)


def _vagueness(estimate: Estimate) -> tuple[bool, float]:
    """Any estimate says more than an upper limit."""
    return estimate.at_floor, estimate.log_p if estimate.at_floor else estimate.error
