"""The level panel: it knows which room shows, and keeps its parts in step."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QWidget

from hero_py.content import Problem
from hero_py.rules.atlas import Way
from hero_tools.caves.difficulty import SKILLS
from hero_tools.caves.doors import opposite
from hero_tools.editor import dialogs
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.properties import ReferencePane, SelectionPane
from hero_tools.editor.drawing.toolbox import switch, switches
from hero_tools.editor.levels.canvas import RoomCanvas
from hero_tools.editor.levels.details import Details
from hero_tools.editor.levels.findings import Findings
from hero_tools.editor.levels.level_list import LevelList
from hero_tools.editor.levels.level_map import LevelMap
from hero_tools.editor.levels.palette import Palette
from hero_tools.editor.levels.replay import ReplayBar
from hero_tools.editor.model import replays
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.figures import all_points
from hero_tools.editor.model.fitting import is_sealed, open_way
from hero_tools.editor.model.jobs import Unsaved
from hero_tools.editor.model.level import Level
from hero_tools.editor.model.locating import Highlight, locate
from hero_tools.editor.model.room import Room
from hero_tools.editor.model.workspace import Location
from hero_tools.editor.parts import (
    MenuItem,
    action,
    column,
    heading,
    pane,
    pop_up,
    scrolling,
    split,
    toolbar,
)

SNAPS: dict[str, float] = {"1 unit": 1, **{f"{step} units": step for step in (2, 4, 5, 10, 20)}}


class LevelPanel(QWidget):
    """`elsewhere` passes on a problem that no room shows."""

    elsewhere = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.campaign = context, Campaign(context.workspace)
        self._order: list[Path] = []
        self._shown: object = None
        self.room = room = self._find(Location(self.campaign.path))
        self.canvas = canvas = RoomCanvas(context, room)
        self.toolbox, self.level_list = Palette(canvas), LevelList(context)
        self.level_map, self.overview = LevelMap(context), LevelMap(context, always_named=True)
        self.details, self.replay_bar = Details(context, room), ReplayBar(context)
        self.selection, self.reference = SelectionPane(canvas), ReferencePane(canvas)
        self.watch = action(self, "Watch", self._offer_runs, "F4", "Play a run of this level here")
        self.findings = Findings(context, room, self.watch)

        self.add_room = action(self, "Add room", self._add_room, tip="Add a room joined to none")
        self.duplicate_room = action(self, "Duplicate room", self._duplicate_room)
        self.remove_room = action(self, "Remove room", self._remove_room)
        for command in self.add_room, self.duplicate_room, self.remove_room:
            command.setIconText(command.text().split()[0])
        for way in Way:
            action(self, way.name, partial(self._walk, way), f"Alt+{way.name.title()}")
        tip = "Show all the rooms, with their names"
        self.whole = action(self, "Whole level", self._switch_view, "L", tip, checked=False)
        shown = [
            switch(canvas, "Rock", "shaded", "R", "Shade what the player cannot reach"),
            switch(canvas, "Collisions", "colliding", "K", "Show what the cave collides as"),
            self.whole,
        ]
        rooms = toolbar(self.add_room, self.duplicate_room, self.remove_room)
        level_map = pane(column(heading("Rooms"), self.level_map, rooms))
        stage = pane(
            column(
                switches(canvas, SNAPS, shown, self._fit), canvas, self.overview, self.replay_bar
            )
        )
        sides = column(self.selection, self.details, self.reference, None, margin=2)
        body = split(
            (split((self.level_list, 300), (level_map, 400), upright=True), 250),
            (split((stage, 600), (self.findings, 160), upright=True), 820),
            (scrolling(sides), 250),
        )
        self.setLayout(whole := column(self.toolbox, body, margin=8))
        whole.setStretch(1, 1)
        self.setFocusProxy(canvas)

        self.level_list.chosen.connect(lambda path: self.go(Location(path)))
        self.level_list.list.clicked.connect(lambda: canvas.setFocus())
        for signal in canvas.entered, self.details.renamed:
            signal.connect(self.enter)
        for view in self.level_map, self.overview:
            view.chosen.connect(self.enter)
            view.opened.connect(partial(self._show_whole, view is self.level_map))
            view.menu_wanted.connect(partial(self._offer_room_commands, view))
        self.toolbox.actionTriggered.connect(lambda: self._show_whole(False))
        self.findings.found.connect(self._show_findings)
        self.findings.picked.connect(self._go_to_problem)
        self.replay_bar.moved.connect(self._show_replay)
        context.changed.connect(self._follow)
        self.overview.hide()
        self._show(room.location)

    def go(self, location: Location) -> None:
        """Show a room, or with no name that of a level's start."""
        self.canvas.tool.finish()
        self._show(location)

    def enter(self, room: str) -> None:
        """Show another room of this level."""
        self.go(Location(self.room.level.path, room))
        self.canvas.setFocus()

    def point_at(self, highlight: Highlight) -> None:
        """Show a room, with some of its figures selected."""
        self.go(highlight.location)
        self.toolbox.tools["Select"].trigger()
        self.canvas.fit()
        layer = [i for i, figure in enumerate(self.room.figures) if figure.layer == highlight.layer]
        chosen = (index for at, index in enumerate(layer) if at in highlight.indexes)
        faulty = (
            self.room.rims()
            if highlight.layer == "exits"
            else all_points(self.room.figures, chosen)
        )
        self.canvas.select(faulty)

    def _find(self, location: Location) -> Room:
        """That room, or the nearest to it that there still is."""
        levels, path = self.campaign.levels, location.path
        if levels and path not in levels:
            path = levels[
                min(self._order.index(path) if path in self._order else 0, len(levels) - 1)
            ]
        self._order = levels
        level = Level(self.context.workspace, path)
        return Room(level, location.name if location.name in level.rooms else level.start_room)

    def _follow(self) -> None:
        self._show(self.room.location)

    def _show(self, location: Location) -> None:
        before, self.room = self.room, self._find(location)
        room = self.room
        self.level_list.show_level(room.level.path)
        for part in self.canvas, self.level_map, self.details, self.findings:
            part.show_room(room)
        self.toolbox.follow()
        if self.whole.isChecked():
            self.overview.show_room(room)
        if before.level.path != room.level.path:
            self.replay_bar.stop()
        self.canvas.setEnabled(bool(room.level.rooms))
        self.remove_room.setEnabled(len(room.level.rooms) > 1)
        self.duplicate_room.setEnabled(bool(room.level.rooms))
        self.add_room.setEnabled(bool(self._order))
        self._shown = None
        self._show_findings()

    def _fit(self) -> None:
        (self.overview if self.whole.isChecked() else self.canvas).fit()

    def _switch_view(self) -> None:
        self._show_whole(self.whole.isChecked())

    def _show_whole(self, whole: bool) -> None:
        if whole:
            self.canvas.tool.finish()
            self.overview.show_room(self.room)
            self.overview.fit()
        self.whole.setChecked(whole)
        self.canvas.setVisible(not whole)
        self.overview.setVisible(whole)
        (self.overview if whole else self.canvas).setFocus()

    def _show_findings(self) -> None:
        findings, replay, canvas = self.findings, self.replay_bar.replay, self.canvas
        self.level_list.mark(findings.checks.levels)
        route, deaths = (replay.route, replay.deaths) if replay else (findings.route, ())
        if self._shown == (shown := (findings.check, route)):
            return  # News of another level must not slow a drag with a whole repaint.
        self._shown = shown
        canvas.hollow = findings.check.hollows.get(self.room.name, ())
        canvas.patrols = findings.check.patrols.get(self.room.name, {})
        found = (locate(self.context.workspace, problem) for problem in findings.check.problems)
        locations = [highlight.location for highlight in found if highlight]
        faulty = {each.name for each in locations if each.path == self.room.level.path}
        self.level_map.faulty = self.overview.faulty = faulty
        for view in canvas, self.level_map, self.overview:
            view.route, view.deaths = route, deaths
            view.redraw()

    def _show_replay(self) -> None:
        replay, frame = self.replay_bar.replay, self.replay_bar.frame
        if replay and (name := self.room.level.rooms[replay.route[frame][0]]) != self.room.name:
            self.go(Location(self.room.level.path, name))
        self.canvas.picture = replay.pictures[frame].tolist() if replay else ()
        self.canvas.update()
        self._show_findings()

    def _offer_runs(self) -> None:
        self.context.settling.emit()
        load, path, found = self.replay_bar.load, self.room.level.path, self.findings.solver.found
        unsaved, preset = Unsaved.of(self.context.workspace), self.findings.preset

        def recording() -> None:
            if script := dialogs.ask_to_open(
                self, "Watch a recording", unsaved.folder, "Scripts (*.yaml)"
            ):
                load(partial(replays.of_recording, unsaved, path, script))

        solution = partial(
            replays.of_solution, unsaved, path, preset, found.text if found else None
        )
        runs: list[MenuItem] = [("Solution", partial(load, solution)), ("Recording…", recording)]
        for skill in SKILLS.values():
            job = partial(replays.of_models, unsaved, path, preset, skill)
            runs.append((f"Model player: {skill.name}", partial(load, job)))
        pop_up(self.findings, self.findings.list.geometry().topRight() - QPoint(150, 0), *runs)

    def _offer_room_commands(self, view: LevelMap, at: QPoint) -> None:
        room, digs = self.room, []
        for way, name in room.level.exits(room.name).items():
            if is_sealed(room, way) or is_sealed(Room(room.level, name), opposite(way)):
                digs.append((f"Open the way {way.name.lower()}", partial(self._dig, way)))
        pop_up(
            view, at, *digs, self.add_room, self.duplicate_room, self.remove_room, None, self.whole
        )

    def _go_to_problem(self, problem: Problem) -> None:
        for path, check in self.findings.checks.levels.items():
            if problem.file and (route := check.routes.get(problem.file)):
                rooms = Level(self.context.workspace, path).rooms
                self.go(Location(path, dict(enumerate(rooms)).get(route[-1][0], "")))
                return
        highlight = locate(self.context.workspace, problem)
        if highlight and highlight.location.path in self.campaign.levels:
            self.point_at(highlight)
        else:
            self.elsewhere.emit(problem)

    def _walk(self, way: Way) -> None:
        if to := self.room.level.exits(self.room.name).get(way):
            self.enter(to)

    def _dig(self, way: Way) -> None:
        with self.context.attempt():
            open_way(self.room, way)

    def _add_room(self) -> None:
        with self.context.attempt():
            self.enter(self.room.level.add_room())

    def _duplicate_room(self) -> None:
        self.context.settling.emit()
        with self.context.attempt():
            self.enter(self.room.level.duplicate_room(self.room.name))

    def _remove_room(self) -> None:
        self.context.settling.emit()
        level, name = self.room.level, self.room.name
        with self.context.attempt():
            level.remove_room(name)
            self.enter(next(iter(level.exits(name).values()), ""))
            if name == level.start_room:
                moved = self.room.level.title(self.room.level.start_room)
                self.context.said.emit(f"The start was in that room, and is now in {moved}")
