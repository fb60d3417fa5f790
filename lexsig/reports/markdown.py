"""A report in Markdown, with a table as GitHub and pandoc read it."""

import re

from lexsig.core.printable import printable
from lexsig.reports.cells import Column
from lexsig.reports.excerpts import RULE, Excerpt
from lexsig.reports.text import padded

# Marks anywhere; an underscore that is not inside a word; and what would start a list or a heading's underline.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#^@{}]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.")
_BLOCK_START = re.compile(r"^\s*(\d+(?=[.)](?:\s|$))|(?=[-+=]))")


def as_markdown(shown: Excerpt) -> str:
    """The title, the method and the table."""
    title = [_paragraph(line) for line in shown.report.title]
    blocks = [*(f"# {line}" for line in title[:1]), *title[1:], _paragraph(shown.report.method)]
    return "\n\n".join(block for block in (*blocks, _table(shown), shown.extent()) if block) + "\n"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _paragraph(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\", _escaped(printable(text))).lstrip()


def _table(shown: Excerpt) -> str:
    columns = [
        Column(_escaped(column.name), column.is_number, [_escaped(cell) for cell in column.cells])
        for column in shown.typeset_columns()
    ]
    heading, *body = zip(*map(padded, columns), strict=True)
    dashes = ["-" * max(len(name) - 1, 2) for name in heading]
    alignment = [f"{line}:" if column.is_number else f":{line}" for line, column in zip(dashes, columns, strict=True)]
    rows = [list(heading), alignment]
    for cells, below_rule in zip(body, shown.below_rule, strict=True):
        if below_rule:
            rows.append([f"*{RULE}:*", *[""] * (len(columns) - 1)])
        rows.append(list(cells))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
