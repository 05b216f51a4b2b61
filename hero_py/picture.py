"""The pen of the Python game: it collects what the rules draw."""

from __future__ import annotations

from itertools import pairwise

from hero_py.rules.pen import Shape

Stroke = tuple[float, float, float, float, int]
"""A lit line: x0, y0, x1, y1 in units, and its intensity."""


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
        side, level = -1 if mirrored else 1, self._level
        self.strokes += [
            (x + side * x0, y + y0, x + side * x1, y + y1, level)
            for path in shape.paths
            for (x0, y0), (x1, y1) in pairwise(path)
        ]
        self._x, self._y = x + shape.advance, y

    def follow(self, shape: Shape) -> None:
        self.shape(shape, self._x, self._y, False)

    def move(self, x: int, y: int) -> None:
        self._x, self._y = x, y

    def line(self, x: int, y: int) -> None:
        self.strokes.append((self._x, self._y, x, y, self._level))
        self._x, self._y = x, y
