"""The row of tools over a canvas, and the row of its switches."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QIcon, QPixmap, QResizeEvent
from PySide6.QtWidgets import QComboBox, QToolBar

from hero_py.content.sprites import Box
from hero_tools.editor import theme
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.drawing.tools import CutTool, ImageTool, Tool
from hero_tools.editor.model.figures import Point, box_of
from hero_tools.editor.parts import action, toolbar

ICON = 26
NAMED_WIDTH, SHORT = 60, 640
"""In pixels: what a tool takes with its name, and a window with no height to spare."""
Paths = Sequence[Sequence[Point]]
ARROW = [[(0, 10), (0, -4), (3.5, -1), (6, -6), (8, -5), (5.5, 0), (10, 0), (0, 10)]]
BLADE = [[(0, 6), (4, 6)], [(8, 6), (12, 6)], [(3, 0), (9, 12)]]
PICTURE = [[(0, 0), (12, 0), (12, 9), (0, 9), (0, 0), (4, 6), (7, 2), (9, 4), (12, 0)]]


def icon(paths: Paths, colour: str, size: int = ICON, box: Box | None = None) -> QIcon:
    """Polylines as an icon, sharp on any screen. It shows a box, or else just the lines."""
    left, right, bottom, top = box or box_of([p for path in paths for p in path] or [(0, 0)])
    zoom = (size - 4) / max(right - left, top - bottom, 1)
    origin = QPointF(size - (left + right) * zoom, size + (bottom + top) * zoom) / 2
    made = QIcon()
    for ratio in 1, 2:
        pixmap = QPixmap(size * ratio, size * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with (painter := Painter(pixmap, origin, zoom)):
            painter.ink(colour, 1.3)
            for path in paths:
                painter.polyline(path)
        for mode in QIcon.Mode.Normal, QIcon.Mode.Selected:
            made.addPixmap(pixmap, mode)
    return made


class Toolbox(QToolBar):
    """One of its tools is in use at a time. In a small window they lose their names."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.canvas = canvas
        self.tools: dict[str, QAction] = {}
        self._group = QActionGroup(self)
        self.setIconSize(QSize(ICON, ICON))
        self.add("Select", "V", canvas.tool, icon(ARROW, theme.TEXT)).setChecked(True)
        self.add("Cut", "B", CutTool(canvas), icon(BLADE, theme.TEXT))

    def add(self, name: str, key: str, tool: Tool, picture: QIcon, apart: bool = False) -> QAction:
        """Add a tool, which may start a new group."""
        if apart:
            self.addSeparator()
        command = action(self, name, partial(self._use, tool), key, checked=False)
        command.setIcon(picture)
        self.tools[name] = self._group.addAction(command)
        return command

    def resizeEvent(self, event: QResizeEvent) -> None:
        roomy = self.width() > NAMED_WIDTH * len(self.tools) and self.window().height() > SHORT
        styles = Qt.ToolButtonStyle
        self.setToolButtonStyle(
            styles.ToolButtonTextUnderIcon if roomy else styles.ToolButtonIconOnly
        )
        super().resizeEvent(event)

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
    canvas: Canvas,
    snaps: dict[str, float],
    more: Iterable[QAction],
    fit: Callable[[], None] | None = None,
) -> QToolBar:
    """Snapping, what shows, and the commands of any canvas."""

    def snap_to(index: int) -> None:
        canvas.snap = list(snaps.values())[index]
        canvas.redraw()

    steps = QComboBox()
    steps.addItems([f"Snap {name}" for name in snaps])
    steps.setToolTip("The grid that points snap to")
    steps.setCurrentIndex(list(snaps.values()).index(canvas.snap))
    steps.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    steps.currentIndexChanged.connect(snap_to)
    shown = [switch(canvas, "Grid", "gridded", "G", "Show the grid"), *more]
    tip = "Mirror the selection, or with none everything"
    commands = [
        action(canvas, "Mirror", canvas.mirror, tip=f"{tip} (X)"),
        action(canvas, "Fit", fit or canvas.fit, tip="Show it all (Ctrl+0)"),
    ]
    return toolbar(steps, *shown, None, *commands)
