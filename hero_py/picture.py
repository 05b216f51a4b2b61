"""The pen of the Python game: it collects what the rules draw."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable
from itertools import chain, pairwise, starmap
from operator import itemgetter
from struct import Struct
from typing import ClassVar, NamedTuple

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

MOST_PLACED = 4000
_STROKE = Struct("5f")
_STROKES, _NUMBERS = itemgetter(0), itemgetter(1)
_radii: dict[int, tuple[Shape, float]] = {}


class Piece(NamedTuple):
    """What one call of the pen drew."""

    strokes: list[Stroke]
    numbers: bytes
    """The same, as the machine's 32-bit floats."""
    pen_x: float = 0
    shape: Shape | None = None
    """A shape is slow to hash, so it is known by its id, which holding it keeps its own."""


def packed(strokes: Iterable[Stroke]) -> bytes:
    """Strokes as the machine's 32-bit floats, which hold sixteenths of a unit exactly."""
    return b"".join(starmap(_STROKE.pack, strokes))


class Picture:
    """A pen whose strokes lie in the order in which the cartridge's beam draws them."""

    _placed: ClassVar[dict[object, Piece]] = {}
    """Most of a picture is as in the last."""

    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._level = FIRST_INTENSITY
        self._x: float = 0
        self._y: float = 0

    @property
    def strokes(self) -> list[Stroke]:
        """All that has been drawn."""
        return list(chain.from_iterable(map(_STROKES, self._pieces)))

    def numbers(self) -> bytes:
        """The same, `packed`."""
        return b"".join(map(_NUMBERS, self._pieces))

    def intensity(self, level: int) -> None:
        self._level = level

    def shape(self, shape: Shape, x: float, y: float, mirrored: bool) -> None:
        key = id(shape), x, y, mirrored, self._level
        piece = self._placed.get(key) or self._place(key, shape, x, y, mirrored)
        self._pieces.append(piece)
        self._x, self._y = piece.pen_x, y

    def follow(self, shape: Shape) -> None:
        self.shape(shape, self._x, self._y, False)

    def turned(self, shape: Shape, x: int, y: int, angle: int, scale: int) -> None:
        turn = cmath.rect(scale / TRUE_SIZE, angle * math.tau / 256)
        paths = ([complex(x, y) + complex(*point) * turn for point in path] for path in shape.paths)
        self._add(
            [
                (start.real, start.imag, end.real, end.imag, self._level)
                for points in paths
                for start, end in pairwise(points)
            ]
        )
        self._x, self._y = x, y

    def move(self, x: int, y: int) -> None:
        self._x, self._y = x, y

    def line(self, x: int, y: int) -> None:
        self._add([(self._x, self._y, x, y, self._level)])
        self._x, self._y = x, y

    def _add(self, strokes: list[Stroke]) -> None:
        if self._level:
            self._pieces.append(Piece(strokes, packed(strokes)))

    def _place(self, key: object, shape: Shape, x: float, y: float, mirrored: bool) -> Piece:
        """Work out and remember a shape's strokes at a place."""
        if len(self._placed) >= MOST_PLACED:
            self._placed.clear()
        side, level = -1 if mirrored else 1, self._level
        strokes = [
            (x + side * x0, y + y0, x + side * x1, y + y1, level)
            for path in (shape.paths if level else ())
            for (x0, y0), (x1, y1) in pairwise(path)
        ]
        piece = self._placed[key] = Piece(strokes, packed(strokes), x + shape.advance, shape)
        return piece


class CheckedPicture(Picture):
    """A picture that refuses whatever the cartridge would draw differently."""

    _placed: ClassVar[dict[object, Piece]] = {}

    def intensity(self, level: int) -> None:
        if not 0 <= level <= 127:
            raise ValueError(f"the pen's intensity must be 0 to 127, not {level}")
        self._level = level

    def _place(self, key: object, shape: Shape, x: float, y: float, mirrored: bool) -> Piece:
        _check_place(x, y)
        _radius(shape)
        if shape.turns:
            raise ValueError("a shape with turns=True is drawn only by pen.turned")
        return super()._place(key, shape, x, y, mirrored)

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
