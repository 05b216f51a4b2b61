"""The canvas of a room: its figures, its rock, and the rooms beyond its edges."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent

from hero_py.content.caves.art import Box
from hero_py.content.editing.tree import written
from hero_py.kit.pen import Sprite
from hero_py.rules.atlas import EDGE_X, EDGE_Y, Way
from hero_tools.caves import space
from hero_tools.caves.doors import opposite
from hero_tools.caves.layout import STEPS
from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.drawing.tools import PolylineTool, SelectTool
from hero_tools.editor.model.appearance import appearance, art_of
from hero_tools.editor.model.figures import LINES, Figure, Figures, Point, Selection
from hero_tools.editor.model.jobs import Route
from hero_tools.editor.model.room import Room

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

    def __init__(self, context: Context, room: Room) -> None:
        super().__init__(context, room)
        self.room = room
        self.art = art_of(context.workspace)
        self.neighbours: dict[Way, Room] = {}
        self.hollow: Sequence[space.Box] = ()
        self.route: Route = ()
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
            names = ", ".join(written(location.name) for location in others)
            self.context.said.emit(f"That also changed the rooms that share it: {names}")

    def fit(self) -> None:
        self.frame(Box(-EDGE_X - MARGIN, EDGE_X + MARGIN, -EDGE_Y - MARGIN, EDGE_Y + MARGIN))

    def extent(self, figure: Figure) -> Box:
        if figure.layer == "walls":
            return super().extent(figure)
        return _shifted(appearance(figure, self.art).box, figure.points[0])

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

    def paint_ground(self, painter: Painter) -> None:
        shaded = self.shaded and self.hollow
        painter.shade(self.room.bounds, ROCK if shaded else theme.OPEN)
        for box in self.hollow if shaded else ():
            painter.shade(box, theme.OPEN)

    def paint_scenery(self, painter: Painter) -> None:
        for way in Way:
            self._paint_edge(painter, way)
        if self.colliding:
            painter.ink(theme.tint(theme.BAD, 0.75), 5)
            painter.segments(self.room.collisions())
        if self.room.name in (rooms := self.room.level.rooms):
            here = rooms.index(self.room.name)
            painter.ink(theme.ACCENT, 1.5)
            painter.segments(
                (a[1:], b[1:]) for a, b in pairwise(self.route) if a[0] == b[0] == here
            )
            painter.dots([end[1:] for end in self.route[-1:] if end[0] == here], theme.ACCENT, 9)

    def paint_figure(self, painter: Painter, figure: Figure) -> None:
        colour = theme.colour_of(figure)
        if figure.layer in LINES:
            super().paint_figure(painter, figure)
        elif figure.layer == "walls":
            painter.shade(self.extent(figure), theme.tint(colour, 0.22))
            painter.ink(colour, 1.5)
            painter.polyline([*figure.points, *figure.points[::2]])
            painter.polyline(figure.points[1::2] if figure.magma else ())
        else:
            strokes, _, travel = appearance(figure, self.art)
            if any(travel):
                painter.ink(theme.tint(colour, 0.5), 1, dashed=True)
                left, right, bottom, top = travel
                painter.polyline([(left, bottom), (right, top)], figure.points[0])
            painter.ink(colour, 1.5)
            painter.strokes(strokes, figure.points[0])
            if self.colliding:
                look = self._look(figure)
                wide, high = look.half_width, look.half_height
                painter.ink(theme.BAD)
                painter.outline(_shifted(Box(-wide, wide, -high, high), figure.points[0]))

    def paint_front(self, painter: Painter) -> None:
        super().paint_front(painter)
        if not any(f.layer == "cave" for f in self.figures) and not isinstance(
            self.tool, PolylineTool
        ):
            text = "This room has no cave yet.\nTake the Cave tool (C) and click along its walls."
            painter.caption(text, (0, 50), theme.QUIET)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        x, y = self.point(event.position())
        for way, room in self.neighbours.items():
            across, up = offset(way)
            inside = max(abs(x - across) - EDGE_X, abs(y - up) - EDGE_Y) < -self.reach
            if inside and isinstance(self.tool, SelectTool):
                self.entered.emit(room.name)
                return
        super().mouseDoubleClickEvent(event)

    def _openings(self, way: Way) -> list[float]:
        return self.neighbours[way].openings(opposite(way))

    def _paint_edge(self, painter: Painter, way: Way) -> None:
        half = EDGE_Y if way < Way.DOWN else EDGE_X
        painter.ink(
            theme.BORDER if way in self.neighbours else "#566074", 1, way in self.neighbours
        )
        painter.polyline([on_edge(way, -half), on_edge(way, half)])
        if not (room := self.neighbours.get(way)):
            return
        painter.ink(theme.tint(theme.BY_LAYER["cave"], 0.3), 1.5)
        for figure in room.figures:
            if figure.layer == "cave":
                painter.polyline(figure.points, offset(way))
        doors = [on_edge(way, along) for along in self._openings(way)]
        painter.ink(theme.tint(theme.GOOD, 0.6), 3)
        painter.segments(zip(doors[::2], doors[1::2], strict=False))
        painter.dots(doors, theme.GOOD, 9)
        name, (across, down) = room.level.title(room.name), STEPS[way]
        clear = painter.fontMetrics().horizontalAdvance(name) / 2 + 10
        painter.caption(name, on_edge(way, 0), theme.QUIET, (across * clear, -down * 16))


def _shifted(box: Box, by: Point) -> Box:
    return Box(box.left + by[0], box.right + by[0], box.bottom + by[1], box.top + by[1])
