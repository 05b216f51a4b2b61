"""The editor's window: its panels over one document."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QMainWindow, QTabWidget

from hero_py.content import Problem
from hero_tools import trust
from hero_tools.editor import dialogs
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.emulator.panel import EmulatorPanel
from hero_tools.editor.levels.details import NoLevels
from hero_tools.editor.levels.panel import LevelPanel
from hero_tools.editor.model.locating import locate
from hero_tools.editor.model.workspace import Location, Step, Workspace
from hero_tools.editor.parts import button, pane, row
from hero_tools.editor.shell.memory import WindowMemory
from hero_tools.editor.shell.menus import build_menus
from hero_tools.editor.shell.outputs import Outputs
from hero_tools.editor.shell.saver import Saver
from hero_tools.editor.shell.source import SourceDialog
from hero_tools.editor.shell.status import Status
from hero_tools.editor.shell.welcome import Welcome
from hero_tools.editor.sounds.panel import SoundPanel
from hero_tools.editor.sprites.panel import SpritePanel
from hero_tools.errors import UsageError

SIZE = 1360, 880
CORNER = "3D view", "Test sprite", "Test in Python", "Test level", "Test game"


class Window(QMainWindow):
    """`succeeded` names the project that is to open in its place, once it has closed."""

    succeeded = Signal(object)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.workspace = Workspace(folder, self._ask_to_run)
        self.context = context = Context(self.workspace)
        self.status = Status(context)
        self.setStatusBar(self.status)
        self.saver, self.outputs = Saver(self, context), Outputs(self, context)
        self.levels = LevelPanel(context) if self.workspace.caves else None
        self.sprites, self.sounds = SpritePanel(context), SoundPanel(context)
        self.emulator = EmulatorPanel(context)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.levels or NoLevels(context), "Levels")
        self.tabs.addTab(self.sprites, "Sprites")
        self.tabs.addTab(self.emulator, "Emulator")
        self.tabs.addTab(self.sounds, "Sounds")
        self.setCentralWidget(self.tabs)
        self.canvases: list[Canvas] = [each.canvas for each in (self.levels, self.sprites) if each]
        self.commands = build_menus(self)
        *others, test = (self.commands[name] for name in CORNER if name in self.commands)
        corner = row(*map(button, others), button(test, "primary"))
        corner.setContentsMargins(0, 0, 8, 4)
        self.tabs.setCornerWidget(pane(corner))

        self.tabs.currentChanged.connect(self._enter_panel)
        if self.levels:
            self.levels.elsewhere.connect(self._go_to_problem)
            self.levels.findings.found.connect(self._warm_up)
        self.emulator.debugger.editing.connect(self.edit_as_text)
        self.saver.recovered.connect(self._show_recovered)
        context.changed.connect(self._show_state)
        context.settling.connect(self._settle)
        self.setWindowTitle(f"{self.workspace.folder.name}[*] - H.E.R.O. editor")
        room = self.screen().availableSize()
        self.resize(min(SIZE[0], room.width()), min(SIZE[1], room.height() - 40))
        self._memory = WindowMemory(self)
        self._show_state()
        self._enter_panel()

    @property
    def canvas(self) -> Canvas | None:
        """The canvas that shows, if one does."""
        return next((canvas for canvas in self.canvases if canvas.isVisibleTo(self)), None)

    def undo(self) -> None:
        """Take back a point of the line that is being drawn, or else an edit."""
        if not (self.canvas and self.canvas.tool.step_back()):
            self._visit("Undid", self.workspace.undo())

    def redo(self) -> None:
        self._visit("Redid", self.workspace.redo())

    def test(self, on_rom: bool, whole: bool = False) -> None:
        """Run the level that shows. A game that has none is run whole."""
        self._settle()
        self.saver.follow_disk()  # The rules may have been saved a moment ago.
        levels = self.levels
        self.emulator.test(
            levels.room if levels and not whole else None,
            levels.findings.preset if levels else None,
            on_rom,
        )
        self.tabs.setCurrentWidget(self.emulator)

    def test_sprite(self) -> None:
        self._settle()
        if sprite := self.sprites.frame.sprite:
            self.emulator.test_sprite(self.sprites.frame.name, sprite)
            self.tabs.setCurrentWidget(self.emulator)
        else:
            self.context.refuse("This sprite has a fault, which the Sprites panel shows")

    def edit_as_text(self, problem: Problem | None = None) -> None:
        """Open the file of a problem at its line, or else the file that shows."""
        self._settle()
        path = self._location().path
        file, line, cause = problem or Problem(path, 1, "")
        with self.context.attempt():
            dialog = SourceDialog(self, self.workspace, file or path, line or 1, cause)
            dialog.exec()
            dialog.deleteLater()

    def switch_project(self) -> None:
        if (folder := Welcome(self).choose()) and self.close():
            self.succeeded.emit(folder)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.saver.may_close())
        if event.isAccepted():
            self._memory.keep()
            self.emulator.shut_down()
            self.outputs.close()
            self.context.close()

    def _location(self) -> Location:
        """What the panel that shows is editing."""
        panel = self.tabs.currentWidget()
        if panel in (self.sprites, self.sounds):
            return (
                self.sprites.frame.location if panel is self.sprites else self.sounds.cue.location
            )
        return (
            self.levels.room.location
            if self.levels
            else Location(self.workspace.folder / "game.yaml")
        )

    def _ask_to_run(self, folder: Path, rules: Path) -> None:
        if not trust.is_trusted(folder):
            detail = "Run them, now and from now on? Without them nothing can be checked or tested."
            text = trust.question(folder, rules)
            if dialogs.ask(None, text, detail, "Run them", "Don't run", risky=True) != "Run them":
                raise UsageError("The project's rules were not run.")
            trust.trust(folder)

    def _warm_up(self) -> None:
        """By now the rules are compiled and cached, so two processes never both compile them."""
        if self.levels and self.levels.findings.checks.size.size:
            self.emulator.warm_up(self.levels.room)

    def _settle(self) -> None:
        """Make edits of what is half typed and half drawn."""
        if isinstance(field := self.focusWidget(), QLineEdit | QAbstractSpinBox):
            field.clearFocus()
            field.setFocus()
        for canvas in self.canvases:
            canvas.tool.finish()

    def _enter_panel(self) -> None:
        self._settle()
        self.tabs.currentWidget().setFocus()
        hint = getattr(self.canvas.tool if self.canvas else self.tabs.currentWidget(), "hint", "")
        self.context.hinted.emit(hint)

    def _show_state(self) -> None:
        self.setWindowModified(bool(self.workspace.unsaved))
        for name, steps in ("Undo", self.workspace.done), ("Redo", self.workspace.undone):
            what = steps[-1].label[0].lower() + steps[-1].label[1:] if steps else ""
            self.commands[name].setText(f"{name} {what}".replace("&", "&&"))
        self.commands["Redo"].setEnabled(bool(self.workspace.undone))

    def _visit(self, verb: str, step: Step | None) -> None:
        """Show where an edit was made, so that no undo goes unseen."""
        if step:
            self._go(step.location)
            self.context.said.emit(f"{verb}: {step.label}")

    def _show_recovered(self) -> None:
        for step in self.workspace.done[-1:]:
            self._go(step.location)

    def _go(self, location: Location | None) -> None:
        panels: dict[Path, SpritePanel | SoundPanel] = {
            self.sprites.frame.path: self.sprites,
            self.sounds.cue.location.path: self.sounds,
        }
        if location and (panel := panels.get(location.path, self.levels)):
            self.tabs.setCurrentWidget(panel)
            panel.go(location)

    def _go_to_problem(self, problem: Problem) -> None:
        if highlight := locate(self.workspace, problem):
            self._go(highlight.location)
        elif problem.file:
            self.edit_as_text(problem)
