"""What the figures share: axes, colours, and text that is drawn as it was typed."""

import contextlib
import contextvars
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from lexsig.core.printable import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#999999"  # from Okabe and Ito's palette for all kinds of colour vision
DARK_GREY, LIGHT_GREY = "#555555", "#eeeeee"
AS_TYPED: dict[str, Any] = {"parse_math": False, "usetex": False}
ROW_INCHES = 0.24

_LONGEST_LABEL = 40
_PADDING_INCHES = 0.1  # keeps one panel's margin clear of the next one's words
_MARGIN_POINTS = 8.5  # the size of the figures in the margin
_DIGIT_WIDTH = 0.66  # as a share of the font's size
_OFF_SCREEN = contextvars.ContextVar("off_screen", default=False)


def load_pyplot() -> Any:
    try:
        from matplotlib import pyplot
    except ModuleNotFoundError:
        raise ModuleNotFoundError("plots need matplotlib: install it, or lexsig with its extra [plot]") from None
    return pyplot


@contextlib.contextmanager
def off_screen() -> Iterator[None]:
    """New figures are unknown to pyplot, so no window or notebook shows them, and any thread may draw them."""
    previous = _OFF_SCREEN.set(True)
    try:
        yield
    finally:
        _OFF_SCREEN.reset(previous)


def new_figure(width: float, height: float) -> "Figure":
    """An empty figure, of a size in inches."""
    pyplot = load_pyplot()
    make = pyplot.Figure if _OFF_SCREEN.get() else pyplot.figure
    figure: Figure = make(figsize=(width, height), constrained_layout={"w_pad": _PADDING_INCHES})
    return figure


def add_axes(figure: "Figure", *place: int, **options: Any) -> "Axes":
    """Axes with no box around them."""
    ax: Axes = figure.add_subplot(*place, **options)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def axes(ax: "Axes | None", width: float = 6.4, height: float = 4.2) -> "Axes":
    """The given axes, or those of a new figure."""
    return add_axes(new_figure(width, height)) if ax is None else ax


def label_text(value: object) -> str:
    """A user's word as it is drawn: control characters are spelt out, and a very long one is cut."""
    text = "(none)" if value is None else printable(str(value))
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def name_rows(ax: "Axes", labels: Iterable[object], room: int = 0) -> None:
    """Name rows 0, 1, 2 and on, from the top down, on axes that have room for at least so many."""
    texts = [label_text(label) for label in labels]
    ax.set_yticks(range(len(texts)), texts, **AS_TYPED)
    ax.set_ylim(max(len(texts), room) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)


def write_margin(ax: "Axes", counts: pl.DataFrame) -> None:
    """Columns of whole numbers to the right of the rows, under their names."""
    style: dict[str, Any] = {"textcoords": "offset points", "size": _MARGIN_POINTS, "color": DARK_GREY, "ha": "right"}
    right = 4.0
    for column in counts if counts.height else []:
        cells = ["" if count is None else f"{count:,.0f}" for count in column]
        right += (max(map(len, [column.name, *cells])) + 1.5) * _DIGIT_WIDTH * _MARGIN_POINTS
        ax.annotate(column.name, (1, 1), (right, 1), xycoords="axes fraction", style="italic", **style)
        for row, cell in enumerate(cells):
            ax.annotate(cell, (1, row), (right, 0), xycoords=("axes fraction", "data"), va="center", **style)


def legend(ax: "Axes", handles: Sequence[Any], labels: Sequence[str], **options: Any) -> None:
    """The texts are set afterwards, as matplotlib hides an entry that begins with an underscore."""
    box = ax.legend(handles, ["entry"] * len(handles), frameon=False, **options)
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set(text=printable(label), **AS_TYPED)
