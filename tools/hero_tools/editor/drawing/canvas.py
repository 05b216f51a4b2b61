"""A sheet's figures, a selection of them, and the tool that the mouse holds."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QMouseEvent

from hero_py.content.sprites import Box
from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.handles import Handle, box_handles
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.drawing.tools import Pointer, PolylineTool, SelectTool, Tool
from hero_tools.editor.drawing.view import View
from hero_tools.editor.model import figures as ops
from hero_tools.editor.model import polylines, references
from hero_tools.editor.model.figures import (
    LINES,
    Figure,
    Figures,
    Point,
    PointIndex,
    Selection,
    Sheet,
)
from hero_tools.editor.parts import MenuItem

REACH = 7
"""The pixels within which a click takes hold of something."""
ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class Canvas(View):
    """`figures` are the sheet's own, except in a drag, which is stored when it ends."""

    selected = Signal()
    dragged = Signal()
    menu_wanted = Signal(object, list)
    """Where the right button was clicked, and what can be done to the line there."""
    finest: float = 1
    """The step that places come in, with snapping off."""
    usual_size: float = 240
    """The size at which an image or an imported drawing first shows."""
    uniform = False
    """Whether its strokes are drawn as a `Shape` of even brightness."""

    def __init__(self, context: Context, sheet: Sheet) -> None:
        super().__init__()
        self.context, self.sheet = context, sheet
        self.figures = sheet.figures
        self.selection: Selection = frozenset()
        self.tool: Tool = SelectTool(self)
        self.pointer: Pointer | None = None
        self._grip: QPointF | None = None
        self._spacebar = False
        context.rehearsing.connect(lambda: self.tool.rehearse())
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def reach(self) -> float:
        return REACH / self.zoom

    def show_sheet(self, sheet: Sheet) -> None:
        """Show another sheet, or the same one after a change."""
        shapes = [
            [(f.layer, len(f.points)) for f in each] for each in (self.figures, sheet.figures)
        ]
        if sheet.location != self.sheet.location or shapes[0] != shapes[1]:
            self.selection = frozenset()
        self.sheet, self.figures = sheet, sheet.figures
        self.tool.follow()
        self.reference = references.find(sheet.workspace, sheet.location)
        self.redraw()
        self.selected.emit()

    def use(self, tool: Tool) -> None:
        """Take another tool. What the last one has half drawn is kept."""
        if tool is not self.tool:
            self.tool.finish()
        self.tool = tool
        self.setCursor(tool.cursor)
        self.context.hinted.emit(tool.hint)
        self.update()

    def select(self, selection: Iterable[PointIndex]) -> None:
        self.selection = frozenset(selection)
        self.selected.emit()
        self.update()

    def commit(
        self,
        label: str,
        figures: Figures,
        selection: Selection = frozenset(),
        gesture: object = None,
    ) -> None:
        """Store figures as an edit, and select these points of them wherever they now lie."""
        with self.context.attempt():
            self.sheet.store(label, figures, gesture)
        self.figures = self.sheet.figures
        now = {figure[:2]: index for index, figure in enumerate(self.figures)}
        self.select((now[figures[i][:2]], at) for i, at in selection if figures[i][:2] in now)

    def add(self, label: str, new: Figures, kept: Figures | None = None) -> None:
        """Store more figures, beside all those that are there or only some, and select them."""
        figures = (*(self.figures if kept is None else kept), *new)
        added = range(len(figures) - len(new), len(figures))
        self.commit(label, figures, ops.all_points(figures, added))

    def select_all(self) -> None:
        self.select(ops.all_points(self.figures, range(len(self.figures))))

    def delete(self) -> None:
        self.commit("Delete", ops.without(self.figures, self.selection))

    def copy(self) -> None:
        if chosen := ops.excerpt(self.figures, self.selection):
            QGuiApplication.clipboard().setText(ops.to_clipboard(chosen))

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        self._paste("Paste", ops.from_clipboard(QGuiApplication.clipboard().text()))

    def duplicate(self) -> None:
        self._paste("Duplicate", ops.excerpt(self.figures, self.selection))

    def mirror(self, upright: bool = False) -> None:
        self.commit("Mirror", ops.mirrored(self.figures, self.selection, upright), self.selection)

    def transformed(self, move: Callable[[Point], Point]) -> Figures:
        """The sheet with its selected points moved, or nothing if they would leave its bounds."""
        figures = ops.transformed(self.sheet.figures, self.selection, move, self.finest)
        changed = tuple(new for new in figures if new not in self.sheet.figures)
        return figures if ops.fits(changed, self.sheet.bounds) else ()

    def transform(self, label: str, move: Callable[[Point], Point], gesture: object = None) -> None:
        if figures := self.transformed(move):
            self.commit(label, figures, self.selection, gesture)
        else:
            self.context.refuse("That would not fit: move the selection from the edge first")

    def rotate(self, degrees: float) -> None:
        if self.selection:
            about = ops.middle(ops.selected_box(self.figures, self.selection))
            self.transform("Rotate", ops.rotation(about, math.radians(degrees)))

    def add_point(self, pointer: Pointer) -> None:
        if stroke := ops.nearest_stroke(self.figures, pointer.at, self.reach):
            figures = polylines.with_vertex(self.figures, stroke, self.snapped(pointer, False))
            self.commit("Add point", figures, frozenset([(stroke[0], stroke[1] + 1)]))

    def cut_line(self, pointer: Pointer) -> None:
        """Cut the line under the mouse, and select one of the two new ends."""
        figures = self.figures
        if stroke := ops.nearest_stroke(figures, pointer.at, self.reach):
            (index, at), point = stroke, self.on_segment(stroke, pointer)
            if point not in figures[index].points[at : at + 2]:
                figures = polylines.with_vertex(figures, stroke, point)
            with self.context.attempt():
                parted = polylines.cut(figures, (index, figures[index].points.index(point, at)))
                self.commit("Cut line", parted, frozenset([(index + 1, 0)]))

    def on_segment(self, start: PointIndex, pointer: Pointer) -> Point:
        """The point of a segment that the mouse means."""
        a, b = self.figures[start[0]].points[start[1] :][:2]
        return self.stepped(
            ops.nearest_on(a, b, self.snapped(pointer)), pointer._replace(free=True)
        )

    def delete_segment(self, pointer: Pointer) -> None:
        if stroke := ops.nearest_stroke(self.figures, pointer.at, self.reach):
            self.commit("Delete segment", polylines.without_segment(self.figures, stroke))

    def join(self) -> None:
        with self.context.attempt():
            self.commit("Join lines", polylines.joined(self.figures, self.selection))

    def nudge(self, by: Point, gesture: object = None) -> None:
        moved = ops.moved(self.figures, self.selection, by, self.sheet.bounds)
        self.commit("Move", moved, self.selection, gesture)

    def extent(self, figure: Figure) -> Box:
        """The box by which a figure that is no polyline is picked."""
        return ops.box_of(figure.points)

    def magnets(self) -> list[Point]:
        """The points, off the grid, that a vertex snaps to."""
        return [point for f in self.sheet.figures if f.layer in LINES for point in f.points]

    def handles(self) -> list[Handle]:
        return list(box_handles(self))

    def settled(self, figure: Figure) -> Figure:
        """A figure as it comes to rest where it is put."""
        return figure

    def snapped(self, pointer: Pointer, magnetic: bool = True) -> Point:
        """The place on the sheet that the mouse means."""
        if magnetic and not pointer.free:
            near = [p for p in self.magnets() if math.dist(p, pointer.at) <= self.reach * 0.6]
            if near:
                return min(near, key=lambda point: math.dist(point, pointer.at))
        (x, y), (left, right, bottom, top) = self.stepped(pointer.at, pointer), self.sheet.bounds
        return min(max(x, left), right), min(max(y, bottom), top)

    def stepped(self, point: Point, pointer: Pointer) -> Point:
        step = self.finest if pointer.free else self.snap
        return round(point[0] / step) * step, round(point[1] / step) * step

    def grid_box(self) -> Box:
        return self.sheet.bounds

    def paint_figure(self, painter: Painter, figure: Figure) -> None:
        painter.ink(theme.colour_of(figure), 1.4 if figure.layer == "decor" else 2)
        painter.polyline(figure.points)

    def paint_front(self, painter: Painter) -> None:
        for figure in self.figures:
            self.paint_figure(painter, figure)
        for index, figure in enumerate(self.figures):
            chosen = [p for at, p in enumerate(figure.points) if (index, at) in self.selection]
            if figure.layer in LINES:
                painter.dots(figure.points, theme.colour_of(figure), 5)
            if len(figure.points) > 1:
                painter.dots(chosen, theme.ACCENT, 8)
            if len(chosen) == len(figure.points):
                painter.ink(theme.ACCENT, 2 if figure.layer in LINES else 1)
                if figure.layer in LINES:
                    painter.polyline(chosen)
                else:
                    painter.outline(self.extent(figure), 4 * (len(chosen) == 1))
        self.tool.paint(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.MiddleButton or self._spacebar:
            self._grip = event.position()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.tool.press(self._track(event))
        elif isinstance(self.tool, PolylineTool) and self.tool.points:
            self.tool.finish()
        elif event.button() == Qt.MouseButton.RightButton and not self.tool.start:
            self._offer_menu(event)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.pan(event.position() - self._grip)
            self._grip = event.position()
        else:
            self.tool.move(self._track(event))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._grip = None
            self.setCursor(Qt.CursorShape.OpenHandCursor if self._spacebar else self.tool.cursor)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.tool.release(self._track(event))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self._spacebar:
            self.tool.double(self._track(event))
            self.update()
        else:
            self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.context.pointed.emit("")
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Space:
            self._hold_spacebar(True)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.tool.finish()
        elif key == Qt.Key.Key_Escape:
            self.tool.cancel()
            self.select(())
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            if not self.tool.step_back():
                self.delete()
        elif key in ARROWS:
            step = (
                self.snap if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else self.finest
            )
            self.nudge((ARROWS[key][0] * step, ARROWS[key][1] * step), self.gesture("nudge"))
        else:
            event.ignore()
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_spacebar(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold_spacebar(False)

    def gesture(self, name: str) -> object:
        """What joins changes of one kind to the present selection into one step of undo."""
        return name, self.sheet.location, self.selection

    def _offer_menu(self, event: QMouseEvent) -> None:
        pointer, picker = self._track(event), SelectTool(self)
        if not (under := picker.under(pointer.at)) <= self.selection:
            self.select(under)
        on_line = {
            "Add point": self.add_point,
            "Cut line here": self.cut_line,
            "Delete segment": self.delete_segment,
        }
        items: list[MenuItem] = [(name, partial(run, pointer)) for name, run in on_line.items()]
        stroke = ops.nearest_stroke(self.figures, pointer.at, self.reach)
        self.menu_wanted.emit(event.position().toPoint(), items if stroke else [])

    def _hold_spacebar(self, held: bool) -> None:
        self._spacebar = held
        self.setCursor(Qt.CursorShape.OpenHandCursor if held else self.tool.cursor)

    def _track(self, event: QMouseEvent) -> Pointer:
        held, keys = event.modifiers(), Qt.KeyboardModifier
        at = self.point(event.position())
        self.pointer = Pointer(
            at, bool(held & keys.ShiftModifier), bool(held & keys.ControlModifier)
        )
        self.context.pointed.emit("x {:g}   y {:g}".format(*self.snapped(self.pointer)))
        return self.pointer

    def _paste(self, label: str, pasted: Figures) -> None:
        """Paste in place, or a little aside if that would hide what is there."""
        new = tuple(figure for figure in map(self.sheet.adopt, pasted) if figure)
        whole, taken = ops.all_points(new, range(len(new))), {f.points for f in self.figures}
        while new and new[0].points in taken:
            taken.remove(new[0].points)
            new = ops.moved(new, whole, (2 * self.snap, -2 * self.snap), self.sheet.bounds)
        self.add(label, new)
