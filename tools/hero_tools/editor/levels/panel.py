"""The level panel: it knows which room shows, and keeps its parts in step."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hero_py.content import Problem
from hero_py.rules.atlas import Way
from hero_tools.editor.desk import Desk
from hero_tools.editor.drawing.properties import ReferencePane, SelectionPane
from hero_tools.editor.drawing.toolbox import switch, switches
from hero_tools.editor.levels.canvas import RoomCanvas
from hero_tools.editor.levels.details import Banner, Details
from hero_tools.editor.levels.findings import Findings
from hero_tools.editor.levels.palette import palette
from hero_tools.editor.levels.plan import Plan
from hero_tools.editor.levels.roster import Roster
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.figures import handles
from hero_tools.editor.model.level import Level
from hero_tools.editor.model.room import Room
from hero_tools.editor.model.spots import Spot, locate
from hero_tools.editor.model.workspace import Place
from hero_tools.editor.parts import action, button, column, heading, pane, row, scrolling, split

SNAPS: dict[str, float] = {"1 unit": 1, **{f"{step} units": step for step in (2, 4, 5, 10, 20)}}


class LevelPanel(QWidget):
    """`elsewhere` passes on a problem that no room shows."""

    elsewhere = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.campaign = desk, Campaign(desk.workspace)
        self._order: list[Path] = []
        self.room = room = self._find(Place(self.campaign.path))
        self.canvas = canvas = RoomCanvas(desk, room)
        self.toolbox, self.roster, self.plan = palette(canvas), Roster(desk), Plan(desk)
        self.details, self.banner = Details(desk), Banner(desk, room)
        self.selection, self.reference = SelectionPane(canvas), ReferencePane(canvas, 240)
        self.findings = Findings(desk, room)

        self.add_room = action(self, "Add room", self._add_room, tip="Add a room joined to none")
        self.remove_room = action(self, "Remove room", self._remove_room)
        for way in Way:
            action(self, way.name, partial(self._walk, way), f"Alt+{way.name.title()}")
        shown = [
            switch(canvas, "Rock", "shaded", "R", "Shade what the player cannot reach"),
            switch(canvas, "Collisions", "colliding", "K", "Show what the cave collides as"),
        ]
        rooms = row(button(self.add_room), button(self.remove_room), None)
        plan = pane(column(heading("Map"), self.plan, rooms))
        stage = pane(column(switches(canvas, SNAPS, shown, self.banner), canvas))
        sides = column(self.details, self.selection, self.reference, None, margin=2)
        body = split(
            (split((self.roster, 300), (plan, 400), upright=True), 250),
            (split((stage, 600), (self.findings, 160), upright=True), 820),
            (scrolling(sides), 250),
        )
        self.setLayout(whole := column(self.toolbox, body, margin=8))
        whole.setStretch(1, 1)
        self.setFocusProxy(canvas)

        self.roster.chosen.connect(lambda path: self.go(Place(path)))
        self.roster.list.clicked.connect(lambda: canvas.setFocus())
        for signal in self.plan.chosen, canvas.entered, self.details.renamed:
            signal.connect(self.enter)
        self.findings.found.connect(self._show_findings)
        self.findings.picked.connect(self._go_to_problem)
        desk.changed.connect(self._follow)
        self._show(room.place)

    def go(self, place: Place) -> None:
        """Show a room, or with no name that of a level's start."""
        self.canvas.tool.finish()
        self._show(place)

    def enter(self, room: str) -> None:
        """Show another room of this level."""
        self.go(Place(self.room.level.path, room))
        self.canvas.setFocus()

    def point_at(self, spot: Spot) -> None:
        """Show a room, with some of its figures selected."""
        self.go(spot.place)
        self.toolbox.tools["Select"].trigger()
        self.canvas.fit()
        layer = [i for i, figure in enumerate(self.room.figures) if figure.layer == spot.layer]
        chosen = (index for at, index in enumerate(layer) if at in spot.indexes)
        faulty = self.room.rims() if spot.layer == "exits" else handles(self.room.figures, chosen)
        self.canvas.select(faulty)

    def _find(self, place: Place) -> Room:
        """That room, or the nearest to it that there still is."""
        levels, path = self.campaign.levels, place.path
        if levels and path not in levels:
            path = levels[
                min(self._order.index(path) if path in self._order else 0, len(levels) - 1)
            ]
        self._order = levels
        level = Level(self.desk.workspace, path)
        return Room(level, place.name if place.name in level.rooms else level.start_room)

    def _follow(self) -> None:
        self._show(self.room.place)

    def _show(self, place: Place) -> None:
        self.room = room = self._find(place)
        self.roster.show_level(room.level.path)
        for part in self.canvas, self.plan, self.details, self.banner, self.findings:
            part.show_room(room)
        self.canvas.setEnabled(bool(room.level.rooms))
        self.remove_room.setEnabled(len(room.level.rooms) > 1)
        self.add_room.setEnabled(bool(self._order))
        self.details.setEnabled(bool(self._order))
        self._show_findings()

    def _show_findings(self) -> None:
        findings, path = self.findings, self.room.level.path
        self.canvas.hollow = findings.survey.hollows.get(self.room.name, ())
        self.canvas.route = self.plan.route = findings.route
        spots = (locate(self.desk.workspace, problem) for problem in findings.survey.problems)
        self.plan.faulty = {spot.place.name for spot in spots if spot and spot.place.path == path}
        self.canvas.redraw()
        self.plan.update()

    def _go_to_problem(self, problem: Problem) -> None:
        spot, rooms = locate(self.desk.workspace, problem), self.room.level.rooms
        if problem.file and (route := self.findings.survey.routes.get(problem.file)):
            self.enter(rooms[min(route[-1][0], len(rooms) - 1)])
        elif spot and spot.place.path in self.campaign.levels:
            self.point_at(spot)
        else:
            self.elsewhere.emit(problem)

    def _walk(self, way: Way) -> None:
        if to := self.room.level.exits(self.room.name).get(way):
            self.enter(to)

    def _add_room(self) -> None:
        with self.desk.attempt():
            self.enter(self.room.level.add_room())

    def _remove_room(self) -> None:
        level, name = self.room.level, self.room.name
        with self.desk.attempt():
            level.remove_room(name)
            self.enter(next(iter(level.exits(name).values()), ""))
