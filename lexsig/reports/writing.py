"""Write a report, all or nothing."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lexsig.files.writing import check_writable, replacing
from lexsig.reports.excerpts import Excerpt, excerpt_for_page
from lexsig.reports.latex import as_latex
from lexsig.reports.markdown import as_markdown
from lexsig.reports.pages import as_page
from lexsig.reports.record import Report


class _Form(NamedTuple):
    render: Callable[[Excerpt], str]
    usual_rows: int


_FORMS = {".html": _Form(as_page, 200), ".tex": _Form(as_latex, 50), ".md": _Form(as_markdown, 50)}


def is_report(path: str | os.PathLike[str]) -> bool:
    """Whether the path's extension names a report, and not a table."""
    return Path(path).suffix.lower() in _FORMS


def write_report(report: Report, path: str | os.PathLike[str], rows: int | None = None) -> int:
    """Write `.html`, `.tex` or `.md`, with so many rows of each group (0 for all). Returns the number written."""
    target = Path(path).expanduser()
    if not is_report(target):
        raise ValueError(f"cannot tell which form the report {target} should have; end it in .html, .tex or .md")
    check_writable(target)
    form = _FORMS[target.suffix.lower()]
    shown = excerpt_for_page(report, rows, form.usual_rows)
    text = form.render(shown)
    with replacing(target.resolve()) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")
    return shown.rows.height
