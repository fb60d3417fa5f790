"""Make a measure's plain function and accessor method, each with a true signature and docstring."""

import inspect
import textwrap
from collections.abc import Callable, Iterable
from typing import Any

from lexsig.core.measure import MEASURES, Measure, find_measure
from lexsig.core.notation import BINOMIAL, CELLS, NOTATION_OF
from lexsig.core.options import ALPHA, DESIGN_EFFECT, FAMILY, REQUIRED, Option
from lexsig.frames.base import FrameMethods
from lexsig.frames.scoring import add_measures
from lexsig.frames.values import score_values

_SELF = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
_TABLE = "the cells (n11, n12, n21, n22), a frequency signature (f, f1, f2, N) or two samples (k1, n1, k2, n2)"
_IN_FRAME = "Each is a column name or a number. Those not given are found among the columns by these names."
_IN_CALL = "Numbers, arrays, Series or polars expressions; the result is of the same kind."
_DEFAULT_LEVEL = (
    "alpha is 0.05 unless given. With neither alpha nor family, a numeric `family` column is the family, so that\n"
    "the bounds hold for all rows at once. A `design_effect` column is used only when it is named."
)


class Written(str):
    """An annotation that prints as it is written."""

    def __repr__(self) -> str:
        return str(self)


def plain_function(measure: Measure) -> Callable[..., Any]:
    def function(*counts: Any, **keywords: Any) -> Any:
        return score_values(measure, counts, keywords)

    returns = "Returns a named tuple (stat, p, log10p), or for expressions a struct." if measure.is_test else ""
    parameters = [*_counts(measure.binomial, "Counts"), *_options(measure.options, "Counts")]
    return _present(function, measure.name, parameters, _doc(measure, _IN_CALL, returns))


def accessor_method(measure: Measure) -> Callable[..., Any]:
    def method(self: FrameMethods[Any], *counts: Any, name: str | None = None, **keywords: Any) -> Any:
        return add_measures(self._frame, [measure], counts, keywords, name)

    returns = f"Returns a new frame with {', '.join(measure.columns())} added. `name` gives another name."
    if measure.tails:
        returns = f"{_DEFAULT_LEVEL}\n\n{returns}"
    name = _keyword("name", None, "str | None")
    parameters = [_SELF, *_counts(measure.binomial, "Column"), *_options(measure.options, "Column"), name]
    return _present(method, measure.name, parameters, _doc(measure, _IN_FRAME, returns))


def score_method() -> Callable[..., Any]:
    def score(self: FrameMethods[Any], *measures: str, **keywords: Any) -> Any:
        """Add several measures in one pass over the counts.

        Counts are given by name or found, as for any one measure. Each option goes to the measures that
        take it; one that none of them takes is an error.

        >>> counts = pl.DataFrame({"f": [17], "f1": [246], "f2": [952], "N": [1_382_828]})
        >>> counts.assoc.score("odds_lower", "g2", "log_dice", alpha=1e-4).columns[4:]
        ['odds_lower', 'g2', 'log_dice']
        """
        if not measures:
            raise TypeError("name at least one measure, as in score('odds_lower', 'g2')")
        return add_measures(self._frame, list(dict.fromkeys(map(find_measure, measures))), (), keywords, None)

    options = {option.name: option for measure in MEASURES.values() for option in measure.options}
    names = inspect.Parameter("measures", inspect.Parameter.VAR_POSITIONAL, annotation=Written("str"))
    keywords = [*_counts(True, "Column"), *_options(options.values(), "Column")]
    optional = [
        keyword.replace(kind=keyword.KEYWORD_ONLY, default=... if keyword.default is REQUIRED else keyword.default)
        for keyword in keywords
    ]
    return _present(score, "score", [_SELF, names, *optional], score.__doc__)


def _keyword(name: str, default: Any, annotation: str) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Written(annotation))


def _counts(binomial: bool, annotation: str) -> list[inspect.Parameter]:
    positional = (BINOMIAL if binomial else CELLS).arguments
    others = [name for name, notation in NOTATION_OF.items() if name not in positional and notation is not BINOMIAL]
    parameters = [_keyword(name, None, f"{annotation} | None") for name in (*positional, *others)]
    return [p.replace(kind=p.POSITIONAL_OR_KEYWORD) if p.name in positional else p for p in parameters]


def _options(options: Iterable[Option], column: str) -> list[inspect.Parameter]:
    parameters = []
    for option in options:
        annotation = column if option in (FAMILY, DESIGN_EFFECT) else option.kind.annotation
        if column == "Column" and option in (ALPHA, FAMILY):  # on a frame, to leave them out has its own meaning
            parameters.append(_keyword(option.name, None, f"{annotation} | None"))
        else:
            parameters.append(_keyword(option.name, option.default, annotation))
    return parameters


def _doc(measure: Measure, where: str, returns: str) -> str:
    text, prompt, example = measure.doc.partition(">>>")
    counts = f"Counts: {'k successes in n trials, or the first row of ' if measure.binomial else ''}{_TABLE}. {where}"
    options = "\n".join(f"{option.name}: {option.kind.help}" for option in measure.options)
    return "\n\n".join(filter(None, [text.strip(), textwrap.fill(counts, 106), options, returns, prompt + example]))


def _present(function: Any, name: str, parameters: list[inspect.Parameter], doc: str | None) -> Callable[..., Any]:
    function.__name__ = function.__qualname__ = name
    function.__module__, function.__doc__ = "lexsig", doc  # where pickle finds a plain function again
    function.__signature__, function.__annotations__ = inspect.Signature(parameters), {}
    return function  # type: ignore[no-any-return]
