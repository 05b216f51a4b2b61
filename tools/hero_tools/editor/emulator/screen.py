"""The tube, drawn as the game's own window draws it, and the keyboard as its controller."""

from __future__ import annotations

import sys

from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFocusEvent, QImage, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hero_py.picture import SQUARE
from hero_py.screen import keyboard, render
from hero_tools.editor import theme

NAMED_KEYS: dict[int, int] = {Qt.Key[f"Key_{name}"]: key for name, key in keyboard.NAMED.items()}
MOST_PIXELS = 1200
"""A larger picture is drawn at this size and stretched, to keep up fifty frames a second."""


def _key_of(event: QKeyEvent) -> int | None:
    """The key as the game's own window would know it, if it is one of the controller's."""
    if event.key() in NAMED_KEYS:
        return NAMED_KEYS[event.key()]
    if sys.platform == "darwin":
        return keyboard.button_key_at(event.nativeVirtualKey())
    if code := event.nativeScanCode():
        return keyboard.button_key_at(code)
    letter = ord(event.text()[:1].lower() or "?")  # A key that a program sends has no position.
    return letter if letter in keyboard.KEYS else None


class Screen(QWidget):
    """With a `message` it shows that, over the picture."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes: ArrayLike = ()
        self.reach = SQUARE
        self.message = ""
        self._held: set[int] = set()
        self._tapped: set[int] = set()
        self.setMinimumSize(200, 200)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def controls(self) -> int:
        """The controls of one frame. Every press counts, however short."""
        keys, self._tapped = self._held | self._tapped, set()
        return sum({keyboard.KEYS[key] for key in keys})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := _key_of(event)) is None:
            event.ignore()
        elif not event.isAutoRepeat():
            self._held.add(key)
            self._tapped.add(key)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._held.discard(_key_of(event))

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
