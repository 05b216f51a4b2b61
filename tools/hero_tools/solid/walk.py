"""Walking through a Doom map, with the player's own measures."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hero_py import Control
from hero_tools.solid import doom
from hero_tools.solid.renderer import Camera, render
from hero_tools.solid.tour import BUTTONS, TURN, Key, Lever, arrow
from hero_tools.solid.wad import LEAF, Map, Sector

RADIUS = 15.9
"""Just under 16, so that he fits a gap of 32."""
HEIGHT = 56
EYE = 41
STAIR = 24
SPEED = 6.0
GRAVITY = 0.5
CLIMB = 4
PUSHES = 4
LOOKS = 0, 135, 180, 225
KEYS = ("Arrows", "walk and turn"), ("{a}", "fly up"), ("{s}", "run"), ("{d} {f}", "sidestep")


class Walk:
    """A `Tour` of a map. Doors stand open, and a backpack takes the place of lifts."""

    def __init__(self, shut: Map) -> None:
        self.map = doom.with_doors_open(shut)
        self.title = self.where = shut.name
        self.scene = doom.build(self.map)
        self.keys: Sequence[Key] = KEYS
        self._turn = Lever(Control.RIGHT, Control.LEFT)
        self._stride = Lever(Control.DOWN, Control.UP)
        self._sidestep = Lever(BUTTONS[2], BUTTONS[3])

        lines = [line for line in shut.lines if line.start != line.end]
        self._starts = np.array([complex(*line.start) for line in lines], complex)
        self._spans = np.array([complex(*line.end) for line in lines], complex) - self._starts
        beside = [[self.map.sectors[index] for index in line.sectors] for line in lines]
        self._floors = np.array([max(each.floor for each in both) for both in beside], float)
        self._ceilings = np.array([min(each.ceiling for each in both) for both in beside], float)
        self._solid = np.array([line.blocking or len(line.sectors) < 2 for line in lines], bool)

        x, y, degrees = shut.start
        self._place = complex(x, y)
        self._feet: float = self.sector(x, y).floor
        self._fall = 0.0
        # A start that faces a bare wall would be a blank screen, so he looks round.
        looks = [Camera(x, y, self._feet + EYE, math.radians(degrees + n)) for n in LOOKS]
        self.camera = next((look for look in looks if len(render(self.scene, look))), looks[0])

    def sector(self, x: float, y: float) -> Sector:
        """The sector that holds a place."""
        splits = self.map.splits
        index = len(splits) - 1 if splits else LEAF
        while not index & LEAF:
            from_x, from_y, dx, dy, right, left = splits[index]
            index = right if (x - from_x) * dy >= (y - from_y) * dx else left
        seg = self.map.subsectors[index ^ LEAF][0]
        return self.map.sectors[self.map.lines[seg.line].sectors[seg.side]]

    def plan(self) -> list[tuple[complex, complex]]:
        """Just the way that he faces, with north at the top."""
        return arrow(0, cmath.rect(1, self.camera.heading))

    def step(self, controls: int) -> None:
        heading = self.camera.heading + TURN * self._turn.pull(controls)
        pace = complex(self._stride.pull(controls), -self._sidestep.pull(controls)) * SPEED
        for _ in range(2 if controls & BUTTONS[1] else 1):
            self._go(pace * complex(math.cos(heading), math.sin(heading)))

        x, y = self._place.real, self._place.imag
        here = self.sector(x, y)
        touched = abs(self._offsets(self._place)) < RADIUS - 0.1
        floor = self._floors[touched & ~self._solid].max(initial=here.floor)
        ceiling = self._ceilings[touched & ~self._solid].min(initial=here.ceiling)
        self._fall = -CLIMB if controls & BUTTONS[0] else self._fall + GRAVITY
        self._feet = float(max(min(self._feet - self._fall, ceiling - HEIGHT), floor))
        if self._feet == floor:
            self._fall = 0
        # The eye follows him up a stair by degrees, but never sinks into it.
        eye = min(max(self.camera.z + CLIMB, self._feet + 1), self._feet + EYE)
        self.camera = Camera(x, y, eye, heading)

    def _offsets(self, place: complex) -> NDArray[np.complex128]:
        """The way to a place from the nearest point of each line."""
        shares = ((place - self._starts) / self._spans).real.clip(0, 1)
        return np.asarray(place - self._starts - shares * self._spans)

    def _go(self, step: complex) -> None:
        """Take a step, and slide along whatever is in the way."""
        blocking = self._solid | (self._floors > self._feet + STAIR)
        blocking |= self._ceilings < np.maximum(self._floors, self._feet) + HEIGHT
        if not step or not blocking.any():
            self._place += step
            return
        # A map may start him closer to a wall than he could walk.
        room = min(abs(self._offsets(self._place)[blocking]).min(), RADIUS)
        place = self._place + step * min(room / 2 / abs(step), 1) if room else self._place + step
        for _ in range(PUSHES):
            offsets = self._offsets(place)[blocking]
            nearest = complex(offsets[abs(offsets).argmin()])
            if abs(nearest) > room - 1e-9:
                self._place = place
                return
            place += nearest * (room / abs(nearest) - 1)
