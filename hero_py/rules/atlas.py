"""Everything that a project supplies and play never changes: caves, rooms, levels, art, sounds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated

from hero_py.kit import AtMost, Font, Length, Paged, Shape, Sound, Sprite, u8

from .tuning import Tuning

if TYPE_CHECKING:
    from .hazards import Thing

EDGE_X = 120
EDGE_Y = 100
X = Annotated[int, range(-EDGE_X, EDGE_X + 1)]
Y = Annotated[int, range(-EDGE_Y, EDGE_Y + 1)]

MOST_LEVELS = 99
MOST_ROOMS = 16
MOST_WALLS = 8
MOST_ENEMIES = 3
MOST_FIXTURES = 4
MOST_THINGS = MOST_ENEMIES + MOST_FIXTURES + 1
NO_EXIT = 255

LONGEST_TEXT = 26


class Glow(IntEnum):
    """The beam's four intensities."""

    CAVE = 0x3F
    ACTOR = 0x5F
    LASER = 0x6F
    BLAST = 0x7F


class Way(IntEnum):
    """A direction, or the edge of a room that lies in it."""

    LEFT = 0
    RIGHT = 1
    DOWN = 2
    UP = 3


@dataclass(frozen=True, slots=True)
class Segment:
    """A solid line of no thickness: `at` on one axis, and from `start` to `end` on the other."""

    at: X
    start: X
    end: X


@dataclass(frozen=True, slots=True)
class Outline:
    """A cave as it is drawn and as it collides. Each kind of segment is sorted by `at`."""

    shape: Shape
    flats: tuple[Segment, ...]
    uprights: tuple[Segment, ...]


@dataclass(frozen=True, slots=True)
class Wall:
    """A solid block that dynamite breaks. Magma burns, and the laser does not cut it."""

    left: X
    right: X
    bottom: Y
    top: Y
    magma: bool = False
    shape: Shape = field(init=False, repr=False, compare=False)
    """About its centre: a block with a crack from corner to corner. Magma has two."""

    def __post_init__(self) -> None:
        x, y = (self.left + self.right) // 2, (self.bottom + self.top) // 2
        left, right, bottom, top = self.left - x, self.right - x, self.bottom - y, self.top - y
        block = (left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)
        paths = (*block, (right, top)), ((left, top), (right, bottom))
        object.__setattr__(self, "shape", Shape(paths if self.magma else paths[:1]))


@dataclass(frozen=True, slots=True)
class Room:
    """One screen of cave. `mirrored` turns the outline alone, not what stands in it."""

    outline: Outline
    mirrored: bool
    exits: Annotated[tuple[u8, ...], Length(len(Way))]
    """For each way, the room that lies there, or NO_EXIT."""
    walls: Annotated[tuple[Wall, ...], AtMost(MOST_WALLS)]
    things: Annotated[tuple[Thing, ...], AtMost(MOST_THINGS)]
    """Enemies, then fixtures, then the miner."""


@dataclass(frozen=True, slots=True)
class Level:
    """Rooms, and where the rescue starts."""

    name: str
    rooms: Annotated[tuple[Room, ...], Paged]
    start_room: Annotated[int, range(MOST_ROOMS)]
    start_x: X
    start_y: Y


@dataclass(frozen=True, slots=True)
class Move:
    """Controls, held for a number of frames."""

    frames: Annotated[int, range(1, 256)]
    controls: u8


@dataclass(frozen=True, slots=True)
class Preset:
    """A tuning that the title screen offers, and the attract mode's moves under it, if any."""

    name: str
    tuning: Tuning
    demo: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Sprites:
    """The art that belongs to no kind of thing. `standing` gives the player his box."""

    standing: Sprite
    walking: Sprite
    flying: Sprite
    dash: Sprite
    dynamite: Sprite
    spark: Sprite
    burst: Sprite
    life: Sprite
    stick: Sprite
    logo: Sprite


@dataclass(frozen=True, slots=True)
class Content:
    """A whole game. Changing it relinks the cartridge, and never recompiles the rules."""

    levels: tuple[Level, ...]
    presets: tuple[Preset, ...]
    first_preset: u8
    demo_level: Annotated[int, range(MOST_LEVELS)]
    sprites: Sprites
    looks: Mapping[type[Thing], Sprite]
    font: Font
    sounds: tuple[Sound, ...]
    """One for each cue after SILENCE, in their order."""
