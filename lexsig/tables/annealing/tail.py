"""Spend effort on one table's chains until its p is precise."""

import math

import numpy as np

from lexsig.tables.annealing.chains import Chain, space_of
from lexsig.tables.annealing.estimates import Reading, effective_chains, from_ascents, from_round_trips
from lexsig.tables.annealing.moves import Ramp
from lexsig.tables.annealing.schedule import Ladder, climb, ramp_to
from lexsig.tables.annealing.terms import block_widths, list_terms
from lexsig.tables.monte_carlo import Estimate, TailQuestion, far_target, stream
from lexsig.tables.statistic import Floats
from lexsig.tables.workers import Workers

# Work that a table may take; work too little to save; and the least that is worth a call to a kernel.
_BUDGET_NANOSECONDS, _CHEAP_NANOSECONDS, _CALL_NANOSECONDS = 6.5e9, 4e7, 2e5
_MOST_CELLS = 2**23
_FEWEST_SWEEPS, _FEWEST_STEPS = 600, 16  # the sweeps are those of the scout and the shortest round
_FEWEST_CHAINS, _MOST_CHAINS, _ENOUGH_ASCENTS = 4, 128, 24
_WITHIN_REACH = 12.0  # a shortfall that the next round should make up
_PATIENT_LAG = 1.5  # below which the ascents alone have weights even enough to average


def annealed_tail(question: TailQuestion, workers: Workers) -> Estimate | None:
    """p, or an upper limit on it. A sweep counts as a draw. None if the draws are too few, or the table too large."""
    margins, log_least = question.margins, question.log_least
    if len(margins.rows) * len(block_widths(margins)) > _MOST_CELLS:
        return None
    if question.threshold == math.inf:
        # Is any cell empty? λ = -1 asks the same, and its finite terms cannot sum to this threshold.
        question = question._replace(power=-1.0, threshold=4.0 * margins.total * math.log(margins.total))
    annealing = _Annealing(question, workers)
    if annealing.sweeps_left < _FEWEST_SWEEPS:
        return None
    reading, is_limit = annealing.run()
    if math.isnan(reading.log_p):
        return None
    log_p = min(max(reading.log_p, log_least), 0.0)
    if not is_limit:
        return Estimate(log_p, reading.error, "annealing", annealing.sweeps, False)
    # p lies between the observed table's probability and that of the level that the chains reached.
    upper = min(log_p + 2.0 * reading.error, 0.0)
    half_gap = 0.5 * (upper - log_least)
    if half_gap > 4.0 * far_target(upper):
        return Estimate(upper, 1.0, "annealing", annealing.sweeps, True)
    return Estimate(upper - half_gap, max(half_gap, reading.error), "annealing", annealing.sweeps, False)


def _shortfall(reading: Reading) -> float:
    """The error over its target."""
    return reading.error / far_target(reading.log_p) if reading.error < math.inf else math.inf


def _longest_trip(sweeps: float) -> int:
    """The steps that the fewest chains can take with so many sweeps: up, a tenth at the top, and down."""
    return int(sweeps / _FEWEST_CHAINS / 2.2)


class _Annealing:
    def __init__(self, question: TailQuestion, workers: Workers) -> None:
        self._question, self._workers = question, workers
        self._space = space_of(list_terms(question.margins, question.power, 2.0 * question.threshold))
        self._limit = min(question.most_draws, _BUDGET_NANOSECONDS / self._space.sweep_nanoseconds)
        self._cheap_sweeps = min(_CHEAP_NANOSECONDS / self._space.sweep_nanoseconds, self._limit / 16)
        self._shortest = math.ceil(min(_CALL_NANOSECONDS / self._space.sweep_nanoseconds, self._limit / 256))
        self._chains = self.sweeps = 0

    @property
    def sweeps_left(self) -> float:
        return self._limit - self.sweeps

    def run(self) -> tuple[Reading, bool]:
        """The reading, and whether it is only that of a lower threshold, the highest that chains could reach."""
        null = [self._chain(number).statistic for number in self._numbers(8)]
        ramp = ramp_to(self._question.threshold, null)
        ladder, reached = self._scout(ramp)
        reading = self._refine(ramp, ladder, 0.5)
        if not math.isnan(reading.log_p) or self.sweeps_left < _FEWEST_SWEEPS:
            return reading, False
        ramp = ramp_to(min(reached * (1.0 - 1e-9), self._question.threshold), null)
        return self._refine(ramp, self._scout(ramp)[0], 0.0), True

    def _numbers(self, count: int) -> range:
        self._chains += count
        return range(self._chains - count, self._chains)

    def _chain(self, number: int) -> Chain:
        return Chain(self._space, stream(self._question.margins, self._question.seed, -2 - number), self._workers)

    def _scout(self, ramp: Ramp) -> tuple[Ladder, float]:
        """The ladder, and the statistic that half of the scouts reached."""
        # A ladder has some 50 rungs.
        count = int(np.clip(self._cheap_sweeps / 1000, 1, 4))
        sweeps = int(np.clip(self._cheap_sweeps / count / 50, 2 if self._limit < 5000 else 6, 200))
        scouts = [self._chain(number) for number in self._numbers(count)]
        ladder = climb(scouts, ramp, sweeps)
        self.sweeps += count * sweeps * len(ladder.pulls)
        return ladder, float(np.median([scout.statistic for scout in scouts]))

    def _refine(self, ramp: Ramp, ladder: Ladder, reserve: float) -> Reading:
        """Slow the chains down until the error is small. Until some arrive, a share of the sweeps is held back."""
        held_back, steps = reserve * self._limit, max(2 * len(ladder.pulls), self._shortest)
        while True:
            steps = max(min(steps, _longest_trip(self.sweeps_left)), _FEWEST_STEPS)
            # Where chains are cheap there are many, so that a rare mode is found.
            wanted = np.clip(2 * self._cheap_sweeps / steps, 2 * _FEWEST_CHAINS, _MOST_CHAINS)
            chains = max(int(min(wanted, self.sweeps_left / 8 / steps)), _FEWEST_CHAINS)
            reading, lag = from_round_trips(*self._trips(ramp, ladder.schedule(steps), chains, True))
            is_deep = far_target(reading.log_p) > 1.0  # else only an unbiased estimate will do
            if is_deep and _shortfall(reading) <= 1.0:
                return reading
            if lag < _PATIENT_LAG and self.sweeps_left > 2 * _ENOUGH_ASCENTS * steps:
                steps = max(int(steps * np.clip(lag + 0.2, 0.5, 1.0)), self._shortest)  # a lag near 1 costs least
                return self._ascend(ramp, ladder.schedule(steps), reading)
            longest = _longest_trip(self.sweeps_left - (held_back if math.isnan(reading.log_p) else 0.0))
            if longest < 1.5 * steps:
                return reading
            steps = int(steps * np.clip(1.3 * min(lag, _shortfall(reading)), 2.0, 16.0))  # lag falls as 1/steps
            may_be_last = 3 * steps > longest  # since no room would be left for a better round
            steps = longest if may_be_last and _shortfall(reading) > _WITHIN_REACH else min(steps, longest)

    def _ascend(self, ramp: Ramp, pulls: Floats, hurried: Reading) -> Reading:
        """Average ever more ascents. If a few outweigh all others to the end, the round trips' error stands."""
        weights, wanted = np.empty(0), 2 * _ENOUGH_ASCENTS
        while wanted >= 2:
            weights = np.append(weights, self._trips(ramp, pulls, wanted, False)[0])
            if weights.max() == -math.inf:
                return hurried
            reading = from_ascents(weights)
            shortfall = max(_shortfall(reading) ** 2, _ENOUGH_ASCENTS / effective_chains(weights))
            if shortfall <= 1.0:
                return reading
            wanted = int(min(len(weights) * min(1.2 * shortfall - 1.0, 4.0), self.sweeps_left / 1.1 / len(pulls)))
        if effective_chains(weights) < _ENOUGH_ASCENTS / 3:
            return Reading(reading.log_p, max(reading.error, hurried.error, 1.0))
        return reading

    def _trips(self, ramp: Ramp, pulls: Floats, chains: int, and_back: bool) -> tuple[Floats, Floats]:
        """Each chain's log weight on the way up, and on the way back down if it goes."""
        steps, rises = len(pulls) - 1, np.diff(pulls)
        stay = max(steps // 10, 2)
        schedule = np.concatenate([pulls[:-1], np.full(stay, pulls[-1]), pulls[-2:0:-1] if and_back else []])

        def trip(number: int) -> tuple[float, float]:
            log_heights, at_top, _ = self._chain(number).walk(ramp, schedule)
            share = at_top[steps : steps + stay].mean()
            log_share = math.log(share) if share > 0.0 else -math.inf
            descent = (rises[::-1] * log_heights[-steps:]).sum() if and_back else math.nan
            return (rises * log_heights[:steps]).sum() + log_share, descent + log_share

        self.sweeps += chains * len(schedule)
        ascents, descents = np.array(self._workers.map_chains(trip, self._numbers(chains))).T
        return ascents, descents
