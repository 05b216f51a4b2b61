"""Keeps work from being lost: saving, other programs' changes, closing, and crashes."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from hero_tools.editor import dialogs
from hero_tools.editor.context import Context
from hero_tools.editor.model.recovery import Recovery
from hero_tools.editor.model.workspace import Conflict
from hero_tools.errors import user_errors

COPY_DELAY = 300
WATCH_PERIOD = 2000
"""Both in milliseconds."""


def _names(paths: Iterable[Path]) -> str:
    names = [path.name for path in paths]
    return ", ".join(names[:6]) + f" and {len(names) - 6} more" * (len(names) > 6)


def _lock(copy: Path) -> QLockFile:
    """Held by a recovery copy's window for as long as its process lives."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


class Saver(QObject):
    """One for each window."""

    recovered = Signal()

    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self.window, self.context, self.workspace = window, context, context.workspace
        self.recovery = Recovery(self.workspace)
        self._lock = _lock(self.recovery.path)
        self._copier = QTimer(self, singleShot=True, interval=COPY_DELAY)
        self._copier.timeout.connect(self.copy)
        for signal in context.changed, context.sketched:
            signal.connect(self._copy_soon)
        self._watcher = QTimer(self, interval=WATCH_PERIOD)
        self._watcher.timeout.connect(self.follow_disk)
        self._watcher.start()

    def copy(self) -> None:
        """Bring the recovery copy up to date."""
        try:
            if not self._lock.isLocked():
                self.recovery.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.tryLock(0)
            with self.workspace.rehearsing():
                self.context.rehearsing.emit()
                self.recovery.write()
        except OSError as error:
            self.context.refuse(f"There is no recovery copy, so save often: {error}")

    def offer_recovery(self) -> None:
        """Offer what a window that crashed had not saved."""
        for copy in self.recovery.others():
            if not (lock := _lock(copy)).tryLock(0):
                continue
            when = time.strftime("%d %b at %H:%M", time.localtime(copy.stat().st_mtime))
            text = f"The editor stopped on {when} with changes that were not saved."
            detail = "Recover them? No file changes until you save."
            answer = dialogs.ask(
                self.window, text, detail, "Recover", "Discard them", "Ask next time"
            )
            with self.context.attempt():
                if answer == "Recover":
                    self.copy()
                    self.recovery.restore(copy)
                    self.recovered.emit()
                    self.context.said.emit(
                        f"Recovered {_names(self.workspace.unsaved) or 'nothing new'}"
                    )
                elif answer == "Discard them":
                    copy.unlink()
            lock.unlock()
            if answer == "Recover":  # An older copy would be laid over this one.
                break

    def follow_disk(self) -> None:
        """Take in what other programs have changed, in files with no edits here."""
        # A question, a menu and a drag are each about the texts as they were.
        busy = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if busy or QApplication.mouseButtons():
            return
        if paths := self.workspace.follow_disk():
            self.context.said.emit(f"Reloaded {_names(paths)}, which another program changed")

    def save(self, overwrite: bool = False) -> bool:
        """Save everything, and say whether that was done."""
        self.context.settling.emit()
        names = _names(self.workspace.unsaved)
        try:
            try:
                self.workspace.save(overwrite)
            except Conflict as conflict:
                return self._resolve(conflict.paths)
        except user_errors() as error:
            reason = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
            dialogs.ask(
                self.window, f"It could not be saved: {reason}", "Your work is still here.", "OK"
            )
            return False
        self.copy()
        self.context.said.emit(f"Saved {names}" if names else "There is nothing to save")
        return True

    def may_close(self) -> bool:
        """Ask about what is not saved. After a yes, the window must close."""
        self.context.settling.emit()
        if unsaved := self.workspace.unsaved:
            answers = "Save", "Don't save", "Cancel"
            answer = dialogs.ask(
                self.window, "Save your changes before closing?", _names(unsaved), *answers
            )
            if answer == "Cancel" or (answer == "Save" and not self.save()):
                return False
        self._copier.stop()
        self._watcher.stop()
        with self.context.attempt():
            self.recovery.discard()
        self._lock.unlock()
        return True

    def _copy_soon(self) -> None:
        if not self._copier.isActive():
            self._copier.start()

    def _resolve(self, paths: list[Path]) -> bool:
        text = f"Another program has changed {_names(paths)}, and so have you."
        detail = "If you take theirs, Undo brings yours back."
        answer = dialogs.ask(self.window, text, detail, "Take theirs", "Overwrite theirs", "Cancel")
        if answer == "Take theirs":
            with self.context.attempt():
                self.workspace.reload(paths)
                self.save()  # The rest. The window stays open, or there would be no undo.
        return answer == "Overwrite theirs" and self.save(overwrite=True)
