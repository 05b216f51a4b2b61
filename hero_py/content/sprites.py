"""Drawings in files, and the `sprites.yaml` of a game that declares its own sprites."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from yaml import Node

from hero_py.content.document import Document
from hero_py.content.forms import Built, Fields, File, ListOf, Record
from hero_py.content.scalars import BYTE, Flag, Form, Number, Scalar, Schema, T, number
from hero_py.kit import SCREEN, Shape, Sprite
from hero_py.layout import DeclarationError, declarations

GRID = 16
HOLD = 8


class Box(NamedTuple):
    """Edges, about an origin."""

    left: float
    right: float
    bottom: float
    top: float


class PointForm(Form[tuple[T, T]]):
    """`[x, y]`."""

    def __init__(self, x: Form[T], y: Form[T]) -> None:
        self.x, self.y = x, y

    def read(self, node: Node, document: Document, label: str) -> tuple[T, T]:
        pair = document.items(node, label)
        if len(pair) != 2:
            raise document.complain(node, f"{label} must be [x, y], not a list of {len(pair)}")
        return self.x.read(pair[0], document, "x"), self.y.read(pair[1], document, "y")

    def schema(self) -> Schema:
        items = [self.x.schema(), self.y.schema()]
        return {"type": "array", "items": items, "minItems": 2, "maxItems": 2}


def polylines(point: PointForm[T]) -> ListOf[tuple[tuple[T, T], ...]]:
    """The form of a drawing."""
    return ListOf(ListOf(point, "a point", BYTE + 1, least=2), "a polyline", BYTE)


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


def _sprite(fields: Fields) -> Sprite:
    frames = tuple(
        Shape(paths, fields.get("advance", 0), turns=fields.get("turns", False))
        for paths in fields["frames"]
    )
    left, right, bottom, top = extent(frames)
    size = fields.get("half_size", (math.ceil(max(-left, right)), math.ceil(max(-bottom, top))))
    if len(frames) == 1:
        return Sprite(size[0], size[1], 0, frames)
    if (period := len(frames) * fields.get("hold", HOLD)) > BYTE + 1:
        raise fields.complain("hold", f"the animation lasts {period} frames; the most is 256")
    return Sprite(size[0], size[1], round(256 / period), frames)


def declared_names(record: type, kind: type) -> list[str]:
    """The fields of a game's record of sprites or of sounds, all of which must be of that kind."""
    for name, hint in (declared := declarations(record)).items():
        if hint is not kind or name != name.casefold():
            cause = f"each field of {record.__name__} is a `{kind.__name__}`, in small letters"
            raise DeclarationError(record, name, cause)
    return list(declared)


def read_sprites(record: type, document: Document) -> Any:
    """Read `sprites.yaml` into a game's record of sprites."""
    sprites = Record(dict.fromkeys(declared_names(record, Sprite), SPRITE))
    fields = File("the sprite file", {"sprites": sprites}).open(document)
    document.finish()
    return record(**fields["sprites"])


_UNITS = Number(range(SCREEN + 1))
_SPRITE = Record(
    {"frames": ListOf(polylines(PointForm(Coordinate(), Coordinate())), "a frame", BYTE, least=1)},
    {
        "half_size": PointForm(_UNITS, _UNITS),
        "hold": Number(range(1, 129)),
        "advance": _UNITS,
        "turns": Flag(),
    },
)
SPRITE = Built(_SPRITE, _sprite)
