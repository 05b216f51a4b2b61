"""Shoot tumbling rocks into smaller ones, and keep out of their way.

Left and right turn the ship, up or button 2 thrusts, and button 1 fires. Places and speeds count in
128ths of a unit, and whatever leaves one side of the screen comes back on the other.
"""

from dataclasses import dataclass, field
from typing import Annotated

from hero_py.kit import (
    TRUE_SIZE,
    Chip,
    Control,
    Pen,
    Random,
    Shape,
    Sound,
    bounded,
    cos,
    i8,
    overlap,
    sin,
    u8,
    u16,
    write_centred,
    write_unsigned,
)

FINE = 128
HALF_SCREEN = 128 * FINE
MOST_ROCKS = 9
MOST_SHOTS = 3
TOP_SPEED = 3 * FINE
SHIELD_FRAMES = 120
BURST_FRAMES = 24
THRUST = Control.UP | Control.BUTTON_2
NOTHING = Control(0)

SHIP = Shape((((8, 0), (-6, 5), (-3, 0), (-6, -5), (8, 0)),), turns=True)
FLAME = Shape((((-6, 2), (-12, 0), (-6, -2)),), turns=True)
SHOT = Shape((((-1, 0), (1, 0)),))
LIFE = Shape((((0, 0), (3, 8), (6, 0)),), advance=9)
BURST = Shape((((-12, 5), (-6, 2)), ((2, 7), (4, 13)), ((5, -5), (10, -10))), turns=True)
ROCKS = (
    Shape((((10, 2), (3, 11), (-8, 7), (-9, -6), (5, -9), (10, 2)),), turns=True),
    Shape((((11, 0), (2, 11), (-10, 4), (-6, -9), (3, -5), (11, 0)),), turns=True),
)

Size = Annotated[int, range(3)]
SCALES = (16, 32, 56)
REACHES = (7 * FINE, 11 * FINE, 18 * FINE)
"""How near to a rock's centre the ship or a shot must come to hit it."""
POINTS = (100, 50, 20)


@dataclass(frozen=True)
class Tuning:
    turn_speed: Annotated[int, range(1, 9)] = 4
    thrust: Annotated[int, range(1, 17)] = 6
    rock_speed: Annotated[int, range(8, 97)] = 32
    shot_frames: Annotated[int, range(5, 61)] = 32
    lives: Annotated[int, range(1, 6)] = 3


@dataclass(frozen=True)
class Sounds:
    engine: Sound
    shot: Sound
    split: Sound
    wreck: Sound


def wrapped(place: int) -> int:
    return (place + HALF_SCREEN) % (2 * HALF_SCREEN) - HALF_SCREEN


@dataclass
class Mover:
    """A rock, a shot or the ship."""

    x: int = 0
    y: int = 0
    vx: int = 0
    vy: int = 0
    angle: u8 = 0
    spin: i8 = 0
    size: Size = 0
    frames_left: u8 = 0

    def drift(self) -> None:
        self.x, self.y = wrapped(self.x + self.vx), wrapped(self.y + self.vy)
        self.angle = (self.angle + self.spin) & 0xFF

    def hits(self, rock: "Mover") -> bool:
        reach = REACHES[rock.size]
        return overlap(self.x, self.y, rock.x, rock.y, reach, reach)


@dataclass
class Rocks:
    tuning: Tuning
    sounds: Sounds
    score: u16 = 0
    lives: u8 = 0
    wave: u8 = 0
    held: Control = NOTHING
    ship: Mover = field(default_factory=Mover)
    """While its `frames_left` last, it is shielded."""
    burst: Mover = field(default_factory=Mover)
    rocks: list[Mover] = bounded(MOST_ROCKS)
    shots: list[Mover] = bounded(MOST_SHOTS)
    random: Random = field(default_factory=Random)
    chip: Chip = field(default_factory=Chip)

    def step(self, controls: Control) -> None:
        fire = Control.BUTTON_1 in controls and Control.BUTTON_1 not in self.held
        self.held = controls
        self.random.roll()
        if self.lives:
            self.steer(controls, fire)
        elif fire and not self.burst.frames_left:
            self.score, self.wave, self.lives = 0, 0, self.tuning.lives
            self.rocks.clear()
            self.new_ship()
        if not self.rocks:
            self.new_wave()

        self.burst.frames_left = max(self.burst.frames_left - 1, 0)
        for rock in self.rocks:
            rock.drift()
        for shot in self.shots:
            shot.drift()
            shot.frames_left -= 1
            # A shot looks every other frame, and one rock breaks at a time, to keep within 50 Hz.
            if shot.frames_left & 1 and self.burst.frames_left < BURST_FRAMES:
                self.strike(shot)
        self.shots = [shot for shot in self.shots if shot.frames_left]

    def new_ship(self) -> None:
        ship = self.ship
        ship.x = ship.y = ship.vx = ship.vy = 0
        ship.angle, ship.frames_left = 64, SHIELD_FRAMES

    def new_wave(self) -> None:
        """Large rocks come in from the sides, one more each time, up to five."""
        self.wave = min(self.wave + 1, 3)
        for _ in range(2 + self.wave):
            self.add_rock(-HALF_SCREEN, self.random.randint(-100, 100) * FINE, 2)

    def add_rock(self, x: int, y: int, size: Size) -> None:
        """Smaller rocks are faster."""
        heading, speed = self.random.roll() & 0xFF, self.tuning.rock_speed * (4 - size) // 4
        vx, vy = cos(heading) * speed // 128, sin(heading) * speed // 128
        self.rocks.append(Mover(x, y, vx, vy, heading, (heading & 6) - 3, size))

    def steer(self, controls: Control, fire: bool) -> None:
        ship, tuning = self.ship, self.tuning
        ship.spin = 0
        if controls & Control.LEFT:
            ship.spin = tuning.turn_speed
        if controls & Control.RIGHT:
            ship.spin = -tuning.turn_speed
        if controls & THRUST:
            ship.vx += (cos(ship.angle) * tuning.thrust + 128) // 256
            ship.vy += (sin(ship.angle) * tuning.thrust + 128) // 256
            ship.vx = max(-TOP_SPEED, min(ship.vx, TOP_SPEED))
            ship.vy = max(-TOP_SPEED, min(ship.vy, TOP_SPEED))
            self.chip.play(self.sounds.engine)
        ship.drift()
        if fire and len(self.shots) < MOST_SHOTS:
            vx, vy = ship.vx + 2 * cos(ship.angle), ship.vy + 2 * sin(ship.angle)
            self.shots.append(Mover(ship.x, ship.y, vx, vy, frames_left=tuning.shot_frames))
            self.chip.play(self.sounds.shot)
        if ship.frames_left:
            ship.frames_left -= 1
        elif any(ship.hits(rock) for rock in self.rocks):
            self.lives -= 1
            self.explode(ship.x, ship.y, self.sounds.wreck)
            self.new_ship()

    def strike(self, shot: Mover) -> None:
        """Break the first rock that a shot meets in two. If the screen is full, it only shrinks."""
        for index, rock in enumerate(self.rocks):
            if shot.hits(rock):
                shot.frames_left = 0
                self.score = min(self.score, 60_000) + POINTS[rock.size]
                self.explode(rock.x, rock.y, self.sounds.split)
                if rock.size:
                    rock.size -= 1
                    rock.vx, rock.vy = rock.vx - rock.vy, rock.vy + rock.vx  # turned, and faster
                    if len(self.rocks) < MOST_ROCKS:
                        self.add_rock(rock.x, rock.y, rock.size)
                else:
                    del self.rocks[index]
                return

    def explode(self, x: int, y: int, sound: Sound) -> None:
        self.burst.x, self.burst.y, self.burst.frames_left = x, y, BURST_FRAMES
        self.chip.play(sound)

    def draw(self, pen: Pen) -> None:
        pen.intensity(0x4F)
        for rock in self.rocks:
            shape = ROCKS[(rock.spin >> 1) & 1]
            pen.turned(shape, rock.x // FINE, rock.y // FINE, rock.angle, SCALES[rock.size])
        if left := self.burst.frames_left:
            pen.intensity(0x1F + 4 * left)
            pen.turned(BURST, self.burst.x // FINE, self.burst.y // FINE, 0, 64 - 2 * left)
        pen.intensity(0x7F)
        for shot in self.shots:
            pen.shape(SHOT, shot.x // FINE, shot.y // FINE, False)
        pen.intensity(0x5F)
        write_unsigned(pen, self.score, -120, 114)
        if not self.lives:
            write_centred(pen, "ROCKS", 14)
            write_centred(pen, "PRESS 1", -14)
            return
        pen.shape(LIFE, 120 - 9 * self.lives, 114, False)
        for _ in range(1, self.lives):
            pen.follow(LIFE)
        ship = self.ship
        if not ship.frames_left & 4:
            pen.turned(SHIP, ship.x // FINE, ship.y // FINE, ship.angle, TRUE_SIZE)
            if self.held & THRUST:
                pen.turned(FLAME, ship.x // FINE, ship.y // FINE, ship.angle, TRUE_SIZE)
