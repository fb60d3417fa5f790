"""What the figures share: axes, colours, and the words of a frame's rows."""

import contextlib
import contextvars
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from lexsig.core.kinds import to_lazy

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#999999"  # from Okabe and Ito's palette for all kinds of colour vision
AS_TYPED: dict[str, Any] = {"parse_math": False, "usetex": False}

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


def axes(ax: "Axes | None", width: float = 6.4, height: float = 4.2) -> "Axes":
    """The given axes, or those of a new figure."""
    if ax is not None:
        return ax
    pyplot = load_pyplot()
    make_figure = pyplot.Figure if _OFF_SCREEN.get() else pyplot.figure
    new: Axes = make_figure(figsize=(width, height), layout="constrained").add_subplot()
    new.spines[["top", "right"]].set_visible(False)
    return new


def row_labels(frame: Any, labels: str | Sequence[str] | None) -> pl.Series:
    """Each row's words, joined by spaces."""
    names = [labels] if isinstance(labels, str) else _word_columns(frame) if labels is None else list(labels)
    if not names:
        return pl.Series("label", [str(item) for item in getattr(frame, "index", range(_height(frame)))], pl.String)
    words = pl.concat_str(pl.all().cast(pl.String), separator=" ", ignore_nulls=True)
    return to_lazy(frame, names).select(label=words).collect().to_series()


def _word_columns(frame: Any) -> list[str]:
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        text = frame.lazy().select(pl.selectors.string(include_categorical=True), pl.selectors.by_dtype(pl.Enum))
        return text.collect_schema().names()
    return [name for name, dtype in frame.dtypes.items() if dtype.kind in "OU"]


def _height(frame: Any) -> int:
    return int(frame.select(pl.len()).collect().item()) if isinstance(frame, pl.LazyFrame) else len(frame)


def family_sizes(frame: Any, family: str | float) -> Any:
    return to_lazy(frame, [family]).collect().to_series() if isinstance(family, str) else family


def describe_level(alpha: float, family: str | float) -> str:
    return f"α = {alpha:g}" + ("" if family == 1 else " over the family")


def legend(ax: "Axes", handles: Sequence[Any], labels: Sequence[str], **options: Any) -> None:
    """The texts are set afterwards, as matplotlib hides an entry that begins with an underscore."""
    box = ax.legend(handles, ["entry"] * len(handles), frameon=False, **options)
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set(text=label, **AS_TYPED)
