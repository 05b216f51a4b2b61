"""Flying through a level, where its player can go, and out of its open front to see it whole."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from hero_py import Control
from hero_py.content.caves import CaveProject
from hero_py.rules.atlas import EDGE_X, EDGE_Y
from hero_tools.caves.layout import unfold
from hero_tools.solid.caves import DEPTH, PITCH, Caves
from hero_tools.solid.renderer import Camera
from hero_tools.solid.tour import BUTTONS, TURN, Key, Lever, arrow

SPEED = 2.0
CLEARANCE = 5
"""How near the eye may come to the back of the cave, or to its front where there is rock."""
STANDOFF = 185
"""How far in front of the first room the flight begins."""
FARTHEST = 4000
STEEPEST = math.radians(85)
SLIDES = 0, 1, -1, 2, -2, 4, -4
"""A step that is blocked is tried again this far to one side, which follows a slope."""
KEYS = ("Arrows", "fly and turn"), ("{a} {s}", "rise, sink"), ("{d} {f}", "look down, up")


class Flight:
    """A `Tour` of a level. Breakable walls and hazards do not stop it."""

    def __init__(self, project: CaveProject, number: int) -> None:
        self._caves = Caves(project, number)
        level = self._caves.level
        self.title = self._caves.file.name
        self.keys: Sequence[Key] = KEYS
        self._turn = Lever(Control.RIGHT, Control.LEFT)
        self._thrust = Lever(Control.DOWN, Control.UP)
        self._lift = Lever(BUTTONS[1], BUTTONS[0])
        self._tilt = Lever(BUTTONS[2], BUTTONS[3])
        x, y, z = level.start_x * 0.7, -STANDOFF, level.start_y
        self._place = Camera(x, y, z, math.atan2(-y, -x), math.atan2(-z, math.hypot(x, y)))
        """The camera, measured from the centre of the room that it is in."""
        self._enter(level.start_room)
        self._follow()

    def step(self, controls: int) -> None:
        heading = self._place.heading + TURN * self._turn.pull(controls)
        pitch = self._place.pitch + TURN / 2 * self._tilt.pull(controls)
        self._place = self._place._replace(
            heading=heading, pitch=min(max(pitch, -STEEPEST), STEEPEST)
        )
        ahead, rise = SPEED * self._thrust.pull(controls), SPEED * self._lift.pull(controls)
        self._go(0, ahead * math.sin(heading), 0)
        if ahead:
            any(self._go(ahead * math.cos(heading), 0, slide) for slide in SLIDES)
        if rise:
            any(self._go(slide, 0, rise) for slide in SLIDES)
        self._follow()

    def plan(self) -> list[tuple[complex, complex]]:
        """The room, as the flat game shows it."""
        cave, _ = self._caves.file.drawing(self._layout[0, 0])
        x, z = self._place.x, self._place.z
        across, _, up = self._place.axes()[2]
        eye = complex(min(max(x, -EDGE_X), EDGE_X), min(max(z, -EDGE_Y), EDGE_Y))
        lines = [(complex(*a), complex(*b)) for path in cave for a, b in pairwise(path)]
        return [*lines, *arrow(eye, complex(across, up))]

    def _follow(self) -> None:
        x, z = self._origin
        self.camera = self._place._replace(x=self._place.x + x, z=self._place.z + z)

    def _enter(self, room: int) -> None:
        self.where = self._caves.file.rooms[room].name
        self._layout = unfold([each.exits for each in self._caves.level.rooms], room)
        self.scene, self._origin = self._caves.scene(self._layout)

    def _go(self, dx: float, dy: float, dz: float) -> bool:
        """Move, if there is room."""
        x, y, z = self._place.x + dx, self._place.y + dy, self._place.z + dz
        if y > DEPTH - CLEARANCE:
            return False
        if y > -DEPTH - CLEARANCE:
            cell = round(x / PITCH[0]), round(-z / PITCH[1])
            x, z = x - cell[0] * PITCH[0], z + cell[1] * PITCH[1]
            room = self._layout.get(cell)
            if room is None or not self._caves.space.holds(room, round(x), round(z)):
                return False
            if cell != (0, 0):
                self._enter(room)
        elif math.hypot(x, y, z) > FARTHEST:
            return False
        self._place = self._place._replace(x=x, y=y, z=z)
        return True
