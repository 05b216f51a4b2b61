"""The map of a level, on which rooms are chosen, added, joined and parted."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent

from hero_py.content.sprites import Box
from hero_py.rules.atlas import EDGE_X, EDGE_Y, Way
from hero_tools.caves.doors import opposite
from hero_tools.caves.layout import STEPS
from hero_tools.editor import dialogs, theme
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.drawing.view import View
from hero_tools.editor.levels.painting import paint_figure, paint_run
from hero_tools.editor.model.appearance import stage_of
from hero_tools.editor.model.figures import Point, box_of
from hero_tools.editor.model.fitting import is_sealed, open_way
from hero_tools.editor.model.jobs import Route
from hero_tools.editor.model.room import Room

PITCH = 2 * EDGE_X + 36, 2 * EDGE_Y + 36
BUTTON_RADIUS = 7
CLOSE_ZOOM = 0.45
"""From this many pixels to a unit, rooms show with their names and their things."""


class ExitButton(NamedTuple):
    """A button on one edge of the present room."""

    at: Point
    sign: str
    tip: str
    press: Callable[[], object]


class LevelMap(View):
    """Each edge of the present room has a button: add a room there, join it, or part from it."""

    chosen = Signal(str)
    opened = Signal()
    menu_wanted = Signal(object)

    def __init__(self, context: Context, always_named: bool = False) -> None:
        super().__init__()
        self.context, self.gridded, self.always_named = context, False, always_named
        self.rooms: dict[Point, Room] = {}
        """By their centres."""
        self.current, self.stage = "", stage_of(context.workspace)
        self.exit_buttons: dict[Way, ExitButton] = {}
        self.route: Route = ()
        self.deaths: Route = ()
        self.faulty: set[str] = set()
        self._grip: QPointF | None = None
        self._pressed_button = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def show_room(self, room: Room) -> None:
        level, self.current, before = room.level, room.name, set(self.rooms)
        centres = {name: (x * PITCH[0], -y * PITCH[1]) for name, (x, y) in level.cells().items()}
        self.rooms = {centre: Room(level, name) for name, centre in centres.items()}
        self.exit_buttons, self.stage = {}, stage_of(room.workspace)
        for way in Way if room.name in centres else ():
            (x, y), (across, down) = centres[room.name], STEPS[way]
            at = x + across * PITCH[0] / 2, y - down * PITCH[1] / 2
            if to := level.exits(room.name).get(way):
                part = partial(level.join, room.name, way, None)
                made = ExitButton(at, "joined", f"Close the way to {level.title(to)}", part)
            else:
                to = level.beside(room.name, way)
                tip = f"Join to {level.title(to)}" if to else "Add a room here"
                made = ExitButton(
                    at, "apart" if to else "add", tip, partial(self._join, room, way, to)
                )
            self.exit_buttons[way] = made
        if set(self.rooms) != before:
            self.fit()
        self.redraw()

    def fit(self) -> None:
        left, right, bottom, top = box_of(self.rooms or [(0, 0)])
        wide, high = (0.55 * pitch + (right - left + top - bottom) / 30 for pitch in PITCH)
        self.frame(Box(left - wide, right + wide, bottom - high, top + high))

    def paint_scenery(self, painter: Painter) -> None:
        painter.ink(theme.tint(theme.GOOD, 0.6), 3)
        for centre, room in self.rooms.items():
            for across, down in map(STEPS.__getitem__, room.level.exits(room.name)):
                painter.polyline([(0, 0), (across * PITCH[0] / 2, -down * PITCH[1] / 2)], centre)
        for index, (centre, room) in enumerate(self.rooms.items()):
            with painter.shifted(centre):
                self._paint_room(painter, room)
                paint_run(painter, index, self.route, self.deaths)
        for exit_button in self.exit_buttons.values():
            self._paint_button(painter, exit_button)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.pan(event.position() - self._grip)
            self._grip = event.position()
        under, room = self._under(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if under else Qt.CursorShape.ArrowCursor)
        self.context.pointed.emit(
            under.tip if under else room.level.title(room.name) if room else ""
        )
        self.setToolTip(under.tip if under else "")

    def leaveEvent(self, event: QEvent) -> None:
        self.context.pointed.emit("")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.context.settling.emit()
        under, room = self._under(event.position())
        self._pressed_button = bool(under)
        if event.button() == Qt.MouseButton.MiddleButton:
            self._grip = event.position()
        elif under and event.button() == Qt.MouseButton.LeftButton:
            with self.context.attempt():
                under.press()
        elif room:
            self.chosen.emit(room.name)
        if event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The map may have moved under a button, so a second click there must do nothing."""
        if not self._pressed_button:
            self.opened.emit()

    def _join(self, room: Room, way: Way, to: str | None) -> None:
        """Join a room to its neighbour or to a new one, and offer to dig through any rock."""
        sides = [(room, way), *([(Room(room.level, to), opposite(way))] if to else [])]
        sealed = [each for each, out in sides if is_sealed(each, out)]
        answer = ""
        if sealed:
            detail = "The editor can dig a straight passage, which you can then reshape."
            if any(each.outline_file for each in sealed):
                detail += " A room that shares its cave gets its own copy first."
            text = "The cave does not open on that side."
            answer = dialogs.ask(self, text, detail, "Open the way", "Leave the rock", "Cancel")
        if answer == "Cancel":
            return
        with room.workspace.combining("Join rooms" if to else "Add room", room.location):
            if to:
                room.level.join(room.name, way, to)
            name = room.name if to else room.level.add_room(room.name, way)
            if answer == "Open the way":
                with self.context.attempt():
                    open_way(room.reread(), way)
        self.chosen.emit(name)

    def _under(self, pixel: QPointF) -> tuple[ExitButton | None, Room | None]:
        x, y = self.point(pixel)
        reach = 1.3 * BUTTON_RADIUS / self.zoom
        buttons = (b for b in self.exit_buttons.values() if math.dist(b.at, (x, y)) <= reach)
        rooms = (
            room
            for (at_x, at_y), room in self.rooms.items()
            if abs(x - at_x) <= EDGE_X and abs(y - at_y) <= EDGE_Y
        )
        return next(buttons, None), next(rooms, None)

    def _paint_room(self, painter: Painter, room: Room) -> None:
        current, close = room.name == self.current, self.zoom >= CLOSE_ZOOM
        painter.shade(room.bounds, "#10232c" if current else theme.OPEN)
        border = theme.ACCENT if current else theme.BORDER
        painter.ink(theme.BAD if room.name in self.faulty else border, 1 + current / 2)
        painter.outline(room.bounds)
        for figure in room.figures:
            if close or len(figure.points) > 1:
                paint_figure(painter, figure, self.stage, 1.1 if close else 0.75)
            else:
                painter.dots(figure.points, theme.colour_of(figure), 3)
        if close or self.always_named:
            metrics, width = painter.fontMetrics(), round(PITCH[0] * self.zoom)
            name = metrics.elidedText(
                room.level.title(room.name), Qt.TextElideMode.ElideMiddle, width
            )
            # Small rooms have no space between them, so there the name lies within.
            down = -4 if close else metrics.ascent()
            painter.setPen(QColor(theme.TEXT if current or not close else theme.QUIET))
            painter.drawText(painter.at(-EDGE_X, EDGE_Y) + QPointF(0, down), name)

    def _paint_button(self, painter: Painter, exit_button: ExitButton) -> None:
        at, sign, *_ = exit_button
        colour = {"add": theme.ACCENT, "joined": theme.GOOD, "apart": theme.QUIET}[sign]
        painter.ink(colour, 1.3)
        painter.setBrush(QColor(theme.WINDOW))
        radius = BUTTON_RADIUS if sign == "add" else BUTTON_RADIUS - 2
        painter.drawEllipse(painter.at(*at), radius, radius)
        arm = 3.5 / painter.zoom
        if sign == "add":
            painter.segments([((-arm, 0), (arm, 0)), ((0, -arm), (0, arm))], at)
        elif sign == "joined":
            painter.setBrush(QColor(colour))
            painter.drawEllipse(painter.at(*at), 2, 2)
