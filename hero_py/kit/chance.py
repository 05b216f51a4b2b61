"""Seeded chance. Its seed is part of the game's state, so a run replays and rewinds exactly."""

from dataclasses import dataclass

from hero_py.kit.widths import u8, u16


@dataclass(slots=True)
class Random:
    """A 16-bit xorshift generator, which gives every number but 0 once before it repeats.

    Every game starts from the same seed. To make games differ, call `roll` on each frame of the
    title screen: the player's own timing then chooses.
    """

    seed: u16 = 1

    def roll(self) -> u16:
        """The next number, from 1 to 65,535."""
        bits = self.seed if self.seed else 1
        bits ^= (bits << 7) & 0xFFFF
        bits ^= bits >> 9
        bits ^= (bits << 8) & 0xFFFF
        self.seed = bits
        return bits

    def randrange(self, count: u16) -> u16:
        """One of the numbers from 0 up to `count`, which is left out and must not be 0."""
        return self.roll() % count

    def randint(self, low: int, high: int) -> int:
        """One of the numbers from `low` to `high`, both included."""
        count: u16 = high - low + 1
        number: int = low + self.randrange(count)
        return number

    def chance(self, in_256: u8) -> bool:
        """True so many times in 256."""
        return (self.roll() & 0xFF) < in_256
