"""The solver's buttons: a search in the level that shows, or in every level that needs one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from hero_tools.editor.context import Context
from hero_tools.editor.model import jobs
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.workspace import Location
from hero_tools.editor.parts import action

Search = tuple[Path, str | None]
"""A level and a preset."""


class Solver(QObject):
    """An edit stops it, since what it would find might no longer work."""

    told = Signal(str)
    routed = Signal()

    def __init__(self, owner: QWidget, context: Context) -> None:
        super().__init__(owner)
        self.context, self.worker = context, context.worker()
        self.shown: Search = (Path(), None)
        self.unsolved: Sequence[Search] = []
        self.found: jobs.Found | None = None
        self._queue: list[Search] = []
        self._failures: list[str] = []
        self._edit: object = None
        self.solve = action(owner, "Solve", self._solve, "F7", "Search for a rescue, and draw it")
        self.keep = action(
            owner, "Keep", self._keep, tip="Store this route as the level's solution"
        )
        tip = "Find and keep a solution for each sound level whose own is broken or missing"
        self.solve_all = action(owner, "Solve all", self._solve_all, "Shift+F7", tip)
        context.changed.connect(self._follow)
        self.stop()

    def show(self, shown: Search, unsolved: Sequence[Search]) -> None:
        """Take the level and preset that show, and those that lack a solution."""
        other, self.shown, self.unsolved = shown != self.shown, shown, unsolved
        if other and not self._queue:
            self.stop()
        self.solve_all.setVisible(bool(unsolved) and not self.worker.busy)
        self.solve_all.setIconText(f"Solve all ({len({level for level, _ in unsolved})})")

    def _follow(self) -> None:
        if self._edit != self.context.workspace.done[-1:]:
            self.stop()

    def stop(self) -> None:
        self.worker.stop()
        self._queue = []
        self._take(None)

    def _solve(self) -> None:
        if self.worker.busy:
            self.stop()
        else:
            self.context.settling.emit()
            self._search(self.shown, "Searching", self._take)

    def _solve_all(self) -> None:
        self.context.settling.emit()
        self._queue, self._failures = list(self.unsolved), []
        self._next()

    def _next(self) -> None:
        if self._queue:
            name = Campaign(self.context.workspace).name(self._queue[0][0])
            title = f"{len(self._queue)} to go. {name}, {self._queue[0][1]}"
            self._search(self._queue[0], title, partial(self._keep_and_go_on, name))
        elif self._failures:
            self.context.refuse(f"No solution was found for {', '.join(self._failures)}")
        else:
            self.context.said.emit("All are solved. The next save writes the solutions.")

    def _keep_and_go_on(self, name: str, found: jobs.Found) -> None:
        (level, preset), *rest = self._queue
        if found.text:
            self._store(found, level)
        else:
            self._failures.append(f"{name} ({preset})")
        self._take(None)
        self._queue = rest
        self._next()

    def _search(self, search: Search, title: str, done: Callable[[jobs.Found], None]) -> None:
        def failed(error: Exception) -> None:
            self.stop()
            self.context.refuse(error)

        job = partial(jobs.search, jobs.Unsaved.of(self.context.workspace), *search)
        self.worker.submit(
            job, done, failed, lambda percent: self.told.emit(f"{title}: {percent}%")
        )
        self._take(None)
        self.told.emit(f"{title}…")

    def _take(self, found: jobs.Found | None) -> None:
        self.found, self._edit = found, self.context.workspace.done[-1:]
        self.solve.setText("Stop" if self.worker.busy else "Solve")
        self.solve.setIconText(self.solve.text())
        self.solve_all.setVisible(bool(self.unsolved) and not self.worker.busy)
        self.keep.setVisible(bool(found and found.text))
        self.told.emit(found.verdict[0].upper() + found.verdict[1:] if found else "")
        self.routed.emit()

    def _keep(self) -> None:
        if found := self.found:
            self._store(found, self.shown[0])
            self._take(found._replace(text=None))
            self.context.said.emit(f"The next save writes it to solutions/{found.path.name}")

    def _store(self, found: jobs.Found, level: Path) -> None:
        self.context.workspace.change("Keep solution", {found.path: found.text}, Location(level))
