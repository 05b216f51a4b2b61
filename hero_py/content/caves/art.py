"""`sprites.yaml`: the sprites and the font. Nothing clips, so each must fit where it is drawn."""

from __future__ import annotations

import math
from dataclasses import fields as declared_fields
from typing import NamedTuple

from hero_py.content.caves.kinds import KINDS
from hero_py.content.caves.outlines import BYTE, Point, polylines
from hero_py.content.document import Document
from hero_py.content.forms import Built, Fields, File, ListOf, Record
from hero_py.content.problems import quoted
from hero_py.content.scalars import Number, Scalar, Schema, number
from hero_py.kit.pen import SCREEN, Shape, Sprite
from hero_py.rules.atlas import (
    EDGE_X,
    EDGE_Y,
    FIRST_LETTER,
    LETTER_WIDTH,
    LETTERS,
    LONGEST_TEXT,
    Sprites,
)
from hero_py.rules.hazards import LAVA_TILE, Flier, Lava, Thing
from hero_py.rules.scene import DASH
from hero_py.rules.screens import BOTTOM_ROW, LEFT_COLUMN, LOGO_ROW, RIGHT_COLUMN

GRID = 16
HOLD = 8
PLAYER_UNITS_WIDTH = range(5, SCREEN - EDGE_X + 1)
PLAYER_UNITS_HEIGHT = range(5, 16)
ALPHABET = [chr(FIRST_LETTER + index) for index in range(LETTERS)]
SCREEN_LETTERS = [letter for letter in ALPHABET if letter.isalnum() or letter in "<>"]
"""What the game's own screens may write."""


class Box(NamedTuple):
    """Edges, about an origin."""

    left: float
    right: float
    bottom: float
    top: float


ANYWHERE = Box(EDGE_X - SCREEN, SCREEN - EDGE_X, EDGE_Y - SCREEN, SCREEN - EDGE_Y)
"""What stays on the screen wherever in a room its origin is."""
LETTER_CELL = Box(0, LETTER_WIDTH, -4, 12)
ORIGINS = {
    "logo": (0, LOGO_ROW),
    "life": (LEFT_COLUMN, BOTTOM_ROW),
    "stick": (RIGHT_COLUMN, BOTTOM_ROW),
}
"""Where the screens put a sprite."""


class Art(NamedTuple):
    """What `sprites.yaml` gives a game, and the letters that its font has."""

    sprites: Sprites
    looks: dict[type[Thing], Sprite]
    font: tuple[Shape, ...]
    letters: frozenset[str]


class Coordinate(Scalar[float]):
    """A place in a drawing, in steps of 1/16."""

    def __init__(self, low: float = -SCREEN, high: float = SCREEN) -> None:
        self.low, self.high = low, high

    def parse(self, text: str, label: str) -> float:
        value = number(text, label)
        if not self.low <= value <= self.high or value * GRID % 1:
            steps = f"from {self.low} to {self.high} in steps of 1/{GRID}"
            raise ValueError(f"{label} must be {steps}, not {text}")
        return value

    def schema(self) -> Schema:
        return {"type": "number", "minimum": self.low, "maximum": self.high, "multipleOf": 1 / GRID}


def extent(frames: tuple[Shape, ...]) -> Box:
    """The smallest box that holds some shapes and their origin."""
    points = [point for shape in frames for path in shape.paths for point in path]
    xs, ys = zip((0, 0), *points, strict=True)
    return Box(min(xs), max(xs), min(ys), max(ys))


def lettering_fault(text: str, art: Art | None) -> str | None:
    """Why a text cannot be written on the screen, if it cannot."""
    if (length := len(text.upper())) > LONGEST_TEXT:
        return f"{quoted(text)} has {length} letters; a line holds {LONGEST_TEXT}"
    if art and (lacking := [letter for letter in text if letter.upper() not in art.letters]):
        return f"the font lacks {', '.join(map(repr, dict.fromkeys(lacking)))}, in {quoted(text)}"
    return None


def _sprite(fields: Fields) -> Sprite:
    frames = tuple(Shape(paths, fields.get("advance", 0)) for paths in fields["frames"])
    left, right, bottom, top = extent(frames)
    size = fields.get("half_size", (math.ceil(max(-left, right)), math.ceil(max(-bottom, top))))
    if len(frames) == 1:
        return Sprite(size[0], size[1], 0, frames)
    if (period := len(frames) * fields.get("hold", HOLD)) > BYTE + 1:
        raise fields.complain("hold", f"the animation lasts {period} frames; the most is 256")
    return Sprite(size[0], size[1], round(256 / period), frames)


def _room_for(name: str, sprite: Sprite) -> Box:
    """How far from its origin a sprite may reach. Most things are checked where they stand."""
    if name in ORIGINS:
        x, y = ORIGINS[name]
        return Box(-SCREEN - x, SCREEN - x, -SCREEN - y, SCREEN - y)
    if name == "burst":  # it is kept on the screen by its box
        return Box(-sprite.half_width, sprite.half_width, -sprite.half_height, sprite.half_height)
    if name == "dash":
        return ANYWHERE._replace(right=ANYWHERE.right + DASH)
    if name not in KINDS:
        return ANYWHERE
    wide = ANYWHERE.right + sprite.half_width if issubclass(KINDS[name].rule, Flier) else SCREEN
    return Box(-wide, wide, -SCREEN, SCREEN)


def _check_fit(sprites: Fields) -> None:
    for name, sprite in sprites.items():
        drawn, room = extent(sprite.frames), _room_for(name, sprite)
        for side, sign, edge, limit in zip(Box._fields, (-1, 1, -1, 1), drawn, room, strict=True):
            if sign * edge > sign * limit:
                cause = f"its {side} edge is at {edge:g}, and the limit is {limit:g}"
                sprites.complain(name, f"{name} could leave the screen: {cause}")
        if name in ("life", "stick") and sprite.frames[0].advance + LETTER_WIDTH > room.right:
            most = room.right - LETTER_WIDTH
            sprites.complain(name, f"a digit follows {name}, so its advance is at most {most:g}")
        if name == "dash" and sprite.frames[0].advance != 2 * DASH:
            sprites.complain(name, f"a dash and its gap take {2 * DASH}, so that is its advance")
        tiled = name in KINDS and KINDS[name].rule is Lava
        if tiled and not drawn.right == sprite.frames[0].advance == LAVA_TILE:
            sprites.complain(
                name, f"{name} is a tile: its right end and advance must be {LAVA_TILE}"
            )
    if player := sprites.get("standing"):
        wide, high = PLAYER_UNITS_WIDTH, PLAYER_UNITS_HEIGHT
        if player.half_width not in wide or player.half_height not in high:
            allowed = f"{wide[0]} to {wide[-1]} by {high[0]} to {high[-1]}"
            found = f"{player.half_width} by {player.half_height}"
            sprites.complain("standing", f"the player's half-size must be {allowed}, not {found}")
        if "dynamite" in sprites and sprites["dynamite"].half_height > player.half_height:
            sprites.complain("dynamite", "dynamite must be no taller than the player")


def read_art(document: Document) -> Art:
    """Read `sprites.yaml`."""
    fields = SPRITES.open(document)
    if "sprites" in fields:
        _check_fit(fields["sprites"])
    document.finish()
    sprites, font = fields["sprites"], fields["font"]
    return Art(
        Sprites(**{name: sprites[name] for name in _OWN}),
        {kind.rule: sprites[name] for name, kind in KINDS.items()},
        tuple(Shape(font.get(letter.lower(), ()), LETTER_WIDTH) for letter in ALPHABET),
        frozenset(" " + "".join(font).upper()),
    )


class Font(Record):
    """A drawing for each letter. Keys are folded to small letters, but the font is capitals."""

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": _GLYPH.schema()}


_OWN = [field.name for field in declared_fields(Sprites)]
_UNITS = Number(range(SCREEN + 1))
_SPRITE = Record(
    {"frames": ListOf(polylines(Point(Coordinate(), Coordinate())), "a frame", BYTE, least=1)},
    {"half_size": Point(_UNITS, _UNITS), "hold": Number(range(1, 129)), "advance": _UNITS},
)
SPRITE = Built(_SPRITE, _sprite)
_GLYPH = polylines(Point(Coordinate(*LETTER_CELL[:2]), Coordinate(*LETTER_CELL[2:])))
SPRITES = File(
    "the sprite file",
    {
        "sprites": Record(dict.fromkeys([*_OWN, *KINDS], SPRITE), partial=True),
        "font": Font(
            {letter.lower(): _GLYPH for letter in SCREEN_LETTERS},
            {letter.lower(): _GLYPH for letter in ALPHABET[1:]},
        ),
    },
)
