"""A result as text, HTML, LaTeX or Markdown. Users' words stay text in all of them."""

from lexsig.core.printable import printable
from lexsig.reports.cells import format_p
from lexsig.reports.pages import as_html
from lexsig.reports.record import Report
from lexsig.reports.text import as_text, table_text
from lexsig.reports.writing import is_report, write_report

__all__ = ["Report", "as_html", "as_text", "format_p", "is_report", "printable", "table_text", "write_report"]
