"""What the renderer draws: a binary partition of space, with faces and lines in its cells.

x and y are level, and z is up.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

Vertex = tuple[float, ...]
"""x, y and z."""
Face = Sequence[Vertex]
"""The corners of a flat, convex polygon. It hides what lies behind it, from either side."""
Plane = tuple[float, float, float, float]
"""a, b, c and d. The front is where ax + by + cz + d is positive."""
Interval = tuple[float, float]

PLAIN = 100
"""The intensity of an edge that is close to the eye."""


class Piece(NamedTuple):
    """A part of a line. The parts of one line have one number, and all run the same way.

    Each end has a fourth coordinate, which moves it towards the viewer's right: so a flat figure
    can turn to face him.
    """

    line: int
    start: Vertex
    end: Vertex
    intensity: int = PLAIN


class Node:
    """A cell of space, which a plane may divide. No face of a node hides a piece of that node."""

    __slots__ = ("back", "box", "faces", "front", "pieces", "plane")

    def __init__(
        self,
        faces: Sequence[Face] = (),
        pieces: Sequence[Piece] = (),
        plane: Plane = (0, 0, 0, 1),
        front: Node | None = None,
        back: Node | None = None,
    ) -> None:
        self.plane, self.front, self.back = plane, front, back
        self.faces, self.pieces = array("d"), array("d")
        points = [corner for child in (front, back) if child for corner in child.box]
        for face in faces:
            self.faces.extend(chain([len(face)], *face))
            points += face
        for line, start, end, intensity in pieces:
            self.pieces.extend((line, *start, *end, intensity))
            for x, y, z, aside in start, end:
                points += _around(x, y, z, aside) if aside else [(x, y, z)]
        axes = list(zip(*points, strict=True)) or [(0.0,)] * 3
        self.box: tuple[Vertex, Vertex] = tuple(map(min, axes)), tuple(map(max, axes))


@dataclass(frozen=True)
class Scene:
    """A tree, and the distance at which its lines have lost half of what they can fade."""

    root: Node
    haze: float


def _around(x: float, y: float, z: float, reach: float) -> list[Vertex]:
    return [(x - reach, y - reach, z), (x + reach, y + reach, z)]


def remainder(span: Interval, cuts: Iterable[Interval]) -> list[Interval]:
    """What is left of a span without some others, but for slivers."""
    start, end = span
    parts = []
    for low, high in sorted(cuts):
        parts.append((start, min(low, end)))
        start = max(start, high)
    return [(low, high) for low, high in (*parts, (start, end)) if high - low > 1e-6]
