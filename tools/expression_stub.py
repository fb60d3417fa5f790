"""The type stub of the `assoc` namespace on polars expressions, which tools/generate.py writes."""

from lexsig.core.measure import MEASURES
from lexsig.frames.expression_methods import ExpressionMethods

HEAD = """from typing import Literal, TypeAlias, Unpack

import polars as pl

from lexsig.frames.functions import Named

Column: TypeAlias = str | float | pl.Expr

class ExpressionMethods:
    def __init__(self, expression: pl.Expr) -> None: ..."""


def expression_stubs(notice, stub_parameters):
    lines = [f"# {notice}", HEAD]
    for name, measure in MEASURES.items():
        lines.append(f"    def {name}({stub_parameters(getattr(ExpressionMethods, name), 'Column')}) -> pl.Expr:")
        lines.append(f'        """{measure.summary}"""')
    return "\n".join(lines) + "\n"
