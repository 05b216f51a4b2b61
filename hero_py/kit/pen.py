"""What the rules draw with.

Every place given to the pen is from -128 to 127 units from the centre. Nothing clips: a shape at
the edge reaches past it. Each frame starts at the centre, with the intensity `FIRST_INTENSITY`.
"""

from dataclasses import dataclass
from typing import Annotated, Protocol

from hero_py.kit.widths import i8, u8

SCREEN = 127
FIRST_INTENSITY = 0x5F
TRUE_SIZE = 32
"""The scale at which `Pen.turned` draws a shape as it was given."""
SCALES = range(TRUE_SIZE // 4, 2 * TRUE_SIZE + 1)
TURNED_REACH = 64
"""How far from its origin a turned shape may reach, once it is scaled."""


@dataclass(frozen=True, slots=True)
class Shape:
    """Polylines about an origin, in steps of 1/16 unit. The cartridge holds their beam commands."""

    paths: tuple[tuple[tuple[float, float], ...], ...]
    advance: float = 0
    """How far to the right the shape that follows this one has its origin."""
    uniform: bool = True
    """Small shapes are drawn with one timer count, which keeps them closed on any console."""
    turns: bool = False
    """Whether it is drawn by `Pen.turned`. The cartridge holds such a shape in another form."""

    def __post_init__(self) -> None:
        """Lists and generators serve too. They become tuples, since a shape never changes."""
        try:
            paths = tuple([tuple([(x + 0, y + 0) for x, y in path]) for path in self.paths])
        except (TypeError, ValueError):
            example = "Shape([[(0, 0), (8, 8)]])"
            raise TypeError(f"a shape is a list of polylines of points, as in {example}") from None
        object.__setattr__(self, "paths", paths)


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
        """Set the brightness of what follows, from 0, which is dark, to 127."""

    def shape(self, shape: Shape, x: i8, y: i8, mirrored: bool) -> None:
        """Draw a shape with its origin at a place."""

    def follow(self, shape: Shape) -> None:
        """Draw a shape one advance to the right of the last."""

    def turned(self, shape: Shape, x: i8, y: i8, angle: u8, scale: u8) -> None:
        """Draw a shape that `turns`, with its origin at a place, where the pen then stays.

        It is turned anticlockwise by `angle` 256ths of a turn, and drawn at `scale` 32nds of its
        size, from 8 to 64.
        """

    def move(self, x: i8, y: i8) -> None:
        """Go to a place without drawing."""

    def line(self, x: i8, y: i8) -> None:
        """Draw on to a place. After a shape it starts where the next one would have its origin."""
