"""The canvas of a sprite's frame, and the small screen on which the animation runs."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import QPointF, QSize, QTimer
from PySide6.QtGui import QColor, QHideEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from hero_py.content.caves.art import LETTER_CELL
from hero_py.content.sprites import GRID, Box, extent
from hero_py.kit.pen import Shape, Sprite
from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.drawing.toolbox import Paths
from hero_tools.editor.model.sprite import LETTER, Frame

TUBE_ZOOM = 2.4
"""About the pixels in a unit when the game fills a window."""


class SpriteCanvas(Canvas):
    """Dashes show where the pen is up. The frames before and after show through, as onion skin."""

    finest, usual_size, uniform = 1 / GRID, 24, True

    def __init__(self, context: Context, frame: Frame) -> None:
        super().__init__(context, frame)
        self.drawn = frame
        self.onion = self.boxed = True
        self.snap = 0.5
        self.fit()

    def show_frame(self, frame: Frame) -> None:
        other, self.drawn = frame.name != self.drawn.name, frame
        self.show_sheet(frame)
        if other:
            self.fit()

    def fit(self) -> None:
        left, right, bottom, top = extent(tuple(map(Shape, self.drawn.frames)))
        if self.drawn.letter:
            left, right, bottom, top = self.drawn.bounds
        elif not any(self.drawn.frames):
            left, right, bottom, top = Box(-12, 12, -12, 12)
        margin = max(right - left, top - bottom, 20) / 5
        self.frame(Box(left - margin, right + margin, bottom - margin, top + margin))

    def paint_ground(self, painter: Painter) -> None:
        painter.shade(self.drawn.bounds, theme.OPEN)

    def paint_scenery(self, painter: Painter) -> None:
        frames, index, sprite = self.drawn.frames, self.drawn.index, self.drawn.sprite
        skins = {(index + 1) % len(frames): theme.GOOD, (index - 1) % len(frames): theme.BAD}
        for other, colour in skins.items():
            painter.ink(theme.tint(colour, 0.4), 1.5)
            for points in frames[other] if self.onion and other != index else ():
                painter.polyline(points)
        if self.drawn.letter:
            self._paint_cell(painter)
        if self.boxed and sprite and not self.drawn.letter:
            wide, high = sprite.half_width, sprite.half_height
            painter.ink(theme.tint(theme.WARNING, 0.7), 1, dashed=True)
            painter.outline(Box(-wide, wide, -high, high))

    def _paint_cell(self, painter: Painter) -> None:
        """A letter's cell, with the lines on which the font's H stands and ends."""
        left, right, _, _ = cell = self.drawn.bounds
        capital = extent((Shape(Frame(self.drawn.workspace, f"{LETTER}h").frames[0]),))
        painter.ink(theme.QUIET)
        painter.outline(cell)
        for name, y in ("baseline", 0), ("capitals", capital.top):
            painter.ink(theme.tint(theme.WARNING, 0.7), 1, dashed=True)
            painter.polyline([(left, y), (right, y)])
            painter.caption(name, (left, y), theme.QUIET, (-36, 0))
        painter.caption("next letter", (right, 0), theme.QUIET, (42, 0))

    def paint_front(self, painter: Painter) -> None:
        painter.ink(theme.tint(theme.QUIET, 0.6), 1, dashed=True)
        painter.segments((a.points[-1], b.points[0]) for a, b in pairwise(self.figures))
        super().paint_front(painter)
        for figure in self.figures[:1]:
            painter.ink(theme.GOOD, 1.5)
            painter.drawEllipse(painter.at(*figure.points[0]), 7, 7)


class Preview(QWidget):
    """The animation at the game's speed: enlarged, and at about its size in play."""

    def __init__(self) -> None:
        super().__init__()
        self.sprite: Sprite | None = None
        self.font_shapes: Mapping[str, Paths] = {}
        """With these it shows its sample `text`, in place of the sprite."""
        self.text = "QUICK FOX, 20 JUMPS"
        self.tick = 0
        self.setMinimumHeight(70)
        self.setMaximumHeight(150)
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._advance)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def sizeHint(self) -> QSize:
        return QSize(200, 150)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.font_shapes:
            self._paint_text()
            return
        left, right, bottom, top = extent(self.sprite.frames if self.sprite else ())
        wide, high = max(right - left, 1), max(top - bottom, 1)
        large = min(0.5 * self.width() / wide, 0.75 * self.height() / high, 8)
        views = (
            [(0.35, large), (0.8, TUBE_ZOOM)] if large > 1.4 * TUBE_ZOOM else [(0.5, 1.6 * large)]
        )
        for index, (across, zoom) in enumerate(views):
            zoom = min(zoom, 0.9 * self.height() / high)
            middle = QPointF(-(left + right), bottom + top) * zoom / 2
            origin = QPointF(self.width() * across, self.height() / 2) + middle
            with (painter := Painter(self, origin, zoom)):
                if not index:
                    painter.fillRect(self.rect(), QColor("black"))
                painter.ink(theme.PHOSPHOR, 1.3)
                for path in self.sprite.frame(self.tick).paths if self.sprite else ():
                    painter.polyline(path)

    def _paint_text(self) -> None:
        columns = max(int((self.width() - 16) / TUBE_ZOOM / LETTER_CELL.right), 1)
        pitch = LETTER_CELL.top - LETTER_CELL.bottom
        with (painter := Painter(self, QPointF(8, LETTER_CELL.top * TUBE_ZOOM), TUBE_ZOOM)):
            painter.fillRect(self.rect(), QColor("black"))
            painter.ink(theme.PHOSPHOR, 1.3)
            for row, line in enumerate(textwrap.wrap(self.text.upper(), columns)):
                for column, letter in enumerate(line):
                    for path in self.font_shapes.get(letter, ()):
                        painter.polyline(path, (column * LETTER_CELL.right, -row * pitch))

    def _advance(self) -> None:
        self.tick = (self.tick + 1) % 256
        self.update()
