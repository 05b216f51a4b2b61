"""The map of a level, on which rooms are chosen, added, joined and parted."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hero_py.rules.atlas import EDGE_X, EDGE_Y, Way
from hero_tools.caves.layout import STEPS
from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.model.figures import Point, box_of
from hero_tools.editor.model.jobs import Route
from hero_tools.editor.model.room import Room

PITCH = 2 * EDGE_X + 36, 2 * EDGE_Y + 36
BUTTON_RADIUS = 7
"""The radius in pixels of the buttons on a room's edges."""
LARGEST_ZOOM = 0.42


class ExitButton(NamedTuple):
    """A button on one edge of the present room."""

    at: Point
    sign: str
    tip: str
    press: Callable[[], object]


class LevelMap(QWidget):
    """Each edge of the present room has a button: add a room there, join it, or part from it."""

    chosen = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.rooms: dict[Point, Room] = {}
        """By the place of their centres."""
        self.current = ""
        self.exit_buttons: dict[Way, ExitButton] = {}
        self.route: Route = ()
        self.faulty: set[str] = set()
        self.setMinimumSize(200, 180)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_room(self, room: Room) -> None:
        level, self.current = room.level, room.name
        centres = {name: (x * PITCH[0], -y * PITCH[1]) for name, (x, y) in level.cells().items()}
        self.rooms = {centre: Room(level, name) for name, centre in centres.items()}
        self.exit_buttons = {}
        for way in Way if room.name in centres else ():
            (x, y), (across, down) = centres[room.name], STEPS[way]
            at = x + across * PITCH[0] / 2, y - down * PITCH[1] / 2
            if to := level.exits(room.name).get(way):
                part = partial(level.join, room.name, way, None)
                self.exit_buttons[way] = ExitButton(
                    at, "joined", f"Close the way to {level.title(to)}", part
                )
            elif to := level.beside(room.name, way):
                join = partial(level.join, room.name, way, to)
                self.exit_buttons[way] = ExitButton(at, "apart", f"Join to {level.title(to)}", join)
            else:
                self.exit_buttons[way] = ExitButton(
                    at, "add", "Add a room here", partial(self._add, room, way)
                )
        self.update()

    def pixel(self, point: Point) -> QPointF:
        """Where a point of the map shows."""
        origin, zoom = self._view()
        return origin + QPointF(point[0], -point[1]) * zoom

    def paintEvent(self, event: QPaintEvent) -> None:
        with (painter := Painter(self, *self._view())):
            painter.ink(theme.BORDER)
            painter.setBrush(QColor(theme.WELL))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            for (x, y), room in self.rooms.items():
                painter.ink(theme.tint(theme.GOOD, 0.6), 3)
                for across, down in map(STEPS.__getitem__, room.level.exits(room.name)):
                    painter.polyline(
                        [(0, 0), (across * PITCH[0] / 2, -down * PITCH[1] / 2)], (x, y)
                    )
            for index, (centre, room) in enumerate(self.rooms.items()):
                self._paint_room(painter, centre, room)
                painter.ink(theme.ACCENT)
                steps = pairwise(self.route)
                painter.segments(
                    ((a[1:], b[1:]) for a, b in steps if a[0] == b[0] == index), centre
                )
            for exit_button in self.exit_buttons.values():
                self._paint_button(painter, exit_button)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        exit_button, room = self._under(event.position())
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if exit_button else Qt.CursorShape.ArrowCursor
        )
        self.context.pointed.emit(
            exit_button.tip if exit_button else room.level.title(room.name) if room else ""
        )
        self.setToolTip(exit_button.tip if exit_button else "")

    def leaveEvent(self, event: QEvent) -> None:
        self.context.pointed.emit("")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        exit_button, room = self._under(event.position())
        with self.context.attempt():
            if exit_button:
                exit_button.press()
            elif room:
                self.chosen.emit(room.name)
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The map may have moved under the first click, so the second must do nothing."""

    def _add(self, room: Room, way: Way) -> None:
        self.chosen.emit(room.level.add_room(room.name, way))

    def _view(self) -> tuple[QPointF, float]:
        left, right, bottom, top = box_of(self.rooms or [(0, 0)])
        wide, high = self.width() - 3 * BUTTON_RADIUS, self.height() - 3 * BUTTON_RADIUS
        zoom = min(wide / (right - left + PITCH[0]), high / (top - bottom + PITCH[1]), LARGEST_ZOOM)
        centre = QPointF(
            self.width() - (left + right) * zoom, self.height() + (bottom + top) * zoom
        )
        return centre / 2, zoom

    def _under(self, pixel: QPointF) -> tuple[ExitButton | None, Room | None]:
        zoom = self._view()[1]
        exit_buttons = (
            exit_button
            for exit_button in self.exit_buttons.values()
            if (self.pixel(exit_button.at) - pixel).manhattanLength() <= 1.5 * BUTTON_RADIUS
        )
        offsets = ((self.pixel(centre) - pixel, room) for centre, room in self.rooms.items())
        rooms = (r for by, r in offsets if max(abs(by.x()) / EDGE_X, abs(by.y()) / EDGE_Y) <= zoom)
        return next(exit_buttons, None), next(rooms, None)

    def _paint_room(self, painter: Painter, centre: Point, room: Room) -> None:
        x, y = centre
        area, current = (x - EDGE_X, x + EDGE_X, y - EDGE_Y, y + EDGE_Y), room.name == self.current
        painter.shade(area, "#10232c" if current else theme.OPEN)
        border = theme.BAD if room.name in self.faulty else theme.BORDER
        painter.ink(theme.ACCENT if current else border, 1 + current / 2)
        painter.drawRect(painter.area(area))
        for figure in room.figures:
            painter.ink(theme.colour_of(figure))
            if len(figure.points) > 1:
                painter.polyline(figure.points, centre)
            else:
                at = x + figure.points[0][0], y + figure.points[0][1]
                painter.dots([at], theme.colour_of(figure), 3)

    def _paint_button(self, painter: Painter, exit_button: ExitButton) -> None:
        colour = {"add": theme.ACCENT, "joined": theme.GOOD, "apart": theme.QUIET}[exit_button.sign]
        painter.ink(colour, 1.3)
        painter.setBrush(QColor(theme.WINDOW))
        radius = BUTTON_RADIUS if exit_button.sign == "add" else BUTTON_RADIUS - 2
        painter.drawEllipse(painter.at(*exit_button.at), radius, radius)
        arm = 3.5 / painter.zoom
        if exit_button.sign == "add":
            painter.segments([((-arm, 0), (arm, 0)), ((0, -arm), (0, arm))], exit_button.at)
        elif exit_button.sign == "joined":
            painter.setBrush(QColor(colour))
            painter.drawEllipse(painter.at(*exit_button.at), 2, 2)
