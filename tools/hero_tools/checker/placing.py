"""Checks where the start, the miner and the hazards stand, against the rock.

It knows no kind of hazard by name: a kind's `strays` and `set_in_rock` say all that it needs.
"""

from __future__ import annotations

from collections.abc import Iterator

from hero_py.content.caves import LevelFile, is_a, kind_of
from hero_py.rules.atlas import Content, Room
from hero_tools.caves import space
from hero_tools.caves.boxes import extents, grown, overlap
from hero_tools.caves.space import Box, Size, Space
from hero_tools.checker.exits import Fault


def _solid_in(room: Room, box: Box) -> str | None:
    """The first solid that a box overlaps, in words."""
    for wall in room.walls:
        if overlap(box, space.wall_box(wall)):
            return f"the wall from x = {wall.left} to {wall.right}"
    for solid in space.solids(room):
        if overlap(box, solid):
            left, right, bottom, _ = solid
            return f"the rock at x = {left}" if left == right else f"the rock at y = {bottom}"
    return None


def _inside(solid: str, box: Box) -> str:
    covers = f"x = {box[0]} to {box[1]} and y = {box[2]} to {box[3]}"
    return f"is inside a solid: its box covers {covers}, which overlaps {solid}"


def start_faults(level: LevelFile, size: Size) -> Iterator[Fault]:
    """A start at which the player would not fit."""
    x, y = level.level.start_x, level.level.start_y
    box = grown((x, x, y, y), size)
    if solid := _solid_in(level.level.rooms[level.level.start_room], box):
        yield level.document.line("start"), f"the start {_inside(solid, box)}"


def thing_faults(
    level: LevelFile, content: Content, number: int, reach: Space, size: Size
) -> Iterator[Fault]:
    """Things in solids or shut in the rock, and a miner who is missing or out of reach."""
    rooms = level.level.rooms
    if not any(is_a(thing, "Miner") for room in rooms for thing in room.things):
        yield level.document.line("rooms"), "the level has no miner"
    for room, (here, places) in enumerate(zip(rooms, reach.rooms, strict=True)):
        for index, (thing, box) in enumerate(extents(content, number, room)):
            if not thing.set_in_rock and (solid := _solid_in(here, box)):
                cause = _inside(solid, box)
            elif space.without(places, [box], size) != places:
                continue
            elif is_a(thing, "Miner"):
                cause = "cannot be reached from the start"
            elif any(places):
                cause = "is inside the rock, where the player can never meet it"
            else:
                continue
            yield level.thing_line(room, index), f"the {kind_of(type(thing)).name} {cause}"
