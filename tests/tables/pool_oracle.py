"""The law of the strata's sum, in whole numbers, with roots to 40 digits."""

import math

import mpmath
import numpy as np


class PoolOracle:
    def __init__(self, strata):
        self.weights, self.observed = np.array([1], object), 0
        for a, b, c, d in (map(int, cells) for cells in strata):
            fall = min(a, d)
            a, b, c, d = a - fall, b + fall, c + fall, d - fall
            span = min(b, c)
            own = [
                math.perm(b, j) * math.perm(c, j) * math.perm(a + span, span - j) * math.perm(d + span, span - j)
                for j in range(span + 1)
            ]
            divisor = math.gcd(*own)
            self.weights = np.convolve(self.weights, np.array([weight // divisor for weight in own], object))
            self.observed += fall
        self.weights = self.weights.tolist()

    def log10p(self, alternative):
        own = self.weights[self.observed]
        extreme = {
            "greater": self.weights[self.observed :],
            "less": self.weights[: self.observed + 1],
            "two-sided": [weight for weight in self.weights if weight <= own],
        }[alternative]
        with mpmath.workdps(40):
            return float(mpmath.log10(mpmath.mpf(sum(extreme)) / sum(self.weights)))

    def estimate_error(self, odds):
        """How far the log of this odds ratio is from that of the conditional estimate, by one Newton step."""
        if self.observed in (0, len(self.weights) - 1):
            return 0.0 if odds == (math.inf if self.observed else 0.0) else math.inf
        with mpmath.workdps(40):
            law = self._law(odds)
            return abs(float(sum(p * j for j, p in law) / sum(p * j * j for j, p in law)))

    def bound_error(self, odds, direction, alpha):
        """The same for the bound at which the tail in this direction is alpha."""
        if self.observed == (0 if direction > 0 else len(self.weights) - 1):
            return 0.0 if odds == (0.0 if direction > 0 else math.inf) else math.inf
        with mpmath.workdps(40):
            law = self._law(odds)
            tail = [(j, p) for j, p in law if j * direction >= 0]
            area = sum(p for _, p in tail)
            slope = sum(p * j for j, p in tail) / area - sum(p * j for j, p in law)
            return abs(float(mpmath.log(area / alpha) / slope))

    def _law(self, odds):
        terms = [weight * mpmath.mpf(odds) ** j for j, weight in enumerate(self.weights)]
        total = sum(terms)
        return [(j - self.observed, term / total) for j, term in enumerate(terms)]
