"""Save a ranking's figure."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lexsig.files.writing import check_writable, replacing
from lexsig.plot.canvas import load_pyplot


def check_figure(path: Path) -> None:
    """Fail before the work is done, if the figure could not be saved."""
    if path.suffix.lower() not in (".pdf", ".svg", ".png", ".eps", ".jpg", ".jpeg", ".tif", ".tiff"):
        raise ValueError(f"cannot tell which format {path} should have; end it in .pdf, .svg or .png")
    check_writable(path)
    load_pyplot().switch_backend("agg")  # no window is opened, and commands do not run on the main thread


def save_figure(draw: Callable[[], Any], path: Path) -> None:
    figure = draw().figure
    with replacing(path.resolve()) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=200)
    load_pyplot().close(figure)
