"""What every panel works with: the document, the status line and background work."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from PySide6.QtCore import QObject, QSettings, Qt, Signal

from hero_py.screen.speaker import Speaker
from hero_tools.editor.model.recovery import state_folder
from hero_tools.editor.model.workspace import Workspace
from hero_tools.errors import user_errors
from hero_tools.workers import BackgroundWorker


def settings() -> QSettings:
    """What the editor remembers for its user, whatever the project."""
    return QSettings(str(state_folder() / "editor.ini"), QSettings.Format.IniFormat)


class Context(QObject):
    """One for each window."""

    changed = Signal()
    settling = Signal()
    """Asks that what is half typed or half drawn be made an edit."""
    rehearsing = Signal()
    """Asks that what is half drawn be stored, for the recovery copy, but left half drawn."""
    sketched = Signal()
    """What is half drawn has changed."""
    said = Signal(str)
    refused = Signal(str)
    hinted = Signal(str)
    pointed = Signal(str)
    _delivered = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._workers: list[BackgroundWorker] = []
        workspace.listeners.append(self.changed.emit)
        self._delivered.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def worker(self) -> BackgroundWorker:
        """A background process, whose results come on the window's thread."""
        self._workers.append(BackgroundWorker(self._delivered.emit))
        return self._workers[-1]

    @cached_property
    def speaker(self) -> Speaker:
        """The audio device, which is opened when it is first wanted."""
        speaker = Speaker()
        speaker.open()
        return speaker

    def close(self) -> None:
        """End all background work, and the sound."""
        if "speaker" in vars(self):
            self.speaker.close()
        for worker in self._workers:
            worker.close()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Do something that may be refused. The status line then says why."""
        try:
            yield
        except user_errors() as error:
            self.refuse(error)

    def refuse(self, reason: object) -> None:
        """Say why something was not done."""
        self.refused.emit(str(reason))

    def _run(self, callback: Callable[[], None]) -> None:
        with self.attempt():
            callback()
