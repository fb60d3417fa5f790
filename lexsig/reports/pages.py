"""A report in HTML: a page that needs no other file and runs no script, or a part of a notebook."""

import base64
import importlib.util
import io
import unicodedata
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from lexsig.core.printable import printable
from lexsig.plot.canvas import off_screen
from lexsig.reports.cells import scientific_parts
from lexsig.reports.excerpts import RULE, Excerpt, excerpt_for_page
from lexsig.reports.record import Report
from lexsig.reports.templating import template

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NOTEBOOK_ROWS = 20


class _Line(NamedTuple):
    doc: str
    left: str
    match: str
    right: str
    direction: str


class _Row(NamedTuple):
    cells: tuple[str, ...]
    lines: list[_Line]
    starts_group: bool
    below_rule: bool


def as_html(report: Report, rows: int | None = None) -> str:
    """The report for a notebook. Its styles reach nothing outside it."""
    return _filled("report.html", excerpt_for_page(report, rows, NOTEBOOK_ROWS))


def as_page(shown: Excerpt) -> str:
    """The report as a whole document."""
    return _filled("page.html", shown)


def _filled(name: str, shown: Excerpt) -> str:
    report, columns = shown.report, shown.typeset_columns()
    has_rows = not shown.rows.is_empty()
    lines = (
        [[] for _ in range(shown.rows.height)] if report.examples is None else map(_lines, report.examples(shown.rows))
    )
    cells = zip(*(column.cells for column in columns), strict=True)
    figure = report.figure if has_rows else None
    can_draw = importlib.util.find_spec("matplotlib") is not None
    return template(name).render(
        title=[printable(line) for line in report.title],
        method=printable(report.method),
        figure=_drawn(figure) if figure and can_draw else None,
        lacks_matplotlib=figure and not can_draw,
        columns=columns,
        rows=list(map(_Row, cells, lines, shown.starts_group, shown.below_rule)),
        extent=shown.extent(),
        rule=RULE,
        scientific_parts=scientific_parts,
    )


def _lines(concordance: pl.DataFrame) -> list[_Line]:
    lines = []
    for row in concordance.select("doc", "left", "match", "right").iter_rows():
        doc, left, match, right = ("" if part is None else printable(str(part)) for part in row)
        lines.append(_Line(doc, left, match, right, _direction(left + match + right)))
    return lines


def _direction(text: str) -> str:
    """That of most of the letters, so that what comes before a match stands where a reader looks for it."""
    kinds = [] if text.isascii() else [unicodedata.bidirectional(character) for character in text]
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"


def _drawn(draw: Callable[[], "Axes"]) -> str:
    """The figure as SVG in base 64. Its words stay text, which a browser can set in any script."""
    import matplotlib

    svg = io.BytesIO()
    settings = matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "lexsig"})  # the same ids in every run
    with settings, off_screen(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = draw().get_figure()
        assert isinstance(figure, matplotlib.figure.Figure)
        figure.savefig(svg, format="svg", dpi=200, metadata={"Date": None, "Creator": None})
    return base64.b64encode(svg.getvalue()).decode()
