"""The row of tools over a canvas, and the row of its switches."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QIcon, QPixmap
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from hero_tools.editor import theme
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.drawing.tools import ImageTool, Tool
from hero_tools.editor.model.figures import Point, box_of
from hero_tools.editor.parts import action, button, label, row

ICON = 26
Paths = Sequence[Sequence[Point]]
ARROW = [[(0, 10), (0, -4), (3.5, -1), (6, -6), (8, -5), (5.5, 0), (10, 0), (0, 10)]]
PICTURE = [[(0, 0), (12, 0), (12, 9), (0, 9), (0, 0), (4, 6), (7, 2), (9, 4), (12, 0)]]


def icon(paths: Paths, colour: str) -> QIcon:
    """Polylines as an icon, sharp on any screen."""
    left, right, bottom, top = box_of([point for path in paths for point in path] or [(0, 0)])
    zoom = (ICON - 4) / max(right - left, top - bottom, 1)
    origin = QPointF(ICON - (left + right) * zoom, ICON + (bottom + top) * zoom) / 2
    made = QIcon()
    for ratio in 1, 2:
        pixmap = QPixmap(ICON * ratio, ICON * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with (painter := Painter(pixmap, origin, zoom)):
            painter.ink(colour, 1.3)
            for path in paths:
                painter.polyline(path)
        for mode in QIcon.Mode.Normal, QIcon.Mode.Selected:
            made.addPixmap(pixmap, mode)
    return made


class Toolbox(QWidget):
    """One of its tools is in use at a time. Select comes first."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.canvas = canvas
        self.tools: dict[str, QAction] = {}
        self._group = QActionGroup(self)
        self._row = row(None)
        self._row.setSpacing(1)
        self.setLayout(self._row)
        self.add("Select", "V", canvas.tool, icon(ARROW, theme.TEXT)).setChecked(True)

    def add(self, name: str, key: str, tool: Tool, picture: QIcon, apart: bool = False) -> QAction:
        """Add a tool, which may start a new group."""
        command = self.tools[name] = action(
            self, name, partial(self._use, tool), key, checked=False
        )
        command.setIcon(picture)
        self._group.addAction(command)
        made = button(command, "tool")
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setIconSize(QSize(ICON, ICON))
        made.setMinimumWidth(56)
        self._row.insertSpacing(self._row.count() - 1, 14 * apart)
        self._row.insertWidget(self._row.count() - 1, made)
        return command

    def add_image_tool(self) -> None:
        self.add("Image", "I", ImageTool(self.canvas), icon(PICTURE, theme.QUIET), apart=True)

    def _use(self, tool: Tool) -> None:
        self.canvas.use(tool)
        self.canvas.setFocus()


def switch(canvas: Canvas, name: str, attribute: str, key: str, tip: str) -> QAction:
    """A command that turns one of a canvas's flags on and off."""

    def flip() -> None:
        setattr(canvas, attribute, not getattr(canvas, attribute))
        canvas.redraw()

    return action(canvas, name, flip, key, tip, getattr(canvas, attribute))


def switches(
    canvas: Canvas, snaps: dict[str, float], more: Iterable[QAction], *notes: QWidget
) -> QHBoxLayout:
    """Snapping, what shows, and the commands of any canvas."""

    def snap_to(name: str) -> None:
        canvas.snap = snaps[name]
        canvas.redraw()

    steps = QComboBox()
    steps.addItems(list(snaps))
    steps.setCurrentIndex(list(snaps.values()).index(canvas.snap))
    steps.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    steps.currentTextChanged.connect(snap_to)
    shown = [switch(canvas, "Grid", "gridded", "G", "Show the grid"), *more]
    tip = "Mirror the selection, or with none everything"
    commands = [
        action(canvas, "Mirror", canvas.mirror, tip=f"{tip} (X)"),
        action(canvas, "Fit", canvas.fit, tip="Show it all (Ctrl+0)"),
    ]
    return row(
        label("Snap", "quiet"), steps, *map(button, shown), None, *notes, *map(button, commands)
    )
