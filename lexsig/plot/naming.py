"""Name the points of a scatter plot so that no two names collide."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lexsig.plot.canvas import AS_TYPED, GREY, label_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Where a name may start, in points from its dot.
_OFFSETS = np.array([(x, y) for x in (4, 10, 20, 34, 52, 76, 100) for y in range(-60, 61, 4)], np.float64)
_OFFSETS = np.vstack([_OFFSETS, _OFFSETS * (-1, 1)])
_DOT = 3.0  # the width of a dot, in points
_DETOUR = 10.0  # how much further a name goes for each dot that it would cover
_SIZE, _PADDING = 9, 1.0
_ALONG_A_LINE = np.linspace(0.0, 0.95, 24)[:, np.newaxis]

Boxes = NDArray[np.float64]  # a row for each: left, bottom, right, top


def name_points(ax: "Axes", names: list[str], places: NDArray[np.float64], cloud: NDArray[np.float64]) -> None:
    """Put each name in a near place that is clear of the others, their dots and their lines, or leave it out.

    It goes further to keep off the cloud of unnamed points.
    """
    ax.figure.draw_without_rendering()  # type: ignore[union-attr]  # settles the layout, so that texts can be measured
    pixels_per_point = ax.figure.dpi / 72
    dots = ax.transData.transform(places) / pixels_per_point
    left, bottom, right, top = np.array(ax.bbox.extents) / pixels_per_point
    crowd = np.unique((ax.transData.transform(cloud) / pixels_per_point / _DOT).round(), axis=0) * _DOT
    taken, lines = np.empty((0, 4)), np.hstack([dots - 2, dots + 2])
    for name, place, dot in zip(names, places.tolist(), dots, strict=True):
        sample = ax.text(0, 0, label_text(name), size=_SIZE, transform=ax.transAxes, **AS_TYPED)
        width, height = np.array(sample.get_window_extent().size) / pixels_per_point
        sample.remove()
        boxes = _boxes(dot, width, height)
        inside = (boxes[:, :2] >= (left, bottom)).all(axis=1) & (boxes[:, 2:] <= (right, top)).all(axis=1)
        free = np.flatnonzero(inside & ~_overlaps(boxes, taken).any(axis=1) & ~_overlaps(boxes, lines).any(axis=1))
        covered = _overlaps(boxes[free], np.tile(crowd, 2)).sum(axis=1)
        for choice in free[np.argsort(np.hypot(*_OFFSETS[free].T) + _DETOUR * covered, kind="stable")]:
            line = np.tile(dot + _ALONG_A_LINE * _OFFSETS[choice], 2)
            if not _overlaps(line, taken).any():
                _write(ax, label_text(name), place, _OFFSETS[choice].tolist())
                taken, lines = np.vstack([taken, boxes[choice]]), np.vstack([lines, line])
                break


def _write(ax: "Axes", name: str, place: list[float], offset: list[float]) -> None:
    (x, y), is_right = offset, offset[0] > 0
    line = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 1, "patchA": None}
    line["relpos"] = (0 if is_right else 1, 0.5)
    text = ax.annotate(name, (place[0], place[1]), (x, y), textcoords="offset points", size=_SIZE, arrowprops=line)
    text.set(in_layout=False, verticalalignment="center", horizontalalignment="left" if is_right else "right")
    text.set(**AS_TYPED)


def _boxes(dot: NDArray[np.float64], width: float, height: float) -> Boxes:
    """The room that a name would take at each offset."""
    x, y = (dot + _OFFSETS).T
    left = np.where(_OFFSETS[:, 0] > 0, x, x - width)
    return np.column_stack(
        [left - _PADDING, y - height / 2 - _PADDING, left + width + _PADDING, y + height / 2 + _PADDING]
    )


def _overlaps(boxes: Boxes, others: Boxes) -> NDArray[np.bool_]:
    """For each box and each of the others, whether they overlap."""
    left, bottom, right, top = boxes.T[..., np.newaxis]
    return np.asarray((left < others[:, 2]) & (right > others[:, 0]) & (bottom < others[:, 3]) & (top > others[:, 1]))
