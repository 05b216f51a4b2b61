"""The tube, drawn as the game's own window draws it, and the keyboard as its controller."""

from __future__ import annotations

from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFocusEvent, QImage, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hero_py import Control
from hero_py.picture import SQUARE
from hero_py.screen import render
from hero_tools.editor import theme

BUTTONS = Control.LASER, Control.DYNAMITE, Control.PAUSE, Control.QUIT
KEYS: dict[int, int] = {
    Qt.Key.Key_Left: Control.LEFT,
    Qt.Key.Key_Right: Control.RIGHT,
    Qt.Key.Key_Up: Control.UP,
    Qt.Key.Key_Down: Control.DOWN,
    Qt.Key.Key_Space: Control.LASER,
    **{ord(key): bit for keys in ("ASDF", "1234") for key, bit in zip(keys, BUTTONS, strict=True)},
}
MOST_PIXELS = 1200
"""A larger picture is drawn at this size and stretched, to keep up fifty frames a second."""


class Screen(QWidget):
    """With a `message` it shows that, over the picture."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes: ArrayLike = ()
        self.reach = SQUARE
        self.message = ""
        self._held: set[int] = set()
        self._tapped: set[int] = set()
        self.setMinimumSize(320, 320)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def controls(self) -> int:
        """The controls of one frame. Every press counts, however short."""
        keys, self._tapped = self._held | self._tapped, set()
        return sum({KEYS[key] for key in keys})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in KEYS:
            event.ignore()
        elif not event.isAutoRepeat():
            self._held.add(event.key())
            self._tapped.add(event.key())

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._held.discard(event.key())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._held.clear()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.size() * self.devicePixelRatioF()
        size *= min(MOST_PIXELS / max(size.width(), size.height()), 1)
        surface = render(self.strokes, (size.width(), size.height()), self.reach)
        pixels = surface.get_buffer().raw
        image = QImage(pixels, *surface.size, surface.get_pitch(), QImage.Format.Format_RGB32)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.rect(), image.convertToFormat(QImage.Format.Format_RGB888))
            if self.message:
                painter.fillRect(self.rect(), theme.tint("black", 0.7))
                painter.setPen(QColor(theme.TEXT))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(30, 0, -30, 0), flags, self.message)
