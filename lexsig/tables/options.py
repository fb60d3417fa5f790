"""The options that all tests on larger tables share."""

from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from lexsig.core.options import Choice, Number
from lexsig.tables.statistic import G2, PROBABILITY, X2

Statistic: TypeAlias = Literal["g2", "x2", "probability"] | float
Method: TypeAlias = Literal["auto", "exact", "monte_carlo"]

DEFAULT_DRAWS = 10_000

_POWERS = {"g2": G2, "x2": X2, "probability": PROBABILITY}
_LAMBDA = Number("Past these limits a cell's term can overflow.", -15.0, 15.0)
_METHOD = Choice("How p is found.", ("auto", "exact", "monte_carlo"))
_DRAWS = Number("Random tables.", 1, 10**12, whole=True)
_SEED = Number("With a table's counts, fixes the random tables.", 0, 2**63 - 1, whole=True)


@dataclass(frozen=True)
class Options:
    power: float
    method: Method
    draws: int | None
    seed: int

    @classmethod
    def checked(cls, statistic: Statistic, method: Method, draws: int | None, seed: int) -> Self:
        if isinstance(statistic, str) and statistic not in _POWERS:
            raise ValueError(
                f"statistic must be 'g2', 'x2', 'probability' or a Cressie-Read λ as a number, not {statistic!r}"
            )
        power = _POWERS[statistic] if isinstance(statistic, str) else _LAMBDA.encode("statistic", statistic)
        _METHOD.encode("method", method)
        draws = None if draws is None else int(_DRAWS.encode("draws", draws))
        return cls(power, method, draws, int(_SEED.encode("seed", seed)))
