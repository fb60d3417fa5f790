"""A report as a LaTeX document, from which the table and the method can be copied into a paper."""

import re

from lexsig.core.printable import printable
from lexsig.reports.cells import Column, scientific_parts
from lexsig.reports.excerpts import RULE, Excerpt
from lexsig.reports.templating import template

_LINES_OF_A_PAGE = 54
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
_LIGATURE = re.compile(
    r"(?<=[-',<>!?`])(?=[-',<>`])"
)  # two hyphens would become a dash, and two commas a quotation mark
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


# Beyond Latin, Greek and Cyrillic, a font may lack a character. These scripts are in FreeSerif, and babel shapes
# them, by a language that is written in each.
_SHAPED = {
    "arabic": "\u0600-\u06ff",
    "hebrew": "\u0590-\u05ff",
    "hindi": "\u0900-\u097f",
    "bengali": "\u0980-\u09ff",
    "punjabi": "\u0a00-\u0a7f",
    "gujarati": "\u0a80-\u0aff",
    "tamil": "\u0b80-\u0bff",
    "malayalam": "\u0d00-\u0d7f",
    "thai": "\u0e00-\u0e7f",
}
_RIGHT_TO_LEFT = re.compile(f"[{_SHAPED['arabic']}{_SHAPED['hebrew']}]")
_RARE = re.compile(f"[^\x00-\u052f\u1e00-\u2027€{''.join(_SHAPED.values())}]+")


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
        languages=[language for language, letters in _SHAPED.items() if re.search(f"[{letters}]", text)],
        has_rare_letters=bool(_RARE.search(text)),
        fits_a_page=len(rows) + sum(shown.starts_group) + 2 * sum(shown.below_rule) <= _LINES_OF_A_PAGE,
        title=title,
        method=method,
        alignment="".join("r" if column.is_number else "l" for column in columns),
        headings=headings,
        rows=zip(rows, shown.starts_group, shown.below_rule, strict=True),
        extent=shown.extent(),
        rule=RULE,
    )


def _escaped(text: str) -> str:
    escaped = r"\kern0pt{}".join(piece.translate(_ESCAPES) for piece in _LIGATURE.split(text))
    escaped = _SYMBOL.sub(lambda symbol: f"${_MATHEMATICS[symbol[0]]}$", escaped)
    return _RARE.sub(r"\\rare{\g<0>}", escaped)


def _cells(column: Column) -> list[str]:
    return [_number(cell) if column.is_number else _word(cell) for cell in column.cells]


def _word(text: str) -> str:
    """A box keeps a right-to-left word from turning its cell's padding around."""
    return rf"\mbox{{{_escaped(text)}}}" if _RIGHT_TO_LEFT.search(text) else _escaped(text)


def _number(text: str) -> str:
    digits, power = scientific_parts(text)
    return _escaped(digits) + ("" if power is None else rf"${{}}\times 10^{{{power}}}$")
