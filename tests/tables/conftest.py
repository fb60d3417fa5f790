import itertools
import math
from collections import Counter
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from lexsig.tables.batch import batch_of_one
from lexsig.tables.monte_carlo import TailQuestion
from lexsig.tables.options import Options
from lexsig.tables.statistic import PROBABILITY, tie_threshold


def _tables(rows, columns):
    if len(columns) == 1:
        yield (tuple(rows),)
        return
    for head in itertools.product(*(range(min(row, columns[0]) + 1) for row in rows[:-1])):
        if 0 <= columns[0] - sum(head) <= rows[-1]:
            column = (*head, columns[0] - sum(head))
            for rest in _tables([row - n for row, n in zip(rows, column, strict=True)], columns[1:]):
                yield (column, *rest)


class Oracle:
    """Every table with some margins, in exact fractions and 60-digit statistics."""

    def __init__(self, table, statistic="g2"):
        table = np.array(table, object)
        table = table[table.sum(axis=1) > 0][:, table.sum(axis=0) > 0]
        if table.sum(axis=1).max() > table.sum(axis=0).max():  # the largest margin is left to the last column
            table = table.T
        order = np.argsort(table.sum(axis=1)), np.argsort(table.sum(axis=0))
        table = table[order[0]][:, order[1]]
        self.rows, self.columns, self.statistic = table.sum(axis=1).tolist(), table.sum(axis=0).tolist(), statistic
        self.observed = self._value(table.T.tolist())
        self.law = Counter()
        for other in _tables(self.rows, self.columns):
            self.law[self._value(other)] += self._probability(other)

    @property
    def log10p(self):
        p = sum(chance for value, chance in self.law.items() if value >= self.observed)
        return math.log10(p.numerator) - math.log10(p.denominator)

    def _probability(self, columns):
        taken = [sum(row) for row in zip(*columns[:-1], strict=True)]
        ways = math.prod(map(_arrangements, columns[:-1])) * math.prod(map(math.perm, self.rows, taken))
        return Fraction(ways, math.perm(sum(self.rows), sum(taken)))

    def _value(self, columns):
        if self.statistic == "probability":
            return -self._probability(columns)
        with mpmath.workdps(60):
            power, total = mpmath.mpf({"g2": 0, "x2": 1}.get(self.statistic, self.statistic)), sum(self.rows)
            cells = [
                (n, mpmath.mpf(row * sum(column)) / total)
                for column in columns
                for n, row in zip(column, self.rows, strict=True)
            ]
            if power <= -1 and any(n == 0 for n, _ in cells):
                return math.inf
            if power == -1:
                value = sum(mean * mpmath.log(mean / n) for n, mean in cells)
            elif power == 0:
                value = sum(n * mpmath.log(n / mean) for n, mean in cells if n)
            else:
                value = sum(n * ((n / mean) ** power - 1) for n, mean in cells if n) / (power * (power + 1))
            return Fraction(int(mpmath.nint(2 * value * 10**30)), 10**30)


def _arrangements(counts):
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))


@pytest.fixture(scope="session")
def oracle():
    return Oracle


@pytest.fixture(scope="session")
def question_of():
    """What the far-tail methods are asked about a table, so that they can run where "auto" would enumerate."""

    def make(table, statistic, seed, draws=math.inf):
        table, power = np.array(table, float), Options.checked(statistic, "auto", None, seed).power
        batch = batch_of_one(*np.nonzero(table), table[table > 0])
        threshold = tie_threshold(batch.observed(power), table.size)[0]
        return TailQuestion(batch.margins(0), power, threshold, -0.5 * batch.observed(PROBABILITY)[0], seed, draws)

    return make


@pytest.fixture(scope="session")
def two_words():
    """Make a table like that of two real words: Zipfian contexts, each with a leaning of its own."""

    def make(total, contexts, leaning, share=0.4, seed=0):
        generator = np.random.default_rng(seed)
        weights = 1 / np.arange(1, contexts + 1)
        widths = generator.multinomial(total, weights / weights.sum())
        odds = share / (1 - share) * np.exp(leaning * generator.normal(size=contexts))
        first = generator.binomial(widths, odds / (1 + odds))
        return np.array([first, widths - first])

    return make
