"""The bar under the canvas on which a run of the level is played and scrubbed."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from hero_py.screen.pacing import RATE
from hero_tools.editor.context import Context
from hero_tools.editor.model.replays import Replay
from hero_tools.editor.parts import action, button, label, row


class Scrubber(QSlider):
    """A click goes straight to that moment."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(round(self.maximum() * event.position().x() / self.width()))
        super().mousePressEvent(event)


class ReplayBar(QWidget):
    """It shows a replay, or the wait for one. An edit ends that, since it is no longer true."""

    moved = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.worker = context, context.worker()
        self.replay: Replay | None = None
        self._edit: object = None
        self.scrubber, self.caption = Scrubber(Qt.Orientation.Horizontal), label(role="quiet")
        self.scrubber.setPageStep(RATE)
        self.scrubber.valueChanged.connect(self._show)
        self.scrubber.sliderPressed.connect(lambda: self._set_playing(False))
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._timer = QTimer(self, interval=1000 // RATE, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self.play = action(
            self, "Play", lambda: self._set_playing(self.play.isChecked()), "F8", checked=False
        )
        self.close_replay = action(self, "Close", self.stop)
        self.setLayout(
            bar := row(button(self.play), self.scrubber, self.caption, button(self.close_replay))
        )
        for index in 1, 2:
            bar.setStretch(index, 1)
        context.changed.connect(self._follow)
        self.hide()

    @property
    def frame(self) -> int:
        return self.scrubber.value()

    def load(self, job: Callable[[], Replay]) -> None:
        """Have a worker play a run, and then show it."""
        self._clear()
        self._edit = self.context.workspace.done[-1:]
        self.caption.setText("Playing it out…")
        self.show()
        self.worker.submit(job, self._begin, self._fail)

    def _fail(self, reason: object) -> None:
        self._clear()
        self.context.refuse(reason)

    def _follow(self) -> None:
        if self._edit != self.context.workspace.done[-1:]:
            self.stop()

    def stop(self) -> None:
        self.worker.stop()
        self._clear()

    def _clear(self) -> None:
        self.hide()
        self.scrubber.setRange(0, 0)
        self.play.setEnabled(False)
        if self.replay:
            self.replay = None
            self.moved.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_playing(False)

    def _begin(self, replay: Replay) -> None:
        self.replay = replay
        self.play.setEnabled(True)
        self.scrubber.setRange(0, len(replay.route) - 1)
        verdict = replay.verdict or f"Deaths: {len(replay.deaths) or 'none'}"
        self.context.said.emit(verdict)
        self.caption.setToolTip(verdict)
        self._set_playing(True)
        self._show()

    def _set_playing(self, playing: bool) -> None:
        self.play.setChecked(playing)
        if not playing:
            self._timer.stop()
            return
        if self.frame == self.scrubber.maximum():
            self.scrubber.setValue(0)
        self._timer.start()

    def _advance(self) -> None:
        self.scrubber.setValue(self.frame + 1)
        if self.frame == self.scrubber.maximum():
            self._set_playing(False)

    def _show(self) -> None:
        if self.replay:
            seconds = f"{self.frame / RATE:.1f} of {self.scrubber.maximum() / RATE:.1f} s"
            self.caption.setText(f"{seconds}   {self.replay.title}")
            self.moved.emit()
