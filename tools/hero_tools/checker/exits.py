"""Exits. Wherever he can leave a room, the other side must be free, and lead back."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hero_py.content import LevelFile
from hero_py.rules.atlas import EDGE_X, EDGE_Y, NO_EXIT, Way
from hero_tools.caves import space
from hero_tools.caves.space import Rows, Size, Space

Fault = tuple[int, str]
"""A line of the level's file, and what is wrong there."""


class Door(NamedTuple):
    """A stretch of a room's edge through which his centre can leave."""

    room: int
    way: Way
    span: range

    def place(self, along: int) -> tuple[int, int]:
        """The x and y of a point of it."""
        side = -1 if self.way in (Way.LEFT, Way.DOWN) else 1
        return (side * EDGE_X, along) if self.way < Way.DOWN else (along, side * EDGE_Y)


def opposite(way: Way) -> Way:
    """The way back."""
    return Way(way ^ 1)


def openings(rows: Rows, way: Way) -> list[range]:
    """The stretches of one edge that a set of places holds."""
    spans: list[range] = []
    for x, y in space.places(space.across(rows, way)):
        at = y if way < Way.DOWN else x
        start = spans.pop().start if spans and spans[-1].stop == at else at
        spans.append(range(start, at + 1))
    return spans


def survey(level: LevelFile, size: Size) -> tuple[list[Door], list[Fault]]:
    """Walk the level from its start. Gives the sound doors, and the faults of the others."""
    rooms = level.level.rooms
    free = [space.free(room, size) for room in rooms]
    reached = [[0] * space.HEIGHT for _ in rooms]
    doors: list[Door] = []
    faults: list[Fault] = []
    seen: set[Door] = set()
    arrivals = deque([(level.level.start_room, level.level.start_x, level.level.start_y)])
    while arrivals:
        room, x, y = arrivals.popleft()
        if reached[room][y + EDGE_Y] >> x + EDGE_X & 1:
            continue
        seed = [0] * space.HEIGHT
        seed[y + EDGE_Y] = 1 << x + EDGE_X
        found = space.flood(free[room], seed)
        reached[room] = [old | new for old, new in zip(reached[room], found, strict=True)]
        for way, to in zip(Way, rooms[room].exits, strict=True):
            for span in openings(found, way) if to != NO_EXIT else ():
                door = Door(room, way, span)
                facing = _facing(door, openings(free[to], opposite(way)), to)
                if facing and facing.span == span:
                    blocked = list(_walls_in_the_way(level, door, facing, size))
                    faults += blocked
                    doors += [] if blocked else [door]
                elif facing not in seen and rooms[to].exits[opposite(way)] == room:
                    faults.append(_mismatch(level, door, facing, size))
                seen.add(door)
                if facing and (facing.span == span or _is_shaft(facing, size)):
                    arrivals.append((to, *facing.place(facing.span[0])))
    if not faults:
        faults += _sealed(level, seen, reached)
    return doors, faults


def unreached(level: LevelFile, reach: Space) -> Iterator[Fault]:
    """The rooms that he cannot get to."""
    for room, name in enumerate(level.room_names):
        if room not in reach.doorways:
            named = any(room in other.exits for other in level.level.rooms)
            why = "no way to it is open, or wide enough" if named else "no exit leads to it"
            yield level.room_line(room), f"room {name!r} cannot be reached: {why}"


def with_ways_back(level: LevelFile) -> LevelFile:
    """The level with its missing exits back put in, so that one fault does not cause others."""
    rooms = list(level.level.rooms)
    for room, here in enumerate(level.level.rooms):
        for way, to in zip(Way, here.exits, strict=True):
            if to != NO_EXIT and (leads := list(rooms[to].exits))[opposite(way)] == NO_EXIT:
                leads[opposite(way)] = room
                rooms[to] = replace(rooms[to], exits=tuple(leads))
    return level._replace(level=replace(level.level, rooms=tuple(rooms)))


def one_way(level: LevelFile) -> Iterator[Fault]:
    """The exits whose room has no exit back."""
    rooms, names = level.level.rooms, level.room_names
    for room, here in enumerate(rooms):
        for way, to in zip(Way, here.exits, strict=True):
            if to != NO_EXIT and (back := rooms[to].exits[opposite(way)]) != room:
                found = "none" if back == NO_EXIT else f"one to {names[back]!r}"
                cause = (
                    f"{names[to]!r} needs the exit `{opposite(way).name.lower()}: {names[room]}`"
                )
                cause = f"{_exit(level, room, way)} does not match up: {cause}, but has {found}"
                yield level.exit_line(room, way), cause


def _facing(door: Door, spans: list[range], room: int) -> Door | None:
    """The opening on the other side that has most in common with a door."""

    def shared(span: range) -> int:
        return min(span.stop, door.span.stop) - max(span.start, door.span.start)

    best = max((span for span in spans if shared(span) > 0), key=shared, default=None)
    return Door(room, opposite(door.way), best) if best else None


def _half(door: Door, size: Size) -> int:
    return size[1] if door.way < Way.DOWN else size[0]


def _is_shaft(door: Door, size: Size) -> bool:
    """Whether the cave bounds it at both ends. If it runs into a corner, it is likely rock."""
    edge = EDGE_Y if door.way < Way.DOWN else EDGE_X
    return max(-door.span[0], door.span[-1]) + _half(door, size) < edge


def _width(door: Door, size: Size) -> str:
    half, edge = _half(door, size), EDGE_Y if door.way < Way.DOWN else EDGE_X
    low, high = max(door.span[0] - half, -edge), min(door.span[-1] + half, edge)
    return f"{'y' if door.way < Way.DOWN else 'x'} = {low} to {high}"


def _exit(level: LevelFile, room: int, way: Way) -> str:
    return f"the exit {way.name.lower()} from {level.room_names[room]!r}"


def _mismatch(level: LevelFile, door: Door, facing: Door | None, size: Size) -> Fault:
    """Blames the wider side of a shaft, since only from there can he meet rock."""
    if facing and _is_shaft(facing, size) and set(door.span) < set(facing.span):
        door, facing = facing, door
    beyond = level.room_names[level.level.rooms[door.room].exits[door.way]]
    there = f"from {_width(facing, size)}" if facing else "nowhere along that"
    cause = f"it is open from {_width(door, size)}, but {beyond!r} is open {there}"
    line = level.exit_line(door.room, door.way)
    return line, f"{_exit(level, door.room, door.way)} leads into rock: {cause}"


def _walls_in_the_way(level: LevelFile, door: Door, facing: Door, size: Size) -> Iterator[Fault]:
    (x0, y0), (x1, y1) = facing.place(facing.span[0]), facing.place(facing.span[-1])
    for index, wall in enumerate(level.level.rooms[facing.room].walls):
        beside = wall.right <= x0 - size[0] or wall.left >= x1 + size[0]
        if not beside and wall.top > y0 - size[1] and wall.bottom < y1 + size[1]:
            cause = f"leads into this wall; keep it {size[facing.way >= Way.DOWN]} from the edge"
            yield (
                level.wall_line(facing.room, index),
                f"{_exit(level, door.room, door.way)} {cause}",
            )


def _sealed(level: LevelFile, doors: set[Door], reached: list[Rows]) -> Iterator[Fault]:
    used = {(door.room, door.way) for door in doors}
    for room, here in enumerate(level.level.rooms):
        for way, to in zip(Way, here.exits, strict=True):
            told = to < room and any(reached[to])
            if to != NO_EXIT and any(reached[room]) and (room, way) not in used and not told:
                cause = "leads into rock: he cannot get to that edge of the room"
                yield level.exit_line(room, way), f"{_exit(level, room, way)} {cause}"
