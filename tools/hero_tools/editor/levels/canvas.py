"""The canvas of a room: its figures, its rock, and the rooms beyond its edges."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QMouseEvent

from hero_py.content.editing.tree import written
from hero_py.content.sprites import Box
from hero_py.picture import Stroke
from hero_py.rules.atlas import EDGE_X, EDGE_Y, Way
from hero_tools.caves import space
from hero_tools.caves.doors import opposite
from hero_tools.caves.layout import STEPS
from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.handles import Handle
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.drawing.tools import Pointer, PolylineTool, SelectTool
from hero_tools.editor.levels.painting import paint_figure, paint_run
from hero_tools.editor.model.appearance import appearance, sprite_of, stage_of
from hero_tools.editor.model.figures import Figure, Figures, Point, Selection
from hero_tools.editor.model.fitting import has_cave
from hero_tools.editor.model.jobs import Patrols, Route
from hero_tools.editor.model.room import Room
from hero_tools.editor.model.travel import movable_ends, speed, travel, with_end, with_speed
from hero_tools.editor.model.workspace import Location

MARGIN = 20
"""How much of its neighbours shows round a room, in units."""
DROPS = {"start": 14, "miner": 2 * EDGE_Y}
"""From how far above a floor each comes to stand on it."""
SPEED_STEP = 8
"""How much further from a flier its handle stands for each unit of its speed."""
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
        self.stage = stage_of(context.workspace)
        self.neighbours: dict[Way, Room] = {}
        self.hollow: Sequence[space.Box] = ()
        self.route: Route = ()
        self.deaths: Route = ()
        self.patrols: Patrols = {}
        self.picture: Sequence[Stroke] = ()
        """A frame of a replay, which shows over the room."""
        self.sharers: list[Location] = []
        self.colliding = False
        self.shaded = True
        self.snap = 4
        self.fit()

    def show_room(self, room: Room) -> None:
        self.room, self.stage = room, stage_of(room.workspace)
        self.sharers = room.sharers()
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
        return _shifted(appearance(figure, self.stage).box, figure.points[0])

    def magnets(self) -> list[Point]:
        doors = [on_edge(way, along) for way in self.neighbours for along in self._openings(way)]
        return super().magnets() + doors

    def settled(self, figure: Figure) -> Figure:
        """The miner drops to the floor, and the start does if that is near."""
        if not (drop := DROPS.get(figure.layer)) or not (look := sprite_of(figure, self.stage)):
            return figure
        point = self.room.settled(figure.points[0], look.half_width, look.half_height, drop)
        return figure._replace(points=(point,))

    def handles(self) -> list[Handle]:
        """Each end of a thing's travel has one. At the thing itself, it stands clear of that."""
        found = super().handles()
        for index, figure in enumerate(self.figures):
            for side in movable_ends(figure):
                at, end = list(figure.points[0]), travel(figure)[side]
                clear = appearance(figure, self.stage).box[side] + (side % 2 - 0.5) * 2 * self.reach
                at[side // 2] += end or clear
                drag = partial(self._drag_end, index, side)
                found.append(Handle((at[0], at[1]), "Set travel", drag, frozenset([(index, 0)])))
            if speed(figure) is not None:
                drag = partial(self._drag_speed, index)
                found.append(
                    Handle(self._ahead(figure), "Set speed", drag, frozenset([(index, 0)]))
                )
        return found

    def _ahead(self, flier: Figure) -> Point:
        """The place of a flier's handle: on the side that it sets off to, and further if faster."""
        (x, y), vx = flier.points[0], speed(flier) or 0
        clear = appearance(flier, self.stage).box.right + self.reach
        return x + vx * SPEED_STEP + (-clear if vx < 0 else clear), y

    def _drag_speed(self, index: int, start: Pointer, now: Pointer) -> Figures:
        flier = (figures := self.room.figures)[index]
        away = now.at[0] - flier.points[0][0]
        clear = appearance(flier, self.stage).box.right + self.reach
        flier = with_speed(flier, math.copysign(max(abs(away) - clear, 0), away) / SPEED_STEP)
        self.context.pointed.emit(f"vx {speed(flier)}")
        return (*figures[:index], flier, *figures[index + 1 :])

    def _drag_end(self, index: int, side: int, start: Pointer, now: Pointer) -> Figures:
        figures, axis = self.room.figures, side // 2
        end = figures[index].points[0][axis] + travel(figures[index])[side]
        to = end + now.at[axis] - start.at[axis]
        to = self.snapped(now._replace(at=(to, 0) if axis == 0 else (0, to)), False)[axis]
        return (*figures[:index], with_end(figures[index], side, to), *figures[index + 1 :])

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
            paint_run(painter, rooms.index(self.room.name), self.route, self.deaths)
        if self.sharers:
            painter.setPen(QColor(theme.WARNING))
            painter.drawText(8, 18, f"{len(self.sharers) + 1} rooms share this cave")

    def paint_figure(self, painter: Painter, figure: Figure) -> None:
        if figure.kind:
            left, right, bottom, top = _shifted(travel(figure), figure.points[0])
            painter.ink(theme.tint(theme.colour_of(figure), 0.6), 1, dashed=True)
            patrol = self.patrols.get(figure.points[0], ()) if figure in self.room.figures else ()
            flies = len(patrol) > 1 and not movable_ends(figure)
            painter.drawPolyline(
                [painter.at(*p) for p in (patrol if flies else [(left, bottom), (right, top)])]
            )
        if speed(figure):
            painter.ink(theme.colour_of(figure))
            painter.polyline([figure.points[0], self._ahead(figure)])
        paint_figure(painter, figure, self.stage)
        if self.colliding and (look := sprite_of(figure, self.stage)):
            wide, high = look.half_width, look.half_height
            painter.ink(theme.BAD)
            painter.outline(_shifted(Box(-wide, wide, -high, high), figure.points[0]))

    def paint_front(self, painter: Painter) -> None:
        painter.setOpacity(0.2 if self.picture else 1)
        super().paint_front(painter)
        painter.setOpacity(1)
        painter.ink(theme.PHOSPHOR, 1.5)
        painter.strokes(self.picture)
        if fault := self.room.level.fault:
            text = f"This level's file cannot be read, so there is nothing to draw on.\n\n{fault}"
            painter.caption(f"{text}\n\nCtrl+U opens it as text.", (0, 0), theme.WARNING)
        elif not has_cave(self.room) and not isinstance(self.tool, PolylineTool):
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
