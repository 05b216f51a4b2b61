"""All that changes in play: one record of integers, which the host reads and writes whole."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated, Any, TypeVar

from hero_py.kit import ONE, Chip, Fractional, Length, Memo, u8, u16

from .atlas import EDGE_X, EDGE_Y, MOST_FIXTURES, MOST_LEVELS, MOST_ROOMS, MOST_THINGS, X, Y
from .tuning import MOST_LIVES, TOP_SPEED, Distance, Points

DIGITS = 6
Digit = Annotated[int, range(10)]
Score = Annotated[list[Digit], Length(DIGITS)]
"""Decimal digits, the highest first: the 6809 has no divide to find them with."""

LevelIndex = Annotated[int, range(MOST_LEVELS)]
BitsByRoom = Annotated[list[u8], Length(MOST_ROOMS)]

T = TypeVar("T")
PerThing = Annotated[list[T], Length(MOST_FIXTURES)]
"""A field of `State` that belongs to one kind, with an item for each such thing in the room."""


def per_thing(make: Callable[[], object]) -> Any:
    """The default of such a field."""
    return field(default_factory=lambda: [make() for _ in range(MOST_FIXTURES)])


class Control(IntEnum):
    """The bits of one reading of the controller: the stick, then buttons 1 to 4."""

    LEFT = 0x01
    RIGHT = 0x02
    UP = 0x04
    DOWN = 0x08
    LASER = 0x10
    DYNAMITE = 0x20
    PAUSE = 0x40
    QUIT = 0x80


class Mode(IntEnum):
    """The screen on show."""

    TITLE = 0
    CARD = 1
    PLAYING = 2
    PAUSED = 3
    DYING = 4
    RESCUED = 5
    GAME_OVER = 6
    ENDING = 7


@dataclass(slots=True)
class Player:
    """The rescuer. He has no inertia sideways, so only his vertical speed is kept."""

    x: Annotated[int, range(-EDGE_X * ONE, (EDGE_X + 1) * ONE), Fractional] = 0
    y: Annotated[int, range(-EDGE_Y * ONE, (EDGE_Y + 1) * ONE), Fractional] = 0
    vy: Annotated[int, range(-TOP_SPEED * ONE, TOP_SPEED * ONE + 1), Fractional] = 0
    fuel: Annotated[int, range(255 * ONE + 1), Fractional] = 0
    lives: Annotated[int, range(MOST_LIVES + 1)] = 0
    dynamite: Annotated[int, range(10)] = 0
    facing_left: bool = False
    on_ground: bool = False
    footing: Annotated[u8, Memo] = 0
    """On the ground, how far he is sure of the floor to either side."""
    ahead: Annotated[u8, Memo] = 0
    """How far he is sure that the way he faces is clear."""
    leeway: Annotated[int, range(-127, 128), Memo] = 0
    """How far up, or down if it is negative, all of that way is sure to be clear too."""
    stopped: Annotated[bool, Memo] = False
    """While he has `footing`, whether he is sure that he can walk no further."""
    hanging: bool = False
    """Back from a death, and safe until the stick is pressed afresh."""
    entry_x: X = 0
    entry_y: Y = 0
    quitting: u8 = 0
    """For how many frames button 4 has been held."""
    spin: u8 = 0
    """For how many frames up has been held, until the rotor has spun up."""
    hover: u8 = 0
    """For how many more frames the rotor will bear him without up."""


@dataclass(slots=True)
class Laser:
    """The laser's beam, and how far it has cut into a wall."""

    frames_left: u8 = 0
    length: Distance = 0
    wall: u8 = 0
    """The bit of the wall that it last shone on."""
    heat: u8 = 0
    cutting: bool = False
    """Whether its last frame ended on that wall."""


@dataclass(slots=True)
class Stick:
    """The lit stick of dynamite, while `fuse` counts down."""

    fuse: u8 = 0
    x: X = 0
    y: Y = 0


@dataclass(slots=True)
class Blast:
    """The explosion, while `frames_left` counts down."""

    frames_left: u8 = 0
    x: X = 0
    y: Y = 0


@dataclass(slots=True)
class Debris:
    """What is left of the last thing to be destroyed, while `frames_left` counts down."""

    frames_left: u8 = 0
    x: X = 0
    y: Y = 0
    spread: u8 = 0


@dataclass(slots=True)
class Body:
    """Where one of the room's things is now. Its kind's rule gives `travel` a meaning."""

    bit: u8 = 0
    """Its bit in the room's memory, or 0 once it is gone."""
    x: X = 0
    y: Y = 0
    half_width: Annotated[int, range(128)] = 0
    half_height: Annotated[int, range(128)] = 0
    fraction: u8 = 0
    travel: u8 = 0
    returning: bool = False

    def stride(self, speed: u16) -> u8:
        """The whole units that a speed gives this frame. The fraction is kept for the next."""
        total: u16 = self.fraction + speed
        self.fraction = total & 0xFF
        return min(total >> 8, TOP_SPEED)

    def shuttle(self, speed: u16, span: u8) -> None:
        """Take `travel` from 0 out to `span`, and back again."""
        stride = self.stride(speed)
        if self.returning:
            self.travel -= min(stride, self.travel)
            self.returning = self.travel > 0
        else:
            self.travel = min(self.travel + stride, span)
            self.returning = self.travel == span


@dataclass(slots=True)
class Demo:
    """How far the attract mode is through its moves."""

    running: bool = False
    move: u8 = 0
    frame: u8 = 0


@dataclass(slots=True)
class State:
    """The whole game at the end of a frame."""

    mode: Mode = Mode.TITLE
    timer: u16 = 0
    """Frames since the mode began; it stands still in play."""
    tick: u8 = 0
    """The animation counter."""
    controls: u8 = 0
    preset: u8 = 0
    first_level: LevelIndex = 0
    level: LevelIndex = 0
    room: Annotated[int, range(MOST_ROOMS)] = 0
    dark: bool = False
    player: Player = field(default_factory=Player)
    laser: Laser = field(default_factory=Laser)
    stick: Stick = field(default_factory=Stick)
    blast: Blast = field(default_factory=Blast)
    debris: Debris = field(default_factory=Debris)
    glare: u8 = 0
    """For how many more frames the stones are hard to see, after a flash or in a new room."""
    demo: Demo = field(default_factory=Demo)
    score: Score = field(default_factory=lambda: [0] * DIGITS)
    high_score: Score = field(default_factory=lambda: [0] * DIGITS)
    time_bonus: Points = 0
    """What is left of the tuning's `time_points` in this level."""
    sound: Chip = field(default_factory=Chip)
    broken: BitsByRoom = field(default_factory=lambda: [0] * MOST_ROOMS)
    """For each room, a bit for each wall that is no more."""
    gone: BitsByRoom = field(default_factory=lambda: [0] * MOST_ROOMS)
    """For each room, a bit for each dead enemy and broken lantern."""
    bodies: Annotated[list[Body], Length(MOST_THINGS)] = field(
        default_factory=lambda: [Body() for _ in range(MOST_THINGS)]
    )

    def enter(self, mode: Mode) -> None:
        """Go to another screen."""
        self.mode = mode
        self.timer = 0

    def slot(self, body: Body) -> u8:
        """A thing's index in a `PerThing`. Those of a kind lie within four bodies in a row."""
        for index, other in enumerate(self.bodies):
            if other is body:
                return index % MOST_FIXTURES
        return 0
