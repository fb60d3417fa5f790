"""Every measure as a method of a polars expression. Type checkers read expression_methods.pyi, which is generated."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.measure import MEASURES, Measure
from lexsig.core.notation import NOTATION_OF, NOTATIONS
from lexsig.frames.signatures import Written, plain_function
from lexsig.frames.values import score_values

_FIRST_COUNTS = {notation.arguments[0] for notation in NOTATIONS}
_USAGE = """\
This expression is the first count: n11, f, k1 or k. Give the others as column names, numbers or expressions, by
position or by name; a column named as a first count finds them by their own names. Returns {}.
The details are in `lexsig.{}`."""


class ExpressionMethods:
    """`.assoc` on a polars expression, which stands for the first count of a table.

    Each method gives an expression, for `select`, `filter`, `sort`, `agg` or `over`. An expression cannot see its
    frame, so a bound's family is 1 unless it is given.

    >>> pairs = pl.DataFrame({"f": [17], "f1": [246], "f2": [952], "N": [1_382_828]})
    >>> pairs.select(pl.col("f").assoc.odds_lower(alpha=1e-4).round(4)).item()
    35.7074
    >>> pairs.select(pl.col("f").sum().assoc.clopper_lower(pl.col("f1").sum()).round(4)).item()
    0.0445
    """

    def __init__(self, expression: pl.Expr) -> None:
        self._expression = expression


def _method(measure: Measure) -> Callable[..., pl.Expr]:
    def method(self: ExpressionMethods, *counts: Any, **keywords: Any) -> pl.Expr:
        if counts:
            scores: pl.Expr = score_values(measure, (self._expression, *counts), keywords)
        else:
            scores = score_values(measure, (), {**keywords, **_named_counts(self._expression, keywords)})
        return scores

    returns = "a struct of stat, p and log10p" if measure.is_test else "an expression"
    method.__name__, method.__qualname__ = measure.name, f"{ExpressionMethods.__name__}.{measure.name}"
    method.__doc__ = f"{measure.summary}\n\n{_USAGE.format(returns, measure.name)}"
    vars(method)["__signature__"] = _signature(measure)
    return method


def _named_counts(expression: pl.Expr, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The expression as the first count of the notation in use, and columns of their own names for those not given."""
    given = [keyword for keyword in keywords if keyword in NOTATION_OF]
    for first in _FIRST_COUNTS.intersection(given):
        raise TypeError(f"the expression is the first count, so {first}= cannot be given too")
    name = expression.meta.output_name(raise_if_undetermined=False)
    if not given and name not in _FIRST_COUNTS:
        raise CountError(f"give the counts that go with {name!r}, as in (f1='left', f2='right', N=1000000)")
    first, *others = NOTATION_OF[given[0] if given else str(name)].arguments
    return {first: expression} | {other: other for other in others if other not in keywords}


def _signature(measure: Measure) -> inspect.Signature:
    """The plain function's, less the first count."""
    own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    others = [
        parameter.replace(annotation=Written(parameter.annotation.replace("Counts", "Column")))
        for parameter in inspect.signature(plain_function(measure)).parameters.values()
        if parameter.name not in _FIRST_COUNTS
    ]
    return inspect.Signature([own, *others])


for _measure in MEASURES.values():
    setattr(ExpressionMethods, _measure.name, _method(_measure))
