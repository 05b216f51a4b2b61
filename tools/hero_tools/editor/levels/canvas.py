"""The canvas of a room: its figures, its rock, and the rooms beyond its edges."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent

from hero_py.content.caves.art import Box
from hero_py.kit.pen import Sprite
from hero_py.rules.atlas import EDGE_X, EDGE_Y, Way
from hero_tools.caves import space
from hero_tools.caves.maps.plan import STEPS
from hero_tools.checker.exits import opposite
from hero_tools.checker.solutions import Place
from hero_tools.editor import theme
from hero_tools.editor.desk import Desk
from hero_tools.editor.drawing.brush import Brush
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.tools import Line, Select
from hero_tools.editor.model.figures import LINES, Figure, Figures, Point, Selection
from hero_tools.editor.model.likeness import art_of, likeness
from hero_tools.editor.model.room import Room
from hero_tools.editor.model.tree import written

MARGIN = 20
"""How much of its neighbours shows round a room, in units."""
ROCK = "#262427"


def offset(way: Way) -> Point:
    """From a room's centre to that of its neighbour."""
    return 2 * EDGE_X * STEPS[way][0], -2 * EDGE_Y * STEPS[way][1]


def on_edge(way: Way, along: float) -> Point:
    x, y = offset(way)
    return (x / 2, along) if x else (along, y / 2)


class RoomCanvas(Canvas):
    """Beyond each exit it shows the next room, and marks where that one's cave opens."""

    entered = Signal(str)

    def __init__(self, desk: Desk, room: Room) -> None:
        super().__init__(desk, room)
        self.room = room
        self.art = art_of(desk.workspace)
        self.neighbours: dict[Way, Room] = {}
        self.hollow: Sequence[space.Box] = ()
        self.route: Sequence[Place] = ()
        self.colliding = False
        self.shaded = True
        self.snap = 4
        self.fit()

    def show_room(self, room: Room) -> None:
        self.room, self.art = room, art_of(room.workspace)
        exits = room.level.exits(room.name)
        self.neighbours = {way: Room(room.level, name) for way, name in exits.items()}
        self.show_sheet(room)

    def commit(
        self,
        label: str,
        figures: Figures,
        selection: Selection = frozenset(),
        gesture: object = None,
    ) -> None:
        before = self.room
        super().commit(label, figures, selection, gesture)
        if others := self.room.changed_with(before):
            names = ", ".join(written(place.name) for place in others)
            self.desk.said.emit(f"That also changed the rooms that share it: {names}")

    def fit(self) -> None:
        self.frame(Box(-EDGE_X - MARGIN, EDGE_X + MARGIN, -EDGE_Y - MARGIN, EDGE_Y + MARGIN))

    def extent(self, figure: Figure) -> Box:
        if figure.layer == "walls":
            return super().extent(figure)
        return _shifted(likeness(figure, self.art).box, figure.points[0])

    def magnets(self) -> list[Point]:
        doors = [on_edge(way, along) for way in self.neighbours for along in self._openings(way)]
        return super().magnets() + doors

    def settled(self, figure: Figure) -> Figure:
        """The start and the miner stand on a floor that is near."""
        if figure.layer not in ("start", "miner"):
            return figure
        look = self._look(figure)
        point = self.room.settled(figure.points[0], look.half_width, look.half_height)
        return figure._replace(points=(point,))

    def _look(self, figure: Figure) -> Sprite:
        """The sprite of a thing, or of the start."""
        return self.art.looks[figure.kind.rule] if figure.kind else self.art.sprites.standing

    def paint_ground(self, brush: Brush) -> None:
        shaded = self.shaded and self.hollow
        brush.shade(self.room.bounds, ROCK if shaded else theme.OPEN)
        for box in self.hollow if shaded else ():
            brush.shade(box, theme.OPEN)

    def paint_scenery(self, brush: Brush) -> None:
        for way in Way:
            self._paint_edge(brush, way)
        if self.colliding:
            brush.ink(theme.tint(theme.BAD, 0.75), 5)
            brush.segments(self.room.collisions())
        if self.room.name in (rooms := self.room.level.rooms):
            here = rooms.index(self.room.name)
            brush.ink(theme.ACCENT, 1.5)
            brush.segments((a[1:], b[1:]) for a, b in pairwise(self.route) if a[0] == b[0] == here)
            brush.dots([end[1:] for end in self.route[-1:] if end[0] == here], theme.ACCENT, 9)

    def paint_figure(self, brush: Brush, figure: Figure) -> None:
        colour = theme.colour_of(figure)
        if figure.layer in LINES:
            super().paint_figure(brush, figure)
        elif figure.layer == "walls":
            brush.shade(self.extent(figure), theme.tint(colour, 0.22))
            brush.ink(colour, 1.5)
            brush.polyline([*figure.points, *figure.points[::2]])
            brush.polyline(figure.points[1::2] if figure.magma else ())
        else:
            strokes, _, travel = likeness(figure, self.art)
            if any(travel):
                brush.ink(theme.tint(colour, 0.5), 1, dashed=True)
                left, right, bottom, top = travel
                brush.polyline([(left, bottom), (right, top)], figure.points[0])
            brush.ink(colour, 1.5)
            brush.strokes(strokes, figure.points[0])
            if self.colliding:
                look = self._look(figure)
                wide, high = look.half_width, look.half_height
                brush.ink(theme.BAD)
                brush.outline(_shifted(Box(-wide, wide, -high, high), figure.points[0]))

    def paint_front(self, brush: Brush) -> None:
        super().paint_front(brush)
        if not any(f.layer == "cave" for f in self.figures) and not isinstance(self.tool, Line):
            text = "This room has no cave yet.\nTake the Cave tool (C) and click along its walls."
            brush.caption(text, (0, 50), theme.QUIET)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        x, y = self.point(event.position())
        for way, room in self.neighbours.items():
            across, up = offset(way)
            inside = max(abs(x - across) - EDGE_X, abs(y - up) - EDGE_Y) < -self.reach
            if inside and isinstance(self.tool, Select):
                self.entered.emit(room.name)
                return
        super().mouseDoubleClickEvent(event)

    def _openings(self, way: Way) -> list[float]:
        return self.neighbours[way].openings(opposite(way))

    def _paint_edge(self, brush: Brush, way: Way) -> None:
        half = EDGE_Y if way < Way.DOWN else EDGE_X
        brush.ink(theme.BORDER if way in self.neighbours else "#566074", 1, way in self.neighbours)
        brush.polyline([on_edge(way, -half), on_edge(way, half)])
        if not (room := self.neighbours.get(way)):
            return
        brush.ink(theme.tint(theme.BY_LAYER["cave"], 0.3), 1.5)
        for figure in room.figures:
            if figure.layer == "cave":
                brush.polyline(figure.points, offset(way))
        doors = [on_edge(way, along) for along in self._openings(way)]
        brush.ink(theme.tint(theme.GOOD, 0.6), 3)
        brush.segments(zip(doors[::2], doors[1::2], strict=False))
        brush.dots(doors, theme.GOOD, 9)
        name, (across, down) = room.level.title(room.name), STEPS[way]
        clear = brush.fontMetrics().horizontalAdvance(name) / 2 + 10
        brush.caption(name, on_edge(way, 0), theme.QUIET, (across * clear, -down * 16))


def _shifted(box: Box, by: Point) -> Box:
    return Box(box.left + by[0], box.right + by[0], box.bottom + by[1], box.top + by[1])
