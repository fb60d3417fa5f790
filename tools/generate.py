"""Write what is derived from the measures: the type stubs, and the manual's reference page.

Run: python -m tools.generate
"""

import inspect
import re
import textwrap
from pathlib import Path

import lexsig
from lexsig.core.measure import MEASURES
from lexsig.core.notation import NOTATION_OF
from lexsig.frames.measure_methods import MeasureMethods
from tools.expression_stub import expression_stubs

ROOT = Path(__file__).parents[1]
NOTICE = "Written by `python -m tools.generate`; do not edit."

FUNCTIONS_HEAD = f"""# {NOTICE}
from typing import Any, Generic, Literal, TypeAlias, TypedDict, TypeVar, Unpack, overload

import polars as pl
from numpy.typing import ArrayLike

from lexsig.frames.values import TestResult

Counts: TypeAlias = ArrayLike | pl.Series | pl.Expr
Source = TypeVar("Source")

class Named(TypedDict, Generic[Source], total=False):
"""
METHODS_HEAD = f"""# {NOTICE}
from typing import Literal, TypeAlias, Unpack

from lexsig.frames.base import Frame, FrameMethods
from lexsig.frames.functions import Named

Column: TypeAlias = str | float

class MeasureMethods(FrameMethods[Frame]):
"""
NAMED = ("f", "f1", "f2", "N", "k1", "n1", "k2", "n2")


def stub_parameters(function, source):
    """The signature's text, with the counts that every measure shares gathered in one TypedDict."""
    signature = inspect.signature(function)
    kept = [parameter for parameter in signature.parameters.values() if parameter.name not in NAMED]
    text = str(signature.replace(parameters=kept))[1:-1].replace("Ellipsis", "...").replace("'", '"')
    return re.sub(r"\b(Counts|Column)\b", source, text) + f", **counts: Unpack[Named[{source}]]"


def function_stubs():
    lines = [FUNCTIONS_HEAD + "".join(f"    {name}: Source\n" for name in NAMED)]
    for name, measure in MEASURES.items():
        for source, result in (("float", "float"), ("Counts", "Any")):
            returns = "TestResult[float]" if measure.is_test and result == "float" else result
            lines += ["@overload", f"def {name}({stub_parameters(getattr(lexsig, name), source)}) -> {returns}:"]
            lines.append(f'    """{measure.summary}"""')
    return "\n".join(lines) + "\n"


def method_stubs():
    lines = [METHODS_HEAD.rstrip()]
    for name in ("score", *MEASURES):
        method = getattr(MeasureMethods, name)
        lines.append(f"    def {name}({stub_parameters(method, 'Column')}) -> Frame:")
        lines.append(f'        """{method.__doc__.splitlines()[0]}"""')
    return "\n".join(lines) + "\n"


def markdown(doc):
    """A docstring's paragraphs: examples and formulas as code, and `name: text` lines as a list."""
    parts = []
    for paragraph in inspect.cleandoc(doc).split("\n\n"):
        if paragraph.startswith(">>>"):
            parts.append(f"```pycon\n{paragraph}\n```")
        elif re.match(r"\w+(, \w+)*: ", paragraph):
            parts.append(re.sub(r"(?m)^(\w+(?:, \w+)*): ", r"- `\1`: ", paragraph))
        else:
            parts.append(paragraph)
    return "\n\n".join(parts)


def call(name, function, omit=()):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name not in ("self", *omit)]
    text = f"{name}{inspect.Signature(bare)}".replace("Ellipsis", "...")
    return "```text\n" + textwrap.fill(text, 110, subsequent_indent="    ") + "\n```"


def measure_section(measure):
    options = [f"- `{option.name}`: {option.kind.help}{words(option)}" for option in measure.options]
    signature = call(measure.name, getattr(lexsig, measure.name), omit=NOTATION_OF)
    signature = re.sub(r"\((?=(\))?)", lambda empty: "(counts" if empty[1] else "(counts, ", signature, count=1)
    text, fence, example = markdown(measure.doc).partition("```pycon")
    return "\n\n".join(
        filter(None, [f"### {measure.name}", signature, text.strip(), "\n".join(options), fence + example])
    )


def words(option):
    return f" One of {', '.join(f'`{word}`' for word in option.kind.words)}." if hasattr(option.kind, "words") else ""


def functions_of(owner, prefix):
    for name, function in inspect.getmembers(owner, inspect.isfunction):
        own = function.__module__.startswith(getattr(owner, "__name__", "") if inspect.ismodule(owner) else "lexsig")
        if own and not name.startswith("_") and name not in MEASURES:
            omit = NOTATION_OF if name == "score" else ()
            yield f"### {prefix}{name}\n\n{call(prefix + name, function, omit)}\n\n{markdown(function.__doc__)}"


def reference_page():
    parts = [
        f"<!-- {NOTICE} -->\n# Reference",
        "Each bound, test and point measure is both `df.assoc.NAME(...)` and `lexsig.NAME(...)`. `counts` stands for\n"
        "[any notation](guide.md#counts); the method also takes `name=`. In the formulas R1, R2, C1 and C2 are the\n"
        "row and column totals, N is the total, and E is the expected count.",
        "```pycon\n>>> import numpy as np, polars as pl\n>>> import lexsig\n\n```".replace("\n\n", "\n"),
    ]
    for kind, title in (("bound", "Bounds"), ("test", "Tests on 2 x 2 tables"), ("point", "Point measures")):
        parts += [f"## {title}", *(measure_section(m) for m in MEASURES.values() if m.kind == kind)]
    parts += ["## Other accessor methods", *functions_of(lexsig.Accessor, "df.assoc.")]
    parts += ["## Functions", *functions_of(lexsig, "lexsig.")]
    for module in ("datasets", "plot"):
        if hasattr(lexsig, module):
            parts += [f"## lexsig.{module}", *functions_of(getattr(lexsig, module), f"lexsig.{module}.")]
    return "\n\n".join(parts) + "\n"


GENERATED = {
    ROOT / "lexsig/frames/functions.pyi": function_stubs,
    ROOT / "lexsig/frames/measure_methods.pyi": method_stubs,
    ROOT / "lexsig/frames/expression_methods.pyi": lambda: expression_stubs(NOTICE, stub_parameters),
    ROOT / "docs/reference.md": reference_page,
}

if __name__ == "__main__":
    for path, write in GENERATED.items():
        path.write_text(write(), encoding="utf-8")
