"""Starting the editor."""

from __future__ import annotations

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from hero_py.content import SHIPPED
from hero_py.content.loading import project_above
from hero_tools.editor import theme
from hero_tools.editor.model.workspace import is_installed
from hero_tools.editor.shell.welcome import Welcome, remember
from hero_tools.editor.shell.window import Window
from hero_tools.workers import settle_heap


def first_project(folder: Path | None) -> Path | None:
    """The project at or above a path or the current folder, or else one that the user picks."""
    found = project_above(folder or Path.cwd()) if not folder or folder.exists() else None
    if found and not is_installed(found) and (folder or found != SHIPPED):
        return found
    return Welcome(suggested=folder).choose()


def open_window(folder: Path) -> Window:
    """Show a project."""
    remember(folder)
    window = Window(folder)
    window.show()
    settle_heap()
    return window


def run(folder: Path | None) -> None:
    """Show the editor until the user closes it."""
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # Or once a sound had played, SIGTERM would be lost.
    qInstallMessageHandler(_without_abort)
    app = QApplication(["hero"])
    qInstallMessageHandler(None)
    theme.dress(app)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    pending = [first_project(folder)]
    while pending and (folder := pending.pop()):
        window = open_window(folder)
        window.succeeded.connect(pending.append)
        signal.signal(signal.SIGINT, lambda *_, close=window.close: QTimer.singleShot(0, close))
        QTimer.singleShot(0, window.saver.offer_recovery)
        app.exec()


def _without_abort(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """With no display Qt aborts, and blames its installation."""
    if kind == QtMsgType.QtFatalMsg:
        print("hero: the editor cannot open a window; is there a display?", file=sys.stderr)
        os._exit(2)
    elif kind != QtMsgType.QtInfoMsg:
        print(message, file=sys.stderr)
