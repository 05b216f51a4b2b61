"""The pen of the Python game: it collects what the rules draw."""

from __future__ import annotations

import cmath
import math
from itertools import pairwise

from hero_py.kit.pen import FIRST_INTENSITY, SCALES, SCREEN, TRUE_SIZE, TURNED_REACH, Shape

Stroke = tuple[float, float, float, float, int]
"""A lit line: x0, y0, x1, y1 in units, and its intensity."""

REACH = 132
"""The half-size in units of a view that holds the game and its glow."""
SQUARE: tuple[float, float] = (REACH, REACH)
SHEET: dict[int, tuple[int, int, int]] = {
    -109: (110, 255, 140),
    -106: (255, 85, 60),
    -65: (255, 135, 60),
    -15: (255, 215, 100),
    45: (130, 240, 215),
    103: (115, 175, 255),
    106: (255, 225, 110),
}
"""The colour overlay's tint at each height, in units. It blends from one to the next."""

MOST_PLACED = 2000
_placed: dict[object, tuple[Shape, list[Stroke]]] = {}
"""Most of a picture is as in the last. A shape is slow to hash, and holding it keeps its id."""
_radii: dict[int, tuple[Shape, float]] = {}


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
        self._level = FIRST_INTENSITY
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
        if self._level:
            self.strokes += placed[1]
        self._x, self._y = x + shape.advance, y

    def follow(self, shape: Shape) -> None:
        self.shape(shape, self._x, self._y, False)

    def turned(self, shape: Shape, x: int, y: int, angle: int, scale: int) -> None:
        turn = cmath.rect(scale / TRUE_SIZE, angle * math.tau / 256)
        for path in shape.paths if self._level else ():
            points = [complex(x, y) + complex(*point) * turn for point in path]
            self.strokes += [
                (start.real, start.imag, end.real, end.imag, self._level)
                for start, end in pairwise(points)
            ]
        self._x, self._y = x, y

    def move(self, x: int, y: int) -> None:
        self._x, self._y = x, y

    def line(self, x: int, y: int) -> None:
        if self._level:
            self.strokes.append((self._x, self._y, x, y, self._level))
        self._x, self._y = x, y


class CheckedPicture(Picture):
    """A picture that refuses whatever the cartridge would draw differently."""

    def intensity(self, level: int) -> None:
        if not 0 <= level <= 127:
            raise ValueError(f"the pen's intensity must be 0 to 127, not {level}")
        self._level = level

    def shape(self, shape: Shape, x: float, y: float, mirrored: bool) -> None:
        _check_place(x, y)
        _radius(shape)
        if shape.turns:
            raise ValueError("a shape with turns=True is drawn only by pen.turned")
        super().shape(shape, x, y, mirrored)

    def turned(self, shape: Shape, x: int, y: int, angle: int, scale: int) -> None:
        _check_place(x, y)
        if not shape.turns:
            raise ValueError("pen.turned needs a shape that was made with turns=True")
        if not 0 <= angle <= 255:
            raise ValueError(f"an angle must be 0 to 255, not {angle}; write `angle & 255`")
        if scale not in SCALES:
            raise ValueError(f"a scale must be {SCALES[0]} to {SCALES[-1]}, not {scale}")
        if (reach := _radius(shape) * scale / TRUE_SIZE) > TURNED_REACH:
            cause = f"at scale {scale} this one reaches {reach:.1f}"
            raise ValueError(f"a turned shape may reach {TURNED_REACH} units, and {cause}")
        super().turned(shape, x, y, angle, scale)

    def move(self, x: int, y: int) -> None:
        _check_place(x, y)
        self._x, self._y = x, y

    def line(self, x: int, y: int) -> None:
        _check_place(self._x, self._y)
        _check_place(x, y)
        super().line(x, y)


def _check_place(x: float, y: float) -> None:
    if not (-128 <= x <= SCREEN and -128 <= y <= SCREEN):
        raise ValueError(f"the pen's x and y must be -128 to {SCREEN}, not ({x:g}, {y:g})")


def _radius(shape: Shape) -> float:
    """How far a shape reaches from its origin, if it is one that a cartridge can hold."""
    if known := _radii.get(id(shape)):
        return known[1]
    points = [point for path in shape.paths for point in path]
    if any(abs(value) > SCREEN for point in points for value in point):
        raise ValueError(f"a shape must lie within {SCREEN} units of its origin")
    if shape.advance not in range(SCREEN + 1):
        raise ValueError(f"a shape's advance must be a whole number to {SCREEN}")
    if len(_radii) >= MOST_PLACED:
        _radii.clear()
    _radii[id(shape)] = shape, max((math.hypot(*point) for point in points), default=0)
    return _radii[id(shape)][1]
