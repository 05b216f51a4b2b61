"""The way to the miner, which every model player knows: the solver's field of cheapest paths."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from itertools import product

from hero_py.content.caves import is_a
from hero_py.rules.atlas import EDGE_X, EDGE_Y, MOST_WALLS, Content
from hero_tools.caves.boxes import extents, grown
from hero_tools.caves.difficulty.motion import Pose
from hero_tools.caves.space import Box, wall_box
from hero_tools.solver.attempts import FUEL_PRICES, STICK_PRICES, affordable
from hero_tools.solver.field import Field, Outlook, Prices
from hero_tools.solver.terrain import SIDE, Terrain, cell_at

BERTH = 10
"""In units: the route would rather keep this far from lava and magma."""
LINE_OF_FIRE = 4
"""In units: how nearly level with a creature the route passes, so that it can be shot."""

# What the route would pay to avoid a cell, in frames.
FLIGHT_TOLL = 1.2
"""For one in the air: people walk where they can."""
HEAT_TOLL = 3
HAUNT_TOLL = 0.7
"""For one that a spider or a snake passes through."""
DODGE_TOLL = 4
"""For one just above or below a creature that keeps still, which is better shot than dodged."""


class Route:
    """What is left to do from each place in one level. All of the level's runs may share it."""

    def __init__(self, content: Content, number: int) -> None:
        self.terrain = Terrain(content, number)
        tolls = self._tolls = dict.fromkeys(self.terrain.open - self.terrain.ground, FLIGHT_TOLL)
        for room in range(len(self.terrain.level.rooms)):
            self._survey(room)
        prices = affordable(self.terrain, FUEL_PRICES, tolls)
        self._prices = prices or Prices(FUEL_PRICES[0], STICK_PRICES[0], tolls)
        self._fields: dict[tuple[int, bool], Field] = {}

    def field(self, pose: Pose, broken: Sequence[int], sticks: int) -> Field:
        """The field to follow. A player who is short of sticks cuts all the walls that he can."""
        bits = int.from_bytes(bytes(broken), "little")
        field = self._field(bits, sparing=False)
        outlook = outlook_at(field, pose)
        return self._field(bits, sparing=True) if outlook and outlook.sticks > sticks else field

    def _field(self, broken: int, sparing: bool) -> Field:
        if (broken, sparing) not in self._fields:
            prices = self._prices._replace(stick=STICK_PRICES[-1]) if sparing else self._prices
            self._fields[broken, sparing] = Field(self.terrain, prices, broken)
        return self._fields[broken, sparing]

    def refuge(self, room: int, blast: Box, broken: Sequence[int]) -> dict[int, float]:
        """For the cells in and around a blast, the frames to a safe one: on the ground, if near."""
        terrain = self.terrain
        standing = ~int.from_bytes(bytes(broken), "little")
        deadly = _cells(room, grown(blast, terrain.size))
        around = _cells(room, grown(grown(blast, terrain.size), (3 * BERTH, 3 * BERTH)))
        cells = {it for it in around & terrain.open if not terrain.walls.get(it, 0) & standing}
        heap = [(BERTH * self._tolls.get(it, 0), it) for it in cells - deadly]
        heapify(heap)
        frames: dict[int, float] = {}
        while heap:
            cost, cell = heappop(heap)
            if frames.setdefault(cell, cost) == cost:
                for source, kind in terrain.into[cell]:
                    if source in cells and source not in frames:
                        heappush(heap, (cost + terrain.strains[kind].frames, source))
        return frames

    def _survey(self, index: int) -> None:
        """Set the tolls of a room."""
        terrain, size = self.terrain, self.terrain.size
        room = terrain.level.rooms[index]
        zones: list[tuple[Box, float]] = []
        for bit, wall in enumerate(room.walls, index * MOST_WALLS):
            if wall.magma:
                zones.append((grown(wall_box(wall), (BERTH, BERTH)), HEAT_TOLL))
                self._stand_back(1 << bit, _cells(index, grown(zones[-1][0], size)))
        for thing, box in extents(terrain.content, terrain.number, index):
            if is_a(thing, "Lava"):
                zones.append((grown(box, (BERTH, BERTH)), HEAT_TOLL))
            elif thing.enemy and not is_a(thing, "Flier"):
                zones.append((box, HAUNT_TOLL))
            elif thing.enemy and not getattr(thing, "vx", 0):
                left, right, bottom, top = grown(box, (3 * BERTH, 2 * BERTH))
                reach = size[1] + LINE_OF_FIRE + SIDE
                zones.append(((left, right, thing.y + reach, top), DODGE_TOLL))
                zones.append(((left, right, bottom, thing.y - reach), DODGE_TOLL))
        for box, toll in zones:
            for cell in _cells(index, grown(box, size)):
                self._tolls[cell] = self._tolls.get(cell, 0) + toll

    def _stand_back(self, wall: int, too_near: set[int]) -> None:
        """Do not blast a wall from some cells, if there are others to blast it from."""
        blasts = self.terrain.blasts
        if {cell for cell, walls in blasts.items() if walls & wall} - too_near:
            for cell in too_near & blasts.keys():
                blasts[cell] &= ~wall


def _cells(room: int, box: Box) -> set[int]:
    left, right, bottom, top = box
    across = range(max(left, -EDGE_X), min(right, EDGE_X) + 1, SIDE)
    up = range(max(bottom, -EDGE_Y), min(top, EDGE_Y) + 1, SIDE)
    return {cell_at(room, x, y) for x, y in product(across, up)}


def outlook_at(field: Field, pose: Pose) -> Outlook | None:
    """The rest of the way from a pose, unless the field knows none."""
    return field.outlook(cell_at(pose.room, pose.x, pose.y))
