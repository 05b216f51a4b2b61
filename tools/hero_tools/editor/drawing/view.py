"""A plane that pans and zooms, with a grid and a reference image behind what is drawn on it."""

from __future__ import annotations

import math
from functools import lru_cache
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hero_py.content.sprites import Box
from hero_tools.editor import theme
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.model.figures import Point
from hero_tools.editor.model.references import Reference

ZOOMS = 0.05, 160
FINEST_GRID = 9
"""The fewest pixels between two lines of the grid."""


@lru_cache(maxsize=8)
def load_image(path: Path) -> QImage:
    """An image, which is null if it cannot be read. Dark lines on nothing are made light."""
    image = QImage(str(path))
    if image.hasAlphaChannel():
        smooth = Qt.TransformationMode.SmoothTransformation
        sample = image.scaled(32, 32, mode=smooth).convertToFormat(QImage.Format.Format_RGBA8888)
        pixels = np.frombuffer(sample.constBits(), np.uint8).reshape(-1, 4) / 255
        brightness, opacity = pixels[:, :3].max(axis=1), pixels[:, 3]
        if opacity.mean() < 0.9 and brightness @ opacity < opacity.sum() / 3:
            image = image.convertToFormat(QImage.Format.Format_ARGB32)
            image.invertPixels()
    return image


class View(QWidget):
    """What lies behind is painted once and kept, so that a drag only paints the figures."""

    def __init__(self) -> None:
        super().__init__()
        self.zoom = 1.0
        self.centre: Point = (0, 0)
        self.snap: float = 1
        self.gridded = True
        self.reference: Reference | None = None
        self._fitted: Box | None = None
        self._backdrop: QPixmap | None = None
        self.setMinimumSize(160, 100)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def pixel(self, x: float, y: float) -> QPointF:
        """Where a point shows."""
        across, up = (x - self.centre[0]) * self.zoom, (y - self.centre[1]) * self.zoom
        return QPointF(self.width() / 2 + across, self.height() / 2 - up)

    def point(self, pixel: QPointF) -> Point:
        """What shows at a pixel."""
        offset = (pixel - self.pixel(0, 0)) / self.zoom
        return offset.x(), -offset.y()

    def fit(self) -> None:
        """Show all that there is."""

    def frame(self, box: Box) -> None:
        """Show all of a box, whatever the window's size, until the user pans or zooms."""
        left, right, bottom, top = self._fitted = box
        self.centre = (left + right) / 2, (bottom + top) / 2
        self.zoom = min(self.width() / (right - left), self.height() / (top - bottom))
        self.redraw()

    def pan(self, by: QPointF) -> None:
        """Shift the picture by some pixels."""
        self.centre = self.centre[0] - by.x() / self.zoom, self.centre[1] + by.y() / self.zoom
        self._fitted = None
        self.redraw()

    def magnify(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom, keeping one pixel where it is."""
        about = self.pixel(*self.centre) if about is None else about
        point = self.point(about)
        self.zoom = min(max(self.zoom * factor, ZOOMS[0]), ZOOMS[1])
        self.pan(about - self.pixel(*point))

    def redraw(self) -> None:
        """Paint again, what lies behind too."""
        self._backdrop = None
        self.update()

    def paint_ground(self, painter: Painter) -> None:
        """What lies under the grid."""

    def paint_scenery(self, painter: Painter) -> None:
        """What lies over the grid, and does not change in a drag."""

    def paint_front(self, painter: Painter) -> None:
        """What may change with each move of the mouse."""

    def grid_box(self) -> Box:
        """What the grid covers."""
        return Box(0, 0, 0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.frame(self._fitted)
        self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = QPointF(event.angleDelta())
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.magnify(1.25 ** (turn.y() / 120), event.position())
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.pan(QPointF(turn.x() + turn.y(), 0) / 2)
        else:
            self.pan(turn / 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        origin, ratio = self.pixel(0, 0), self.devicePixelRatioF()
        if self._backdrop is None or self._backdrop.devicePixelRatio() != ratio:
            self._backdrop = QPixmap(self.size() * ratio)
            self._backdrop.setDevicePixelRatio(ratio)
            self._backdrop.fill(QColor(theme.WELL))
            with (painter := Painter(self._backdrop, origin, self.zoom)):
                painter.setFont(self.font())
                self.paint_ground(painter)
                self._paint_reference(painter)
                if self.gridded:
                    self._paint_grid(painter)
                self.paint_scenery(painter)
        with (painter := Painter(self, origin, self.zoom)):
            painter.drawPixmap(0, 0, self._backdrop)
            self.paint_front(painter)

    def _paint_reference(self, painter: Painter) -> None:
        if not self.reference or self.reference.hidden:
            return
        path, x, y, width, opacity, *_ = self.reference
        if not (image := load_image(path)).isNull():
            wide, high = width / 2, width / 2 * image.height() / image.width()
            shrunk = width * self.zoom < image.width()  # An enlarged sprite keeps its pixels.
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrunk)
            painter.setOpacity(opacity)
            painter.drawImage(painter.area((x - wide, x + wide, y - high, y + high)), image)
            painter.setOpacity(1)

    def _paint_grid(self, painter: Painter) -> None:
        step = self.snap * 2 ** max(math.ceil(math.log2(FINEST_GRID / self.snap / self.zoom)), 0)
        box = self.grid_box()
        (x0, y1), (x1, y0) = self.point(QPointF()), self.point(QPointF(self.rect().bottomRight()))
        x0, x1, y0, y1 = (
            max(x0, box.left),
            min(x1, box.right),
            max(y0, box.bottom),
            min(y1, box.top),
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for pitch, opacity in (step, 0.04), (4 * step, 0.05), (1024, 0.12):
            painter.ink(theme.tint(theme.PHOSPHOR, opacity), 0)
            xs, ys = (
                [n * pitch for n in range(math.ceil(low / pitch), math.floor(high / pitch) + 1)]
                for low, high in ((x0, x1), (y0, y1))
            )
            painter.segments([*(((x, y0), (x, y1)) for x in xs), *(((x0, y), (x1, y)) for y in ys)])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
