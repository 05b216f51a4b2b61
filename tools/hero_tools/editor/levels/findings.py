"""The meters, the checker's problems and the solver, all worked out in the background."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QSizePolicy, QWidget

from hero_py.content import Problem
from hero_py.content.editing.tree import mapping
from hero_tools.checker import DRAWING_LIMIT
from hero_tools.clock import FRAME_CYCLES
from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.levels.solving import Solver
from hero_tools.editor.model import jobs
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.checks import Checks
from hero_tools.editor.model.jobs import Route
from hero_tools.editor.model.level import Level
from hero_tools.editor.model.locating import locate
from hero_tools.editor.model.room import Room
from hero_tools.editor.parts import (
    Meter,
    column,
    fill_list,
    label,
    row,
    toolbar,
)
from transpile.asm import CARTRIDGE

PAUSE = 120
"""The milliseconds without an edit after which a level is checked."""


class Findings(QWidget):
    """What is known of the project, with the level that shows first. `found` tells of a change."""

    found = Signal()
    picked = Signal(object)

    def __init__(self, context: Context, room: Room, watch: QAction) -> None:
        super().__init__()
        self.context, self.room = context, room
        self.checks = Checks(context.workspace, context.worker, self._show)
        self.solver = solver = Solver(self, context)
        self.problems: list[Problem] = []
        self.route: Route = ()
        self._wording: dict[Problem, str] = {}
        self._timer = QTimer(self, singleShot=True, interval=PAUSE)
        self._timer.timeout.connect(self._check)

        self.cycles = Meter("Room", "cycles", FRAME_CYCLES, DRAWING_LIMIT)
        self.cycles.setToolTip("Drawing its busiest frame. The rules need what lies past the mark.")
        self.bytes = Meter("Cartridge", "bytes", len(CARTRIDGE.rom), len(CARTRIDGE.rom))
        self.verdict = label(role="quiet")
        self.verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setMinimumHeight(32)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in self.list.itemClicked, self.list.itemActivated:
            signal.connect(lambda item: self._pick(self.list.row(item)))
        self.presets = QComboBox()
        self.presets.setToolTip("The preset that levels are solved, watched and tested under")
        self.presets.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.presets.activated.connect(self._show)

        meters = row(self.cycles, self.bytes)
        meters.setSpacing(24)
        commands = toolbar(self.presets, solver.solve, solver.keep, solver.solve_all, watch)
        commands.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setLayout(column(meters, bar := row(self.verdict, commands), self.list))
        bar.setStretch(0, 1)
        self._told = ""
        solver.told.connect(self._tell)
        solver.routed.connect(lambda: self._show_route(solver.found.route if solver.found else ()))
        context.changed.connect(self._outdate)
        self._outdate()

    @property
    def current(self) -> bool:
        """Whether all that shows is of the texts as they now are."""
        return not (self._timer.isActive() or self.checks.pending)

    @property
    def check(self) -> jobs.LevelCheck:
        """What is known of the level that shows."""
        return self.checks.levels.get(self.room.level.path) or jobs.LevelCheck([])

    @property
    def preset(self) -> str | None:
        return self.presets.currentText() or None

    def show_room(self, room: Room) -> None:
        other, self.room = room.level.path != self.room.level.path, room
        if other:
            self.route, self._wording = (), {}
            self._check()
        self.cycles.set_value(self.check.cycles.get(room.name))

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        """Nothing is checked unseen, which leaves the cores to a test."""
        self._timer.stop()
        self.checks.pause()

    def _outdate(self) -> None:
        if self.isVisible():
            self._timer.start()
        workspace, self._wording = self.context.workspace, {}
        tuning = workspace.data(workspace.folder / "tuning.yaml")
        names = list(mapping(tuning, "presets"))
        if names != [self.presets.itemText(at) for at in range(self.presets.count())]:
            self.presets.clear()
            self.presets.addItems([str(name) for name in names])
            self.presets.setCurrentText(str(tuning.get("default")).casefold())

    def _check(self) -> None:
        self._timer.stop()
        self.checks.refresh(self.room.level.path)
        self._show()

    def _show(self) -> None:
        checks = self.checks
        others = (problem for check in checks.levels.values() for problem in check.problems)
        self.problems = list(dict.fromkeys([*self.check.problems, *checks.size.problems, *others]))
        for problem in set(self.problems) - set(self._wording):
            self._wording[problem] = self._worded(problem)
        all_clear = ["The checker finds nothing wrong with any level."] * self.current
        fill_list(self.list, [self._wording[problem] for problem in self.problems] or all_clear)
        for index in range(self.list.count()):
            own = index < len(self.check.problems)
            colour = theme.WARNING if own else theme.QUIET if self.problems else theme.GOOD
            self.list.item(index).setForeground(QColor(colour))
        self.cycles.set_value(self.check.cycles.get(self.room.name))
        self.bytes.name = "Fuller of 2 banks" if checks.size.banks > 1 else "Cartridge"
        self.bytes.set_value(checks.size.size)
        unsolved = [(path, name) for path, each in checks.levels.items() for name in each.unsolved]
        self.solver.show((self.room.level.path, self.preset), unsolved)
        self._tell(self._told)
        self.found.emit()

    def _tell(self, verdict: str) -> None:
        """Say what the solver says, or else how many problems there are."""
        here, every = len(set(self.check.problems)), len(self.problems)
        count = f"{every} problem{'s' * (every != 1)}" + f", {here} in this level" * (here < every)
        levels = len([path for path in self.checks.pending if path])
        busy = f"Checking {levels} level{'s' * (levels != 1)}…" if levels else "Building…"
        count = count if not self.checks.pending else f"{count}. {busy}" if every else busy
        self._told = verdict
        self.verdict.setText(verdict or count)
        self.verdict.setToolTip(verdict)

    def _worded(self, problem: Problem) -> str:
        workspace, file, cause = self.context.workspace, problem.file, problem.cause
        owner = next(
            (path for path, each in self.checks.levels.items() if file in each.routes), None
        )
        if file and owner:
            path, name = owner, Path(file.stem).suffix[1:]
            cause = cause.partition("; `hero")[0]
        elif (highlight := locate(workspace, problem)) and file in self.checks.levels:
            path, name = highlight.location[:2]
            name = Level(workspace, path).title(name)
        else:
            return str(problem._replace(file=file and Path(file.name)))
        level = Campaign(workspace).name(path) * (path != self.room.level.path)
        return f"{', '.join(filter(None, [level, name])) or 'This level'}:  {cause}"

    def _show_route(self, route: Route) -> None:
        if route or self.route:
            self.route = route
            self.found.emit()

    def _pick(self, index: int) -> None:
        for problem in self.problems[index : index + 1]:
            self.picked.emit(problem)
            if problem.file and (route := self.check.routes.get(problem.file)):
                self._show_route(route)
