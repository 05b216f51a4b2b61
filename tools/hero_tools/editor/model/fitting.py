"""Making rooms fit each other: the passage between two, and the outlines that suit a room."""

from __future__ import annotations

from typing import NamedTuple

from hero_py.content.editing.tree import items
from hero_py.rules.atlas import Way
from hero_tools.caves.doors import opposite
from hero_tools.editor.model.figures import Figures, Point, polyline
from hero_tools.editor.model.passages import CHAMBER, passages
from hero_tools.editor.model.room import Room, openings, outline_files
from hero_tools.errors import UsageError


def has_cave(room: Room) -> bool:
    return any(figure.layer == "cave" for figure in room.figures)


def is_sealed(room: Room, way: Way) -> bool:
    """Whether it has a cave, and that does not open on this edge."""
    return has_cave(room) and len(room.openings(way)) < 2


def open_way(room: Room, way: Way) -> None:
    """Dig the passage that one of a room's exits needs, on whichever sides lack it.

    A room with no cave gets a plain chamber. One with a shared cave gets its own copy first, since
    the other rooms have no such exit.
    """
    sides = [(room, way), (Room(room.level, room.level.exits(room.name)[way]), opposite(way))]
    closed = [(each, out) for each, out in sides if len(each.openings(out)) < 2]
    ends = [each.openings(out) for each, out in sides if (each, out) not in closed]
    given = [opening for end in ends for opening in zip(end[::2], end[1::2], strict=False)]
    options = [passages(_with_cave(each), out, given) for each, out in closed]
    shared = [opening for first in options[:1] for opening in first if opening in options[-1]]
    if not shared:
        raise UsageError("No straight passage fits there. Cut the cave's line (B), and draw one.")
    best = min(shared, key=lambda opening: sum(each[opening].cost for each in options))
    with room.workspace.combining("Open the way", room.location):
        for (each, _), dug in zip(closed, options, strict=True):
            if each.outline_file:
                each.reread().use_outline(None)
            each.reread().store("", dug[best].figures)


def _with_cave(room: Room) -> Figures:
    return room.figures if has_cave(room) else (CHAMBER, *room.figures)


class Candidate(NamedTuple):
    """A shared outline, as it would lie in a room."""

    misfits: int
    """On how many of the room's edges it opens wrongly."""
    name: str
    mirrored: bool
    cave: list[tuple[Point, ...]]


def candidates(room: Room) -> list[Candidate]:
    """Every shared outline, turned whichever way suits a room better, with the best first."""
    exits = room.level.exits(room.name)
    beyond = {way: Room(room.level, name).openings(opposite(way)) for way, name in exits.items()}

    def placed(name: str, lines: list[tuple[Point, ...]], mirrored: bool) -> Candidate:
        cave = [tuple((-x if mirrored else x, y) for x, y in line) for line in lines]
        misfits = 0
        for way in Way:
            own = openings(cave, way)
            misfits += own != beyond[way] if beyond.get(way) else bool(own) != (way in exits)
        return Candidate(misfits, name, mirrored, cave)

    found = []
    for name, path in outline_files(room.workspace).items():
        written = items(room.workspace.data(path, "outlines", name).get("cave"))
        lines = [points for line in written if (points := polyline(line))]
        found.append(min(placed(name, lines, False), placed(name, lines, True)))
    return sorted(found)
