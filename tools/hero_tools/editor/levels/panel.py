"""The level panel: it knows which room shows, and keeps its parts in step."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hero_py.content import Problem
from hero_py.rules.atlas import Way
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.properties import ReferencePane, SelectionPane
from hero_tools.editor.drawing.toolbox import switch, switches
from hero_tools.editor.levels.canvas import RoomCanvas
from hero_tools.editor.levels.details import Banner, Details
from hero_tools.editor.levels.findings import Findings
from hero_tools.editor.levels.level_list import LevelList
from hero_tools.editor.levels.level_map import LevelMap
from hero_tools.editor.levels.palette import palette
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.figures import handles
from hero_tools.editor.model.level import Level
from hero_tools.editor.model.locating import Highlight, locate
from hero_tools.editor.model.room import Room
from hero_tools.editor.model.workspace import Location
from hero_tools.editor.parts import action, button, column, heading, pane, row, scrolling, split

SNAPS: dict[str, float] = {"1 unit": 1, **{f"{step} units": step for step in (2, 4, 5, 10, 20)}}


class LevelPanel(QWidget):
    """`elsewhere` passes on a problem that no room shows."""

    elsewhere = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.campaign = context, Campaign(context.workspace)
        self._order: list[Path] = []
        self.room = room = self._find(Location(self.campaign.path))
        self.canvas = canvas = RoomCanvas(context, room)
        self.toolbox, self.level_list, self.level_map = (
            palette(canvas),
            LevelList(context),
            LevelMap(context),
        )
        self.details, self.banner = Details(context), Banner(context, room)
        self.selection, self.reference = SelectionPane(canvas), ReferencePane(canvas, 240)
        self.findings = Findings(context, room)

        self.add_room = action(self, "Add room", self._add_room, tip="Add a room joined to none")
        self.remove_room = action(self, "Remove room", self._remove_room)
        for way in Way:
            action(self, way.name, partial(self._walk, way), f"Alt+{way.name.title()}")
        shown = [
            switch(canvas, "Rock", "shaded", "R", "Shade what the player cannot reach"),
            switch(canvas, "Collisions", "colliding", "K", "Show what the cave collides as"),
        ]
        rooms = row(button(self.add_room), button(self.remove_room), None)
        level_map = pane(column(heading("Map"), self.level_map, rooms))
        stage = pane(column(switches(canvas, SNAPS, shown, self.banner), canvas))
        sides = column(self.details, self.selection, self.reference, None, margin=2)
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
        for signal in self.level_map.chosen, canvas.entered, self.details.renamed:
            signal.connect(self.enter)
        self.findings.found.connect(self._show_findings)
        self.findings.picked.connect(self._go_to_problem)
        context.changed.connect(self._follow)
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
            self.room.rims() if highlight.layer == "exits" else handles(self.room.figures, chosen)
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
        self.room = room = self._find(location)
        self.level_list.show_level(room.level.path)
        for part in self.canvas, self.level_map, self.details, self.banner, self.findings:
            part.show_room(room)
        self.canvas.setEnabled(bool(room.level.rooms))
        self.remove_room.setEnabled(len(room.level.rooms) > 1)
        self.add_room.setEnabled(bool(self._order))
        self.details.setEnabled(bool(self._order))
        self._show_findings()

    def _show_findings(self) -> None:
        findings, path = self.findings, self.room.level.path
        self.canvas.hollow = findings.check.hollows.get(self.room.name, ())
        self.canvas.route = self.level_map.route = findings.route
        highlights = (
            locate(self.context.workspace, problem) for problem in findings.check.problems
        )
        self.level_map.faulty = {
            highlight.location.name
            for highlight in highlights
            if highlight and highlight.location.path == path
        }
        self.canvas.redraw()
        self.level_map.update()

    def _go_to_problem(self, problem: Problem) -> None:
        highlight, rooms = locate(self.context.workspace, problem), self.room.level.rooms
        if problem.file and (route := self.findings.check.routes.get(problem.file)):
            self.enter(rooms[min(route[-1][0], len(rooms) - 1)])
        elif highlight and highlight.location.path in self.campaign.levels:
            self.point_at(highlight)
        else:
            self.elsewhere.emit(problem)

    def _walk(self, way: Way) -> None:
        if to := self.room.level.exits(self.room.name).get(way):
            self.enter(to)

    def _add_room(self) -> None:
        with self.context.attempt():
            self.enter(self.room.level.add_room())

    def _remove_room(self) -> None:
        level, name = self.room.level, self.room.name
        with self.context.attempt():
            level.remove_room(name)
            self.enter(next(iter(level.exits(name).values()), ""))
