"""What the rules draw with. Nothing clips, so every place lies within 127 units of the centre."""

from dataclasses import dataclass
from typing import Annotated, Protocol

from hero_py.kit.widths import i8, u8

SCREEN = 127


@dataclass(frozen=True, slots=True)
class Shape:
    """Polylines about an origin, in steps of 1/16 unit. The cartridge holds their beam commands."""

    paths: tuple[tuple[tuple[float, float], ...], ...]
    advance: float = 0
    """How far to the right the shape that follows this one has its origin."""
    uniform: bool = True
    """Small shapes are drawn with one timer count, which keeps them closed on any console."""


@dataclass(frozen=True, slots=True)
class Sprite:
    """A box to collide with, and the shapes of an animation."""

    half_width: Annotated[int, range(SCREEN + 1)]
    half_height: Annotated[int, range(SCREEN + 1)]
    rate: u8
    """How much of the animation passes in a frame, in 1/256."""
    frames: tuple[Shape, ...]

    def frame(self, tick: u8) -> Shape:
        """The shape to show at this count of the animation counter."""
        phase = tick * self.rate & 0xFF
        return self.frames[phase * len(self.frames) >> 8]


class Pen(Protocol):
    """Collects strokes in Python, and moves the beam at once on the cartridge."""

    def intensity(self, level: u8) -> None:
        """Set the brightness of what follows."""

    def shape(self, shape: Shape, x: i8, y: i8, mirrored: bool) -> None:
        """Draw a shape with its origin at a place."""

    def follow(self, shape: Shape) -> None:
        """Draw a shape one advance to the right of the last, which was not mirrored."""

    def move(self, x: i8, y: i8) -> None:
        """Go to a place without drawing."""

    def line(self, x: i8, y: i8) -> None:
        """Draw on to a place. After a shape it starts where the next one would have its origin."""
