"""What leaves the editor: the cartridge, the C sources, and a level for the 3D view."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment
from PySide6.QtWidgets import QFileDialog, QWidget

from hero_tools import trust
from hero_tools.editor import dialogs
from hero_tools.editor.context import Context
from hero_tools.editor.model import jobs


class Outputs(QObject):
    """Each takes the project as it shows, saved or not."""

    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self.window, self.context = window, context
        self.worker = context.worker()
        self.viewer = QProcess(self)
        self.viewer.finished.connect(self._viewed)
        self._scratch: TemporaryDirectory[str] | None = None

    def ask_cartridge(self) -> None:
        usual = str(self.context.workspace.folder / "hero.bin")
        title, kinds = "Export the cartridge", "Cartridges (*.bin *.vec)"
        if name := QFileDialog.getSaveFileName(self.window, title, usual, kinds)[0]:
            self.export(jobs.export_cartridge, Path(name))

    def ask_sources(self) -> None:
        usual = str(self.context.workspace.folder)
        if name := QFileDialog.getExistingDirectory(self.window, "Export the C sources to", usual):
            self.export(jobs.export_sources, Path(name))

    def export(self, job: Callable[[jobs.Unsaved, Path], str], path: Path) -> None:
        if self.worker.busy:
            self.context.refuse("The last export has not finished")
            return
        self.context.settling.emit()
        self.context.said.emit("Exporting…")
        work = partial(job, jobs.Unsaved.of(self.context.workspace), path)
        self.worker.submit(work, self.context.said.emit, self._failed)

    def view_in_3d(self, level: Path) -> None:
        """Open `hero view3d` on a scratch copy of the project, in place of any earlier view."""
        self.context.settling.emit()
        self.close()
        self._scratch = TemporaryDirectory(prefix="hero-editor-")
        with self.context.attempt():
            folder = Path(self._scratch.name)
            copy = jobs.copy_for_viewer(self.context.workspace, level, folder)
            arguments = ["-m", "hero_tools", "view3d", str(copy), "--project", str(folder)]
            environment = QProcessEnvironment.systemEnvironment()
            environment.insert(trust.VARIABLE, "1")  # The copy holds only rules that have run here.
            self.viewer.setProcessEnvironment(environment)
            self.viewer.start(sys.executable, arguments)
            self.context.said.emit("Opening the 3D view…")

    def close(self) -> None:
        """Close the 3D view."""
        self.viewer.kill()
        self.viewer.waitForFinished()
        if self._scratch:
            self._scratch.cleanup()

    def _failed(self, error: Exception) -> None:
        dialogs.ask(
            self.window, "Nothing was exported.", str(error).partition("; --force")[0], "OK"
        )

    def _viewed(self, status: int, end: QProcess.ExitStatus) -> None:
        if status and end == QProcess.ExitStatus.NormalExit:
            self.context.refuse(self.viewer.readAllStandardError().toStdString().strip())
