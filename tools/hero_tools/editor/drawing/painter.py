"""A painter that takes places in units, with y upward, and sizes in pixels."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPen

from hero_py.content.sprites import Box
from hero_py.picture import Stroke
from hero_tools.editor.model.figures import Point

Colour = QColor | str


class Painter(QPainter):
    """`origin` is the pixel of the point (0, 0), and `zoom` the pixels in a unit."""

    def __init__(self, device: QPaintDevice, origin: QPointF, zoom: float) -> None:
        super().__init__(device)
        self.left, self.top, self.zoom = origin.x(), origin.y(), zoom
        self.setRenderHint(QPainter.RenderHint.Antialiasing)

    def at(self, x: float, y: float) -> QPointF:
        return QPointF(self.left + x * self.zoom, self.top - y * self.zoom)

    def area(self, box: Sequence[float], margin: float = 0) -> QRectF:
        left, right, bottom, top = box
        area = QRectF(self.at(left, top), self.at(right, bottom))
        return area.adjusted(-margin, -margin, margin, margin)

    def ink(self, colour: Colour, width: float = 1, dashed: bool = False) -> None:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        self.setPen(QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap))
        self.setBrush(Qt.BrushStyle.NoBrush)

    def segments(self, segments: Iterable[Sequence[Point]], by: Point = (0, 0)) -> None:
        zoom = self.zoom
        x, y = self.left + by[0] * zoom, self.top - by[1] * zoom
        for (x0, y0), (x1, y1) in segments:
            self.drawLine(QLineF(x + x0 * zoom, y - y0 * zoom, x + x1 * zoom, y - y1 * zoom))

    def polyline(self, points: Sequence[Point], by: Point = (0, 0)) -> None:
        self.segments(pairwise(points), by)

    def strokes(self, strokes: Iterable[Stroke], by: Point = (0, 0)) -> None:
        self.segments((((x0, y0), (x1, y1)) for x0, y0, x1, y1, _ in strokes), by)

    def outline(self, box: Box, margin: float = 0) -> None:
        self.drawRect(self.area(box, margin))

    def shade(self, box: Sequence[float], colour: Colour) -> None:
        """Fill a box with hard edges, so that boxes side by side show no seam."""
        self.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.fillRect(self.area(box), QColor(colour))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dots(self, points: Iterable[Point], colour: Colour, size: float) -> None:
        colour = QColor(colour)
        for point in points:
            at = self.at(*point)
            self.fillRect(QRectF(at.x() - size / 2, at.y() - size / 2, size, size), colour)

    def caption(self, text: str, point: Point, colour: Colour, by: Point = (0, 0)) -> None:
        """Write about a point, shifted by some pixels."""
        at = self.at(*point)
        self.setPen(QColor(colour))
        area = QRectF(at.x() + by[0] - 200, at.y() - by[1] - 200, 400, 400)
        self.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)

    @contextmanager
    def shifted(self, by: Point) -> Iterator[None]:
        """Within this, the origin lies at another point."""
        before = self.left, self.top
        self.left, self.top = self.at(*by).x(), self.at(*by).y()
        yield
        self.left, self.top = before
