"""The C version's sprites, in place of the shipped ones that they stand for."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hero_py.content.caves.art import Art, read_art
from hero_py.content.document import Document
from hero_py.content.editing.spelling import block
from hero_py.content.forms import Fields
from hero_py.content.problems import ContentError, quoted
from hero_py.content.sprites import GRID
from hero_py.ruleset import cave_rules
from hero_tools.caves.importer.changes import Changes

DRAWN = 106 / 127
"""The size at which a sprite is drawn."""
STANDS_FOR = {
    "player_right": ("standing", "flying"),
    "player_walk_right": ("walking",),
    "snake_right": ("snake",),
    "bat": ("bat",),
    "spider": ("spider",),
    "miner": ("miner",),
    "dynamite": ("dynamite",),
}
BOXES = {"standing": DRAWN, **dict.fromkeys(("bat", "spider", "snake", "miner"), 96 / 127)}
"""The size at which the C version takes the box of a sprite that collides."""


def convert_sprites(
    sources: Sequence[Fields], shipped: dict[str, Any], changes: Changes
) -> tuple[dict[str, Any], Art]:
    """The data of `sprites.yaml`, given that of the shipped file, and what it reads as."""
    sprites = dict(shipped["sprites"])
    names = [source["name"].casefold() for source in sources]
    for index, (name, source) in enumerate(zip(names, sources, strict=True)):
        frames = [each["points"] for each in source.get("frames", ()) if each.get("points", ())[1:]]
        if name.replace("_left", "_right") in (STANDS_FOR.keys() & names) - {name}:
            changes.add("Sprites that face left were left out: ours are mirrored as they are drawn")
        elif name not in STANDS_FOR or name in names[:index] or not frames:
            changes.add(
                f"The sprite {quoted(source['name'])} was left out: our game has no use for it"
            )
        else:
            converted = {ours: _sprite(ours, frames) for ours in STANDS_FOR[name]}
            try:
                _read({**shipped, "sprites": converted})
            except ContentError as error:
                changes.add(f"The sprite {name!r} was left out: {error.problems[0].cause}")
            else:
                sprites |= converted
    changes.add("The font, the sounds and all other sprites are ours: the file does not hold them")
    data = {**shipped, "sprites": sprites}
    return data, _read(data)


def _sprite(name: str, frames: Sequence[Sequence[tuple[int, int]]]) -> dict[str, Any]:
    # Our snake is drawn from its nose, and its tail is a line back to where it came from.
    nose = max(x for points in frames for x, _ in points) if name == "snake" else 0
    drawn = [[[[_scaled(x - nose), _scaled(y)] for x, y in points]] for points in frames]
    if name not in BOXES:
        return {"frames": drawn}
    extents = (max(map(abs, axis)) for axis in zip(*frames[0], strict=True))
    return {"half_size": [round(each * BOXES[name]) for each in extents], "frames": drawn}


def _scaled(value: int) -> float:
    return round(value * DRAWN * GRID) / GRID


def _read(data: dict[str, Any]) -> Art:
    return read_art(Document(Path("sprites.yaml"), "\n".join(block(data))), cave_rules())
