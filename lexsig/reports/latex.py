"""A report as a LaTeX document, from which the table and the method can be copied into a paper."""

import re
from typing import NamedTuple

import polars as pl

from lexsig.core.printable import printable
from lexsig.reports.cells import Column, scientific_parts
from lexsig.reports.excerpts import RULE, Excerpt
from lexsig.reports.templating import template

_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        **{sign: f"{{{sign}}}" for sign in "[]*"},  # which a command before them would take for its own
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
    }
)
_LIGATURE = re.compile(r"(?<=[-',<>])(?=[-',])")  # two hyphens would become a dash, and two commas a quotation mark
_MATHEMATICS = {
    **{"α": r"\alpha", "χ": r"\chi", "ψ": r"\psi", "θ": r"\theta", "Δ": r"\Delta", "Σ": r"\Sigma", "φ": r"\phi"},
    **{"≥": r"\geq", "≤": r"\leq", "≈": r"\approx", "∞": r"\infty", "−": "-", "₂": "{}_2", "₁": "{}_1", "₀": "{}_0"},
}
# A Greek letter with no other beside it is a symbol, which every engine can set.
_SYMBOL = re.compile(f"(?<![\u0370-\u03ff\u1f00-\u1fff])[{''.join(_MATHEMATICS)}](?![\u0370-\u03ff\u1f00-\u1fff])")
# What pdfLaTeX's T1 fonts lack: all but Latin-1, most of Latin Extended-A, and common punctuation.
_BEYOND_PDFLATEX = re.compile(
    "[^\n -~\xa0-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e–—‘’“”…€]"
)


class _Script(NamedTuple):
    """A script that needs shaping, a direction or a font of its own. Each font is in TeX Live."""

    letters: str
    language: str  # as babel names one that is written in it
    font: str = "FreeSerif"


_SCRIPTS = [
    _Script(r"\p{Arabic}", "arabic"),
    _Script(r"\p{Hebrew}", "hebrew"),
    _Script(r"\p{Devanagari}", "hindi"),
    _Script(r"\p{Bengali}", "bengali"),
    _Script(r"\p{Gujarati}", "gujarati"),
    _Script(r"\p{Gurmukhi}", "punjabi"),
    _Script(r"\p{Malayalam}", "malayalam"),
    _Script(r"\p{Tamil}", "tamil"),
    _Script(r"\p{Thai}", "thai"),
    _Script(r"\p{Hangul}", "korean", "UnBatang"),
    _Script(r"[\p{Hiragana}\p{Katakana}]", "japanese", "HaranoAjiMincho"),
    _Script(r"\p{Han}", "chinese", "FandolSong"),
]


def as_latex(shown: Excerpt) -> str:
    """Any engine compiles a report in the Latin letters of Europe. Other scripts need LuaLaTeX."""
    columns = shown.typeset_columns()
    title = [_escaped(printable(line)) for line in shown.report.title]
    method = _escaped(printable(shown.report.method))
    headings = [_escaped(column.name) for column in columns]
    rows = list(zip(*map(_cells, columns), strict=True))
    text = "\n".join([*title, method, *headings, *(cell for row in rows for cell in row)])
    return template("report.tex").render(
        needs_lualatex=bool(_BEYOND_PDFLATEX.search(text)),
        scripts=_scripts_in(text),
        title=title,
        method=method,
        alignment="".join("r" if column.is_number else "l" for column in columns),
        headings=headings,
        rows=zip(rows, shown.starts_group, shown.below_rule, strict=True),
        extent=shown.extent(),
        rule=RULE,
    )


def _escaped(text: str) -> str:
    escaped = _LIGATURE.sub(r"\\kern0pt{}", text.translate(_ESCAPES))
    return _SYMBOL.sub(lambda symbol: f"${_MATHEMATICS[symbol[0]]}$", escaped)


def _cells(column: Column) -> list[str]:
    return [_number(cell) if column.is_number else _escaped(cell) for cell in column.cells]


def _number(text: str) -> str:
    digits, power = scientific_parts(text)
    return _escaped(digits) + ("" if power is None else rf"${{}}\times 10^{{{power}}}$")


def _scripts_in(text: str) -> list[_Script]:
    scripts = [script for script in _SCRIPTS if pl.Series([text]).str.contains(script.letters).item()]
    is_japanese = any(script.language == "japanese" for script in scripts)  # whose font then sets the Han too
    return [script for script in scripts if not (is_japanese and script.language == "chinese")]
