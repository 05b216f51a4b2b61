"""Doors: the stretches of a room's edge through which the player passes to the next room.

Positions here are those of the player's centre, in the sets of `space`. A door is therefore
narrower than its gap in the rock, by the width of the player's box.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from hero_py.content.caves import LevelFile
from hero_py.rules.atlas import EDGE_X, EDGE_Y, NO_EXIT, Room, Way
from hero_tools.caves import space
from hero_tools.caves.space import Rows, Size

SIDEWAYS = (Way.LEFT, Way.RIGHT)


class Door(NamedTuple):
    """A stretch of one edge of a room: values of y on its left or right edge, else of x."""

    room: int
    way: Way
    span: range

    def place(self, along: int) -> tuple[int, int]:
        """The x and y of one of its points."""
        side = -1 if self.way in (Way.LEFT, Way.DOWN) else 1
        return (side * EDGE_X, along) if self.way in SIDEWAYS else (along, side * EDGE_Y)

    def gap(self, size: Size) -> tuple[int, int]:
        """Where its gap in the rock starts and ends, for a player of this half-size."""
        half = size[1] if self.way in SIDEWAYS else size[0]
        return max(self.span[0] - half, -self._corner), min(self.span[-1] + half, self._corner)

    def is_shaft(self, size: Size) -> bool:
        """Whether the cave bounds it at both ends, so that it does not run into a corner."""
        return max(map(abs, self.gap(size))) < self._corner

    def facing(self, others: list[Door]) -> Door | None:
        """Of the next room's doors, the one that overlaps this one most."""

        def overlap(other: Door) -> int:
            return min(other.span.stop, self.span.stop) - max(other.span.start, self.span.start)

        return max((other for other in others if overlap(other) > 0), key=overlap, default=None)

    @property
    def _corner(self) -> int:
        return EDGE_Y if self.way in SIDEWAYS else EDGE_X


def opposite(way: Way) -> Way:
    """The way back."""
    return Way(way ^ 1)


def doors_in(places: Rows, room: int, way: Way) -> list[Door]:
    """The stretches of one edge that a set of places holds, from the bottom or the left."""
    spans: list[range] = []
    for x, y in space.places(space.across(places, way)):
        at = y if way in SIDEWAYS else x
        start = spans.pop().start if spans and spans[-1].stop == at else at
        spans.append(range(start, at + 1))
    return [Door(room, way, span) for span in spans]


def outside_the_rock(room: Room, size: Size) -> Rows:
    """The free places of a room, less those that plainly lie on the rock's side of its lines.

    A line has no inside, so this goes by the edges: the corners are rock, and each line that meets
    an edge changes rock to air or back. If that does not work out, as in a cave with no roof,
    nothing is taken for rock.
    """
    free = space.free(room, size)
    between_lines = space.free(replace(room, exits=(0,) * len(Way)), (1, 1))
    seeds = [0] * space.HEIGHT
    for way in Way:
        stretches = doors_in(between_lines, 0, way)
        if len(stretches) % 2 == 0:
            return free
        for stretch in stretches[::2]:
            x, y = stretch.place(stretch.span[0])
            seeds[y + EDGE_Y] |= 1 << (x + EDGE_X)
    rock = space.flood(between_lines, seeds)
    air = [row & ~solid for row, solid in zip(free, rock, strict=True)]
    return air if any(air) else free


def with_ways_back(level: LevelFile) -> LevelFile:
    """The level with its missing exits back put in, so that one fault does not cause others."""
    rooms = list(level.level.rooms)
    for room, here in enumerate(level.level.rooms):
        for way, to in zip(Way, here.exits, strict=True):
            if to != NO_EXIT and (leads := list(rooms[to].exits))[opposite(way)] == NO_EXIT:
                leads[opposite(way)] = room
                rooms[to] = replace(rooms[to], exits=tuple(leads))
    return level._replace(level=replace(level.level, rooms=tuple(rooms)))
