"""A piano roll of one sound, on which notes are picked, tuned and lengthened."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hero_py.content.scalars import BYTE
from hero_py.content.sounds import TONE_CLOCK
from hero_py.kit.sound import Note
from hero_py.screen.pacing import RATE
from hero_tools.editor import theme
from hero_tools.editor.model.sound import A4, name_of, pitch_of

GUTTER, LANE, GRIP = 46, 30, 6
"""In pixels: the names at the left, the noise lane at the bottom, and the end of a note."""
PITCHES = range(6, 120)
"""Those that have a name, and that the chip can play."""


class Roll(QWidget):
    """A note is brighter as it is louder. A drag shows at once, and is told when it ends."""

    picked = Signal(int)
    edited = Signal(int, object)
    added = Signal(int, object)
    """Both give a note's index and the keys to write."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[Note] = []
        self.current = 0
        self.playhead: int | None = None
        self._frames, self._pitches = 1, range(1)
        self._drag: tuple[QPointF, bool] | None = None
        """Where the button went down, and whether that was on the note's end."""
        self._keys: dict[str, object] = {}
        self.setMouseTracking(True)
        self.setMinimumSize(200, 140)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_notes(self, notes: Sequence[Note], current: int) -> None:
        """Show all of them, with room to add more."""
        self.notes, self.current, self._drag = list(notes), current, None
        self._frames = max(round(1.25 * sum(note.frames for note in notes)), 30)
        pitches = [round(pitch_of(note.tone)) for note in notes if note.tone] or [A4]
        self._pitches = range((min(pitches) - 5) // 12 * 12, (max(pitches) + 17) // 12 * 12 + 1)
        self.update()

    def pixel(self, frame: float, pitch: float) -> QPointF:
        """Where a moment and a pitch show."""
        rows = self._pitches.stop - 0.5 - pitch
        return QPointF(GUTTER + frame * self._frame_width, rows * self._row_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.WELL))
            self._paint_grid(painter)
            for index, (note, start) in enumerate(zip(self.notes, self._starts(), strict=False)):
                colour = theme.ACCENT if index == self.current else theme.PHOSPHOR
                left, width = self.pixel(start, 0).x(), note.frames * self._frame_width - 1
                if index == self.current:
                    painter.fillRect(
                        QRectF(left, 0, width, self.height()), theme.tint(colour, 0.07)
                    )
                fill = theme.tint(colour, 0.25 + note.volume / 20)
                if note.tone:
                    high = max(self._row_height - 1, 5)
                    top = self.pixel(start, pitch_of(note.tone)).y() - high / 2
                    painter.fillRect(QRectF(left, top, width, high), fill)
                if note.noise:
                    painter.fillRect(QRectF(left, self.height() - LANE + 8, width, LANE - 16), fill)
            if self.playhead is not None:
                x = self.pixel(self.playhead, 0).x()
                painter.fillRect(QRectF(x, 0, 2, self.height()), QColor(theme.GOOD))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, on_end = self._under(event.position())
        if index < len(self.notes):
            self.picked.emit(index)
            if event.button() == Qt.MouseButton.LeftButton:
                self._drag, self._keys = (event.position(), on_end), {}

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if not self._drag:
            on_end = self._under(at)[1]
            self.setCursor(Qt.CursorShape.SizeHorCursor if on_end else Qt.CursorShape.ArrowCursor)
        elif self._keys or (at - self._drag[0]).manhattanLength() > GRIP:
            note = self.notes[self.current]
            if self._drag[1]:
                frames = round((at.x() - GUTTER) / self._frame_width) - self._starts()[self.current]
                note = replace(note, frames=min(max(frames, 1), BYTE))
                self._keys = {"frames": note.frames}
            else:
                pitch = self._pitch_at(at)
                note = replace(note, tone=round(TONE_CLOCK / 440 / 2 ** ((pitch - A4) / 12)))
                self._keys = {"tone": name_of(pitch)}
            self.notes[self.current] = note
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._drag = self._drag and self._keys, None
        if dragged:
            self.edited.emit(self.current, dragged)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        after = min(self._under(event.position())[0] + 1, len(self.notes))
        self.added.emit(after, {"tone": name_of(self._pitch_at(event.position()))})

    @property
    def _frame_width(self) -> float:
        return (self.width() - GUTTER) / self._frames

    @property
    def _row_height(self) -> float:
        return (self.height() - LANE) / len(self._pitches)

    def _starts(self) -> list[int]:
        return [0, *accumulate(note.frames for note in self.notes)]

    def _pitch_at(self, at: QPointF) -> int:
        pitch = self._pitches.stop - 1 - int(at.y() // self._row_height)
        return min(max(pitch, PITCHES[0]), PITCHES[-1])

    def _under(self, at: QPointF) -> tuple[int, bool]:
        """The index of the note that sounds at a pixel's moment, and whether that is its end."""
        ends = [self.pixel(start, 0).x() for start in self._starts()[1:]]
        index = bisect_right(ends, at.x() - GRIP / 2)
        return index, index < len(ends) and at.x() > ends[index] - GRIP

    def _paint_grid(self, painter: QPainter) -> None:
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.setPen(QColor(theme.QUIET))
        for pitch in self._pitches:
            y, high = self.pixel(0, pitch).y(), self._row_height
            if len(name_of(pitch)) == 2:  # A white key.
                shade = theme.tint(theme.PHOSPHOR, 0.035 if pitch % 12 else 0.08)
                painter.fillRect(QRectF(GUTTER, y - high / 2, self.width(), high - 1), shade)
            if pitch % 12 == 0 or (high > 13 and len(name_of(pitch)) == 2):
                painter.drawText(QRectF(0, y - 10, GUTTER - 6, 20), right, name_of(pitch))
        painter.drawText(QRectF(0, self.height() - LANE, GUTTER - 6, LANE), right, "noise")
        step = next((n for n in (5, 25, 50, 100, 500) if n * self._frame_width > 56), 5000)
        for frame in range(0, self._frames, step):
            x = self.pixel(frame, 0).x()
            painter.fillRect(QRectF(x, 0, 1, self.height()), QColor(theme.BORDER))
            painter.drawText(QPointF(x + 4, 14), f"{frame / RATE:g} s")
