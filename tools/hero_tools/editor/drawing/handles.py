"""Handles: the small grips by which a selection is scaled and turned, or a thing's travel set."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from hero_tools.editor import theme
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.model import figures as ops
from hero_tools.editor.model.figures import Figures, Point, Selection

if TYPE_CHECKING:
    from hero_tools.editor.drawing.canvas import Canvas
    from hero_tools.editor.drawing.tools import Pointer

CLEARANCE = 13
"""The pixels between a selection and its handles, which leave its own points free to be picked."""
TURN_STEP = math.radians(15)


class Handle(NamedTuple):
    at: Point
    verb: str
    drag: Callable[[Pointer, Pointer], Figures]
    """The sheet's figures, given where the drag began and where it now is."""
    selection: Selection
    """What a drag of it changes."""

    def paint(self, painter: Painter, colour: str = theme.ACCENT) -> None:
        painter.ink(colour, 1.3)
        painter.setBrush(theme.tint(theme.WELL))
        x, y = (at := painter.at(*self.at)).x(), at.y()
        if self.verb == "Scale":
            painter.drawRect(round(x) - 4, round(y) - 4, 8, 8)
        else:
            painter.drawEllipse(at, 4.5, 4.5)


def box_handles(canvas: Canvas) -> Iterator[Handle]:
    """Those round a selection of several points. A lone wall has its own corners instead."""
    figures, selection = canvas.figures, canvas.selection
    layers = [figures[index].layer for index in {index for index, _ in selection}]
    if len({figures[i].points[at] for i, at in selection}) < 2 or layers == ["walls"]:
        return
    box, gap = ops.selected_box(figures, selection), CLEARANCE / canvas.zoom
    x, y = ops.middle(box)
    xs = {0: x} | ({-1: box.left - gap, 1: box.right + gap} if box.left < box.right else {})
    ys = {0: y} | ({-1: box.bottom - gap, 1: box.top + gap} if box.bottom < box.top else {})
    for side in product(xs, ys):
        if any(side):
            yield Handle(
                (xs[side[0]], ys[side[1]]), "Scale", partial(_scale, canvas, side), selection
            )
    yield Handle((x, box.top + 2.4 * gap), "Rotate", partial(_rotate, canvas), selection)


def _scale(canvas: Canvas, side: tuple[int, ...], start: Pointer, now: Pointer) -> Figures:
    """The opposite side stays where it is. Shift keeps the proportions."""
    box = ops.selected_box(canvas.sheet.figures, canvas.selection)
    about, factors = list(ops.middle(box)), {}
    by = canvas.stepped((now.at[0] - start.at[0], now.at[1] - start.at[1]), now)
    for axis in (axis for axis in (0, 1) if side[axis]):
        about[axis], held = box[2 * axis :][:2][:: side[axis]]
        factors[axis] = (held + by[axis] - about[axis]) / (held - about[axis])
    most = max(factors.values())
    stretch = (most, most) if now.shift else (factors.get(0, 1), factors.get(1, 1))
    if min(stretch) <= 0:
        return canvas.figures
    return canvas.transformed(ops.scaling((about[0], about[1]), stretch)) or canvas.figures


def _rotate(canvas: Canvas, start: Pointer, now: Pointer) -> Figures:
    x, y = about = ops.middle(ops.selected_box(canvas.sheet.figures, canvas.selection))
    before, after = (math.atan2(each.at[1] - y, each.at[0] - x) for each in (start, now))
    angle = after - before if now.free else round((after - before) / TURN_STEP) * TURN_STEP
    canvas.context.pointed.emit(f"{math.degrees(math.remainder(angle, math.tau)):.0f}°")
    return canvas.transformed(ops.rotation(about, angle)) or canvas.figures
