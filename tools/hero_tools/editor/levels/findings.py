"""The meters, the checker's problems and the solver, all worked out in the background."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QSizePolicy, QWidget

from hero_py.content import Problem
from hero_py.content.editing.tree import mapping
from hero_tools.checker import DRAWING_LIMIT
from hero_tools.clock import FRAME_CYCLES
from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.model import jobs
from hero_tools.editor.model.jobs import Route
from hero_tools.editor.model.locating import locate
from hero_tools.editor.model.room import Room
from hero_tools.editor.parts import Meter, action, button, column, fill_list, heading, label, row
from transpile.asm import CARTRIDGE

PAUSE = 120
"""The milliseconds without an edit after which a level is checked."""


class Findings(QWidget):
    """What is known of the level that shows. `found` tells of each change of it."""

    found = Signal()
    measured = Signal()
    picked = Signal(object)

    def __init__(self, context: Context, room: Room) -> None:
        super().__init__()
        self.context, self.room = context, room
        self.check, self.cartridge = jobs.LevelCheck([]), jobs.Size(None, [])
        self.problems: list[Problem] = []
        self.route: Route = ()
        self._solution: jobs.Found | None = None
        self._routed: object = None
        """The edit that was the latest when the route was looked for."""
        self._checker, self._measurer, self._solver = context.lane(), context.lane(), context.lane()
        self._timer = QTimer(self, singleShot=True, interval=PAUSE)
        self._timer.timeout.connect(self._check)

        self.cycles = Meter("Room", "cycles", FRAME_CYCLES, DRAWING_LIMIT)
        self.cycles.setToolTip("Drawing its busiest frame. The rules need what lies past the mark.")
        self.bytes = Meter("Cartridge", "bytes", len(CARTRIDGE.rom), len(CARTRIDGE.rom))
        self.title, self.verdict = heading("Checking…"), label(role="quiet")
        self.verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.verdict.setContentsMargins(8, 4, 0, 0)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setMinimumHeight(48)
        for signal in self.list.itemClicked, self.list.itemActivated:
            signal.connect(lambda item: self._pick(self.list.row(item)))
        self.presets = QComboBox()
        self.presets.setToolTip("The preset that levels are solved and tested under")
        self.presets.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.solve = action(self, "Solve", self._solve, "F7", "Search for a rescue, and draw it")
        self.keep = action(self, "Keep", self._keep, tip="Store this route as the level's solution")
        self.keep.setEnabled(False)

        meters = row(self.cycles, self.bytes)
        meters.setSpacing(24)
        bar = row(self.title, self.verdict, self.presets, button(self.solve), button(self.keep))
        bar.setStretch(1, 1)
        self.setLayout(column(meters, bar, self.list))
        context.changed.connect(self._outdate)
        self._outdate()

    @property
    def current(self) -> bool:
        """Whether all that shows is of the texts as they now are."""
        return not (self._timer.isActive() or self._checker.busy or self._measurer.busy)

    @property
    def preset(self) -> str | None:
        return self.presets.currentText() or None

    def show_room(self, room: Room) -> None:
        other, self.room = room.level.path != self.room.level.path, room
        if other:
            self.check = jobs.LevelCheck([])
            self._stop()
            self._show()
            self._check()
        self.cycles.set_value(self.check.cycles.get(room.name))

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        """Nothing is checked unseen, which leaves the cores to a test."""
        self._timer.stop()

    def _outdate(self) -> None:
        if self.isVisible():
            self._timer.start()
        workspace = self.context.workspace
        if self._routed != workspace.done[-1:] and (self._solver.busy or self.route):
            self._stop()
        tuning = workspace.data(workspace.folder / "tuning.yaml")
        names = list(mapping(tuning, "presets"))
        if names != [self.presets.itemText(at) for at in range(self.presets.count())]:
            self.presets.clear()
            self.presets.addItems([str(name) for name in names])
            self.presets.setCurrentText(str(tuning.get("default")).casefold())

    def _check(self) -> None:
        self._timer.stop()
        unsaved, path = jobs.Unsaved.of(self.context.workspace), self.room.level.path
        self._checker.submit(partial(jobs.check, unsaved, path), self._checked, self._failed)
        self._measurer.submit(partial(jobs.measure, unsaved), self._measured, self._failed)

    def _checked(self, check: jobs.LevelCheck) -> None:
        self.check = check
        self._show()

    def _measured(self, cartridge: jobs.Size) -> None:
        self.cartridge = cartridge
        self.measured.emit()
        self._show()

    def _failed(self, error: Exception) -> None:
        self._measured(jobs.Size(None, [Problem(None, None, str(error))]))

    def _show(self) -> None:
        self.problems = list(dict.fromkeys([*self.check.problems, *self.cartridge.problems]))
        count, checked = len(self.problems), bool(self.check.cycles)
        self.title.setText(
            f"{count} PROBLEM{'S' * (count != 1)}" if count or checked else "CHECKING…"
        )
        all_clear = ["The checker finds nothing wrong with this level."] * checked
        fill_list(self.list, [self._worded(problem) for problem in self.problems] or all_clear)
        for index in range(self.list.count()):
            self.list.item(index).setForeground(QColor(theme.WARNING if count else theme.GOOD))
        self.cycles.set_value(self.check.cycles.get(self.room.name))
        self.bytes.set_value(self.cartridge.size)
        self.found.emit()

    def _worded(self, problem: Problem) -> str:
        level, highlight = self.room.level, locate(self.context.workspace, problem)
        if highlight and highlight.location.path == level.path:
            return f"{level.title(highlight.location.name) or 'This level'}:  {problem.cause}"
        if problem.file in self.check.routes:
            return (
                f"{problem.file.name}:  {problem.cause.partition('; `hero')[0]}. Solve, and Keep."
            )
        return str(problem._replace(file=problem.file and Path(problem.file.name)))

    def _pick(self, index: int) -> None:
        for problem in self.problems[index : index + 1]:
            if problem.file and (route := self.check.routes.get(problem.file)):
                self.route = route
                self.found.emit()
            self.picked.emit(problem)

    def _solve(self) -> None:
        if self._solver.busy:
            self._stop()
            return
        self.context.settling.emit()
        self._searched(None)
        self.solve.setText("Stop")
        self.verdict.setText("Searching…")
        unsaved = jobs.Unsaved.of(self.context.workspace)
        self._solver.submit(
            partial(jobs.search, unsaved, self.room.level.path, self.preset),
            self._searched,
            self._not_searched,
            lambda percent: self.verdict.setText(f"Searching: {percent}% of the way"),
        )

    def _stop(self) -> None:
        self._solver.stop()
        self._searched(None)

    def _not_searched(self, error: Exception) -> None:
        self._searched(None)
        self.context.refuse(error)

    def _searched(self, found: jobs.Found | None) -> None:
        self._solution, self.route = found, found.route if found else ()
        self._routed = self.context.workspace.done[-1:]
        self.solve.setText("Solve")
        self.keep.setEnabled(bool(found and found.text))
        self.verdict.setText(found.verdict[0].upper() + found.verdict[1:] if found else "")
        self.verdict.setToolTip(self.verdict.text())
        self.found.emit()

    def _keep(self) -> None:
        if found := self._solution:
            with self.context.attempt():
                self.context.workspace.change(
                    "Keep solution", {found.path: found.text}, self.room.location
                )
                self._searched(found._replace(text=None))
                self.context.said.emit(f"The next save writes it to solutions/{found.path.name}")
