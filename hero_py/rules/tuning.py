"""The numbers that a designer may tune, each with the range that the rules can bear."""

from dataclasses import dataclass
from typing import Annotated

from hero_py.kit import ONE, Fractional, u8

TOP_SPEED = 7
MOST_LIVES = 6

Speed = Annotated[int, range(TOP_SPEED * ONE + 1), Fractional]
Frames = Annotated[int, range(1, 256)]
Distance = Annotated[int, range(121)]
Points = Annotated[int, range(50_001)]


@dataclass(frozen=True, slots=True)
class Tuning:
    """Distances are in units, speeds in units a frame, and times in frames."""

    gravity: Speed
    terminal_velocity: Speed
    thrust: Speed
    walk_speed: Speed
    air_speed: Speed
    fuel_drain: Annotated[int, range(255 * ONE + 1), Fractional]
    start_fuel: Annotated[int, range(256)]
    start_lives: Annotated[int, range(1, MOST_LIVES + 1)]
    start_dynamite: Annotated[int, range(10)]
    hazard_speed: Speed
    laser_length: Distance
    laser_frames: Frames
    fuse_frames: Frames
    blast_radius: Distance
    blast_harm_radius: Distance
    blast_frames: Frames
    death_frames: Frames
    wall_points: Points
    enemy_points: Points
    climb_speed: Speed = 0
    """The fastest that the player rises. At 0 he rises as fast as he can fall."""
    spin_up_frames: u8 = 0
    """For so long after up is pressed, the rotor only holds his height."""
    hover_frames: u8 = 0
    """For so long after up is let go, it still holds his height."""
    life_points: Annotated[int, range(0, 50_001, 10)] = 20_000
    """Each multiple of this score brings a life. At 0, none does."""
    time_points: Points = 0
    """A bonus for the rescue, which runs down while the level is played."""

    @property
    def fastest_climb(self) -> Speed:
        """The limit of his upward speed."""
        return self.climb_speed if self.climb_speed else self.terminal_velocity
