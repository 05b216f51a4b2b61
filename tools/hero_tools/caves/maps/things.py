"""How things look and where they go. Their own rules run and draw them, so any kind shows."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from hero_py import Game
from hero_py.picture import Picture, Stroke
from hero_py.rules.atlas import EDGE_X, EDGE_Y
from hero_py.rules.hazards import Thing


class Watched(NamedTuple):
    """What was seen of one thing."""

    thing: Thing
    strokes: list[Stroke]
    """The thing as it first is at its widest."""
    places: list[tuple[int, int]]
    """Everywhere that it went, from left to right and then upward."""


def watch(game: Game, number: int, room: int, frames: int) -> Iterator[Watched]:
    """Run a room of a level, counted from 1, while the player hangs in a corner."""
    things = game.content.levels[number - 1].rooms[room].things
    game.start(number, (room, EDGE_X, EDGE_Y))
    game.state.player.hanging = True
    bodies = game.state.bodies[: len(things)]
    widest = [copy(body) for body in bodies]
    visited = [{(body.x, body.y)} for body in bodies]
    for _ in range(frames if things else 0):
        game.step(0)
        for index, body in enumerate(bodies):
            visited[index].add((body.x, body.y))
            if body.half_width > widest[index].half_width:
                widest[index] = copy(body)
    for thing, body, places in zip(things, widest, visited, strict=True):
        picture = Picture()
        thing.draw(picture, body, game.content.looks[type(thing)].frames[0])
        yield Watched(thing, picture.strokes, sorted(places))
