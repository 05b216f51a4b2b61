"""The status line: what the tool does, what just happened, and where the mouse is."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QStatusBar

from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.parts import label

LINGER = 6000


class Status(QStatusBar):
    """News takes the hint's place for a few seconds."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.line, self.place = label(), label(role="quiet")
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setContentsMargins(8, 0, 8, 0)
        self.setSizeGripEnabled(False)
        self.addWidget(self.line, 1)
        self.addPermanentWidget(self.place)
        self._hint = ""
        self._timer = QTimer(self, singleShot=True, interval=LINGER)
        self._timer.timeout.connect(lambda: self._show_hint(self._hint))
        context.hinted.connect(self._show_hint)
        context.pointed.connect(self.place.setText)
        context.said.connect(partial(self._tell, theme.GOOD))
        context.refused.connect(partial(self._tell, theme.BAD))

    def _show_hint(self, hint: str) -> None:
        self._hint = hint
        self._write(theme.QUIET, hint)

    def _tell(self, colour: str, news: str) -> None:
        first, *rest = news.splitlines() or [""]
        self._write(colour, first + f" (and {len(rest)} more)" * bool(rest))
        self._timer.start()

    def _write(self, colour: str, text: str) -> None:
        self.line.setStyleSheet(f"color: {colour}")
        self.line.setText(text)
