"""What a workflow returns."""

import functools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexsig.core.kinds import is_pandas
from lexsig.files.sources import Input
from lexsig.files.writing import check_target, check_writable, replacing, write_counts
from lexsig.plot.canvas import load_pyplot, off_screen
from lexsig.reports import Report, as_html, as_text, is_report, write_report

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHOWN_ROWS = 20
_FIGURE_SUFFIXES = (".pdf", ".svg", ".png", ".eps", ".jpg", ".jpeg", ".tif", ".tiff")
_DOTS_PER_INCH = 200


class Ranking:
    """A ranked table, with how it was made. It shows itself on a terminal and in Jupyter."""

    def __init__(
        self, report: Report, options: Mapping[str, Any], source: object, files: Sequence[Input | None] = ()
    ) -> None:
        self.report = report
        self.options = dict(options)
        self._as_pandas = is_pandas(source)
        self._files = [found for found in files if found is not None]

    @functools.cached_property
    def table(self) -> Any:
        """The rows, best first: a pandas frame if the source was one, and else a polars frame."""
        return self.report.table.to_pandas() if self._as_pandas else self.report.table

    @property
    def method(self) -> str:
        """A paragraph for a paper: the input, unit, measure, alpha, family, seed and version."""
        return self.report.method

    def write(self, path: str | os.PathLike[str]) -> int:
        """Save the table as .parquet, .tsv, .csv or .xlsx, or a report as .html, .tex or .md; never over the input.

        Returns the number of rows written. A report has the best ones only, unless `top` chose them.
        """
        target = Path(path).expanduser()
        refuse_input(target, self._files)
        if is_report(target):
            return write_report(self.report, target)
        write_counts(self.report.table, target, options={**self.options, "method_paragraph": self.method})
        return len(self)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Axes":
        """Draw the workflow's figure and return its axes. Given a path, save it as .pdf, .svg or .png, unseen."""
        if self.report.figure is None:
            raise ValueError("this ranking has no figure")
        if path is None:
            return self.report.figure()
        target = Path(path).expanduser()
        check_figure(target)
        with off_screen():
            axes = self.report.figure()
        figure: Any = axes.figure
        with replacing(target.resolve()) as draft:
            figure.savefig(draft, format=target.suffix[1:].lower(), dpi=_DOTS_PER_INCH)
        return axes

    def __len__(self) -> int:
        return len(self.report.table)

    def __repr__(self) -> str:
        return as_text(self.report, SHOWN_ROWS)

    def _repr_html_(self) -> str:
        return as_html(self.report)


def check_output(path: Path) -> None:
    """Say now, before long work, why a ranking could not be written here."""
    if is_report(path):
        check_writable(path)
    else:
        check_target(path)


def check_figure(path: Path) -> None:
    """Likewise for a figure."""
    if path.suffix.lower() not in _FIGURE_SUFFIXES:
        raise ValueError(f"cannot tell which format {path} should have; end it in .pdf, .svg or .png")
    check_writable(path)
    load_pyplot()


def refuse_input(path: Path, files: Sequence[Input | None]) -> None:
    """A result that took its input's place would destroy it."""
    if any(found.holds(path) for found in files if found is not None):
        raise ValueError(f"{path} is the input; write the result to another file")
