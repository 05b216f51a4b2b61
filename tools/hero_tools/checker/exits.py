"""Checks exits: wherever the player can leave a room, the other side must be free and lead back.

`survey` floods each room from the place where the player comes in, takes the doors that the flood
reaches, and compares each with the door that faces it in the next room.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from hero_py.content.caves import LevelFile
from hero_py.rules.atlas import EDGE_X, EDGE_Y, NO_EXIT, Way
from hero_tools.caves import space
from hero_tools.caves.doors import SIDEWAYS, Door, doors_in, opposite, outside_the_rock
from hero_tools.caves.space import Rows, Size, Space

Fault = tuple[int, str]
"""A line of the level's file, and what is wrong there."""


def survey(level: LevelFile, size: Size) -> tuple[list[Door], list[Fault]]:
    """Walk the level from its start. Gives the good doors, and the faults of the others."""
    rooms = level.level.rooms
    free = [space.free(room, size) for room in rooms]
    reached = [[0] * space.HEIGHT for _ in rooms]
    doors: list[Door] = []
    faults: list[Fault] = []
    seen: set[Door] = set()
    arrivals = deque([(level.level.start_room, level.level.start_x, level.level.start_y)])
    while arrivals:
        room, x, y = arrivals.popleft()
        if reached[room][y + EDGE_Y] >> (x + EDGE_X) & 1:
            continue
        seed = [0] * space.HEIGHT
        seed[y + EDGE_Y] = 1 << (x + EDGE_X)
        found = space.flood(free[room], seed)
        reached[room] = [old | new for old, new in zip(reached[room], found, strict=True)]
        for way, to in zip(Way, rooms[room].exits, strict=True):
            for door in doors_in(found, room, way) if to != NO_EXIT else ():
                facing = door.facing(doors_in(free[to], to, opposite(way)))
                if facing and facing.span == door.span:
                    blocked = list(_walls_in_the_way(level, door, facing, size))
                    faults += blocked
                    doors += [] if blocked else [door]
                elif facing not in seen and rooms[to].exits[opposite(way)] == room:
                    faults.append(_mismatch(level, door, size))
                seen.add(door)
                if facing and (facing.span == door.span or facing.is_shaft(size)):
                    arrivals.append((to, *facing.place(facing.span[0])))
    if not faults:
        faults += _sealed(level, seen, reached)
    return doors, faults


def unreached(level: LevelFile, reach: Space) -> Iterator[Fault]:
    """The rooms that the player cannot get to."""
    for room, name in enumerate(level.room_names):
        if room not in reach.doorways:
            named = any(room in other.exits for other in level.level.rooms)
            why = "no way to it is open, or wide enough" if named else "no exit leads to it"
            yield level.room_line(room), f"room {name!r} cannot be reached: {why}"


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


def _gap(door: Door, size: Size) -> str:
    low, high = door.gap(size)
    return f"{'y' if door.way in SIDEWAYS else 'x'} = {low} to {high}"


def _exit(level: LevelFile, room: int, way: Way) -> str:
    return f"the exit {way.name.lower()} from {level.room_names[room]!r}"


def _mismatch(level: LevelFile, door: Door, size: Size) -> Fault:
    """Blames the wider side of a shaft, since only from there can the player meet rock."""
    to = level.level.rooms[door.room].exits[door.way]
    air = outside_the_rock(level.level.rooms[to], size)
    others = doors_in(air, to, opposite(door.way))
    if facing := door.facing(others):
        if facing.is_shaft(size) and set(door.span) < set(facing.span):
            door, facing = facing, door
        to, others = facing.room, [facing]
    gaps = " and ".join(f"from {_gap(other, size)}" for other in others)
    there = f"{level.room_names[to]!r} is open {gaps or 'nowhere along that edge'}"
    cause = f"leads into rock: it is open from {_gap(door, size)}, but {there}"
    return level.exit_line(door.room, door.way), f"{_exit(level, door.room, door.way)} {cause}"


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
            reported = to < room and any(reached[to])
            if to != NO_EXIT and any(reached[room]) and (room, way) not in used and not reported:
                cause = "leads into rock: the player cannot get to that edge of the room"
                yield level.exit_line(room, way), f"{_exit(level, room, way)} {cause}"
