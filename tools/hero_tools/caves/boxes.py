"""Boxes in a room, and the box that each hazard covers as it moves."""

from __future__ import annotations

from collections.abc import Iterator

from hero_py import Game
from hero_py.rules.atlas import Content
from hero_py.rules.hazards import Thing
from hero_tools.caves.space import Box, Size


def overlap(one: Box, other: Box) -> bool:
    """Whether two boxes overlap. Touching is not overlapping."""
    return one[0] < other[1] and one[1] > other[0] and one[2] < other[3] and one[3] > other[2]


def grown(box: Box, size: Size) -> Box:
    """All that a box of this half-size covers while its centre is in `box`."""
    return box[0] - size[0], box[1] + size[0], box[2] - size[1], box[3] + size[1]


def extents(content: Content, number: int, room: int) -> Iterator[tuple[Thing, Box]]:
    """Each thing of a room, with all that its box covers, short of turning back."""
    game = Game(content)
    game.start(number, (room, 0, 0))
    things = content.levels[number - 1].rooms[room].things
    for thing, body in zip(things, game.state.bodies, strict=False):
        look = content.looks[type(thing)]
        path = grown(thing.strays(), (look.half_width, look.half_height))
        own = grown((body.x, body.x, body.y, body.y), (body.half_width, body.half_height))
        lefts, rights, bottoms, tops = zip(path, own, strict=True)
        yield thing, (min(lefts), max(rights), min(bottoms), max(tops))
