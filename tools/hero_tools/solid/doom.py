"""A Doom map as a scene, on the map's own BSP.

A floor hides just what a curtain would that hung from its rim to the depths, and a ceiling
likewise. So the only faces are upright ones, on the segs, and no flat need be given a shape.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import permutations
from typing import NamedTuple

from hero_tools.solid.scene import Face, Interval, Node, Piece, Scene, remainder
from hero_tools.solid.wad import LEAF, Linedef, Map, Point, Sector, Seg

ENDLESS = 1e6
HAZE = 700
LINTEL = 4
"""An open door stops this far below the lowest ceiling next to it."""
RAIL = 32
"""The height of the line that stands for a grating or a fence."""
STRAIGHT = math.cos(math.radians(2))
"""Vertexes are whole numbers, so a slanted wall made of several lines wavers a little."""


class Side(NamedTuple):
    """One side of a line, running so that its own sector is on the right."""

    start: Point
    end: Point
    here: Sector
    beyond: Sector | None
    walls: list[Interval]
    """The heights between which it shows a wall."""

    def curtains(self) -> list[Interval]:
        """The heights between which nothing beyond it can be seen."""
        here, beyond = self.here, self.beyond
        if not beyond:
            return [(-ENDLESS, ENDLESS)]
        spans: list[Interval] = []
        if here.floor != beyond.floor:
            spans.append((-ENDLESS, max(here.floor, beyond.floor)))
        if (here.ceiling, here.sky) != (beyond.ceiling, beyond.sky) and not here.sky & beyond.sky:
            spans.append((min(here.ceiling, beyond.ceiling), ENDLESS))
        return [(-ENDLESS, ENDLESS)] if self.walls == [here[:2]] else spans

    def nearest(self, point: Point) -> Point:
        """The closest place on its line. Node builders round the vertexes that they add."""
        (x, y), (dx, dy) = self.start, _step(self.start, self.end)
        share = ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy)
        return x + dx * share, y + dy * share


def _side(start: Point, end: Point, here: Sector, beyond: Sector | None = None) -> Side:
    opening = []
    if beyond:
        top = ENDLESS if here.sky and beyond.sky else beyond.ceiling
        opening = [(beyond.floor, top)] * (beyond.floor < top)
    return Side(start, end, here, beyond, remainder((here.floor, here.ceiling), opening))


def _step(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def with_doors_open(doom: Map) -> Map:
    """The map with every shut door raised, as nothing here can open one."""
    lowest: dict[int, int] = {}
    for line in doom.lines:
        for door, next_to in permutations(line.sectors, 2):
            if not doom.sectors[next_to].door:
                ceiling = doom.sectors[next_to].ceiling - LINTEL
                lowest[door] = min(lowest.get(door, ceiling), ceiling)
    sectors = [
        sector._replace(ceiling=max(sector.ceiling, lowest.get(index, sector.ceiling)))
        if sector.door
        else sector
        for index, sector in enumerate(doom.sectors)
    ]
    return doom._replace(sectors=sectors)


def build(doom: Map) -> Scene:
    """The scene of a map."""
    builder = _Builder(doom)
    nodes = {LEAF | index: builder.leaf(segs) for index, segs in enumerate(doom.subsectors)}
    root = nodes[LEAF]
    for index, (x, y, dx, dy, right, left) in enumerate(doom.splits):
        root = nodes[index] = Node((), (), (dy, -dx, 0, dx * y - dy * x), nodes[right], nodes[left])
    return Scene(root, HAZE)


class _Builder:
    """Makes the faces and the pieces of subsectors."""

    def __init__(self, doom: Map) -> None:
        self.doom = doom
        self.sides = [list(self._sides(line)) for line in doom.lines]
        self.corners = _corners([side for both in self.sides for side in both])
        self.numbers: dict[Hashable, int] = {}

    def leaf(self, segs: list[Seg]) -> Node:
        faces: list[Face] = []
        pieces: dict[Piece, None] = {}
        for seg in segs:
            if not self.sides[seg.line]:
                continue
            side = self.sides[seg.line][seg.side]
            a, b = side.nearest(seg.start), side.nearest(seg.end)
            faces += [[(*a, low), (*b, low), (*b, top), (*a, top)] for low, top in side.curtains()]
            dx, dy = map(int, _step(side.start, side.end))
            divisor = math.gcd(dx, dy) * (1 if (dx, dy) > (0, 0) else -1)
            dx, dy = dx // divisor, dy // divisor
            a, b = (a, b) if divisor > 0 else (b, a)
            for z in self._heights(seg):
                line = self._number((dx, dy, dx * side.start[1] - dy * side.start[0], z))
                pieces[Piece(line, (*a, z, 0), (*b, z, 0))] = None
            for point in seg.start, seg.end:
                for low, top in self.corners.get(point, ()):
                    low, top = max(low, side.here.floor), min(top, side.here.ceiling)
                    if low < top:
                        pieces[Piece(self._number(point), (*point, low, 0), (*point, top, 0))] = (
                            None
                        )
        return Node(faces, list(pieces))

    def _heights(self, seg: Seg) -> set[float]:
        """Where level edges run along a seg: the rims of walls on either side that it can touch."""
        both = self.sides[seg.line]
        here = both[seg.side].here
        heights = {z for side in both for wall in side.walls for z in wall}
        if len(both) > 1 and self.doom.lines[seg.line].blocking:
            rail = max(side.here.floor for side in both) + RAIL
            heights.update([rail] * all(rail < side.here.ceiling for side in both))
        top = ENDLESS if here.sky else here.ceiling
        return {z for z in heights if here.floor <= z <= top}

    def _sides(self, line: Linedef) -> Iterator[Side]:
        if line.start != line.end:
            front, *back = (self.doom.sectors[index] for index in line.sectors)
            yield _side(line.start, line.end, front, *back)
            yield from (_side(line.end, line.start, sector, front) for sector in back)

    def _number(self, key: Hashable) -> int:
        return self.numbers.setdefault(key, len(self.numbers))


def _corners(sides: list[Side]) -> dict[Point, list[Interval]]:
    """At each vertex, the heights at which a wall ends and no other carries straight on."""
    ends: dict[Point, list[tuple[Point, Interval]]] = defaultdict(list)
    for side in sides:
        dx, dy = _step(side.start, side.end)
        length = math.hypot(dx, dy)
        for wall in side.walls:
            ends[side.start].append(((dx / length, dy / length), wall))
            ends[side.end].append(((-dx / length, -dy / length), wall))
    corners: dict[Point, list[Interval]] = {}
    for point, walls in ends.items():
        drawn = corners[point] = []
        for (dx, dy), wall in walls:
            flush = [other for (x, y), other in walls if x * dx + y * dy < -STRAIGHT]
            drawn += remainder(wall, flush + drawn)
    return corners
