"""What the mouse does on a canvas."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt

from hero_py.content import ContentError
from hero_tools.editor import theme
from hero_tools.editor.drawing.handles import Handle
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.model import figures as ops
from hero_tools.editor.model import polylines, references
from hero_tools.editor.model.figures import LINES, Figure, Point, PointIndex, Selection

if TYPE_CHECKING:
    from hero_tools.editor.drawing.canvas import Canvas


class Pointer(NamedTuple):
    """Where the mouse is, whether Shift is held, and whether Ctrl has turned snapping off."""

    at: Point
    shift: bool
    free: bool


class Tool:
    """A tool that does nothing."""

    hint = ""
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.start: Pointer | None = None
        """Where the button went down, while it is held."""

    def press(self, pointer: Pointer) -> None:
        self.start = pointer

    def move(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def double(self, pointer: Pointer) -> None: ...

    def paint(self, painter: Painter) -> None: ...

    def finish(self) -> None:
        """Keep what is half done."""

    def rehearse(self) -> None:
        """Store what is half done, and go on holding it."""

    def cancel(self) -> None:
        """Drop what is half done."""
        self.start = None

    def follow(self) -> None:
        """The sheet has changed, so a drag has lost its hold."""
        self.start = None

    def step_back(self) -> bool:
        """Take back the last part of what is half done, if there is one."""
        return False


class SelectTool(Tool):
    """Picks points and figures, and drags them."""

    hint = (
        "Drag a point, a figure or a box round several. Shift adds to the selection."
        " Double-click a line to add a point. Ctrl turns snapping off."
    )
    cursor = Qt.CursorShape.ArrowCursor
    _held: Selection = frozenset()
    _handle: Handle | None = None
    _dragging = False

    def press(self, pointer: Pointer) -> None:
        canvas = self.canvas
        self.start, self._held, self._dragging = pointer, self.under(pointer.at), False
        self._handle = self._handle_at(pointer.at)
        if self._handle:
            self._held = self._handle.selection
            canvas.select(canvas.selection if self._held <= canvas.selection else self._held)
        elif pointer.shift and self._held <= canvas.selection:
            canvas.select(canvas.selection - self._held)
        elif pointer.shift:
            canvas.select(canvas.selection | self._held)
        elif not (self._held and self._held <= canvas.selection):
            canvas.select(self._held)

    def move(self, pointer: Pointer) -> None:
        canvas, start = self.canvas, self.start
        if not start:
            return
        self._dragging |= math.dist(start.at, pointer.at) > canvas.reach / 2
        if not (self._dragging and self._held and self._held <= canvas.selection):
            return
        if self._handle:
            canvas.figures = self._handle.drag(start, pointer)
            canvas.dragged.emit()
            return
        figures, (index, at) = canvas.sheet.figures, min(self._held)
        by = canvas.stepped((pointer.at[0] - start.at[0], pointer.at[1] - start.at[1]), pointer)
        if len(self._held) < len(figures[index].points):  # A vertex goes onto the grid itself.
            (x, y), (to_x, to_y) = figures[index].points[at], canvas.snapped(pointer)
            by = to_x - x, to_y - y
        if pointer.shift:
            by = (by[0], 0) if abs(by[0]) > abs(by[1]) else (0, by[1])
        moved = list(ops.moved(figures, canvas.selection, by, canvas.sheet.bounds))
        if len(canvas.selection) == 1 and not pointer.free:
            moved[index] = canvas.settled(moved[index])
        canvas.figures = tuple(moved)
        canvas.dragged.emit()

    def release(self, pointer: Pointer) -> None:
        canvas, start = self.canvas, self.start
        self.move(pointer)
        self.start = None
        if start and self._held and self._dragging:
            canvas.commit(
                self._handle.verb if self._handle else "Move", canvas.figures, canvas.selection
            )
        elif start and self._dragging:
            left, right, bottom, top = ops.box_of([start.at, pointer.at])
            inside = {
                (index, at)
                for index, figure in enumerate(canvas.figures)
                for at, (x, y) in enumerate(figure.points)
                if left <= x <= right and bottom <= y <= top
            }
            canvas.select(canvas.selection | inside)
        elif start and not pointer.shift:
            canvas.select(self._held)

    def double(self, pointer: Pointer) -> None:
        canvas = self.canvas
        on_point = ops.nearest_point(canvas.figures, pointer.at, canvas.reach)
        if not on_point:
            canvas.add_point(pointer)
        self.press(pointer)

    def cancel(self) -> None:
        self.start, self.canvas.figures = None, self.canvas.sheet.figures

    def paint(self, painter: Painter) -> None:
        canvas = self.canvas
        for handle in canvas.handles():
            chosen = handle.selection <= canvas.selection
            colour = theme.colour_of(canvas.figures[min(handle.selection)[0]])
            handle.paint(painter, theme.ACCENT if chosen else colour)
        if not (pointer := canvas.pointer):
            return
        if self.start and self._dragging and not self._held:
            box = ops.box_of([self.start.at, pointer.at])
            painter.shade(box, theme.tint(theme.ACCENT, 0.1))
            painter.ink(theme.ACCENT)
            painter.outline(box)
        elif not self.start and (over := self._handle_at(pointer.at)):
            painter.dots([over.at], theme.ACCENT, 7)
        elif not self.start and (near := self._point(pointer.at)):
            painter.ink(theme.ACCENT, 1.5)
            painter.drawEllipse(painter.at(*canvas.figures[near[0]].points[near[1]]), 7, 7)

    def _handle_at(self, at: Point) -> Handle | None:
        """A point comes before the handle of something that is not selected."""
        canvas = self.canvas
        near = [
            handle
            for handle in canvas.handles()
            if math.dist(handle.at, at) <= canvas.reach
            and (handle.selection <= canvas.selection or not self._point(at))
        ]
        return min(near, key=lambda handle: math.dist(handle.at, at), default=None)

    def _point(self, at: Point) -> PointIndex | None:
        return ops.nearest_point(self.canvas.figures, at, self.canvas.reach)

    def under(self, at: Point) -> Selection:
        """A point, else the smallest wall or thing, else a whole polyline."""
        canvas, figures = self.canvas, self.canvas.figures
        if near := self._point(at):  # Where a line meets itself, the joint moves as one.
            points = figures[near[0]].points
            return frozenset(
                (near[0], i) for i, each in enumerate(points) if each == points[near[1]]
            )
        boxes = {i: canvas.extent(f) for i, f in enumerate(figures) if f.layer not in LINES}
        slack = canvas.reach / 2
        holding = [
            ((right - left) * (top - bottom), index)
            for index, (left, right, bottom, top) in boxes.items()
            if left - slack <= at[0] <= right + slack and bottom - slack <= at[1] <= top + slack
        ]
        stroke = ops.nearest_stroke(figures, at, canvas.reach)
        return ops.all_points(
            figures, [min(holding)[1]] if holding else stroke[:1] if stroke else []
        )


class PolylineTool(Tool):
    """Draws a polyline, point by point. With the pen up, a click starts another."""

    hint = (
        "Click each point. Enter, right-click or double-click ends the line, Backspace steps back"
        " and Esc cancels. Shift keeps it level or upright."
    )

    def __init__(self, canvas: Canvas, layer: str) -> None:
        super().__init__(canvas)
        self.layer = layer
        self.points: list[Point] = []
        self.lifted = False

    def press(self, pointer: Pointer) -> None:
        point = self._aim(pointer)
        if self.lifted:
            self.finish()
        if point not in self.points[-1:]:
            self.points.append(point)
        self.canvas.selected.emit()
        self.canvas.context.sketched.emit()

    def double(self, pointer: Pointer) -> None:
        self.press(pointer)
        self.finish()

    def finish(self) -> None:
        points, self.points = self.points, []
        if len(points) > 1:
            self.canvas.commit(
                "Draw line", polylines.with_line(self.canvas.figures, self.layer, points)
            )

    def rehearse(self) -> None:
        if len(self.points) > 1:
            sheet = self.canvas.sheet
            with suppress(ContentError):
                sheet.store(
                    "Draw line", polylines.with_line(sheet.figures, self.layer, self.points)
                )

    def cancel(self) -> None:
        """The line is drawn and then taken away, so that Undo brings it back."""
        context, workspace = self.canvas.context, self.canvas.sheet.workspace
        steps = len(workspace.done)
        self.finish()
        for drawn in workspace.done[steps:]:
            workspace.change("Cancel line", drawn.before, drawn.location)
            context.said.emit("The line is cancelled. Undo brings it back.")

    def step_back(self) -> bool:
        drawing, self.points = bool(self.points), self.points[:-1]
        self.canvas.selected.emit()
        self.canvas.update()
        return drawing

    def paint(self, painter: Painter) -> None:
        self.canvas.paint_figure(painter, Figure(self.layer, tuple(self.points)))
        painter.dots(self.points, theme.ACCENT, 6)
        if self.canvas.pointer:
            aim = self._aim(self.canvas.pointer)
            painter.ink(theme.tint(theme.ACCENT, 0.4 if self.lifted else 1), 1.5, self.lifted)
            painter.polyline([*self.points[-1:], aim])
            painter.drawEllipse(painter.at(*aim), 4, 4)

    def _aim(self, pointer: Pointer) -> Point:
        x, y = self.canvas.snapped(pointer)
        if not (pointer.shift and self.points):
            return x, y
        last_x, last_y = self.points[-1]
        return (x, last_y) if abs(x - last_x) > abs(y - last_y) else (last_x, y)


class CutTool(Tool):
    """Cuts a line in two, or with Shift removes a segment of it."""

    hint = "Click a line to cut it there. Shift+click deletes a segment. J joins two selected ends."

    def press(self, pointer: Pointer) -> None:
        (self.canvas.delete_segment if pointer.shift else self.canvas.cut_line)(pointer)

    def paint(self, painter: Painter) -> None:
        canvas, pointer = self.canvas, self.canvas.pointer
        if pointer and (stroke := ops.nearest_stroke(canvas.figures, pointer.at, canvas.reach)):
            painter.ink(theme.BAD, 3 if pointer.shift else 1.5)
            if pointer.shift:
                painter.polyline(canvas.figures[stroke[0]].points[stroke[1] :][:2])
            else:
                painter.drawEllipse(painter.at(*canvas.on_segment(stroke, pointer)), 6, 6)


class WallTool(Tool):
    """Drags out a wall."""

    hint = "Drag from one corner of the wall to the other."

    def __init__(self, canvas: Canvas, keys: dict[str, str]) -> None:
        super().__init__(canvas)
        self.keys = keys

    def release(self, pointer: Pointer) -> None:
        wall, self.start = self._wall(pointer), None
        if wall and len(set(wall.points)) == 4:
            self.canvas.add("Add wall", (wall,))
        elif wall:
            self.canvas.context.refuse("Drag to give the wall its width and its height")

    def paint(self, painter: Painter) -> None:
        if pointer := self.canvas.pointer:
            if wall := self._wall(pointer):
                self.canvas.paint_figure(painter, wall)
            painter.dots([self.canvas.snapped(pointer, False)], theme.ACCENT, 6)

    def _wall(self, pointer: Pointer) -> Figure | None:
        if not self.start:
            return None
        ends = (self.canvas.snapped(each, False) for each in (self.start, pointer))
        return Figure("walls", ops.corners(*ends), self.keys)


class StampTool(Tool):
    """Places a thing, or the start."""

    def __init__(self, canvas: Canvas, name: str, sample: Figure, about: str) -> None:
        super().__init__(canvas)
        self.name, self.sample = name, sample
        self.hint = f"Click to place the {name}. {about}"

    def press(self, pointer: Pointer) -> None:
        self.canvas.add(f"Place {self.name}", (self._placed(pointer),))

    def paint(self, painter: Painter) -> None:
        if self.canvas.pointer:
            painter.setOpacity(0.55)
            self.canvas.paint_figure(painter, self._placed(self.canvas.pointer))
            painter.setOpacity(1)

    def _placed(self, pointer: Pointer) -> Figure:
        figure = self.sample._replace(points=(self.canvas.snapped(pointer, False),))
        return figure if pointer.free else self.canvas.settled(figure)


class ImageTool(Tool):
    """Moves the reference image, or with Shift scales it."""

    hint = "Drag to move the reference image. Drag with Shift to scale it about its centre."
    cursor = Qt.CursorShape.SizeAllCursor

    def press(self, pointer: Pointer) -> None:
        reference = self.canvas.reference
        if not reference:
            self.canvas.context.refuse("There is no reference image: choose one on the right")
        elif reference.locked or reference.hidden:
            self.canvas.context.refuse("The reference image is locked or hidden")
        else:
            self.start, self._before = pointer, reference

    def move(self, pointer: Pointer) -> None:
        if not self.start:
            return
        before, (x, y) = self._before, self.start.at
        if self.start.shift:
            then, now = (math.dist(each.at, (before.x, before.y)) for each in (self.start, pointer))
            width = max(before.width * now / max(then, 0.1), 1)
            after = before._replace(width=_quartered(width))
        else:
            x, y = before.x + pointer.at[0] - x, before.y + pointer.at[1] - y
            after = before._replace(x=_quartered(x), y=_quartered(y))
        self.canvas.reference = after
        self.canvas.redraw()

    def release(self, pointer: Pointer) -> None:
        if self.start:
            self.move(pointer)
            self.start, sheet = None, self.canvas.sheet
            with self.canvas.context.attempt():
                references.put(sheet.workspace, sheet.location, self.canvas.reference)


def _quartered(units: float) -> float:
    return round(4 * units) / 4
