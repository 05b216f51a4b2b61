"""The pen of the Python game: it collects what the rules draw."""

from __future__ import annotations

from itertools import pairwise

from hero_py.kit.pen import Shape

Stroke = tuple[float, float, float, float, int]
"""A lit line: x0, y0, x1, y1 in units, and its intensity."""

REACH = 132
"""The half-size in units of a view that holds the game and its glow."""
SQUARE: tuple[float, float] = (REACH, REACH)

MOST_PLACED = 2000
_placed: dict[object, tuple[Shape, list[Stroke]]] = {}
"""Most of a picture is as in the last. A shape is slow to hash, and holding it keeps its id."""


def _place(shape: Shape, x: float, y: float, mirrored: bool, level: int) -> list[Stroke]:
    side = -1 if mirrored else 1
    return [
        (x + side * x0, y + y0, x + side * x1, y + y1, level)
        for path in shape.paths
        for (x0, y0), (x1, y1) in pairwise(path)
    ]


class Picture:
    """A pen whose strokes lie in the order in which the cartridge's beam draws them."""

    def __init__(self) -> None:
        self.strokes: list[Stroke] = []
        self._level = 0
        self._x: float = 0
        self._y: float = 0

    def intensity(self, level: int) -> None:
        self._level = level

    def shape(self, shape: Shape, x: float, y: float, mirrored: bool) -> None:
        key = id(shape), x, y, mirrored, self._level
        if not (placed := _placed.get(key)):
            if len(_placed) >= MOST_PLACED:
                _placed.clear()
            placed = _placed[key] = shape, _place(shape, x, y, mirrored, self._level)
        self.strokes += placed[1]
        self._x, self._y = x + shape.advance, y

    def follow(self, shape: Shape) -> None:
        self.shape(shape, self._x, self._y, False)

    def move(self, x: int, y: int) -> None:
        self._x, self._y = x, y

    def line(self, x: int, y: int) -> None:
        self.strokes.append((self._x, self._y, x, y, self._level))
        self._x, self._y = x, y
