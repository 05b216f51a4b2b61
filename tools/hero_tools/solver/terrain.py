"""A level as a graph of small cells, with the frames and fuel that each step roughly takes.

It only guides the search, which runs the real rules. So it may leave out all that moves.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from hero_py.content.caves import is_a
from hero_py.kit.widths import ONE
from hero_py.rules.atlas import EDGE_X, EDGE_Y, MOST_WALLS, Content, Room, Wall, Way
from hero_py.rules.tuning import Tuning
from hero_py.ruleset import cave_rules
from hero_tools.caves import space
from hero_tools.caves.boxes import extents
from hero_tools.caves.figures import TAP
from hero_tools.caves.space import Box, Rows

SIDE = 5
"""Of a cell. A line keeps his centre out of 9 units or more, so no two neighbours straddle one."""
COLUMNS, ROWS = 2 * EDGE_X // SIDE + 1, 2 * EDGE_Y // SIDE + 1
STRIDE = COLUMNS + 1
"""A spare column and row keep the cells at one edge from neighbouring those at another."""
CELLS = STRIDE * (ROWS + 1)
AROUND = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1) if across or up]
WALK, RIDE, DOOR = range(len(AROUND), len(AROUND) + 3)
"""The kinds of step, after a flight in each direction of AROUND."""


class Strain(NamedTuple):
    """What a step takes."""

    frames: float
    fuel: float


def hover_duty(tuning: Tuning) -> float:
    """For what share of the time a player holds up in order to keep his height."""
    return min(tuning.gravity / max(tuning.thrust, 1), TAP / (TAP + tuning.hover_frames))


def cell_at(room: int, x: int, y: int) -> int:
    """The cell that holds a place."""
    return room * CELLS + (y + EDGE_Y) // SIDE * STRIDE + (x + EDGE_X) // SIDE


def _cells(room: int, rows: Rows) -> set[int]:
    """The cells that hold any of some places."""
    found = set()
    for row in range(ROWS):
        if bits := reduce(or_, rows[row * SIDE : (row + 1) * SIDE]):
            first = room * CELLS + row * STRIDE
            found |= {first + n for n in range(COLUMNS) if bits >> n * SIDE & (1 << SIDE) - 1}
    return found


def _touching(rows: Rows, box: Box, size: space.Size) -> Rows:
    return [a ^ b for a, b in zip(rows, space.without(rows, [box], size), strict=True)]


class Terrain:
    """The cells of one level under one tuning. Sets of walls have MOST_WALLS bits for each room.

    Unless it is `wary`, lava is harmless and dynamite needs no ground, so it leads up to what
    blocks the way.
    """

    def __init__(self, content: Content, number: int, wary: bool = True) -> None:
        self.content, self.number, self.wary = content, number, wary
        self.level = content.levels[number - 1]
        self.tuning = content.presets[content.first_preset].tuning
        self.size = space.player_size(content.sprites)
        self.cut_frames: int = cave_rules(content)["weapons.CUT_FRAMES"]
        self.open: set[int] = set()
        self.ground: set[int] = set()
        self.decks: set[int] = set()
        """Where a raft may bear him."""
        self.goals: set[int] = set()
        self.walls: dict[int, int] = defaultdict(int)
        """The walls that fill a cell."""
        self.cuts: dict[int, int] = defaultdict(int)
        """The walls that the laser reaches from a cell."""
        self.blasts: dict[int, int] = defaultdict(int)
        """The walls that a stick breaks from a cell."""
        reach = space.open_space(self.level, self.size)
        for index, room in enumerate(self.level.rooms):
            self._survey(index, room, reach.rooms[index])
        self.into = {cell: list(self._steps_into(cell)) for cell in self.open}
        """For each cell, those from which a step leads to it, and the kind of step."""
        self.strains = self._strains()
        self.hover = self.tuning.fuel_drain / ONE * hover_duty(self.tuning)
        """The fuel of a frame in the air."""

    def _survey(self, index: int, room: Room, reach: Rows) -> None:
        boxes = list(extents(self.content, self.number, index))
        pools = [box for it, box in boxes if self.wary and is_a(it, "Lava")]
        safe = space.without(reach, pools, self.size)
        cells = _cells(index, safe)
        self.open |= cells
        footing = space.without(
            reach, (space.wall_box(w) for w in room.walls if not w.magma), self.size
        )
        standing = [0] + [
            row & (~floor | solid & ~wall)
            for row, solid, floor, wall in zip(safe[1:], footing[1:], reach, footing, strict=False)
        ]
        for thing, box in boxes:
            if is_a(thing, "Miner"):
                self.goals |= _cells(index, _touching(safe, box, self.size))
            elif is_a(thing, "Raft"):
                y = box[3] + self.size[1]
                deck = _touching(safe, (box[0], box[1], y, y), (self.size[0], 1))
                self.decks |= _cells(index, deck)
                standing = [a | b for a, b in zip(standing, deck, strict=True)]
        self.ground |= _cells(index, standing)

        radius = self.tuning.blast_radius
        lift = self.size[1] - self.content.sprites.dynamite.half_height
        perches = standing if self.wary else safe
        for bit, wall in enumerate(room.walls, index * MOST_WALLS):
            filled = cells - _cells(index, space.without(safe, [space.wall_box(wall)], self.size))
            near = wall.left, wall.right, wall.bottom + lift, wall.top + lift
            for table, members in (
                (self.walls, filled),
                (self.blasts, _cells(index, _touching(perches, near, (radius, radius))) - filled),
                (self.cuts, () if wall.magma else self._facing(index, wall, filled)),
            ):
                for cell in members:
                    table[cell] |= 1 << bit

    def _facing(self, room: int, wall: Wall, filled: set[int]) -> Iterable[int]:
        """The cells beside a wall, level with it and within the laser's length."""
        low, high = (cell_at(room, 0, y) // STRIDE for y in (wall.bottom, wall.top))
        for first in filled:
            for way in (-1, 1) if low <= first // STRIDE <= high else ():
                for count in range(1, (self.tuning.laser_length - self.size[0]) // SIDE + 1):
                    if (cell := first + way * count) in filled or cell not in self.open:
                        break
                    yield cell

    def _steps_into(self, cell: int) -> Iterable[tuple[int, int]]:
        grounded = cell in self.ground
        for kind, (across, up) in enumerate(AROUND):
            if (source := cell - across - up * STRIDE) in self.open:
                yield source, kind
                if grounded and across and source in self.ground:
                    yield source, RIDE if cell in self.decks else WALK
        room, within = divmod(cell, CELLS)
        row, column = divmod(within, STRIDE)
        for way, at_edge, beyond in (
            (Way.LEFT, column == 0, within + COLUMNS - 1),
            (Way.RIGHT, column == COLUMNS - 1, within - column),
            (Way.DOWN, row == 0, within + (ROWS - 1) * STRIDE),
            (Way.UP, row == ROWS - 1, column),
        ):
            for index, other in enumerate(self.level.rooms) if at_edge else ():
                leads_here = other.exits[way ^ 1] == room
                if leads_here and index * CELLS + beyond in self.open:
                    yield index * CELLS + beyond, DOOR

    def _strains(self) -> list[Strain]:
        """By kind of step. To hold his height he thrusts for `duty` of the time, and to climb
        at full speed for all of it."""
        tuning = self.tuning

        def frames(speed: int) -> float:
            return SIDE * ONE / max(speed, 1)

        duty, drain = hover_duty(tuning), tuning.fuel_drain / ONE
        strains = []
        for across, up in AROUND:
            rise = frames(tuning.fastest_climb if up > 0 else tuning.terminal_velocity)
            time = max(abs(across) * frames(tuning.air_speed), abs(up) * rise)
            thrusting = duty * time + up * rise * (0.9 - duty if up > 0 else duty)
            strains.append(Strain(time, max(thrusting, 0) * drain))
        walk, ride = frames(tuning.walk_speed), frames(tuning.hazard_speed)
        return [*strains, Strain(walk, 0), Strain(ride, 0), Strain(0, 0)]
